import { bitsOf, type Entity, type EntityLike, Handles, resolveEntity } from "./entity.js";
import { type Key, mustBe, VeerError } from "./errors.js";
import { type EventName, Listeners, toWarning, toWorldEvent, type Warning, type WorldEvent } from "./events.js";
import { type Figures, readFigures } from "./figures.js";
import type { Commands, Components, ComponentValues, Events } from "./generated/scene.js";
import type * as types from "./generated/types.js";
import * as calls from "./generated/world-calls.js";
import type { Bytes, Value } from "./host-types.js";
import { takeArray, takeBytes } from "./runtime/arrays.js";
import { setHostCast } from "./runtime/callbacks.js";
import * as checks from "./runtime/checks.js";
import type { Engine } from "./runtime/engine.js";
import { Tenant } from "./runtime/resource.js";
import { takeVectorIn } from "./runtime/vectors.js";
import { newWorldEngine, sharedWorldEngine } from "./runtime/world-engine.js";
import { loadScene, loadWorld } from "./scene.js";
import type { Vec3, VectorLike } from "./vectors.js";

/** The name of a component, such as "Agent". */
export type ComponentName = keyof Components;

/** A change that takes effect before a step, as a scene's timeline writes it, without its tick. */
export type Command = Commands[keyof Commands];

/** The host's own geometry. It should ignore the body of `caster`. */
export type HostCast = (cast: Readonly<types.FullCast<Vec3>>, caster: Entity | null) => types.Hit | null | undefined;

/** What a cast through a world touched. */
export interface WorldHit extends types.FullHit<Vec3> {
  /** Null when the host's cast answered. */
  collider: Entity | null;
}

const tenants = /* @__PURE__ */ new WeakMap<World, Tenant>();

/** @internal */
export function tenantOf(world: World, key: Key): Tenant {
  const tenant = tenants.get(world);
  if (tenant === undefined) throw mustBe(key, "a World", world);
  return tenant;
}

/** @internal */
export function worldAround(tenant: Tenant): World {
  return new World(tenant as types.WorldSettings);
}

/** Entities with components, stepped at a fixed rate. A call that fails changes nothing. */
export class World {
  readonly #tenant: Tenant;
  readonly #handles = new Handles();
  readonly #listeners = new Listeners();
  /** Kept here for speed, and since the host's cast cannot ask the world for it. */
  #space: types.Space;

