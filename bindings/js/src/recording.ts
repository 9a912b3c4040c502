import { Companion } from "./companion.js";
import type { Desync } from "./generated/types.js";
import * as calls from "./generated/world-calls.js";
import type { Bytes } from "./host-types.js";
import { takeBytes } from "./runtime/arrays.js";
import type { Engine } from "./runtime/engine.js";
import type { World } from "./world.js";
import { coreIn } from "./world-core.js";
import type { Command } from "./world-types.js";

/** Records a world from its present state. From then on, command it only through this. */
export class Recorder {
  readonly #companion: Companion;

  /** `hashEvery` is the ticks between the hashes that a replay is verified by. */
  constructor(world: World, hashEvery = 1) {
    const create = (engine: Engine, handle: bigint): bigint =>
      calls.recorderCreate(engine, handle, hashEvery);
    this.#companion = new Companion("recorder", world, create, calls.recorderDestroy);
  }

  send(command: Command): void {
    this.#companion.call(calls.recorderSend, command);
  }

  schedule(tick: number, command: Command): void {
    this.#companion.call(calls.recorderSchedule, tick, command);
  }

  /** Call it once after each step of the world. */
  afterStep(): void {
    this.#companion.call(calls.recorderAfterStep);
  }

  /** The recording so far, for any platform, language and later release. */
  bytes(): Uint8Array {
    return this.#companion.call(calls.recorderBytes);
  }

  dispose(): void {
    this.#companion.dispose();
  }
}

/** Plays a recording in a world that has the same registry. */
export class Replay {
  readonly #companion: Companion;

  /** Puts `world` into the recording's first state. */
  constructor(world: World, bytes: Bytes) {
    const create = (engine: Engine, handle: bigint): bigint =>
      calls.replayCreate(engine, handle, takeBytes(bytes, "bytes"));
    this.#companion = new Companion("replay", world, create, calls.replayDestroy);
    coreIn(this.#companion.tenant.engine).noteSpace();
  }

  get lastTick(): number {
    return this.#companion.call(calls.replayLastTick);
  }

  /** Whether it was recorded with this simulation version. Otherwise it plays unverified. */
  get hashesApply(): boolean {
    return this.#companion.call(calls.replayHashesApply);
  }

  /** Plays one tick, and tells where it parts from the recording, if it does. Read `world.events()` afterwards. */
  step(): Desync | null {
    return this.#companion.call(calls.replayStep);
  }

  dispose(): void {
    this.#companion.dispose();
  }
}
