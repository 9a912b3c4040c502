import { type Loan, settleLoans, placeLoans } from "./arrays.js";
import { type Callback, type Engine, outOfMemory } from "./engine.js";
import type { Ids } from "./ids.js";

/** One call into the library: the memory of its arguments, and what was learnt from them. */
export class Call {
  readonly engine: Engine;
  /** 2 or 3, as the first vector decides; 0 until then. */
  dimensions = 0;
  loans: Loan[] | undefined;
  ids: Ids | undefined;
  /** What a callback threw. */
  failure: { error: unknown } | undefined;
  isInLibrary = false;

  private readonly scratchStart: number;
  private readonly callbackCount: number;
  private blocks: number[] | undefined;

  constructor(engine: Engine) {
    this.engine = engine;
    this.scratchStart = engine.scratchTop;
    this.callbackCount = engine.callbacks.length;
  }

  /** Memory that lasts as long as this call, with whatever it held before. */
  reserve(size: number): number {
    const { engine } = this;
    const at = engine.scratchTop;
    const padded = 8 * Math.ceil(size / 8);
    if (padded <= engine.scratchEnd - at) {
      engine.scratchTop += padded;
      return at;
    }
    const block = padded < 2 ** 31 ? engine.exports.malloc(padded) : 0;
    if (block === 0) throw outOfMemory();
    (this.blocks ??= []).push(block);
    return block;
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
    if (this.failure && status === 0) ++this.engine.callsFinishedDespiteFailure;
    if (this.failure) throw this.failure.error;
    if (status !== 0) throw this.engine.lastError(status);
    if (this.loans) settleLoans(this, this.loans);
  }

  release(): void {
    const { engine } = this;
    engine.scratchTop = this.scratchStart;
    while (engine.callbacks.length > this.callbackCount) engine.callbacks.pop();
    if (this.blocks) for (const block of this.blocks) engine.exports.free(block);
  }
}
