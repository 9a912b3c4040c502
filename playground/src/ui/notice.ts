import { element } from "./dom";

const shownMilliseconds = 6000;
let timer: number | undefined;

/** Shows a short message over the picture for a while. */
export function notify(message: string, kind: "error" | "info" = "error"): void {
  const notice = element("notice");
  notice.textContent = message;
  notice.className = kind;
  clearTimeout(timer);
  timer = setTimeout(() => {
    notice.textContent = "";
  }, shownMilliseconds);
}
