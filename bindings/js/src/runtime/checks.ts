// Checks of an argument's type. Ranges are the library's to check.

import { invalid, type Key, mustBe } from "../errors.js";

/** Null and undefined both mean that a value is left out. */
export function isGiven<T>(value: T): value is NonNullable<T> {
  return value !== undefined && value !== null;
}

export function takeDouble(value: unknown, key: Key): number {
  if (typeof value !== "number") throw mustBe(key, "a number", value);
  return value;
}

export const takeFloat = takeDouble;

export function takeWhole(value: unknown, key: Key, lowest: number, highest: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= lowest && value <= highest) return value;
  throw mustBe(key, `a whole number from ${lowest} to ${highest}`, value);
}

export function takeInt32(value: unknown, key: Key): number {
  return takeWhole(value, key, -(2 ** 31), 2 ** 31 - 1);
}

export function takeUint32(value: unknown, key: Key): number {
  return takeWhole(value, key, 0, 2 ** 32 - 1);
}

/** A tick, a seed or a count: 64 bits in the library, and a number here. */
export function takeCount(value: unknown, key: Key): bigint {
  return BigInt(takeWhole(value, key, 0, Number.MAX_SAFE_INTEGER));
}

export function takeBits(value: unknown, key: Key): bigint {
  if (typeof value === "bigint" && BigInt.asUintN(64, value) === value) return value;
  throw mustBe(key, "a bigint from 0 to 2^64 - 1", value);
}

export function takeBoolean(value: unknown, key: Key): number {
  if (typeof value !== "boolean") throw mustBe(key, "true or false", value);
  return Number(value);
}

export function takeText(value: unknown, key: Key): string {
  if (typeof value !== "string") throw mustBe(key, "a string", value);
  return value;
}

export function takeRecord(value: unknown, key: Key): Record<string, unknown> {
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw mustBe(key, "an object", value);
  return value as Record<string, unknown>;
}

export function takeList(value: unknown, key: Key): readonly unknown[] {
  if (!Array.isArray(value)) throw mustBe(key, "an array", value);
  return value;
}

export function takeFunction(value: unknown, key: Key): (...parameters: unknown[]) => unknown {
  if (typeof value !== "function") throw mustBe(key, "a function", value);
  return value as () => unknown;
}

/** Catches a misspelt option, which would otherwise have its default in silence. */
export function refuseOthers(record: object, known: readonly string[]): void {
  for (const key in record) {
    if (!known.includes(key)) throw invalid(key, `is unknown; there are ${known.join(", ")}`);
  }
}

/** A default size would hide a slip. */
export function requireBoundarySize(boundary: Record<string, unknown>): void {
  for (const key of boundary.type === "box" ? ["min", "max"] : ["radius"]) {
    if (!isGiven(boundary[key])) throw invalid(key, "is required");
  }
}
