import type { Vector3 } from "three";
import type { World } from "veer-steering";
import { countMovers, eachFigure, isMover } from "./figures";
import type { Pen } from "./pen";

/** A scene with more leaves no trails, since they are work for each entity. */
const mostMovers = 250;
const samplesPerSecond = 15;
const shades = 6;
const burstSeconds = 0.6;

interface Trail {
  color: string;
  width: number;
  points: Vector3[];
}

/** Where the movers of a small scene have just been. A ring bursts where one vanishes or jumps away. */
export class Trails {
  private trails = new Map<number, Trail>();
  private bursts: { tick: number; trail: Trail }[] = [];
  private tick = 0;

  clear(): void {
    this.trails.clear();
    this.bursts = [];
  }

  /** To be called after each step. */
  record(world: World): void {
    const { tick, settings } = world;
    if (world.size > mostMovers * 4) return;
    if (tick !== this.tick + 1) this.clear();
    this.tick = tick;
    if (tick % Math.ceil(settings.tickRate / samplesPerSecond) !== 0) return;

    const ended = this.sample(world);
    this.bursts = this.bursts.filter((burst) => tick - burst.tick < burstSeconds * settings.tickRate);
    this.bursts.push(...ended.map((trail) => ({ tick, trail })));
  }

  draw(pen: Pen, { tick, settings }: World): void {
    if (tick !== this.tick) return;
    pen.context.lineCap = "butt";
    for (const trail of this.trails.values()) this.drawTrail(pen, trail);
    pen.context.lineCap = "round";

    for (const burst of this.bursts) {
      const { color, width, points } = burst.trail;
      const age = Math.min((tick - burst.tick) / settings.tickRate / burstSeconds, 1);
      pen.traceCircle(points.at(-1) as Vector3, width * (0.5 + 1.2 * Math.sqrt(age)));
      pen.fill(color, 0.35 * (1 - age)).stroke({ color, width: 2, opacity: 1 - age });
    }
  }

  /** Lengthens the trails, and returns those that have ended. */
  private sample(world: World): Trail[] {
    const { space } = world.settings;
    const figures = world.figures();
    const earlier = this.trails;
    this.trails = new Map();
    if (countMovers(figures) > mostMovers) return [];

    const mostSamples = samplesPerSecond * (space === "xy" ? 1 : 5);
    for (const figure of eachFigure(figures)) {
      if (!isMover(figure.role)) continue;
      const { key, color, size, position } = figure;
      if (space === "xz") position.y = 0;
      const kept = earlier.get(key)?.points.slice(-mostSamples) ?? [];
      const hasJumped = (kept.at(-1)?.distanceTo(position) ?? 0) > 2 * size.length();
      this.trails.set(key, { color, width: size.x, points: hasJumped ? [position] : [...kept, position] });
      // One that is fast for its size seems to jump at every sample, and has no trail to end.
      if (!hasJumped || kept.length < 2) earlier.delete(key);
    }
    return [...earlier.values()];
  }

  private drawTrail(pen: Pen, { color, points }: Trail): void {
    const width = this.trails.size > 30 ? 1.5 : 2.5;
    const edge = (shade: number): number => Math.round(((points.length - 1) * shade) / shades);
    for (let shade = 1; shade <= shades; shade++) {
      pen.trace(points.slice(edge(shade - 1), edge(shade) + 1));
      pen.stroke({ color, width, opacity: (0.55 * shade) / shades });
    }
  }
}
