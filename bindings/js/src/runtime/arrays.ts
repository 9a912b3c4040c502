// Typed arrays go in and out as whole blocks. Views that overlap, such as the columns of an interleaved buffer,
// are copied as one block, so that they overlap in the library too.

import { type Key, mustBe } from "../errors.js";
import type { Call } from "./call.js";
import { takeText } from "./checks.js";
import { getUint32, putAddress } from "./memory.js";

type NumberArray = Float32Array | Uint8Array | Uint32Array | BigUint64Array;

interface ArrayType<Items extends NumberArray> {
  readonly name: string;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): Items;
}

/** An array of the caller's, whose address and length belong at `pointerAt`. */
export interface Loan {
  readonly array: NumberArray;
  readonly pointerAt: number;
  readonly isWritten: boolean;
}

const encoder = /* @__PURE__ */ new TextEncoder();

/** By its tag, since an array from a frame or a test runner's sandbox has another constructor. */
export function takeArray<Items extends NumberArray>(type: ArrayType<Items>, value: unknown, key: Key): Items {
  if (ArrayBuffer.isView(value) && (value as NumberArray)[Symbol.toStringTag] === type.name) return value as Items;
  throw mustBe(key, `a ${type.name}`, value);
}

/** An array that the library reads. */
export function lendArray(call: Call, type: ArrayType<NumberArray>, at: number, value: unknown, key: Key): void {
  let array = takeArray(type, value, key);
  // A view of the library's own memory would be emptied if that grew.
  if (array.buffer === call.engine.bytes.buffer) array = array.slice();
  (call.loans ??= []).push({ array, pointerAt: at, isWritten: false });
}

/** An array that the library writes. */
export function shareArray(call: Call, type: ArrayType<NumberArray>, at: number, value: unknown, key: Key): void {
  (call.loans ??= []).push({ array: takeArray(type, value, key), pointerAt: at, isWritten: true });
}

export function lendText(call: Call, at: number, value: unknown, key: Key): void {
  lendArray(call, Uint8Array, at, encoder.encode(takeText(value, key)), key);
}

/** Copies in the first of `waiting` and those that it overlaps, and takes them off the list. */
function placeBlock(call: Call, waiting: Set<Loan>, first: NumberArray): void {
  // Keeps each view's alignment.
  const start = first.byteOffset - (first.byteOffset % 8);
  let end = first.byteOffset + first.byteLength;
  const block: Loan[] = [];
  for (const loan of waiting) {
    const { buffer, byteOffset, byteLength } = loan.array;
    if (buffer !== first.buffer || byteOffset > end) continue;
    end = Math.max(end, byteOffset + byteLength);
    block.push(loan);
    waiting.delete(loan);
  }
  const at = call.reserve(end - start);
  if (end > start) call.engine.bytes.set(new Uint8Array(first.buffer, start, end - start), at);
  for (const { array, pointerAt } of block) {
    putAddress(call, pointerAt, at + array.byteOffset - start);
    putAddress(call, pointerAt + 4, array.length);
  }
}

export function placeLoans(call: Call, loans: Loan[]): void {
  const waiting = new Set(loans.sort((a, b) => a.array.byteOffset - b.array.byteOffset));
  for (const loan of waiting) placeBlock(call, waiting, loan.array);
}

export function settleLoans(call: Call, loans: readonly Loan[]): void {
  for (const { array, pointerAt, isWritten } of loans) {
    if (!isWritten || array.length === 0) continue;
    const at = getUint32(call, pointerAt);
    new Uint8Array(array.buffer, array.byteOffset).set(call.engine.bytes.subarray(at, at + array.byteLength));
  }
}

export function viewArray<Items extends NumberArray>(
  call: Call,
  type: ArrayType<Items>,
  pointerAt: number,
  countAt: number,
): Items {
  return new type(call.engine.exports.memory.buffer, getUint32(call, pointerAt), getUint32(call, countAt));
}

export function takeBytes(value: unknown, key: Key): Uint8Array {
  if (ArrayBuffer.isView(value)) {
    return value.byteLength > 0 ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength) : new Uint8Array(0);
  }
  if (Object.prototype.toString.call(value) === "[object ArrayBuffer]") {
    return (value as ArrayBuffer).byteLength > 0 ? new Uint8Array(value as ArrayBuffer) : new Uint8Array(0);
  }
  throw mustBe(key, "a Uint8Array or an ArrayBuffer", value);
}
