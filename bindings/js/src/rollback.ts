import { Companion } from "./companion.js";
import { type EventName, Listeners, toWarning, toWorldEvent, type Warning, type WorldEvent } from "./events.js";
import type { Events } from "./generated/scene.js";
import type { Occurrence } from "./generated/types.js";
import * as calls from "./generated/world-calls.js";
import type { World } from "./world.js";
import type { Command } from "./world-types.js";

/** An event, and how it relates to what the host was told before. */
export type RollbackEvent<Event = WorldEvent> = Event & { occurrence: Occurrence };

/**
 * Steps a world, keeps its last ticks, and runs them again when their commands are corrected.
 * Change the world only through `setCommands`, and listen here: the world's own handlers are not called.
 */
export class Rollback {
  readonly #companion: Companion;
  readonly #listeners = new Listeners();

  /** `ticks`, from 1 to 10,000, is how many of the latest ticks can be corrected. */
  constructor(world: World, ticks: number) {
    this.#companion = new Companion(
      "rollback",
      world,
      (engine, handle) => calls.rollbackCreate(engine, handle, ticks),
      calls.rollbackDestroy,
    );
  }

  /** The earliest tick whose commands can still be set. */
  get oldestTick(): number {
    return this.#companion.call(calls.rollbackOldestTick);
  }

  /** Replaces what `player` commands before the step of `tick`, which may be past or to come. */
  setCommands(tick: number, player: number, commands: readonly Command[]): void {
    this.#companion.call(calls.rollbackSetCommands, tick, player, commands);
  }

  /** If a past tick was corrected, rewinds to it and runs up to the present again. */
  resimulate(): void {
    this.#advance(calls.rollbackResimulate);
  }

  /** Resimulates, and then runs one new tick. */
  step(): void {
    this.#advance(calls.rollbackStep);
  }

  /** The events of all the ticks that the last `step` or `resimulate` ran, in order. */
  events(): RollbackEvent[] {
    const events = this.#companion.call(calls.rollbackEvents);
    return events.map((event) => ({ ...toWorldEvent(event), occurrence: event.occurrence }));
  }

  /** Like `World.on`. The handler also hears of events that are repeated or cancelled. */
  on<Name extends EventName>(name: Name, handler: (event: RollbackEvent<Events[Name]>) => void): () => void {
    this.#companion.call(calls.rollbackOldestTick); // Throws if either is disposed.
    return this.#listeners.add(this.#companion.tenant, name, handler);
  }

  /** The warnings of the same ticks as `events`. */
  warnings(): Warning[] {
    return this.#companion.call(calls.rollbackWarnings).map(toWarning);
  }

  /** The world as it was after `tick`, from `oldestTick - 1` to the tick before the present. */
  snapshot(tick: number): Uint8Array {
    return this.#companion.call(calls.rollbackSnapshot, tick);
  }

  /** Frees the history, and leaves the world as it is. */
  dispose(): void {
    this.#companion.dispose();
    this.#listeners.clear();
  }

  #advance(wrapper: typeof calls.rollbackStep): void {
    const step = (): void => {
      this.#companion.call(wrapper);
    };
    this.#listeners.tellAfter(this.#companion.tenant.engine, step, () => this.events());
  }
}
