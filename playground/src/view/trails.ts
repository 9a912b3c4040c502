import type { Vector3 } from "three";
import type { World } from "veer-steering";
import { countMovers, eachFigure, isMover } from "./figures";
import type { Pen } from "./pen";

/** A scene with more leaves no trails, since they are work for each entity. */
const mostMovers = 250;
const samplesPerSecond = 15;
const shades = 6;

interface Trail {
  color: string;
  points: Vector3[];
}

/** Where the movers of a small scene have just been. */
export class Trails {
  private trails = new Map<number, Trail>();
  private tick = 0;

  clear(): void {
    this.trails.clear();
  }

  /** To be called after each step. */
  record(world: World): void {
    if (world.size > mostMovers * 4) return;
    const ticksPerSample = Math.ceil(world.settings.tickRate / samplesPerSecond);
    if (world.tick !== this.tick + 1) this.clear();
    this.tick = world.tick;
    if (world.tick % ticksPerSample !== 0) return;

    const figures = world.figures();
    const earlier = this.trails;
    this.trails = new Map();
    if (countMovers(figures) > mostMovers) return;
    const mostSamples = samplesPerSecond * (world.settings.space === "xy" ? 1 : 5);
    for (const figure of eachFigure(figures)) {
      if (!isMover(figure.role)) continue;
      const point = figure.position;
      if (world.settings.space === "xz") point.y = 0;
      const kept = earlier.get(figure.key)?.points.slice(-mostSamples) ?? [];
      const stride = kept.at(-1)?.distanceTo(point) ?? 0;
      const hasJumped = stride > 2 * figure.size.length();
      this.trails.set(figure.key, { color: figure.color, points: hasJumped ? [point] : [...kept, point] });
    }
  }

  draw(pen: Pen, tick: number): void {
    if (tick !== this.tick) return;
    const width = this.trails.size > 30 ? 1.5 : 2.5;
    for (const { color, points } of this.trails.values()) {
      for (let shade = 0; shade < shades; shade++) {
        const [first, last] = [shade, shade + 1].map((edge) =>
          Math.round(((points.length - 1) * edge) / shades),
        );
        pen.context.lineCap = "butt";
        pen
          .trace(points.slice(first, (last ?? 0) + 1))
          .stroke({ color, width, opacity: (0.55 * (shade + 1)) / shades });
      }
    }
    pen.context.lineCap = "round";
  }
}
