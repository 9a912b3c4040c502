import { App } from "./app";
import { listenToKeys } from "./input/keyboard";
import { Pilot } from "./input/pilot";
import { Pointer } from "./input/pointer";
import { Library } from "./library";
import { element } from "./ui/dom";
import { Editor } from "./ui/editor";
import { EventLog } from "./ui/event-log";
import { offerExport, offerLink } from "./ui/export";
import { Gallery } from "./ui/gallery";
import { Heading } from "./ui/heading";
import { Inspector } from "./ui/inspector";
import { Intake } from "./ui/intake";
import { Tabs } from "./ui/tabs";
import { Toolbar } from "./ui/toolbar";
import { Transport } from "./ui/transport";

async function start(): Promise<void> {
  const app = new App();
  const library = new Library(app);
  await library.start();

  const tabs = new Tabs(() => {
    app.changed();
  });
  const toolbar = new Toolbar(app);
  const heading = new Heading(app, toolbar);
  const inspector = new Inspector(app);
  const editor = new Editor(app, tabs);
  const pilot = new Pilot(app);
  const pointer = new Pointer(app, toolbar);
  app.panels.push(
    new Gallery(library),
    toolbar,
    heading,
    inspector,
    new EventLog(app),
    editor,
    pilot,
    new Transport(app),
  );
  app.drivers.push(pointer, pilot);
  new Intake(app, library, editor).listen();
  offerExport(app);
  offerLink(app);
  listenToKeys(app, { heading, inspector, pilot, pointer, toolbar });
  app.changed();
}

start().catch((error: unknown) => {
  element("notice").textContent = `The playground needs WebGL 2, and could not start: ${String(error)}`;
  throw error;
});
