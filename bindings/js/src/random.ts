import { mustBe } from "./errors.js";
import * as calls from "./generated/core-calls.js";
import { takeBits, takeCount } from "./runtime/checks.js";

function takeSeed(seed: unknown): bigint {
  if (typeof seed === "bigint") return takeBits(seed, "seed");
  if (typeof seed !== "string") return takeCount(seed, "seed");
  if (!/^0x[\da-fA-F]{1,16}$/.test(seed)) throw mustBe("seed", 'a number, a bigint or text such as "0xff"', seed);
  return BigInt(seed);
}

/** A small seedable generator that gives the same numbers in every language: SplitMix64. Not for secrets. */
export class Random {
  /** All of its state. `new Random(other.state)` continues where `other` is. */
  state: bigint;

  /** `seed` may also be the text that `toJSON` gave. */
  constructor(seed: number | bigint | string = 0) {
    this.state = takeSeed(seed);
  }

  /** Uniform in [0, 1). */
  next(): number {
    const [state, number] = calls.randomNext(this.state);
    this.state = state;
    return number;
  }

  /** 64 uniform bits. */
  nextBits(): bigint {
    const [state, bits] = calls.randomNextBits(this.state);
    this.state = state;
    return bits;
  }

  /** The state as text, since JSON has no bigint. */
  toJSON(): string {
    return `0x${this.state.toString(16).padStart(16, "0")}`;
  }
}
