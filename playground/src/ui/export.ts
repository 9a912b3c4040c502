import type { App } from "../app";
import { element, onClick, setText } from "./dom";

function download(fileName: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = fileName;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** The dialog that saves the scene, and gives the command that runs it to the hash on screen. */
export function offerExport(app: App): void {
  // Safe to paste into a shell.
  const stem = (): string =>
    app.session.source.name.replace(/[^\w.-]+/g, "_").replace(/^[.-]+/, "") || "scene";

  onClick("export", () => {
    app.setPlaying(false);
    const { run } = app.session;
    setText(element("export-command"), `veer run ${stem()}-run.json --ticks ${run.world.tick}`);
    setText(element("export-hash"), run.hash());
    element("export-dialog", HTMLDialogElement).showModal();
  });
  onClick("export-run", () => {
    download(`${stem()}-run.json`, app.session.run.recordedScene().text);
  });
  onClick("export-tuned", () => {
    download(`${stem()}-tuned.json`, app.session.run.tunedScene().text);
  });
}
