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
  if (typeof value === "object" && value !== null) {
    // The usual case calls nothing, for a JavaScript engine would box the numbers that it passes on.
    const { x, y, z } = value as Record<string, unknown>;
    const dimensions = z === undefined ? 2 : 3;
    const isNumbers = typeof x === "number" && typeof y === "number" && (z === undefined || typeof z === "number");
    if (isNumbers && (call.dimensions ||= dimensions) === dimensions) {
      const { doubles } = call.engine;
      doubles[at >> 3] = x;
      doubles[(at >> 3) + 1] = y;
      doubles[(at >> 3) + 2] = typeof z === "number" ? z : 0;
      return;
    }
  }
  putAnyVector(call, at, value, key);
}

function putAnyVector(call: Call, at: number, value: unknown, key: Key): void {
  const { x, y, z } = takeVector(value, key);
  call.dimensions ||= z === undefined ? 2 : 3;
  // Some 2D engines keep a z of 0, which loses nothing by being left out.
  if (call.dimensions === 2 && z !== undefined && z !== 0) throw invalid(key, "has a z, but the call is in 2D");
  if (call.dimensions === 3 && z === undefined) throw invalid(key, "has no z, but the call is in 3D");
  const { doubles } = call.engine;
  doubles[at >> 3] = x;
  doubles[(at >> 3) + 1] = y;
  doubles[(at >> 3) + 2] = z ?? 0;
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
  const { doubles } = call.engine;
  const x = doubles[at >> 3] as number;
  const y = doubles[(at >> 3) + 1] as number;
  return call.dimensions === 2 || call.dimensions === 0 ? { x, y } : { x, y, z: doubles[(at >> 3) + 2] ?? 0 };
}

export function getFloatVector(call: Call, at: number): Vec3 {
  return { x: getFloat(call, at), y: getFloat(call, at + 4), z: getFloat(call, at + 8) };
}

export function getRotation(call: Call, at: number): AnyVec | number {
  return call.dimensions === 2 ? getDouble(call, at + 16) : getVector(call, at);
}
