// The few functions whose form in JavaScript differs from that in C. All others are generated.

import { invalid } from "./errors.js";
import * as calls from "./generated/core-calls.js";
import { atan2, cos, sin } from "./generated/functions.js";
import type * as types from "./generated/types.js";
import type { RandomSource } from "./host-types.js";
import { Random } from "./random.js";
import { isGiven, takeDouble, takeRecord } from "./runtime/checks.js";
import { takeVector } from "./runtime/vectors.js";
import type { AnyVec, Vec2, Vec3, VecOf, VectorLike } from "./vectors.js";

/**
 * The earliest time at which something that leaves the origin at `speed` can meet a target of constant velocity.
 * Null if it never can, or only after `maxPrediction`.
 */
export function solveInterceptTime(
  relativePosition: VectorLike,
  targetVelocity: VectorLike,
  speed: number,
  maxPrediction?: number | types.PursuitOptions,
): number | null {
  const options = typeof maxPrediction === "object" ? maxPrediction : { maxPrediction };
  return calls.solveInterceptTime(relativePosition, targetVelocity, speed, options);
}

/** What `wander` carries from one call to the next. Start with `{}`, and save it with the random source's state. */
export interface WanderState {
  /** In 2D: the radians from +x to the point that is sought, as seen from the circle's center. */
  readonly angle?: number;
  /** The same as a vector, in place of the angle. 3D uses this, and so does 2D once it has been given one. */
  readonly direction?: VectorLike;
}

/** Steering, and the state to pass to the next call. */
export interface WanderSteering<V = Vec2> extends types.Steering<V> {
  state: WanderState;
}

function directionOf(angle: number, isPlanar: boolean): Vec2 | Vec3 {
  if (!Number.isFinite(takeDouble(angle, "state.angle"))) throw invalid("state.angle", "must be finite");
  return isPlanar ? { x: cos(angle), y: sin(angle) } : { x: cos(angle), y: 0, z: sin(angle) };
}

/**
 * Roams at full speed by seeking a point that drifts around a circle ahead. A number for `state` is its angle.
 * Draws exactly one number from `random`, in 3D too, and none if another argument is bad.
 */
export function wander(
  agent: types.Agent<(Readonly<Vec2> & { readonly z?: undefined }) | readonly [number, number]>,
  state: { readonly angle: number; readonly direction?: undefined } | number,
  random: RandomSource | Random,
  options?: types.WanderOptions,
): WanderSteering & { state: { angle: number } };
/** The same in 3D, or from any other state. */
export function wander<const V extends VectorLike = Vec2>(
  agent: types.Agent<V>,
  state: WanderState | number | null | undefined,
  random: RandomSource | Random,
  options?: types.WanderOptions,
): WanderSteering<VecOf<V>>;
export function wander(
  agent: types.Agent,
  state: WanderState | number | null | undefined,
  random: RandomSource | Random,
  options?: types.WanderOptions,
): WanderSteering<AnyVec> {
  const given: WanderState = typeof state === "number" ? { angle: state } : takeRecord(state ?? {}, "state");
  const { angle, direction } = given;
  const draw = random instanceof Random ? () => random.next() : random;
  if (isGiven(direction)) return calls.wander(agent, { direction }, draw, options);

  const isPlanar = takeVector(takeRecord(agent, "agent").position, "agent.position").z === undefined;
  const start = isGiven(angle) ? { direction: directionOf(angle, isPlanar) } : {};
  const steering = calls.wander(agent, start, draw, options);
  if (!isPlanar) return steering;
  const next: AnyVec = steering.state.direction;
  return { ...steering, state: { angle: atan2(next.y, next.x) } };
}

/** Gives each player of `team` its `memory` for a tick of `dt`. */
export function assignRoles(
  match: types.Match,
  team: readonly types.TeamPlayer[],
  dt: number,
  options?: types.BallTeamOptions,
): void {
  const updated = calls.assignRoles(match, team, dt, options);
  const frozen = team.findIndex((player) => Object.isFrozen(player));
  if (frozen >= 0) throw invalid(`team[${frozen}]`, "is frozen, so it cannot be given its memory");
  team.forEach((player, index) => Object.assign(player, { memory: updated[index]?.memory }));
}
