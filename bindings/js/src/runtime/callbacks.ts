// The host's functions, as the library calls them.

import type { Key } from "../errors.js";
import { getCast, putHit } from "../generated/structs.js";
import type { FullCast } from "../generated/types.js";
import type { AnyVec, Vec3 } from "../vectors.js";
import type { Call } from "./call.js";
import { isGiven, takeDouble, takeFunction } from "./checks.js";
import { type Engine, type GameCallback, lastingContext } from "./engine.js";

function readOnlyCast(call: Call, at: number): Readonly<FullCast<AnyVec>> {
  const cast = getCast(call, at);
  Object.freeze(cast.origin);
  Object.freeze(cast.direction);
  return Object.freeze(cast);
}

/** Stores what a cast has answered, and gives the callback's result. */
function answerCast(call: Call, hitAt: number, hit: unknown): number {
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

/** Unlike the others, this callback stays after the call. A world has its engine's lasting context to itself. */
export function setHostCast(
  engine: Engine,
  world: bigint,
  cast: ((request: Readonly<FullCast<Vec3>>, caster: bigint) => unknown) | null,
): void {
  engine.run((call) => {
    const callback = cast ? engine.exports.veer_js_cast_callback() : 0;
    call.begin();
    call.end(engine.exports.veer_world_set_host_cast(world, callback, lastingContext));
  });
  engine.callbacks[lastingContext] = (call, castAt, caster, hitAt) =>
    answerCast(call, hitAt, cast?.(readOnlyCast(call, castAt) as FullCast<Vec3>, caster));
}

/** A game's function stays as long as the engine. Its context counts from 1. */
export function passGameCallback(call: Call, value: GameCallback, key: Key): number {
  return call.engine.gameCallbacks.push(takeFunction(value, key) as GameCallback);
}
