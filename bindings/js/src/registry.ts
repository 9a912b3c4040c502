import type { Entity } from "./entity.js";
import { mustBe } from "./errors.js";
import { steeredAgentOffsets as offsets, steeredAgentSize } from "./generated/layouts.js";
import type { Field, Phase, RecordTable } from "./generated/types.js";
import * as calls from "./generated/world-calls.js";
import type { Call } from "./runtime/call.js";
import { isGiven, takeFunction } from "./runtime/checks.js";
import type { Engine, GameCallback } from "./runtime/engine.js";
import { storeText } from "./runtime/memory.js";
import { Resource } from "./runtime/resource.js";
import { getValue } from "./runtime/values.js";
import { takeVectorIn } from "./runtime/vectors.js";
import { sharedWorldEngine } from "./runtime/world-engine.js";
import { storeVector, vectorAt } from "./rows.js";
import type { Vec3, VectorLike } from "./vectors.js";
import type { World } from "./world.js";
import { coreIn, type WorldCore } from "./world-core.js";

/** An agent as its behavior sees it, where the last tick left it. It can be passed to the steering functions. */
export interface SteeredAgent<State = Record<string, unknown>> {
  readonly world: World;
  readonly entity: Entity;
  /** Its own, in place. */
  readonly state: State;
  readonly position: Vec3;
  readonly velocity: Vec3;
  readonly maxSpeed: number;
  readonly maxAcceleration: number;
  /** Where the behavior's first entity or target field leads. Null if nowhere. */
  readonly target: { readonly position: Vec3; readonly velocity: Vec3 } | null;
}

/** Gives the velocity that the agent desires, or nothing. */
export type Steer<Behavior, State> = (behavior: Behavior, agent: SteeredAgent<State>) => VectorLike | null | undefined;

/** @internal Adds one thing to a registry of the library. */
export type Addition = (engine: Engine, registry: bigint) => void;

const additions = /* @__PURE__ */ new WeakMap<Registry, Addition[]>();

/** @internal */
export function additionsOf(registry: Registry | undefined): readonly Addition[] {
  const found = isGiven(registry) ? additions.get(registry) : [];
  if (found === undefined) throw mustBe("registry", "a Registry", registry);
  return [...found];
}

/** @internal Each world has an engine to itself, and so needs a registry there. It goes with the engine. */
export function registryIn(engine: Engine, rules: readonly Addition[]): bigint {
  const registry = calls.registryCreate(engine);
  for (const add of rules) add(engine, registry);
  return registry;
}

/** For the length of `work`, the engine's World stands for the one that the library has lent. */
function lending(work: (world: WorldCore, call: Call, at: number, count: number) => number): GameCallback {
  return (call, lent, at, count) => {
    const world = coreIn(call.engine);
    const own = world.tenant.handle;
    world.tenant.handle = lent;
    try {
      return work(world, call, at, count);
    } finally {
      world.tenant.handle = own;
    }
  };
}

/** A promise's work would go on after the tick. */
function refusePromise(result: unknown, key: string): void {
  if (result instanceof Promise) throw mustBe(key, "done when it returns", result);
}

function agentAt(world: WorldCore, view: DataView, at: number, stateName: string | undefined): SteeredAgent<unknown> {
  const entityAt = at + offsets.entity;
  const entity = world.handles.at(view.getUint32(entityAt, true), view.getUint32(entityAt + 4, true));
  const hasTarget = view.getInt32(at + offsets.hasTarget, true) !== 0;
  const agent = {
    world: world.world,
    entity,
    state: {},
    position: vectorAt(view, at + offsets.position),
    velocity: vectorAt(view, at + offsets.velocity),
    maxSpeed: view.getFloat32(at + offsets.maxSpeed, true),
    maxAcceleration: view.getFloat32(at + offsets.maxAcceleration, true),
    target: hasTarget
      ? { position: vectorAt(view, at + offsets.target), velocity: vectorAt(view, at + offsets.targetVelocity) }
      : null,
  };
  if (stateName !== undefined) agent.state = world.rows(stateName).rowOf(entity);
  return agent;
}

