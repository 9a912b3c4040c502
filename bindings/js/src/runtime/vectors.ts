// Vectors in and out. The first one of a call decides between 2D and 3D, and the others must agree.

import { invalid, type Key, mustBe } from "../errors.js";
import type { Space } from "../generated/types.js";
import type { AnyVec, Vec2, Vec3 } from "../vectors.js";
import type { Call } from "./call.js";
import { getDouble, getFloat, putDouble } from "./memory.js";

/** For a call that takes both kinds, and gives three coordinates. */
export const anyDimensions = -1;

interface Coordinates {
  x: number;
  y: number;
  z: number | undefined;
}

export function takeVector(value: unknown, key: Key): Coordinates {
  if (typeof value === "object" && value !== null) {
    const source = value as Record<string | number, unknown>;
    let { x, y, z } = source;
    if (x === undefined && (source.length === 2 || source.length === 3)) {
      x = source[0];
      y = source[1];
      z = source.length === 3 ? (source[2] ?? null) : undefined;
    }
    if (typeof x === "number" && typeof y === "number" && (z === undefined || typeof z === "number")) {
      return { x, y, z };
    }
  }
  throw mustBe(key, "a vector, such as {x: 1, y: 2} or [1, 2, 3]", value);
}

/** In a plane, two numbers are its two axes. */
export function takeVectorIn(space: Space, value: unknown, key: Key): Vec3 {
  const { x, y, z } = takeVector(value, key);
  if (z !== undefined) return { x, y, z };
  if (space === "xyz") throw invalid(key, "has two coordinates, but the space is xyz");
  return space === "xz" ? { x, y: 0, z: y } : { x, y, z: 0 };
}

export function putVector(call: Call, at: number, value: unknown, key: Key): void {
  const { x, y, z } = takeVector(value, key);
  call.dimensions ||= z === undefined ? 2 : 3;
  // Some 2D engines keep a z of 0, which loses nothing by being left out.
  if (call.dimensions === 2 && z !== undefined && z !== 0) throw invalid(key, "has a z, but the call is in 2D");
  if (call.dimensions === 3 && z === undefined) throw invalid(key, "has no z, but the call is in 3D");
  const { view } = call.engine;
  view.setFloat64(at, x, true);
  view.setFloat64(at + 8, y, true);
  view.setFloat64(at + 16, z ?? 0, true);
}

export function putPlaneVector(call: Call, at: number, value: unknown, key: Key): void {
  const { x, y, z } = takeVector(value, key);
  if (z !== undefined && z !== 0) throw invalid(key, "has a z, but the call is in 2D");
  putDouble(call, at, x, key);
  putDouble(call, at + 8, y, key);
}

export function putRotation(call: Call, at: number, value: unknown, key: Key): void {
  if (call.dimensions === 2) putDouble(call, at + 16, value, key);
  else putVector(call, at, value, key);
}

export function getPlaneVector(call: Call, at: number): Vec2 {
  return { x: getDouble(call, at), y: getDouble(call, at + 8) };
}

export function getVector(call: Call, at: number): AnyVec {
  if (call.dimensions === 2 || call.dimensions === 0) return getPlaneVector(call, at);
  return { x: getDouble(call, at), y: getDouble(call, at + 8), z: getDouble(call, at + 16) };
}

export function getFloatVector(call: Call, at: number): Vec3 {
  return { x: getFloat(call, at), y: getFloat(call, at + 4), z: getFloat(call, at + 8) };
}

export function getRotation(call: Call, at: number): AnyVec | number {
  return call.dimensions === 2 ? getDouble(call, at + 16) : getVector(call, at);
}
