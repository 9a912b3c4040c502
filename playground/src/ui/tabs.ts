import { element } from "./dom";

const names = ["tune", "events", "scene"] as const;
export type TabName = (typeof names)[number];

/** The side panel's pages. */
export class Tabs {
  current: TabName = "tune";

  constructor(private readonly onShow: () => void) {
    for (const [at, name] of names.entries()) {
      const tab = element(`tab-${name}`);
      tab.addEventListener("click", () => {
        this.show(name);
      });
      tab.addEventListener("keydown", ({ key }) => {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
        const next = step === undefined ? undefined : names.at((at + step) % names.length);
        if (next === undefined) return;
        this.show(next);
        element(`tab-${next}`).focus();
      });
    }
  }

  show(shown: TabName): void {
    this.current = shown;
    document.body.dataset.tab = shown;
    for (const name of names) {
      element(`tab-${name}`).ariaSelected = String(name === shown);
      element(`tab-${name}`).tabIndex = name === shown ? 0 : -1;
      element(`page-${name}`).hidden = name !== shown;
    }
    this.onShow();
  }
}
