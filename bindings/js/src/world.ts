import { bitsOf, type Entity, type EntityLike, Handles, resolveEntity } from "./entity.js";
import { type Key, mustBe, VeerError } from "./errors.js";
import { type EventName, Listeners, toWarning, toWorldEvent, type Warning, type WorldEvent } from "./events.js";
import { type Figures, readFigures } from "./figures.js";
import type { Commands, Components, ComponentValues, Events } from "./generated/scene.js";
import type * as types from "./generated/types.js";
import * as calls from "./generated/world-calls.js";
import type { Bytes, Value } from "./host-types.js";
import { type Addition, additionsOf, type Registry, registryIn } from "./registry.js";
import { type RowOwner, Rows } from "./rows.js";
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

/** Finds the entities with a position that meet every condition that is given. */
export interface Query extends Omit<types.Query, "component" | "ignored"> {
  readonly component?: ComponentName;
  /** Never found: the one who asks, say. */
  readonly ignored?: EntityLike;
}

/** An entity that a query has found. */
export interface Found {
  entity: Entity;
  /** From `center` to its position; for a cast, how far that goes until it touches. */
  distance: number;
}

const tenants = /* @__PURE__ */ new WeakMap<World, Tenant>();

/** @internal */
export function tenantOf(world: World, key: Key): Tenant {
  const tenant = tenants.get(world);
  if (tenant === undefined) throw mustBe(key, "a World", world);
  return tenant;
}

/** @internal */
export function worldAround(tenant: Tenant, rules: readonly Addition[]): World {
  return new World(tenant as types.WorldSettings, rules as unknown as Registry);
}

/** @internal What a game's functions and a replay need of a world. */
export interface Insides extends RowOwner {
  readonly world: World;
  readonly handles: Handles;
  rows(component: string): Rows;
  /** Call it after the world's whole state was replaced. */
  noteSpace(): void;
}

const insides = /* @__PURE__ */ new WeakMap<Engine, Insides>();

/** @internal Of the world that lives in the engine. */
export function insidesOf(engine: Engine): Insides {
  const found = insides.get(engine);
  if (found === undefined) throw new VeerError("notFound", "world: has been disposed");
  return found;
}

type Values<Names extends readonly ComponentName[]> = { -readonly [At in keyof Names]: ComponentValues[Names[At]] };

/** Entities with components, stepped at a fixed rate. A call that fails changes nothing. */
export class World {
  readonly #tenant: Tenant;
  readonly #handles = new Handles();
  readonly #listeners = new Listeners();
  readonly #rules: readonly Addition[];
  readonly #rows = new Map<string, Rows>();
  /** Kept here for speed, and since the host's cast cannot ask the world for it. */
  #space: types.Space;

