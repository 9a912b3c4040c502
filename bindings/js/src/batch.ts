// Many agents at once, over the host's typed arrays.

import { invalid, mustBe } from "./errors.js";
import * as calls from "./generated/core-calls.js";
import * as layouts from "./generated/layouts.js";
import { spaceChoices } from "./generated/structs.js";
import type * as types from "./generated/types.js";
import { takeArray } from "./runtime/arrays.js";
import { isGiven, takeRecord, takeUint32 } from "./runtime/checks.js";
import { Resource } from "./runtime/resource.js";
import { takeVectorIn } from "./runtime/vectors.js";
import type { VectorLike } from "./vectors.js";

/** Vectors in an array of floats. */
export interface Points {
  /** "xy" reads floats 0 and 1 of each vector, "xz" floats 0 and 2, and "xyz" all three. */
  readonly space: types.Space;
  /** Of vectors. Without it: as many as `positions` holds. */
  readonly count?: number | null | undefined;
  /** The floats from one vector to the next. Without it: 2 in "xy", and otherwise 3. */
  readonly stride?: number | null | undefined;
  readonly positions: Float32Array;
}

function countOf(points: Points, key: string): number {
  takeRecord(points, key);
  spaceChoices.take(points.space, `${key}.space`);
  if (isGiven(points.count)) return points.count;
  const { length } = takeArray(Float32Array, points.positions, `${key}.positions`);
  const width = points.space === "xy" ? 2 : 3;
  const stride = takeUint32(points.stride ?? 0, `${key}.stride`) || width;
  if (stride === width && length % width !== 0) {
    throw invalid(`${key}.positions`, `has ${length} floats, which is no multiple of ${width}; is the space right?`);
  }
  return Math.max(0, Math.floor((length - width) / stride) + 1);
}

/** Moves every agent by `dt` seconds, in place, as `integrate` would in single precision. */
export function integrateBatch(motion: types.Motion, dt: number): types.BatchReport {
  const count = countOf(motion, "motion");
  return calls.integrateBatch({ ...motion, count }, dt);
}

/** Separation, alignment and cohesion. The object is working memory: no result depends on an earlier call. */
export class Flock {
  readonly #resource = new Resource("flock", calls.flockCreate(), calls.flockDestroy);

  /** Computes every agent's steering into the arrays of `output`. */
  steer(input: types.FlockInput, output: types.FlockOutput, options?: types.BatchOptions): types.BatchReport {
    const count = countOf(input, "input");
    return calls.flockSteer(this.#resource.handle, { ...input, count }, output, options);
  }

  /** Frees the working memory now, and not when the collector gets to it. */
  dispose(): void {
    this.#resource.dispose();
  }
}

const resourcesOfWalls = /* @__PURE__ */ new WeakMap<CrowdWalls, Resource>();

function handleOf(walls: CrowdWalls, key: string): bigint {
  const resource = resourcesOfWalls.get(walls);
  if (resource === undefined) throw mustBe(key, "a CrowdWalls", walls);
  return resource.handle;
}

/** Static walls and polygons, made ready for crowds. */
export class CrowdWalls {
  readonly #resource: Resource;

  constructor(outlines: readonly types.Outline[]) {
    this.#resource = new Resource("walls", calls.crowdWallsCreate(outlines), calls.crowdWallsDestroy);
    resourcesOfWalls.set(this, this.#resource);
  }

  /** Frees the walls now, and not when the collector gets to them. */
  dispose(): void {
    this.#resource.dispose();
  }
}

/** The agents of one call. */
export interface CrowdInput extends Omit<types.CrowdInput, "walls"> {
  readonly walls?: CrowdWalls | null | undefined;
}

/** The words of one agent in a crowd's `memories`. They are opaque, and zero at first. */
export const crowdMemoryWords: number = layouts.crowdMemoryWords;

/** Avoidance among discs in the plane. The object is working memory, so agents may come and go between calls. */
export class Crowd {
  readonly #resource = new Resource("crowd", calls.crowdCreate(), calls.crowdDestroy);

  /** Computes every agent's next velocity into `output.velocities`. */
  avoid(input: CrowdInput, output: types.CrowdOutput, options?: types.BatchOptions): types.BatchReport {
    const count = countOf(input, "input");
    const walls = isGiven(input.walls) ? handleOf(input.walls, "input.walls") : undefined;
    return calls.crowdAvoid(this.#resource.handle, { ...input, count, walls }, output, options);
  }

  /** Frees the working memory now, and not when the collector gets to it. */
  dispose(): void {
    this.#resource.dispose();
  }
}

/** The largest radius that a grid takes. */
const anyDistance = 1e18;

/** Finds the points near a place. */
export class NeighborGrid {
  readonly #resource = new Resource("grid", calls.neighborGridCreate(), calls.neighborGridDestroy);
  #space: types.Space = "xy";

  /** Replaces the points with a copy of `points`. `typicalRadius` tunes speed and changes no result. */
  build(points: Points, typicalRadius: number): void {
    const count = countOf(points, "points");
    const { space } = points;
    calls.neighborGridBuild(this.#resource.handle, space, count, points.stride ?? 0, points.positions, typicalRadius);
    this.#space = space;
  }

  /** The points closer to `center` than `radius`, by rising index. */
  within(center: VectorLike, radius: number): types.NearPoint[] {
    return calls.neighborGridWithin(this.#resource.handle, takeVectorIn(this.#space, center, "center"), radius);
  }

  /** The `count` points nearest to `center`, nearest first. */
  nearest(center: VectorLike, count: number, radius = anyDistance): types.NearPoint[] {
    return calls.neighborGridNearest(this.#resource.handle, takeVectorIn(this.#space, center, "center"), count, radius);
  }

  /** Frees the grid now, and not when the collector gets to it. */
  dispose(): void {
    this.#resource.dispose();
  }
}
