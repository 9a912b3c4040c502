import { Vector3 } from "three";
import type { World } from "veer-steering";
import { countMovers, cssColor, eachFigure, isMover } from "./figures";
import type { Pen } from "./pen";

/** A scene with more leaves no trails, since they are work for each entity. */
const mostMovers = 250;
const samplesPerSecond = 15;
/** Two minutes, in at most 22 MB. */
const mostSamples = 1800;
const shades = 6;
const burstSeconds = 0.6;

/** A sample has these numbers for each mover: its key, color, width, and x, y and z. */
const numbersPerMover = 6;
type Row = [number, number, number, number, number, number];

interface Trail {
  color: string;
  width: number;
  points: Vector3[];
}

interface Traced {
  /** Of the last sample in it. */
  tick: number;
  trails: Trail[];
  bursts: { tick: number; trail: Trail }[];
}

function ticksPerSample({ settings }: World): number {
  return Math.ceil(settings.tickRate / samplesPerSecond);
}

/**
 * Where the movers of a small scene have just been. A ring bursts where one vanishes or jumps away.
 * Samples are kept by tick, so the trails are there again after a step back or a seek.
 */
export class Trails {
  private readonly samples = new Map<number, Float64Array>();
  private traced: Traced | undefined;

  clear(): void {
    this.samples.clear();
    this.traced = undefined;
  }

  /** To be called after each step. */
  record(world: World): void {
    const { tick, settings } = world;
    if (tick % ticksPerSample(world) !== 0) return;
    this.samples.delete(tick);
    this.traced = undefined;
    if (world.size > mostMovers * 4) return;
    const figures = world.figures();
    if (countMovers(figures) > mostMovers) return;

    const rows = [...eachFigure(figures)].flatMap(({ role, key, colorBytes, size, position }): Row | [] =>
      isMover(role)
        ? [key, colorBytes, size.x, position.x, settings.space === "xz" ? 0 : position.y, position.z]
        : [],
    );
    this.samples.set(tick, Float64Array.from(rows));
    const [oldest] = this.samples.keys();
    if (oldest !== undefined && this.samples.size > mostSamples) this.samples.delete(oldest);
  }

  draw(pen: Pen, world: World): void {
    const { tick, settings } = world;
    const last = tick - (tick % ticksPerSample(world));
    if (this.traced?.tick !== last) this.traced = this.trace(world, last);
    const { trails, bursts } = this.traced;
    pen.context.lineCap = "butt";
    for (const trail of trails) this.drawTrail(pen, trail, trails.length > 30 ? 1.5 : 2.5);
    pen.context.lineCap = "round";

    for (const burst of bursts) {
      const { color, width, points } = burst.trail;
      const age = (tick - burst.tick) / settings.tickRate / burstSeconds;
      if (age >= 1) continue;
      pen.traceCircle(points.at(-1) as Vector3, width * (0.5 + 1.2 * Math.sqrt(age)));
      pen.fill(color, 0.35 * (1 - age)).stroke({ color, width: 2, opacity: 1 - age });
    }
  }

  private trace(world: World, last: number): Traced {
    const spacing = ticksPerSample(world);
    const count = samplesPerSecond * (world.settings.space === "xy" ? 1 : 5);
    const bursts: Traced["bursts"] = [];
    let trails = new Map<number, Trail>();
    for (let tick = last - count * spacing; tick <= last; tick += spacing) {
      const sample = this.samples.get(tick);
      const earlier = trails;
      trails = new Map();
      if (sample === undefined) continue;
      for (let at = 0; at < sample.length; at += numbersPerMover) {
        const [key, color, width] = sample.subarray(at, at + 3) as unknown as Row;
        const position = new Vector3().fromArray(sample, at + 3);
        const old = earlier.get(key);
        const goesOn = old !== undefined && (old.points.at(-1) as Vector3).distanceTo(position) < 3.5 * width;
        const trail = goesOn ? old : { color: cssColor(color), width, points: [] };
        // One that is fast for its size seems to jump at every sample, and has no trail to end.
        if (goesOn || (old?.points.length ?? 0) < 2) earlier.delete(key);
        trail.points.push(position);
        trails.set(key, trail);
      }
      for (const trail of earlier.values()) bursts.push({ tick, trail });
    }
    return { tick: last, trails: [...trails.values()], bursts };
  }

  private drawTrail(pen: Pen, { color, points }: Trail, width: number): void {
    const edge = (shade: number): number => Math.round(((points.length - 1) * shade) / shades);
    for (let shade = 1; shade <= shades; shade++) {
      pen.trace(points.slice(edge(shade - 1), edge(shade) + 1));
      pen.stroke({ color, width, opacity: (0.55 * shade) / shades });
    }
  }
}
