// The host's functions, as the library calls them.

import type { Key } from "../errors.js";
import { getCast, putHit } from "../generated/structs.js";
import type { FullCast, Hit } from "../generated/types.js";
import type { AnyVec, Vec2 } from "../vectors.js";
import type { Call } from "./call.js";
import { isGiven, takeDouble, takeFunction } from "./checks.js";

/** Returns a uniform number from 0 to 1. */
export type RandomSource = () => number;

/** The host's cast. Returns the nearest hit, or null if the way is clear. */
export type ObstacleQuery<V = Vec2> = (cast: Readonly<FullCast<V>>) => Hit | null | undefined;

export function readOnlyCast(call: Call, at: number): Readonly<FullCast<AnyVec>> {
  const cast = getCast(call, at);
  Object.freeze(cast.origin);
  Object.freeze(cast.direction);
  return Object.freeze(cast);
}

/** Stores what a cast has answered, and gives the callback's result. */
export function answerCast(call: Call, hitAt: number, hit: unknown): number {
  if (!isGiven(hit)) return 0;
  putHit(call, hitAt, hit, "hit");
  return 1;
}

export function passCastCallback(call: Call, value: unknown, key: Key): number {
  const query = takeFunction(value, key);
  return call.register((_, castAt, __, hitAt) => answerCast(call, hitAt, query(readOnlyCast(call, castAt))));
}

export function passRandomCallback(call: Call, value: unknown, key: Key): number {
  const random = takeFunction(value, key);
  return call.register(() => takeDouble(random(), `${key}()`));
}
