import { type ErrorCode, mustBe } from "./errors.js";
import type { Events } from "./generated/scene.js";
import type { Event, Warning as LibraryWarning } from "./generated/types.js";
import { worldListEvents } from "./generated/world-calls.js";
import { takeFunction } from "./runtime/checks.js";
import type { Engine } from "./runtime/engine.js";
import type { Tenant } from "./runtime/resource.js";
import type { Value } from "./host-types.js";

/** The name of an event, such as "goal.scored". */
export type EventName = keyof Events;

/** Something that happened in a step. Its `name` tells which. */
export type WorldEvent = Events[EventName];

/** @internal The only lists in a payload are vectors. */
export function toWorldEvent({ name, tick, payload }: Event): WorldEvent {
  const event: Record<string, unknown> = { name, tick };
  for (const [key, value] of Object.entries(payload as Record<string, Value>)) {
    event[key] = Array.isArray(value) ? { x: value[0], y: value[1], z: value[2] } : value;
  }
  return event as WorldEvent;
}

/** Something that a step had to pass over. */
export interface Warning {
  code: ErrorCode;
  /** "place: cause". */
  message: string;
}

/** @internal */
export function toWarning({ status, message }: LibraryWarning): Warning {
  return { code: status as ErrorCode, message };
}

interface Subscription {
  readonly name: string;
  readonly handler: (event: unknown) => unknown;
}

/** @internal */
export class Listeners {
  private readonly subscriptions = new Set<Subscription>();

  add({ engine, handle }: Tenant, name: string, handler: unknown): () => void {
    const eventNames = worldListEvents(engine, handle).map((event) => event.name);
    if (!eventNames.includes(name)) throw mustBe("name", `one of ${eventNames.join(", ")}`, name);
    const subscription = { name, handler: takeFunction(handler, "handler") };
    this.subscriptions.add(subscription);
    return () => {
      this.subscriptions.delete(subscription);
    };
  }

  /** Every handler hears every event, even if one throws. Then the first of all that was `thrown` is thrown again. */
  private tell(readEvents: () => readonly WorldEvent[], thrown: unknown[]): void {
    const listening = [...this.subscriptions];
    for (const event of listening.length > 0 ? readEvents() : []) {
      for (const subscription of listening) {
        if (subscription.name !== event.name || !this.subscriptions.has(subscription)) continue;
        try {
          subscription.handler(event);
        } catch (error) {
          thrown.push(error);
        }
      }
    }
    if (thrown.length > 0) throw thrown[0];
  }

  /** Runs `step` and tells of its events, also if the host's cast threw, since the step has then still happened. */
  tellAfter(engine: Engine, step: () => void, readEvents: () => readonly WorldEvent[]): void {
    const before = engine.callsFinishedDespiteFailure;
    const thrown: unknown[] = [];
    try {
      step();
    } catch (error) {
      if (engine.callsFinishedDespiteFailure === before) throw error;
      thrown.push(error);
    }
    this.tell(readEvents, thrown);
  }

  clear(): void {
    this.subscriptions.clear();
  }
}
