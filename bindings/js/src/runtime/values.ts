// Plain data in and out, as the trees that the library reads fields, commands and events from.

import { invalid, type Key, mustBe, within } from "../errors.js";
import { valueKindNumbers as kinds, valueOffsets as offsets, valueSize } from "../generated/layouts.js";
import type { Value } from "../host-types.js";
import type { Call } from "./call.js";
import * as memory from "./memory.js";

const deepestNesting = 32;

/** An engine's own vector may keep its coordinates behind getters, or beside other fields. */
export function plainForm(value: object): object {
  if (ArrayBuffer.isView(value)) return Array.from(value as Float64Array);
  const { x, y, z } = value as Record<string, unknown>;
  if (typeof x !== "number" || typeof y !== "number" || value.constructor === Object) return value;
  return z === undefined ? [x, y] : [x, y, z];
}

function putItems(call: Call, at: number, container: object, depth: number): void {
  const isList = Array.isArray(container);
  const entries: [Key, unknown][] = isList
    ? [...container.entries()]
    : Object.entries(container).filter(([, item]) => item !== undefined);
  const itemsAt = call.allocate(entries.length * valueSize);
  entries.forEach(([key, item], index) => {
    const itemAt = itemsAt + index * valueSize;
    if (!isList) memory.putText(call, itemAt + offsets.key, key, key);
    putNested(call, itemAt, item, key, depth + 1);
  });
  memory.putAddress(call, at + offsets.kind, isList ? kinds.list : kinds.record);
  memory.putAddress(call, at + offsets.items, itemsAt);
  memory.putAddress(call, at + offsets.itemsCount, entries.length);
}

function putNested(call: Call, at: number, value: unknown, key: Key, depth: number): void {
  if (value === null) {
    memory.putAddress(call, at + offsets.kind, kinds.null);
  } else if (typeof value === "boolean") {
    memory.putAddress(call, at + offsets.kind, kinds.boolean);
    memory.putBoolean(call, at + offsets.boolean, value, key);
  } else if (typeof value === "number") {
    memory.putAddress(call, at + offsets.kind, kinds.number);
    memory.putDouble(call, at + offsets.number, value, key);
  } else if (typeof value === "string") {
    memory.putAddress(call, at + offsets.kind, kinds.text);
    memory.putText(call, at + offsets.text, value, key);
  } else if (typeof value !== "object" || (Symbol.toStringTag in value && !ArrayBuffer.isView(value))) {
    throw mustBe(key, "plain data", value);
  } else if (depth === deepestNesting) {
    throw invalid(key, "is nested too deeply, or contains itself");
  } else {
    try {
      putItems(call, at, plainForm(value), depth);
    } catch (error) {
      throw within(key, error);
    }
  }
}

export function putValue(call: Call, at: number, value: unknown, key: Key): void {
  putNested(call, at, value, key, 0);
}

function getMember(call: Call, at: number): [string, Value] {
  return [memory.getText(call, at + offsets.key), getValue(call, at)];
}

export function getValue(call: Call, at: number): Value {
  const itemsAt = at + offsets.items;
  const countAt = at + offsets.itemsCount;
  switch (memory.getInt32(call, at + offsets.kind)) {
    case kinds.boolean:
      return memory.getBoolean(call, at + offsets.boolean);
    case kinds.number:
      return memory.getDouble(call, at + offsets.number);
    case kinds.text:
      return memory.getText(call, at + offsets.text);
    case kinds.list:
      return memory.getList(call, itemsAt, countAt, valueSize, getValue);
    case kinds.record:
      return Object.fromEntries(memory.getList(call, itemsAt, countAt, valueSize, getMember));
    default:
      return null;
  }
}
