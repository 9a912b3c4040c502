// Shows a server's shoot-'em-up to its clients, over any transport.

import { Companion } from "./companion.js";
import { type EntityLike, resolveEntity } from "./entity.js";
import type { NetMessage, ReplicaBody, ReplicaEvent, ReplicaMissile } from "./generated/types.js";
import * as calls from "./generated/world-calls.js";
import type { Bytes } from "./host-types.js";
import { takeBytes } from "./runtime/arrays.js";
import { Tenant } from "./runtime/resource.js";
import { newWorldEngine } from "./runtime/world-engine.js";
import type { World } from "./world.js";

/** The server's side: it watches one world, and never changes it. */
export class Replicator {
  readonly #companion: Companion;

  constructor(world: World) {
    this.#companion = new Companion("replicator", world, calls.replicatorCreate, calls.replicatorDestroy);
  }

  /** The messages for the world's present tick. Begin at any tick, and then call it after every step. */
  update(): NetMessage[] {
    return this.#companion.call(calls.replicatorUpdate, this.#companion.tenant.handle);
  }

  /** All that a new client needs before the messages of later updates. Throws before the first update. */
  welcome(): NetMessage {
    return this.#companion.call(calls.replicatorWelcome);
  }

  /** What replicas call a missile or a body, as of the last update. The two are numbered apart, from 1. */
  idOf(entity: EntityLike): number | null {
    return this.#companion.call(calls.replicatorIdOf, resolveEntity(this.#companion.tenant, entity, "entity"));
  }

  /** Frees the replicator, and leaves the world as it is. */
  dispose(): void {
    this.#companion.dispose();
  }
}

/** A client's side: what one replicator has told it. It is empty until the welcome comes. */
export class Replica {
  readonly #tenant: Tenant;

  constructor() {
    const engine = newWorldEngine();
    this.#tenant = new Tenant("replica", engine, calls.replicaCreate(engine));
  }

  /** The server's steps a second. Null until the welcome comes. */
  get tickRate(): number | null {
    return calls.replicaTickRate(this.#tenant.engine, this.#tenant.handle);
  }

  /** The latest tick through which every spawn, hit and removal is known. */
  get tick(): number {
    return calls.replicaTick(this.#tenant.engine, this.#tenant.handle);
  }

  /** Takes one message, and gives what that has made known. One that is early waits for its turn. */
  receive(bytes: Bytes): ReplicaEvent[] {
    return calls.replicaReceive(this.#tenant.engine, this.#tenant.handle, takeBytes(bytes, "bytes"));
  }

  /** The missiles, by id, at the client's own clock, which may be ahead of `this.tick` and between ticks. */
  missiles(tick: number): ReplicaMissile[] {
    return calls.replicaMissiles(this.#tenant.engine, this.#tenant.handle, tick);
  }

  /** The monsters and players, by id, each at its latest known position. */
  bodies(): ReplicaBody[] {
    return calls.replicaBodies(this.#tenant.engine, this.#tenant.handle);
  }

  /** Lets go of the replica's memory. Any other call then throws. */
  dispose(): void {
    this.#tenant.dispose();
  }
}