  /** An empty world. */
  constructor(settings?: types.WorldSettings, registry?: Registry) {
    if (settings instanceof Tenant) {
      this.#rules = registry as unknown as Addition[];
      this.#tenant = settings;
    } else {
      const engine = newWorldEngine();
      this.#rules = additionsOf(registry);
      const handle = calls.worldCreateWith(engine, settings, registryIn(engine, this.#rules));
      this.#tenant = new Tenant("world", engine, handle);
    }
    insides.set(this.#tenant.engine, this.#insides());
    tenants.set(this, this.#tenant);
    this.#space = this.settings.space;
  }

  /** From a built-in scene's name, or a scene as text or as an object. Throws all of the scene's errors as one. */
  static fromScene(scene: string | object, options?: types.SceneOptions, registry?: Registry): World {
    const isName = typeof scene === "string" && /^[\w-]+$/.test(scene);
    const source = isName ? calls.findBuiltinScene(sharedWorldEngine(), scene).text : scene;
    const { world, diagnostics } = loadScene(source, options, registry);
    if (world !== null) return world;
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    throw new VeerError("invalidArgument", errors.map(({ message }) => message).join("\n"));
  }

  /** From what `save()` gave, in any language. Every byte is checked, so they may come from anyone. */
  static fromSave(bytes: Bytes, registry?: Registry): World {
    return loadWorld(bytes, registry).world;
  }

  get settings(): types.FullWorldSettings {
    return this.#call(calls.worldGetSettings);
  }

  /** Lets go of the world's memory. Any other call then throws. The collector does the same for a forgotten world. */
  dispose(): void {
    this.#tenant.dispose();
    this.#listeners.clear();
  }

  /** Like the functions of the same names, with the game's own as well. */
  listComponents(): types.RecordInfo[] {
    return this.#call(calls.worldListComponents);
  }

  listCommands(): types.RecordInfo[] {
    return this.#call(calls.worldListCommands);
  }

  listEvents(): types.RecordInfo[] {
    return this.#call(calls.worldListEvents);
  }

  sceneSchema(): Record<string, Value> {
    return this.#call(calls.worldSceneSchema) as Record<string, Value>;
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

  /**
   * Visits, in slot order, each entity that has these components of the game's when the loop begins and still has at
   * its turn. They are given in place, and a system or a command may write them. `visit` may spawn and destroy.
   */
  each<Name extends ComponentName>(component: Name, visit: (entity: Entity, row: ComponentValues[Name]) => void): void;
  each<const Names extends readonly ComponentName[]>(
    components: Names,
    visit: (entity: Entity, ...rows: Values<Names>) => void,
  ): void;
  each(components: string | readonly string[], visit: unknown): void {
    const names = typeof components === "string" ? [components] : checks.takeList(components, "components");
    const joined = names.map((name) => insidesOf(this.#tenant.engine).rows(checks.takeText(name, "components")));
    const call = checks.takeFunction(visit, "visit");
    if (joined[0] === undefined) throw mustBe("components", "at least one", components);
    const hasAll = (entity: Entity): boolean => joined.every((rows) => rows.has(entity));
    const members: Entity[] = [];
    joined[0].forEachMember((index, generation) => members.push(this.#handles.at(index, generation)));
    for (const entity of members.filter(hasAll)) {
      if (hasAll(entity)) call(entity, ...joined.map((rows) => rows.rowOf(entity)));
    }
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

  /** Knock-back: `velocity` is added to its own. It is not held to maxSpeed, dies away, and goes through nothing solid. */
  impulse(entity: EntityLike, velocity: VectorLike): void {
    this.#call(calls.worldImpulse, this.#resolve(entity), this.#toSpace(velocity, "velocity"));
  }

  /** Sets the positions or the velocities of many entities, from three floats each; in the phase avoidance, their steering. */
  writeColumn(column: "positions" | "velocities" | "desiredVelocities", entities: readonly EntityLike[], values: Float32Array): void {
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

  // Queries

  /** What the query finds: by distance for a cast or with `nearest`, and otherwise by slot. */
  query(query: Query): Found[] {
    const found = this.#call(calls.worldQuery, this.#toQuery(query));
    return found.map(({ entity, distance }) => ({ entity: this.#handles.of(entity), distance }));
  }

  /** Destroys what the query finds, and counts it. The query must name a tag, a team or a component. */
  destroyAll(query: Query): number {
    return this.#call(calls.worldDestroyAll, this.#toQuery(query));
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
    return this.#listeners.add(this.#tenant, name, handler);
  }

  /** Reports one of the game's events, from a system or a command. */
  emitEvent(name: EventName, fields?: Record<string, unknown>): void {
    const withId = (value: unknown): unknown =>
      typeof value === "object" && value !== null && "generation" in value ? this.id(value as Entity) : value;
    const entries = Object.entries(checks.takeRecord(fields ?? {}, "fields"));
    this.#call(calls.worldEmitEvent, name, Object.fromEntries(entries.map(([key, value]) => [key, withId(value)])));
  }

  /** Uniform in [0, 1), and a function of the seed, the tick, the entity's id, `stream` and `index` alone. */
  random(entity: EntityLike | null, stream: string, index = 0): number {
    return this.#call(calls.worldRandom, entity === null ? undefined : this.#resolve(entity), stream, index);
  }

  /** Steps once, by running the tick twice with a rewind between. Gives the first difference, or null. */
  syncTest(): types.Difference | null {
    return this.#call(calls.worldSyncTest);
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
      const copy = calls.worldCreateWith(engine, undefined, registryIn(engine, world.#rules));
      calls.worldRestore(engine, copy, world.snapshot());
      return copy;
    };
    return calls.firstDifference(engine, copyOf(this), copyOf(other));
  }

  // Drawing. None of it changes the world.

  /**
   * `positions` and `forwards` as they were when `share`, from 0 to 1, of the last step had passed. What has jumped or
   * is new stands where it is now, as does everything after a restore, and until the step after the first call.
   * Like `positions`, they are of use only until the next call.
   */
  interpolate(share: number): { positions: Float32Array; forwards: Float32Array } {
    const [positions, forwards] = this.#call(calls.worldInterpolate, share);
    return { positions, forwards };
  }

  /** How every entity looks, for instanced drawing. Like `positions`, it is of use only until the next call. */
  figures(): Figures {
    return this.#call(readFigures);
  }

  /** Why an entity moves: arrows for its behaviors, its radii, neighbours, casts and targets. */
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

  #toQuery(query: unknown): types.Query {
    const given = { ...checks.takeRecord(query, "query") };
    for (const key of ["center", "direction", "min", "max", "to"]) {
      if (checks.isGiven(given[key])) given[key] = this.#toSpace(given[key], `query.${key}`);
    }
    if (checks.isGiven(given.ignored)) given.ignored = this.#resolve(given.ignored, "query.ignored");
    return given;
  }

  #furnish(make: (engine: Engine, world: bigint) => bigint, components: unknown): Entity {
    const given = checks.takeRecord(components ?? {}, "components");
    const entries = Object.entries(given);
    if (entries.length > 0) this.#call(calls.worldCheckComponents, given);
    const entity = this.#call(make);
    for (const [name, fields] of entries) this.#call(calls.worldAdd, entity, name, fields);
    return this.#handles.of(entity);
  }

  #insides(): Insides {
    const own: Insides = {
      world: this,
      tenant: this.#tenant,
      handles: this.#handles,
      space: () => this.#space,
      noteSpace: () => (this.#space = this.settings.space),
      get: (entity, component, field) => this.get(entity, component, field),
      set: (entity, component, field, value) => {
        this.set(entity, component as ComponentName, field, value);
      },
      rows: (component) => {
        const rows = this.#rows.get(component) ?? new Rows(own, component);
        this.#rows.set(component, rows);
        return rows;
      },
    };
    return own;
  }
}
