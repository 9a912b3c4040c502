// The ways out for a level: files and links.

import type { App } from "../app";
import { encodeLevel, longestLink } from "../level/link";
import { linkPrefix } from "../library";
import { element, formatCount, onClick, setText } from "./dom";

function download(fileName: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = fileName;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** In any script, and safe to paste into a shell. */
function stemFor({ session }: App): string {
  return session.level.name.replace(/[^\p{L}\p{M}\p{N}_.-]+/gu, "_").replace(/^[._-]+|_$/g, "") || "scene";
}

/** Stops the run and runs what was typed. The dialog tells of a text that cannot be run. */
function openDialog(app: App, id: string): void {
  const dialog = element(id, HTMLDialogElement);
  app.author.tryText();
  app.halt();
  app.session.run.reveal();
  dialog.classList.toggle("has-draft", app.session.level.draft !== undefined);
  dialog.showModal();
}

function downloadRun(app: App): void {
  download(`${stemFor(app)}-run.json`, app.session.run.recordedScene().text);
}

function downloadLevel(app: App): void {
  const { draft, scene } = app.session.level;
  download(`${stemFor(app)}.json`, draft ?? scene);
}

/** The dialog that saves the level, and gives the command that runs it to the hash on screen. */
export function offerExport(app: App): void {
  onClick("export", () => {
    openDialog(app, "export-dialog");
    const { run, world } = app.session;
    setText(element("export-command"), `veer run ${stemFor(app)}-run.json --ticks ${world.tick}`);
    setText(element("export-hash"), run.hash());
  });
  for (const id of ["export-run", "share-run"]) {
    onClick(id, () => {
      downloadRun(app);
    });
  }
  for (const id of ["export-level", "share-level"]) {
    onClick(id, () => {
      downloadLevel(app);
    });
  }
}

export function offerLink(app: App): void {
  const box = element("share-link", HTMLInputElement);
  const showLink = async (): Promise<void> => {
    element("share-fits").hidden = element("share-too-large").hidden = true;
    openDialog(app, "share-dialog");
    const { level, world } = app.session;
    const { tick } = world;
    const code = await encodeLevel({ ...level, tick });
    const fits = code.length <= longestLink;
    box.value = fits ? new URL(linkPrefix + code, location.href).href : "";
    setText(element("share-tick"), formatCount(tick));
    setText(
      element("share-size"),
      `${formatCount(code.length)} characters, and a link may have ${formatCount(longestLink)}`,
    );
    setText(element("share-copy"), "Copy");
    element(fits ? "share-fits" : "share-too-large").hidden = false;
    box.select();
  };
  const copy = async (): Promise<void> => {
    box.select();
    try {
      await navigator.clipboard.writeText(box.value);
      setText(element("share-copy"), "Copied");
    } catch {
      setText(element("share-copy"), "Copy it by hand"); // A page that is not served securely has no clipboard.
    }
  };
  onClick("share", () => void showLink());
  onClick("share-copy", () => void copy());
}
