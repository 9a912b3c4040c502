// What lies behind a World: its methods, the objects that work on it and a game's functions all go through this.

import { type Entity, Handles, resolveEntity } from "./entity.js";
import { type Key, mustBe, VeerError } from "./errors.js";
import type { Space } from "./generated/types.js";
import * as calls from "./generated/world-calls.js";
import type { Addition } from "./registry.js";
import { type RowOwner, Rows } from "./rows.js";
import * as checks from "./runtime/checks.js";
import type { Engine } from "./runtime/engine.js";
import type { Tenant } from "./runtime/resource.js";
import { takeVectorIn } from "./runtime/vectors.js";
import type { Vec3 } from "./vectors.js";
import type { World } from "./world.js";

const byWorld = /* @__PURE__ */ new WeakMap<World, WorldCore>();
const byEngine = /* @__PURE__ */ new WeakMap<Engine, WorldCore>();

/** @internal */
export function coreOf(world: World, key: Key): WorldCore {
  const core = byWorld.get(world);
  if (core === undefined) throw mustBe(key, "a World", world);
  return core;
}

/** @internal Of the world that lives in the engine. */
export function coreIn(engine: Engine): WorldCore {
  const core = byEngine.get(engine);
  if (core === undefined) throw new VeerError("notFound", "world: has been disposed");
  return core;
}

/** @internal */
export class WorldCore implements RowOwner {
  readonly world: World;
  readonly tenant: Tenant;
  readonly rules: readonly Addition[];
  readonly handles = new Handles();
  /** Kept here for speed, and since the host's cast cannot ask the world for it. */
  space!: Space;

  private readonly rowsByName = new Map<string, Rows>();

  constructor(world: World, tenant: Tenant, rules: readonly Addition[]) {
    this.world = world;
    this.tenant = tenant;
    this.rules = rules;
    byWorld.set(world, this);
    byEngine.set(tenant.engine, this);
    this.noteSpace();
  }

  /** Call it after the world's whole state was replaced. */
  noteSpace(): void {
    this.space = this.call(calls.worldGetSettings).space;
  }

  call<Rest extends unknown[], Result>(
    wrapper: (engine: Engine, world: bigint, ...rest: Rest) => Result,
    ...rest: Rest
  ): Result {
    return wrapper(this.tenant.engine, this.tenant.handle, ...rest);
  }

  /** The same for a call that takes an entity, which is given by its handle or its id. */
  callOn<Rest extends unknown[], Result>(
    wrapper: (engine: Engine, world: bigint, entity: bigint, ...rest: Rest) => Result,
    entity: unknown,
    ...rest: Rest
  ): Result {
    return this.call(wrapper, this.resolve(entity), ...rest);
  }

  resolve(entity: unknown, key: Key = "entity"): bigint {
    return resolveEntity(this.tenant, entity, key);
  }

  toSpace(vector: unknown, key: Key): Vec3 {
    return takeVectorIn(this.space, vector, key);
  }

  get(entity: unknown, component: string, field?: string): unknown {
    return this.callOn(calls.worldGet, entity, component, field);
  }

  set(entity: unknown, component: string, field: string, value: unknown): void {
    this.callOn(calls.worldSet, entity, component, field, value);
  }

  /** Makes an entity or a prefab with these components, or none if one of them is wrong. */
  furnish(make: (engine: Engine, world: bigint) => bigint, components: unknown): Entity {
    const given = checks.takeRecord(components ?? {}, "components");
    const entries = Object.entries(given);
    if (entries.length > 0) this.call(calls.worldCheckComponents, given);
    const entity = this.call(make);
    for (const [name, fields] of entries) this.call(calls.worldAdd, entity, name, fields);
    return this.handles.of(entity);
  }

  rows(component: string): Rows {
    const rows = this.rowsByName.get(component) ?? new Rows(this, component);
    this.rowsByName.set(component, rows);
    return rows;
  }

  each(components: unknown, visit: unknown): void {
    const names = typeof components === "string" ? [components] : checks.takeList(components, "components");
    const joined = names.map((name) => this.rows(checks.takeText(name, "components")));
    const call = checks.takeFunction(visit, "visit");
    if (joined[0] === undefined) throw mustBe("components", "at least one", components);
    const hasAll = (entity: Entity): boolean => joined.every((rows) => rows.has(entity));
    const members: Entity[] = [];
    joined[0].forEachMember((index, generation) => members.push(this.handles.at(index, generation)));
    for (const entity of members.filter(hasAll)) {
      if (hasAll(entity)) call(entity, ...joined.map((rows) => rows.rowOf(entity)));
    }
  }
}
