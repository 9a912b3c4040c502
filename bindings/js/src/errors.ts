import type { statusNumbers } from "./generated/layouts.js";

/** The kind of a failure. */
export type ErrorCode = Exclude<keyof typeof statusNumbers, "ok">;

/** What every call throws when it fails. Its message is "place: cause", and its `name` is "RangeError". */
export class VeerError extends RangeError {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** @internal The name of an argument or a field, or the index of an item. */
export type Key = string | number;

function placeOf(key: Key): string {
  return typeof key === "number" ? `[${key}]` : key;
}

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}...` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (ArrayBuffer.isView(value)) return `a ${value.constructor.name}`;
  const keys = Object.keys(value);
  if (keys.length === 0) return "an object";
  return `an object with ${keys.slice(0, 4).join(", ")}${keys.length > 4 ? ", ..." : ""}`;
}

/** @internal */
export function invalid(key: Key, cause: string): VeerError {
  return new VeerError("invalidArgument", `${placeOf(key)}: ${cause}`);
}

/** @internal */
export function mustBe(key: Key, expected: string, value: unknown): VeerError {
  return invalid(key, `must be ${expected}, not ${describe(value)}`);
}

/** @internal The error of a part, with the name of the whole put before its place. */
export function within(key: Key, error: unknown): unknown {
  if (!(error instanceof VeerError)) return error;
  const separator = error.message.startsWith("[") ? "" : ".";
  return new VeerError(error.code, placeOf(key) + separator + error.message);
}
