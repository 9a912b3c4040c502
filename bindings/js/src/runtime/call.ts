import { type Loan, settleLoans, placeLoans } from "./arrays.js";
import { type Callback, type Engine, outOfMemory } from "./engine.js";
import type { GivenId } from "./ids.js";

/**
 * One call into the library: the memory of its arguments, and what was learnt from them. An engine uses the same
 * object again for its next call, so never keep one.
 */
export class Call {
  readonly engine: Engine;
  /** 2 or 3, as the first vector decides; 0 until then. */
  dimensions = 0;
  loans: Loan[] | undefined;
  /** Only a call whose result may name one of the host's ids lists them. */
  ids: GivenId[] | undefined;
  /** The call's own agent, if it has no id, and where its made-up one is stored. */
  anonymous: unknown;
  anonymousAt = 0;
  /** What a callback threw. */
  failure: { error: unknown } | undefined;
  isInLibrary = false;
  /** Where its part of the engine's scratch memory ends. */
  scratchTop = 0;

  private callbackCount = 0;
  private blocks: number[] | undefined;

  constructor(engine: Engine) {
    this.engine = engine;
  }

  /** Memory that lasts as long as this call, with whatever it held before. */
  reserve(size: number): number {
    const at = this.scratchTop;
    if (size > this.engine.scratchEnd - at) return this.reserveBlock(size);
    this.scratchTop = (at + size + 7) & ~7;
    return at;
  }

  /** The same, filled with zeros. */
  allocate(size: number): number {
    const at = this.reserve(size);
    const { view, bytes } = this.engine;
    if (size > 256) bytes.fill(0, at, at + size);
    else for (let next = at; next < at + size; next += 8) view.setFloat64(next, 0, true);
    return at;
  }

  /** Gives the context by which the library reaches `callback` during this call. */
  register(callback: Callback): number {
    ++this.callbackCount;
    return this.engine.callbacks.push(callback) - 1;
  }

  /** The arguments are complete, and the library is about to run. */
  begin(): void {
    if (this.loans) placeLoans(this, this.loans);
    this.isInLibrary = true;
  }

  /** The library has returned. */
  end(status: number): void {
    this.isInLibrary = false;
    if (status !== 0 || this.failure) throw this.errorOf(status);
    if (this.loans) settleLoans(this, this.loans);
  }

  /** Frees what the call has taken, and makes it as new. */
  release(): void {
    this.dimensions = 0;
    this.isInLibrary = false;
    this.loans = this.ids = this.anonymous = this.failure = undefined;
    for (; this.callbackCount > 0; --this.callbackCount) this.engine.callbacks.pop();
    if (this.blocks) this.freeBlocks(this.blocks);
  }

  // What seldom happens is kept apart, so that JavaScript engines inline the rest.

  private reserveBlock(size: number): number {
    const padded = 8 * Math.ceil(size / 8);
    const block = padded < 2 ** 31 ? this.engine.exports.malloc(padded) : 0;
    if (block === 0) throw outOfMemory();
    (this.blocks ??= []).push(block);
    return block;
  }

  private freeBlocks(blocks: readonly number[]): void {
    this.blocks = undefined;
    for (const block of blocks) this.engine.exports.free(block);
  }

  private errorOf(status: number): unknown {
    if (!this.failure) return this.engine.lastError(status);
    if (status === 0) ++this.engine.callsFinishedDespiteFailure;
    return this.failure.error;
  }
}
