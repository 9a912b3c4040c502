// The host's ids, which are 64-bit numbers in the library.

import { type Key, mustBe } from "../errors.js";
import { agentId } from "../generated/core-calls.js";
import type { Id } from "../host-types.js";
import type { Call } from "./call.js";
import { getBits, putAddress, putBits } from "./memory.js";

/** An id and where it is stored, so that a result can name it as the host does. */
export interface GivenId {
  readonly at: number;
  readonly id: Id;
}

/** The high word of an id that is made up. */
const madeUp = 1 << 31;

const numbersByName = /* @__PURE__ */ new Map<string, bigint>();
const mostNames = 1 << 16;

function numberOf(name: string): bigint {
  let number = numbersByName.get(name);
  if (number === undefined) {
    if (numbersByName.size === mostNames) numbersByName.clear();
    number = agentId(name);
    numbersByName.set(name, number);
  }
  return number;
}

export function putId(call: Call, at: number, id: unknown, key: Key): void {
  if (typeof id === "number" && Number.isSafeInteger(id)) {
    putAddress(call, at, id);
    putAddress(call, at + 4, Math.floor(id / 2 ** 32));
  } else if (typeof id === "string") {
    const number = numberOf(id);
    call.engine.view.setBigUint64(at, number, true);
  } else if (typeof id === "bigint") {
    putBits(call, at, id, key);
  } else {
    throw mustBe(key, "a whole number, a bigint or a string", id);
  }
  call.ids?.push({ at, id });
}

/** An agent without an id is known by its index in the list, and the call's own agent by being the same object. */
export function putMissingId(call: Call, at: number, agent: unknown, place: Key): void {
  const index = typeof place === "number" ? place : -1;
  const { words } = call.engine;
  words[at >> 2] = index;
  words[(at >> 2) + 1] = madeUp;
  if (index < 0) {
    call.anonymous = agent;
    call.anonymousAt = at;
  } else if (call.anonymous === agent) {
    putAddress(call, call.anonymousAt, index);
  }
}

export function getId(call: Call, at: number): Id | null {
  const bits = getBits(call, at);
  return call.ids?.find((given) => getBits(call, given.at) === bits)?.id ?? null;
}
