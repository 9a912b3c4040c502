// The ways in for a user's own scene: a dropped file, a chosen file and pasted text.

import { element, isTyping, onClick } from "./dom";
import type { Editor } from "./editor";
import { notify } from "./notice";

/** More would stall the page's text box. */
const mostBytes = 16 * 2 ** 20;

function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || first === 0 ? "utf-16be" : "utf-8";
}

async function openFile(editor: Editor, file: File): Promise<void> {
  if (file.size > mostBytes) {
    notify(`${file.name} is larger than 16 MiB. The veer program can run it.`);
    return;
  }
  let text: string;
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    notify(`${file.name} cannot be read as UTF-8 or UTF-16 text.`);
    return;
  }
  editor.offer({ name: file.name.replace(/\.jsonc?$/i, ""), text });
}

export function acceptScenes(editor: Editor): void {
  const receive = (data: DataTransfer | null): void => {
    const file = data?.files[0];
    const text = data?.getData("text/plain") ?? "";
    if (file) void openFile(editor, file);
    else if (text.trim() !== "") editor.offer({ name: "pasted", text });
  };
  const hasFile = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;

  addEventListener("paste", (event) => {
    if (isTyping(event)) return;
    event.preventDefault();
    receive(event.clipboardData);
  });
  addEventListener("dragover", (event) => {
    if (!hasFile(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => {
    document.body.classList.remove("dropping");
  });
  addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    if (!hasFile(event)) return;
    event.preventDefault();
    receive(event.dataTransfer);
  });

  const chooser = element("file", HTMLInputElement);
  onClick("open", () => {
    chooser.click();
  });
  chooser.addEventListener("change", () => {
    const file = chooser.files?.[0];
    if (file) void openFile(editor, file);
    chooser.value = "";
  });
}
