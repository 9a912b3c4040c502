// The ways in for a user's own scene: a dropped file, a chosen file and pasted text. Each opens as a new level.

import { movingAiScene } from "veer-steering";
import type { App } from "../app";
import { isBulletml, sceneOfBulletml } from "../level/bulletml";
import { levelOf, withLineFeeds } from "../level/level";
import type { Library } from "../library";
import { load, mostBytes } from "../scene/loading";
import { element, isTyping, onClick } from "./dom";
import type { Editor } from "./editor";
import { notify } from "./notice";

/** More would cover the picture. */
const mostRefusals = 3;

function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || first === 0 ? "utf-16be" : "utf-8";
}

function looksLikeJson(text: string): boolean {
  return /^\s*(\{|\/[/*])/.test(text);
}

function isMovingAiMap(text: string): boolean {
  return /^type[ \t]/.test(text);
}

export class Intake {
  constructor(
    private readonly app: App,
    private readonly library: Library,
    private readonly editor: Editor,
  ) {}

  listen(): void {
    const hasFile = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
    addEventListener("paste", (event) => {
      if (isTyping(event) || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      this.receive(event.clipboardData);
    });
    addEventListener("dragover", (event) => {
      if (!hasFile(event)) return;
      event.preventDefault();
      document.body.classList.add("dropping");
    });
    addEventListener("dragleave", () => {
      document.body.classList.remove("dropping");
    });
    const onDrop = (event: DragEvent): void => {
      document.body.classList.remove("dropping");
      if (!hasFile(event)) return;
      event.preventDefault();
      event.stopPropagation(); // The editor would put the file's text where it was dropped.
      this.receive(event.dataTransfer);
    };
    addEventListener("drop", onDrop, { capture: true });

    const chooser = element("file", HTMLInputElement);
    onClick("open", () => {
      chooser.click();
    });
    chooser.addEventListener("change", () => {
      void this.openFiles([...(chooser.files ?? [])]);
      chooser.value = "";
    });
  }

  private receive(data: DataTransfer | null): void {
    const files = [...(data?.files ?? [])];
    const text = data?.getData("text/plain") ?? "";
    if (files.length > 0) {
      void this.openFiles(files);
    } else if (text.length > mostBytes) {
      notify("That text is larger than 16 MiB. The veer program can run it.");
    } else if (looksLikeJson(text) || isMovingAiMap(text) || isBulletml(text)) {
      const refusal = this.openText("pasted", text);
      if (refusal) notify(refusal);
    } else {
      notify("What was pasted is not a scene, so nothing has changed.", "info");
    }
  }

  private async openFiles(files: readonly File[]): Promise<void> {
    const refusals: string[] = [];
    for (const file of files) {
      const refusal = await this.openFile(file);
      if (refusal) refusals.push(refusal);
    }
    const opened = files.length - refusals.length;
    const summary = files.length > 1 ? [`Your levels now have ${opened} of these ${files.length} files.`] : [];
    const message = [...summary, ...refusals.slice(0, mostRefusals)].join("\n");
    if (message !== "") notify(message, refusals.length > 0 ? "error" : "info");
  }

  /** This and the next give the reason if they open nothing. */
  private async openFile(file: File): Promise<string | undefined> {
    if (file.size > mostBytes) return `${file.name} is larger than 16 MiB. The veer program can run it.`;
    let text: string;
    try {
      const bytes = new Uint8Array(await file.arrayBuffer());
      text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
    } catch {
      return `${file.name} cannot be read as UTF-8 or UTF-16 text.`;
    }
    return this.openText(file.name, text);
  }

  private openText(fileName: string, source: string): string | undefined {
    const name = fileName.replace(/\.(jsonc?|map|xml)$/i, "");
    const text = withLineFeeds(source);
    try {
      const isMap = /\.map$/i.test(fileName) || isMovingAiMap(text);
      const isXml = /\.xml$/i.test(fileName) || isBulletml(text);
      this.openScene(name, isMap ? movingAiScene(text) : isXml ? sceneOfBulletml(text) : text, !isMap);
      return undefined;
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      const cause = error.message.replace(/^\d+(:\d+)?: /, "line $&");
      return `${fileName} cannot be opened: ${cause}`;
    }
  }

  /** A scene with an error is kept as typed text, and the picture stays as it is until that is corrected. */
  private openScene(name: string, text: string, plays: boolean): void {
    const { level, world } = this.app.session;
    const { error, diagnostics } = load(text);
    const fresh = levelOf(name, text);
    const opened = error ? { ...level, name: fresh.name, draft: text, tick: world.tick } : fresh;
    this.library.add(opened, plays && !error);
    if (diagnostics.length > 0) this.editor.showProblems();
  }
}
