import type { BuiltinScene } from "veer-steering";
import type { Panel } from "../app";
import { newLevel } from "../level/level";
import type { Kept } from "../level/shelf";
import { addressOfKept, builtins, type Library } from "../library";
import { element, make, onClick } from "./dom";
import { drawThumbnail } from "./thumbnail";

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Draws one at a time, between frames. */
function drawThumbnails(jobs: [HTMLCanvasElement, string][]): void {
  const [job, ...rest] = jobs;
  if (job === undefined) return;
  setTimeout(() => {
    drawThumbnail(...job);
    drawThumbnails(rest);
  }, 60);
}

/** The user's levels, newest first, and the built-in scenes. Each is a link to its address. */
export class Gallery implements Panel {
  private listed = "";

  constructor(private readonly library: Library) {
    onClick("new", () => {
      library.add(newLevel(), false);
    });
    onClick("unkept", () => {
      element("export").click();
    });
    const jobs: [HTMLCanvasElement, string][] = [];
    for (const scene of builtins) {
      const picture = make("canvas", "");
      element("builtins").append(this.cardFor(scene, picture));
      jobs.push([picture, scene.text]);
    }
    drawThumbnails(jobs);
  }

  update(): void {
    const kept = [...this.library.shelf.levels].sort(([, a], [, b]) => b.time - a.time);
    const listed = JSON.stringify(kept.map(([id, { level, time }]) => [id, level.name, dates.format(time)]));
    if (listed !== this.listed) element("kept").replaceChildren(...kept.map((each) => this.rowFor(...each)));
    this.listed = listed;
    element("unkept").hidden = !this.library.shelf.isFailing;
    element("kept-title").hidden = kept.length === 0;
    for (const link of element("gallery").querySelectorAll("a")) {
      link.ariaCurrent = link.getAttribute("href") === this.library.address ? "true" : null;
    }
  }

  private cardFor({ name, description }: BuiltinScene, picture: HTMLCanvasElement): HTMLElement {
    const link = make("a", "card", picture, make("strong", "", name), make("span", "", description));
    link.href = `#${name}`;
    link.title = description;
    link.addEventListener("click", () => {
      if (link.hash === location.hash) void this.library.follow();
    });
    return link;
  }

  private rowFor(id: string, { level, time }: Kept): HTMLElement {
    const link = make("a", "card", make("strong", "", level.name), make("span", "", dates.format(time)));
    link.href = addressOfKept(id);
    const removal = make("button", "", "×");
    removal.ariaLabel = removal.title = `Delete ${level.name}`;
    removal.addEventListener("click", () => {
      if (confirm(`Delete the level "${level.name}" from this browser? That cannot be undone.`)) {
        this.library.remove(id);
      }
    });
    return make("li", "", link, removal);
  }
}
