import { type ErrorCode, VeerError } from "../errors.js";
import type { LibraryExports } from "../generated/exports.js";
import { statusNumbers } from "../generated/layouts.js";
import { Call } from "./call.js";
import { compile, type Packed } from "./compile.js";

interface Exports extends LibraryExports {
  readonly memory: WebAssembly.Memory;
  readonly __stack_pointer: WebAssembly.Global;
  _initialize(): void;
  malloc(size: number): number;
  free(at: number): void;
  veer_js_cast_callback(): number;
  veer_js_random_callback(): number;
  veer_js_system_callback(): number;
  veer_js_command_callback(): number;
  veer_js_behavior_callback(): number;
}

/** Gets the arguments that follow a C callback's context. */
export type Callback = (call: Call, castAt: number, caster: bigint, hitAt: number) => number;

/** A system, command or behavior. `at` and `count` are its further arguments. It gives a status. */
export type GameCallback = (call: Call, world: bigint, at: number, count: number) => number;

/** The context of the one callback that outlasts the call which sets it. */
export const lastingContext = 0;

/** Arguments are laid out here, and only large ones on the heap. */
const scratchSize = 1 << 16;

/** Callbacks may call in again this many times over, which the module's stack has ample room for. */
const deepestCalls = 32;

const decoder = /* @__PURE__ */ new TextDecoder("utf-8", { ignoreBOM: true });

export function outOfMemory(): VeerError {
  return new VeerError("outOfMemory", "memory: there is none left");
}

/** One instance of a WebAssembly module, with a memory of its own. */
export class Engine {
  readonly exports: Exports;
  /** By the context that the library hands back. All but the first last only as long as a call. */
  readonly callbacks: Callback[] = [() => 0];
  readonly gameCallbacks: GameCallback[] = [];
  /** Changes whenever the rows of a game's components may have moved. */
  epoch = 0;
  /** Whether a call was cut short inside the library, which may have left what it worked on half changed. */
  interrupted = false;
  /** How many calls did their work although a callback threw. */
  callsFinishedDespiteFailure = 0;
  readonly scratchEnd: number;
  /** Views of the whole memory. They are replaced when it grows, so never keep one. */
  bytes = new Uint8Array(0);
  words = new Int32Array(0);
  doubles = new Float64Array(0);
  view = new DataView(this.bytes.buffer);
  /** Each struct's defaults, once the library has been asked for them. */
  readonly defaults: (Int32Array | undefined)[] = [];

  /** Rewrites a message of the library with the names that JavaScript has. */
  private readonly respell: (message: string) => string;
  private readonly scratchStart: number;
  /** The first `depth` of them are under way, the outermost first. */
  private readonly calls: Call[] = [];
  private depth = 0;
  private stackTop: unknown;

  constructor(module: WebAssembly.Module, respell: (message: string) => string) {
    this.respell = respell;
    this.exports = this.instantiate(module);
    this.exports._initialize();
    this.stackTop = this.exports.__stack_pointer.value;
    this.scratchStart = this.exports.malloc(scratchSize);
    this.scratchEnd = this.scratchStart + scratchSize;
    this.renewViews();
  }

  get isBusy(): boolean {
    return this.depth > 0;
  }

  /** Runs `work`, which calls the library once, and then frees what it has allocated. It may nest. */
  run<Result>(work: (call: Call) => Result): Result {
    const call = this.enter();
    try {
      return work(call);
    } catch (error) {
      throw this.explain(call, error);
    } finally {
      this.leave(call);
    }
  }

  // The parts of run(). Generated functions use them in the same way, and so need no closure.

  enter(): Call {
    const depth = this.depth;
    const call = this.calls[depth] ?? this.addCall();
    call.scratchTop = depth === 0 ? this.scratchStart : (this.calls[depth - 1] as Call).scratchTop;
    this.depth = depth + 1;
    return call;
  }

  explain(call: Call, error: unknown): unknown {
    return call.isInLibrary ? this.recover(error) : error;
  }

  leave(call: Call): void {
    if (--this.depth === 0) ++this.epoch;
    call.release();
  }