function steering(name: string, hasState: boolean, steer: (...parameters: unknown[]) => unknown): GameCallback {
  return lending((world, { engine }, first, count) => {
    const behaviors = new Map<number, unknown>();
    for (let at = first; at < first + count * steeredAgentSize; at += steeredAgentSize) {
      const shared = engine.view.getUint32(at + offsets.behavior, true);
      const agent = agentAt(world, engine.view, at, hasState ? `${name}.state` : undefined);
      if (!behaviors.has(shared)) behaviors.set(shared, Object.freeze(world.world.get(agent.entity, name)));
      const desired = steer(behaviors.get(shared), agent);
      if (!isGiven(desired)) continue;
      const velocity = takeVectorIn(world.space, desired, `${name}()`);
      storeVector(engine.view, at + offsets.desiredVelocity, velocity);
      engine.view.setInt32(at + offsets.hasDesiredVelocity, 1, true);
    }
    return 0;
  });
}

/**
 * A game's own components, behaviors, commands, events and systems. A world keeps the registry as it was when the
 * world was made. What a function remembers belongs in a component, where a rewind reaches it. If one throws, the
 * step changes nothing and throws the same.
 */
export class Registry {
  /** Only to check what is added, at once. */
  readonly #trial: Resource;

  constructor() {
    const engine = sharedWorldEngine();
    this.#trial = new Resource("registry", calls.registryCreate(engine), calls.registryDestroy.bind(undefined, engine));
    additions.set(this, []);
  }

  /** `needs` is a component that is added with this one, such as "Agent". */
  addComponent(component: RecordTable, needs?: string): void {
    this.#add(component, (engine, registry, table) => {
      calls.registryAddComponent(engine, registry, table, needs);
    });
  }

  /** It also gets `enabled`, `weight` and `priority`. Each agent has a `state` of its own, with those fields. */
  addBehavior<Behavior, State>(behavior: RecordTable, state: readonly Field[], steer: Steer<Behavior, State>): void {
    const checked = takeFunction(steer, "steer");
    this.#add([behavior, state] as const, (engine, registry, [table, fields]) => {
      calls.registryAddBehavior(engine, registry, table, fields, steering(table.name, fields.length > 0, checked));
    });
  }

  /** To refuse the command, `apply` returns a reason before it changes anything. The step then only warns. */
  addCommand(command: RecordTable, apply: (world: World, fields: never) => unknown): void {
    const checked = takeFunction(apply, "apply");
    const callback = lending(({ world }, call, at) => {
      const reason = checked(world, getValue(call, at));
      refusePromise(reason, "apply");
      return typeof reason === "string" ? call.engine.exports.veer_refuse(storeText(call, reason, "reason")) : 0;
    });
    this.#add(command, (engine, registry, table) => {
      calls.registryAddCommand(engine, registry, table, callback);
    });
  }

  /** For `World.emitEvent`. */
  addEvent(event: RecordTable): void {
    this.#add(event, calls.registryAddEvent);
  }

  /** `run` is called once a tick, and again for each tick that a `Rollback` repeats. */
  addSystem(name: string, phase: Phase, run: (world: World) => unknown): void {
    const checked = takeFunction(run, "run");
    const callback = lending(({ world }) => {
      refusePromise(checked(world), "run");
      return 0;
    });
    this.#add(name, (engine, registry) => {
      calls.registryAddSystem(engine, registry, name, phase, callback);
    });
  }

  #add<Tables>(tables: Tables, add: (engine: Engine, registry: bigint, tables: Tables) => void): void {
    const engine = sharedWorldEngine();
    try {
      add(engine, this.#trial.handle, tables);
    } finally {
      engine.gameCallbacks.length = 0;
    }
    const copy = structuredClone(tables);
    additions.get(this)?.push((other, registry) => {
      add(other, registry, copy);
    });
  }
}
