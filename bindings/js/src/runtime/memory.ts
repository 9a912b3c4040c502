// Stores and reads numbers, texts, enums and lists. Each `put` checks its value first.

import { invalid, type Key, mustBe, within } from "../errors.js";
import type { LibraryExports } from "../generated/exports.js";
import { crowdMemorySize } from "../generated/layouts.js";
import type { Call } from "./call.js";
import * as checks from "./checks.js";

export type Put = (call: Call, at: number, value: unknown, key: Key) => void;
export type Get<Value> = (call: Call, at: number) => Value;

const encoder = /* @__PURE__ */ new TextEncoder();

/** Also for a count or a flag that needs no check. */
export function putAddress(call: Call, at: number, address: number): void {
  call.engine.view.setUint32(at, address, true);
}

export function putDouble(call: Call, at: number, value: unknown, key: Key): void {
  call.engine.view.setFloat64(at, checks.takeDouble(value, key), true);
}

export function putFloat(call: Call, at: number, value: unknown, key: Key): void {
  call.engine.view.setFloat32(at, checks.takeDouble(value, key), true);
}

export function putInt32(call: Call, at: number, value: unknown, key: Key): void {
  call.engine.view.setInt32(at, checks.takeInt32(value, key), true);
}

export function putUint32(call: Call, at: number, value: unknown, key: Key): void {
  putAddress(call, at, checks.takeUint32(value, key));
}

export function putCount(call: Call, at: number, value: unknown, key: Key): void {
  call.engine.view.setBigUint64(at, checks.takeCount(value, key), true);
}

export function putBits(call: Call, at: number, value: unknown, key: Key): void {
  call.engine.view.setBigUint64(at, checks.takeBits(value, key), true);
}

export function putBoolean(call: Call, at: number, value: unknown, key: Key): void {
  putAddress(call, at, checks.takeBoolean(value, key));
}

export function storeText(call: Call, value: unknown, key: Key): number {
  const text = checks.takeText(value, key);
  if (text.includes("\0")) throw invalid(key, "must not hold the character U+0000");
  // A UTF-16 unit takes at most three bytes.
  const room = 3 * text.length;
  const at = call.reserve(room + 1);
  const { bytes } = call.engine;
  bytes[at + encoder.encodeInto(text, bytes.subarray(at, at + room)).written] = 0;
  return at;
}

export function putText(call: Call, at: number, value: unknown, key: Key): void {
  putAddress(call, at, storeText(call, value, key));
}

/** Has the library fill the struct at `at` with its defaults, and keeps a copy as the engine's `defaults[index]`. */
export function learnDefaults(
  call: Call,
  at: number,
  size: number,
  index: number,
  fill: keyof LibraryExports,
): Int32Array {
  const { engine } = call;
  engine.exports[fill](at, size);
  return (engine.defaults[index] = engine.words.slice(at / 4, (at + size) / 4));
}

/** Gives the struct at `at` its defaults from the word `start` up to `end`. */
export function putDefaults(call: Call, at: number, defaults: Int32Array, start: number, end: number): void {
  const { words } = call.engine;
  for (let word = start; word < end; ++word) words[(at >> 2) + word] = defaults[word] ?? 0;
}

/** Gives the address of a new copy of `value`. */
export function store(call: Call, size: number, put: Put, value: unknown, key: Key): number {
  const at = call.allocate(size);
  put(call, at, value, key);
  return at;
}

/** Stores a copy of an array, and at `at` its address and length. */
export function putList(call: Call, at: number, itemSize: number, put: Put, value: unknown, key: Key): void {
  const items = checks.takeList(value, key);
  const count = items.length;
  const itemsAt = call.allocate(count * itemSize);
  try {
    for (let index = 0; index < count; ++index) put(call, itemsAt + index * itemSize, items[index], index);
  } catch (error) {
    throw within(key, error);
  }
  putAddress(call, at, itemsAt);
  putAddress(call, at + 4, count);
}

export function getDouble(call: Call, at: number): number {
  return call.engine.view.getFloat64(at, true);
}

export function getFloat(call: Call, at: number): number {
  return call.engine.view.getFloat32(at, true);
}

export function getUint8(call: Call, at: number): number {
  return call.engine.view.getUint8(at);
}

export function getInt32(call: Call, at: number): number {
  return call.engine.view.getInt32(at, true);
}

export function getUint32(call: Call, at: number): number {
  return call.engine.view.getUint32(at, true);
}

export function getCount(call: Call, at: number): number {
  return getUint32(call, at) + 2 ** 32 * getInt32(call, at + 4);
}

export function getBits(call: Call, at: number): bigint {
  return call.engine.view.getBigUint64(at, true);
}

export function getBoolean(call: Call, at: number): boolean {
  return getUint32(call, at) !== 0;
}

export function getColor(call: Call, at: number): string {
  return `#${getUint32(call, at).toString(16).padStart(6, "0")}`;
}

export function getText(call: Call, at: number): string {
  const textAt = getUint32(call, at);
  return textAt === 0 ? "" : call.engine.textAt(textAt);
}

export function getList<Item>(call: Call, pointerAt: number, countAt: number, size: number, get: Get<Item>): Item[] {
  const itemsAt = getUint32(call, pointerAt);
  const count = getUint32(call, countAt);
  const items: Item[] = [];
  for (let index = 0; index < count; ++index) items.push(get(call, itemsAt + index * size));
  return items;
}

export function putCrowdMemory(call: Call, at: number, value: unknown, key: Key): void {
  const count = crowdMemorySize / 4;
  if (!Array.isArray(value) || value.length !== count) throw mustBe(key, "the memory of an earlier call", value);
  for (let index = 0; index < count; ++index) putUint32(call, at + 4 * index, value[index], key);
}

export function getCrowdMemory(call: Call, at: number): number[] {
  const words: number[] = [];
  for (let next = at; next < at + crowdMemorySize; next += 4) words.push(getUint32(call, next));
  return words;
}

/** An enum, which is a number in the library and a name here. */
export interface Choices<Name> {
  take: (value: unknown, key: Key) => number;
  put: Put;
  get: Get<Name>;
}

export function choices<Name extends string>(numbers: Record<Name, number>): Choices<Name> {
  const names = Object.keys(numbers) as Name[];
  const take = (value: unknown, key: Key): number => {
    if (!names.includes(value as Name)) throw mustBe(key, `one of "${names.join('", "')}"`, value);
    return numbers[value as Name];
  };
  return {
    take,
    put: (call, at, value, key) => {
      putAddress(call, at, take(value, key));
    },
    get: (call, at) => names.find((name) => numbers[name] === getInt32(call, at)) as Name,
  };
}