  textAt(at: number): string {
    const bytes = this.bytes;
    let text = "";
    // Most texts are short names, for which a decoder is slow.
    for (let next = at; next < at + 24; ++next) {
      const byte = bytes[next] ?? 0;
      if (byte === 0) return text;
      if (byte >= 0x80) break;
      text += String.fromCharCode(byte);
    }
    return decoder.decode(bytes.subarray(at, bytes.indexOf(0, at)));
  }

  lastError(status: number): VeerError {
    const code = Object.entries(statusNumbers).find(([, number]) => number === status)?.[0] as ErrorCode;
    return new VeerError(code, this.respell(this.textAt(this.exports.veer_last_error())));
  }

  private instantiate(module: WebAssembly.Module): Exports {
    const env = {
      veer_js_cast: (context: number, castAt: number, caster: bigint, hitAt: number) =>
        this.callBack((call) => this.callbacks[context]?.(call, castAt, caster, hitAt)) ?? 0,
      veer_js_random: (context: number) => this.callBack((call) => this.callbacks[context]?.(call, 0, 0n, 0)) ?? 0,
      veer_js_game: (context: number, world: bigint, at: number, count: number) => {
        ++this.epoch;
        const status = this.callBack((call) => this.gameCallbacks[context - 1]?.(call, world, at, count));
        ++this.epoch;
        // A call within it was cut short, so the step cannot go on.
        if (this.interrupted) throw outOfMemory();
        return status ?? statusNumbers.callbackFailed;
      },
      veer_js_memory_grew: () => {
        this.renewViews();
      },
      veer_js_out_of_memory: () => {
        throw outOfMemory();
      },
    };
    // The C library's number formatting refers to standard error, though nothing is ever written to it.
    const notSupported = () => 58;
    const wasi_snapshot_preview1 = { fd_close: notSupported, fd_seek: notSupported, fd_write: notSupported };
    try {
      return new WebAssembly.Instance(module, { env, wasi_snapshot_preview1 }).exports as unknown as Exports;
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      throw new VeerError("outOfMemory", "memory: there is no room for more; dispose the worlds that are not needed");
    }
  }

  private addCall(): Call {
    if (this.depth === deepestCalls) throw new VeerError("limitExceeded", "callback: calls are nested too deeply");
    return (this.calls[this.depth] = new Call(this));
  }

  private renewViews(): void {
    const { buffer } = this.exports.memory;
    this.bytes = new Uint8Array(buffer);
    this.words = new Int32Array(buffer);
    this.doubles = new Float64Array(buffer);
    this.view = new DataView(buffer);
  }

  /** A callback must return. What it throws is kept until the library has finished, and it is not asked again. */
  private callBack(work: (call: Call) => number | undefined): number | undefined {
    const call = this.calls[this.depth - 1];
    if (call === undefined || call.failure !== undefined) return undefined;
    const stackTop = this.stackTop;
    this.stackTop = this.exports.__stack_pointer.value;
    try {
      return work(call);
    } catch (error) {
      call.failure = { error };
      return undefined;
    } finally {
      this.stackTop = stackTop;
    }
  }

  /** An exception has passed through the library's frames, which did not get to pop their stack. */
  private recover(error: unknown): VeerError {
    this.exports.__stack_pointer.value = this.stackTop;
    this.interrupted = true;
    return error instanceof VeerError
      ? error
      : new VeerError("limitExceeded", `call: was cut short by ${String(error)}`);
  }
}

/** For messages that never quote the host's text, so that all that looks like a C name is one. */
function camelCase(message: string): string {
  return message
    .replace(/\b(?:in)?out_/g, "")
    .replace(/(?<=[a-z])_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

/** Gives a function that makes an engine. The module is compiled when the first is needed. */
export function engineMaker(packed: Packed, respell = camelCase): () => Engine {
  let module: WebAssembly.Module | undefined;
  return () => new Engine((module ??= compile(packed)), respell);
}

/** Gives a function that makes an engine at first, and then gives the same one again. */
export function shared(make: () => Engine): () => Engine {
  let engine: Engine | undefined;
  return () => (engine ??= make());
}