  /** An empty world. */
  constructor(settings?: types.WorldSettings) {
    if (settings instanceof Tenant) {
      this.#tenant = settings;
    } else {
      const engine = newWorldEngine();
      this.#tenant = new Tenant("world", engine, calls.worldCreate(engine, settings));
    }
    tenants.set(this, this.#tenant);
    this.#space = this.settings.space;
  }

  /** From a built-in scene's name, or a scene as text or as an object. Throws all of the scene's errors as one. */
  static fromScene(scene: string | object, options?: types.SceneOptions): World {
    const isName = typeof scene === "string" && /^[\w-]+$/.test(scene);
    const source = isName ? calls.findBuiltinScene(sharedWorldEngine(), scene).text : scene;
    const { world, diagnostics } = loadScene(source, options);
    if (world !== null) return world;
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    throw new VeerError("invalidArgument", errors.map(({ message }) => message).join("\n"));
  }

  /** From what `save()` gave, in any language. Every byte is checked, so they may come from anyone. */
  static fromSave(bytes: Bytes): World {
    return loadWorld(bytes).world;
  }

  get settings(): types.FullWorldSettings {
    return this.#call(calls.worldGetSettings);
  }

  /** Lets go of the world's memory. Any other call then throws. The collector does the same for a forgotten world. */
  dispose(): void {
    this.#tenant.dispose();
    this.#listeners.clear();
  }

  // Entities

  /** The number of entities, prefabs apart. */
  get size(): number {
    return this.#call(calls.worldSize);
  }

  /** A new entity. Without an id it gets one like "#7". */
  create(id?: string | null, components?: Partial<Components>): Entity {
    return this.#furnish((engine, world) => calls.worldCreateEntity(engine, world, id ?? undefined), components);
  }

  /** A pattern for `spawn`. It takes components and tags as an entity does, and is never stepped. */
  createPrefab(name: string, components?: Partial<Components>): Entity {
    return this.#furnish((engine, world) => calls.worldCreatePrefab(engine, world, name), components);
  }

  /** A new entity with the components, tags and position of a prefab or of another entity. */
  spawn(original: EntityLike, id?: string): Entity {
    const prefab = typeof original === "string" ? this.findPrefab(original) : null;
    return this.#handles.of(this.#call(calls.worldSpawn, this.#resolve(prefab ?? original, "original"), id));
  }

  /** Removes an entity or a prefab. */
  destroy(entity: EntityLike): void {
    this.#call(calls.worldDestroyEntity, this.#resolve(entity));
  }

  alive(entity: EntityLike): boolean {
    if (typeof entity === "string") return this.find(entity) !== null;
    return this.#call(calls.worldAlive, bitsOf(entity, "entity"));
  }

  find(id: string): Entity | null {
    return this.#handles.orNull(this.#call(calls.worldFind, id));
  }

  findPrefab(name: string): Entity | null {
    return this.#handles.orNull(this.#call(calls.worldFindPrefab, name));
  }

  /** The entity in a slot of the columns. Null if the slot is free. */
  entityAt(slot: number): Entity | null {
    return this.#handles.orNull(this.#call(calls.worldEntityAt, slot));
  }

  /** The entities in slot order: all, or those with the component, the tag or both. */
  entities(filter: { readonly component?: ComponentName; readonly tag?: string } = {}): Entity[] {
    checks.refuseOthers(checks.takeRecord(filter, "filter"), ["component", "tag"]);
    return Array.from(this.#call(calls.worldEntities, filter.component, filter.tag), (bits) => this.#handles.of(bits));
  }

  /** The entity's id, or the prefab's name. */
  id(entity: EntityLike): string {
    return this.#call(calls.worldId, this.#resolve(entity));
  }

  addTag(entity: EntityLike, tag: string): void {
    this.#call(calls.worldAddTag, this.#resolve(entity), tag);
  }

  removeTag(entity: EntityLike, tag: string): void {
    this.#call(calls.worldRemoveTag, this.#resolve(entity), tag);
  }

  hasTag(entity: EntityLike, tag: string): boolean {
    return this.#call(calls.worldHasTag, this.#resolve(entity), tag);
  }

  tags(entity: EntityLike): string[] {
    return this.#call(calls.worldTags, this.#resolve(entity));
  }

  // Components

  /** Adds a component, with what it depends on. If the entity has it already, only the given fields change. */
  add<Name extends ComponentName>(entity: EntityLike, component: Name, fields?: Components[Name]): void {
    this.#call(calls.worldAdd, this.#resolve(entity), component, fields);
  }

  /** Throws if the entity lacks the component, or if another of its components depends on it. */
  remove(entity: EntityLike, component: ComponentName): void {
    this.#call(calls.worldRemove, this.#resolve(entity), component);
  }

  has(entity: EntityLike, component: ComponentName): boolean {
    return this.#call(calls.worldHas, this.#resolve(entity), component);
  }

  /** The names of the entity's components. */
  components(entity: EntityLike): ComponentName[] {
    return this.#call(calls.worldComponents, this.#resolve(entity)) as ComponentName[];
  }

  /** A copy of a component, as a scene writes it. Numbers are as stored, mostly in single precision. */
  get<Name extends ComponentName>(entity: EntityLike, component: Name): ComponentValues[Name];
  /** A copy of one field. */
  get<Name extends ComponentName, Field extends keyof ComponentValues[Name]>(
    entity: EntityLike,
    component: Name,
    field: Field,
  ): ComponentValues[Name][Field];
  /** A copy of what a path such as "missile.speed" leads to. */
  get(entity: EntityLike, component: string, field?: string): Value;
  get(entity: EntityLike, component: string, field?: string): unknown {
    return this.#call(calls.worldGet, this.#resolve(entity), component, field);
  }

  /** Edits one field at once, such as "missile.speed" of "MonsterAI". Null is the field's default. */
  set(entity: EntityLike, component: ComponentName, field: string, value: unknown): void {
    this.#call(calls.worldSet, this.#resolve(entity), component, field, value);
  }

  // Motion. In a plane, a vector of two numbers is its two axes.

  /**
   * Three floats a slot, zero in free slots. This is the world's own memory, not a copy: never write to it, and
   * read the property again after any other call, which may have moved it.
   */
  get positions(): Float32Array {
    return this.#call(calls.worldColumn, "positions");
  }

  /** Like `positions`. */
  get velocities(): Float32Array {
    return this.#call(calls.worldColumn, "velocities");
  }

  /** Like `positions`: the unit direction in which each faces. */
  get forwards(): Float32Array {
    return this.#call(calls.worldColumn, "forwards");
  }

  /** Throws if the entity has no Transform, as do the next two. */
  position(entity: EntityLike): Vec3 {
    return this.#call(calls.worldPosition, this.#resolve(entity));
  }

  velocity(entity: EntityLike): Vec3 {
    return this.#call(calls.worldVelocity, this.#resolve(entity));
  }

  /** The unit direction in which the entity faces. */
  forward(entity: EntityLike): Vec3 {
    return this.#call(calls.worldForward, this.#resolve(entity));
  }

  /** What the last step asked of the entity. Null if it did not steer it. */
  steering(entity: EntityLike): types.Steering<Vec3> | null {
    return this.#call(calls.worldSteering, this.#resolve(entity));
  }

  /** Gives the entity a Transform if it has none. */
  setPosition(entity: EntityLike, position: VectorLike): void {
    this.#call(calls.worldSetPosition, this.#resolve(entity), this.#toSpace(position, "position"));
  }

  setVelocity(entity: EntityLike, velocity: VectorLike): void {
    this.#call(calls.worldSetVelocity, this.#resolve(entity), this.#toSpace(velocity, "velocity"));
  }

  /** Sets the positions or the velocities of many entities, from three floats each. */
  writeColumn(column: "positions" | "velocities", entities: readonly EntityLike[], values: Float32Array): void {
    // Finding an id may move the memory that `values` is a view of.
    const copy = takeArray(Float32Array, values, "values").slice();
    const bits = BigUint64Array.from(checks.takeList(entities, "entities"), (entity) => this.#resolve(entity));
    this.#call(calls.worldWriteColumn, column, bits, copy);
  }

  // Geometry

  /** Sweeps a ball, or with no radius a ray, against the colliders or the host's cast. */
  cast(cast: types.Cast): WorldHit | null {
    const { origin, direction } = checks.takeRecord(cast, "cast");
    const ray = { origin: this.#toSpace(origin, "cast.origin"), direction: this.#toSpace(direction, "cast.direction") };
    const found = this.#call(calls.worldCast, { ...cast, ...ray });
    return found && { ...found.hit, collider: this.#handles.orNull(found.collider) };
  }

  /**
   * From now on the world asks `cast` and ignores Collider; null undoes it. The cast must not call this world.
   * If it throws, the step ends as if the way were clear, and then throws that exception.
   */
  setHostCast(cast: HostCast | null): void {
    if (checks.isGiven(cast)) checks.takeFunction(cast, "cast");
    this.#call(
      setHostCast,
      cast &&
        ((request, caster) => {
          const hit = cast(request, this.#handles.orNull(caster));
          return hit && { distance: hit.distance, normal: this.#toSpace(hit.normal, "hit.normal") };
        }),
    );
  }

  // Time

  /** The number of steps taken. */
  get tick(): number {
    return this.#call(calls.worldTick);
  }

  /** Advances by `ticks`, and after each tick calls the handlers of its events. */
  step(ticks = 1): void {
    if (!Number.isSafeInteger(ticks) || ticks < 0) throw mustBe("ticks", "a count of ticks (not a time)", ticks);
    const step = (): void => {
      this.#call(calls.worldStep);
    };
    for (let done = 0; done < ticks; ++done) {
      this.#listeners.tellAfter(this.#tenant.engine, step, () => this.events());
      if (!this.#tenant.isUsable) return;
    }
  }

  /** Queues a command for the next step. */
  send(command: Command): void {
    this.#call(calls.worldSend, command);
  }

  /** Queues a command to apply before the step of a later tick. */
  schedule(tick: number, command: Command): void {
    this.#call(calls.worldSchedule, tick, command);
  }

  /** What happened in the last step, in a fixed order. */
  events(): WorldEvent[] {
    return this.#call(calls.worldEvents).map(toWorldEvent);
  }

  /** Calls `handler` after each step, for each event of that name. It may use the world. Returns what undoes this. */
  on<Name extends EventName>(name: Name, handler: (event: Events[Name]) => void): () => void {
    this.#call(calls.worldTick); // Throws if the world is disposed.
    return this.#listeners.add(name, handler);
  }

  /** What the last step had to pass over, such as a command for an entity that is gone. */
  warnings(): Warning[] {
    return this.#call(calls.worldWarnings).map(toWarning);
  }

  /** A digest of the whole simulation state, in 16 hex digits, equal on every platform and in every language. */
  hash(): string {
    return this.#call(calls.worldHash).toString(16).padStart(16, "0");
  }

  // Storing

  /**
   * The whole state, for `restore`. Only this release of the package can read it.
   * Pass a snapshot that is no longer needed, and its memory is used again if that is large enough.
   */
  snapshot(reuse?: Uint8Array): Uint8Array {
    const size = this.#call(calls.worldSnapshotSize);
    const old = checks.isGiven(reuse) ? takeArray(Uint8Array, reuse, "reuse") : undefined;
    const bytes = old && old.length >= size ? old.subarray(0, size) : new Uint8Array(size);
    this.#call(calls.worldSnapshot, bytes);
    return bytes;
  }

  /** Returns to a snapshot, which another world may have made. Never restore a stranger's bytes: use a save. */
  restore(snapshot: Bytes): void {
    this.#call(calls.worldRestore, takeBytes(snapshot, "snapshot"));
    this.#space = this.settings.space;
  }

  /** The whole world as bytes that every platform, language and later release can read. See `World.fromSave`. */
  save(): Uint8Array {
    return this.#call(calls.saveWorld);
  }

  /** The first difference from another world in all that the hash covers. Null if there is none. */
  firstDifference(other: World): types.Difference | null {
    tenantOf(other, "other"); // Throws if it is no world.
    const engine = newWorldEngine();
    const copyOf = (world: World): bigint => {
      const copy = calls.worldCreate(engine);
      calls.worldRestore(engine, copy, world.snapshot());
      return copy;
    };
    return calls.firstDifference(engine, copyOf(this), copyOf(other));
  }

  // Drawing. None of it changes the world.

  /** How every entity looks, for instanced drawing. Like `positions`, it is of use only until the next call. */
  figures(): Figures {
    return this.#call(readFigures);
  }

  /** Why an entity moves: arrows for its behaviours, its radii, neighbours, casts and targets. */
  debugEntity(entity: EntityLike, options?: types.DebugOptions): types.DebugShape[] {
    return this.#call(calls.worldDebugEntity, this.#resolve(entity), options);
  }

  /** The boundaries, play areas, flow fields, paths and walls, back to front. */
  debugScenery(): types.DebugShape[] {
    return this.#call(calls.worldDebugScenery);
  }

  #resolve(entity: unknown, key: Key = "entity"): bigint {
    return resolveEntity(this.#tenant, entity, key);
  }

  #call<Rest extends unknown[], Result>(
    wrapper: (engine: Engine, world: bigint, ...rest: Rest) => Result,
    ...rest: Rest
  ): Result {
    return wrapper(this.#tenant.engine, this.#tenant.handle, ...rest);
  }

  #toSpace(vector: unknown, key: Key): Vec3 {
    return takeVectorIn(this.#space, vector, key);
  }

  /** Tries the components in a spare world first, since making an entity and destroying it again leaves a trace. */
  #furnish(make: (engine: Engine, world: bigint) => bigint, components: unknown): Entity {
    const entries = Object.entries(checks.takeRecord(components ?? {}, "components"));
    const addAll = (engine: Engine, world: bigint, entity: bigint): bigint => {
      for (const [name, fields] of entries) calls.worldAdd(engine, world, entity, name, fields);
      return entity;
    };
    const { engine, handle } = this.#tenant;
    if (entries.length > 0) {
      const spare = calls.worldCreate(engine, { space: this.#space });
      try {
        addAll(engine, spare, calls.worldCreateEntity(engine, spare));
      } finally {
        if (!engine.interrupted) calls.worldDestroy(engine, spare);
      }
    }
    return this.#handles.of(addAll(engine, handle, make(engine, handle)));
  }
}
