import { App } from "./app";
import { listenToKeys } from "./input/keyboard";
import { Pilot } from "./input/pilot";
import { Pointer } from "./input/pointer";
import { element } from "./ui/dom";
import { Editor } from "./ui/editor";
import { EventLog } from "./ui/event-log";
import { offerExport } from "./ui/export";
import { firstScene, Gallery } from "./ui/gallery";
import { Heading } from "./ui/heading";
import { Inspector } from "./ui/inspector";
import { acceptScenes } from "./ui/intake";
import { Tabs } from "./ui/tabs";
import { Transport } from "./ui/transport";

function start(): void {
  const app = new App(firstScene());
  const tabs = new Tabs(() => {
    app.changed();
  });
  const heading = new Heading(app);
  const inspector = new Inspector(app);
  const editor = new Editor(app, tabs);
  const pilot = new Pilot(app);
  app.panels.push(new Gallery(app), heading, inspector, new EventLog(app), editor, pilot, new Transport(app));
  app.drivers.push(new Pointer(app), pilot);
  acceptScenes(editor);
  offerExport(app);
  listenToKeys(app, heading, inspector, pilot);
}

try {
  start();
} catch (error) {
  element("notice").textContent = `The playground needs WebGL 2, and could not start: ${String(error)}`;
  throw error;
}
