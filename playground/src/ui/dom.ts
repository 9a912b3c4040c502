// Text reaches the page only through these, as text nodes, so a scene cannot bring markup.

/** For such a user scenes open paused, and the camera does not glide. */
export const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

export function element(id: string): HTMLElement;
export function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind;
export function element(id: string, kind: new () => HTMLElement = HTMLElement): HTMLElement {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page lacks #${id}.`);
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className !== "") made.className = className;
  made.append(...children);
  return made;
}

/** Leaves equal text alone, so that it stays selected and is not read out again. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function onClick(id: string, action: () => void): void {
  element(id).addEventListener("click", action);
}

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

/** Whether the event is from a place that takes text. */
export function isTyping({ target }: Event): boolean {
  const boxes = "[contenteditable], textarea, input:not([type=range], [type=checkbox], [type=file])";
  return target instanceof Element && target.closest(boxes) !== null;
}
