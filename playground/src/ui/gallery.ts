import { builtinScenes } from "veer-steering";
import type { App, Panel } from "../app";
import type { Source } from "../session";
import { element, make } from "./dom";
import { drawThumbnail } from "./thumbnail";

/** These come first, and any others after them. */
const featured = [
  "school",
  "pitch",
  "shooter",
  "circle",
  "maze",
  "siege",
  "match",
  "squad",
  "patrol",
  "doorway",
  "army",
];

function rank({ name }: Source): number {
  return featured.includes(name) ? featured.indexOf(name) : featured.length;
}

const scenes = builtinScenes().toSorted((a, b) => rank(a) - rank(b));

function sceneInAddress(): Source | undefined {
  return scenes.find(({ name }) => location.hash === `#${name}`);
}

export function firstScene(): Source {
  return sceneInAddress() ?? (scenes[0] as Source);
}

/** Draws one at a time, between frames. */
function drawThumbnails(jobs: [HTMLCanvasElement, string][]): void {
  const [job, ...rest] = jobs;
  if (job === undefined) return;
  setTimeout(() => {
    drawThumbnail(...job);
    drawThumbnails(rest);
  }, 60);
}

/** The built-in scenes. The address names the open one, so it can be linked to. */
export class Gallery implements Panel {
  private readonly links = new Map<string, HTMLAnchorElement>();

  constructor(private readonly app: App) {
    const jobs = scenes.map((scene): [HTMLCanvasElement, string] => {
      const picture = make("canvas", "");
      const link = make(
        "a",
        "card",
        picture,
        make("strong", "", scene.name),
        make("span", "", scene.description),
      );
      link.href = `#${scene.name}`;
      link.title = scene.description;
      link.addEventListener("click", () => {
        if (sceneInAddress() === scene) app.open(scene);
      });
      this.links.set(scene.name, link);
      return [picture, scene.text];
    });
    element("gallery").append(...this.links.values());
    drawThumbnails(jobs);

    addEventListener("hashchange", () => {
      const scene = sceneInAddress();
      if (scene) app.open(scene);
    });
  }

  update(): void {
    for (const [name, link] of this.links) {
      link.ariaCurrent = name === this.app.session.source.name ? "true" : null;
    }
  }
}
