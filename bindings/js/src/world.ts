// The world's public methods. Their state, and what several of them share, is in world-core.ts.

import { bitsOf, type Entity, type EntityLike } from "./entity.js";
import { mustBe, VeerError } from "./errors.js";
import { type EventName, Listeners, toWarning, toWorldEvent, type Warning, type WorldEvent } from "./events.js";
import { type Figures, readFigures } from "./figures.js";
import type { Components, ComponentValues, Events } from "./generated/scene.js";
import type * as types from "./generated/types.js";
import * as calls from "./generated/world-calls.js";
import type { Bytes, Value } from "./host-types.js";
import { type Addition, additionsOf, type Registry, registryIn } from "./registry.js";
import { takeArray, takeBytes } from "./runtime/arrays.js";
import * as checks from "./runtime/checks.js";
import { Tenant } from "./runtime/resource.js";
import { newWorldEngine, sharedWorldEngine } from "./runtime/world-engine.js";
import { loadScene, loadWorld } from "./scene.js";
import type { Vec3, VectorLike } from "./vectors.js";
import { coreOf, WorldCore } from "./world-core.js";
import * as geometry from "./world-geometry.js";
import type { Command, ComponentName, Found, HostCast, Query, WorldHit } from "./world-types.js";

/** @internal */
export function worldAround(tenant: Tenant, rules: readonly Addition[]): World {
  return new World(tenant as types.WorldSettings, rules as unknown as Registry);
}

type Values<Names extends readonly ComponentName[]> = { -readonly [At in keyof Names]: ComponentValues[Names[At]] };

/** Entities with components, stepped at a fixed rate. A call that fails changes nothing. */
export class World {
  readonly #core: WorldCore;
  readonly #listeners = new Listeners();

  /** An empty world. */
  constructor(settings?: types.WorldSettings, registry?: Registry) {
    if (settings instanceof Tenant) {
      this.#core = new WorldCore(this, settings, registry as unknown as Addition[]);
    } else {
      const engine = newWorldEngine();
      const rules = additionsOf(registry);
      const handle = calls.worldCreateWith(engine, settings, registryIn(engine, rules));
      this.#core = new WorldCore(this, new Tenant("world", engine, handle), rules);
    }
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
    return this.#core.call(calls.worldGetSettings);
  }

  /** Lets go of the world's memory. Any other call then throws. The collector does the same for a forgotten world. */
  dispose(): void {
    this.#core.tenant.dispose();
    this.#listeners.clear();
  }

  /** Like the functions of the same names, with the game's own as well. */
  listComponents(): types.RecordInfo[] {
    return this.#core.call(calls.worldListComponents);
  }

  listCommands(): types.RecordInfo[] {
    return this.#core.call(calls.worldListCommands);
  }

  listEvents(): types.RecordInfo[] {
    return this.#core.call(calls.worldListEvents);
  }

  sceneSchema(): Record<string, Value> {
    return this.#core.call(calls.worldSceneSchema) as Record<string, Value>;
  }

  // Entities

  /** The number of entities, prefabs apart. */
  get size(): number {
    return this.#core.call(calls.worldSize);
  }

  /** A new entity. Without an id it gets one like "#7". */
  create(id?: string | null, components?: Partial<Components>): Entity {
    return this.#core.furnish((engine, world) => calls.worldCreateEntity(engine, world, id ?? undefined), components);
  }

  /** A pattern for `spawn`. It takes components and tags as an entity does, and is never stepped. */
  createPrefab(name: string, components?: Partial<Components>): Entity {
    return this.#core.furnish((engine, world) => calls.worldCreatePrefab(engine, world, name), components);
  }

  /** A new entity with the components, tags and position of a prefab or of another entity. */
  spawn(original: EntityLike, id?: string): Entity {
    const prefab = typeof original === "string" ? this.findPrefab(original) : null;
    const pattern = this.#core.resolve(prefab ?? original, "original");
    return this.#core.handles.of(this.#core.call(calls.worldSpawn, pattern, id));
  }

  /** Removes an entity or a prefab. */
  destroy(entity: EntityLike): void {
    this.#core.callOn(calls.worldDestroyEntity, entity);
  }

  alive(entity: EntityLike): boolean {
    if (typeof entity === "string") return this.find(entity) !== null;
    return this.#core.call(calls.worldAlive, bitsOf(entity, "entity"));
  }

  find(id: string): Entity | null {
    return this.#core.handles.orNull(this.#core.call(calls.worldFind, id));
  }

  findPrefab(name: string): Entity | null {
    return this.#core.handles.orNull(this.#core.call(calls.worldFindPrefab, name));
  }

  /** The entity in a slot of the columns. Null if the slot is free. */
  entityAt(slot: number): Entity | null {
    return this.#core.handles.orNull(this.#core.call(calls.worldEntityAt, slot));
  }

  /** The entities in slot order: all, or those with the component, the tag or both. */
  entities(filter: { readonly component?: ComponentName; readonly tag?: string } = {}): Entity[] {
    checks.refuseOthers(checks.takeRecord(filter, "filter"), ["component", "tag"]);
    const found = this.#core.call(calls.worldEntities, filter.component, filter.tag);
    return Array.from(found, (bits) => this.#core.handles.of(bits));
  }

  /** The entity's id, or the prefab's name. */
  id(entity: EntityLike): string {
    return this.#core.callOn(calls.worldId, entity);
  }

  addTag(entity: EntityLike, tag: string): void {
    this.#core.callOn(calls.worldAddTag, entity, tag);
  }

  removeTag(entity: EntityLike, tag: string): void {
    this.#core.callOn(calls.worldRemoveTag, entity, tag);
  }

  hasTag(entity: EntityLike, tag: string): boolean {
    return this.#core.callOn(calls.worldHasTag, entity, tag);
  }

  tags(entity: EntityLike): string[] {
    return this.#core.callOn(calls.worldTags, entity);
  }

  // Components

  /** Adds a component, with what it depends on. If the entity has it already, only the given fields change. */
  add<Name extends ComponentName>(entity: EntityLike, component: Name, fields?: Components[Name]): void {
    this.#core.callOn(calls.worldAdd, entity, component, fields);
  }

  /** Throws if the entity lacks the component, or if another of its components depends on it. */
  remove(entity: EntityLike, component: ComponentName): void {
    this.#core.callOn(calls.worldRemove, entity, component);
  }

  has(entity: EntityLike, component: ComponentName): boolean {
    return this.#core.callOn(calls.worldHas, entity, component);
  }

  /** The names of the entity's components. */
  components(entity: EntityLike): ComponentName[] {
    return this.#core.callOn(calls.worldComponents, entity) as ComponentName[];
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
    return this.#core.get(entity, component, field);
  }

  /** Edits one field at once, such as "missile.speed" of "MonsterAI". Null is the field's default. */
  set(entity: EntityLike, component: ComponentName, field: string, value: unknown): void {
    this.#core.set(entity, component, field, value);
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
    this.#core.each(components, visit);
  }

  // Motion. In a plane, a vector of two numbers is its two axes.

  /**
   * Three floats a slot, zero in free slots. This is the world's own memory, not a copy: never write to it, and
   * read the property again after any other call, which may have moved it.
   */
  get positions(): Float32Array {
    return this.#core.call(calls.worldColumn, "positions");
  }

  /** Like `positions`. */
  get velocities(): Float32Array {
    return this.#core.call(calls.worldColumn, "velocities");
  }

  /** Like `positions`: the unit direction in which each faces. */
  get forwards(): Float32Array {
    return this.#core.call(calls.worldColumn, "forwards");
  }

  /** Throws if the entity has no Transform, as do the next two. */
  position(entity: EntityLike): Vec3 {
    return this.#core.callOn(calls.worldPosition, entity);
  }

  velocity(entity: EntityLike): Vec3 {
    return this.#core.callOn(calls.worldVelocity, entity);
  }

  /** The unit direction in which the entity faces. */
  forward(entity: EntityLike): Vec3 {
    return this.#core.callOn(calls.worldForward, entity);
  }

  /** What the last step asked of the entity. Null if it did not steer it. */
  steering(entity: EntityLike): types.Steering<Vec3> | null {
    return this.#core.callOn(calls.worldSteering, entity);
  }

  /** Gives the entity a Transform if it has none. */
  setPosition(entity: EntityLike, position: VectorLike): void {
    this.#core.callOn(calls.worldSetPosition, entity, this.#core.toSpace(position, "position"));
  }

  setVelocity(entity: EntityLike, velocity: VectorLike): void {
    this.#core.callOn(calls.worldSetVelocity, entity, this.#core.toSpace(velocity, "velocity"));
  }

  /** Knock-back: adds `velocity` to its own. That is not held to maxSpeed, dies away, and stops at solids. */
  impulse(entity: EntityLike, velocity: VectorLike): void {
    this.#core.callOn(calls.worldImpulse, entity, this.#core.toSpace(velocity, "velocity"));
  }

  /** Sets a column for many entities, from three floats each. Only the phase avoidance may set their steering. */
  writeColumn(
    column: "positions" | "velocities" | "desiredVelocities",
    entities: readonly EntityLike[],
    values: Float32Array,
  ): void {
    // Finding an id may move the memory that `values` is a view of.
    const copy = takeArray(Float32Array, values, "values").slice();
    const bits = BigUint64Array.from(checks.takeList(entities, "entities"), (entity) => this.#core.resolve(entity));
    this.#core.call(calls.worldWriteColumn, column, bits, copy);
  }

  // Geometry

  /** Sweeps a ball, or with no radius a ray, against the colliders or the host's cast. */
  cast(cast: types.Cast): WorldHit | null {
    return geometry.cast(this.#core, cast);
  }

  /**
   * From now on the world asks `cast` and ignores Collider; null undoes it. The cast must not call this world.
   * If it throws, the step ends as if the way were clear, and then throws that exception.
   */
  setHostCast(cast: HostCast | null): void {
    geometry.setHostCast(this.#core, cast);
  }

  // Queries

  /** What the query finds: by distance for a cast or with `nearest`, and otherwise by slot. */
  query(query: Query): Found[] {
    return geometry.query(this.#core, query);
  }

  /** Destroys what the query finds, and counts it. The query must name a tag, a team or a component. */
  destroyAll(query: Query): number {
    return geometry.destroyAll(this.#core, query);
  }

  // Time

  /** The number of steps taken. */
  get tick(): number {
    return this.#core.call(calls.worldTick);
  }

  /** Advances by `ticks`, and after each tick calls the handlers of its events. */
  step(ticks = 1): void {
    if (!Number.isSafeInteger(ticks) || ticks < 0) throw mustBe("ticks", "a count of ticks (not a time)", ticks);
    const step = (): void => {
      this.#core.call(calls.worldStep);
    };
    for (let done = 0; done < ticks; ++done) {
      this.#listeners.tellAfter(this.#core.tenant.engine, step, () => this.events());
      if (!this.#core.tenant.isUsable) return;
    }
  }

  /** Queues a command for the next step. */
  send(command: Command): void {
    this.#core.call(calls.worldSend, command);
  }

  /** Queues a command to apply before the step of a later tick. */
  schedule(tick: number, command: Command): void {
    this.#core.call(calls.worldSchedule, tick, command);
  }

  /** What happened in the last step, in a fixed order. */
  events(): WorldEvent[] {
    return this.#core.call(calls.worldEvents).map(toWorldEvent);
  }

  /** Calls `handler` after each step, for each event of that name. It may use the world. Returns what undoes this. */
  on<Name extends EventName>(name: Name, handler: (event: Events[Name]) => void): () => void {
    return this.#listeners.add(this.#core.tenant, name, handler);
  }

  /** Reports one of the game's events, from a system or a command. */
  emitEvent(name: EventName, fields?: Record<string, unknown>): void {
    const withId = (value: unknown): unknown =>
      typeof value === "object" && value !== null && "generation" in value ? this.id(value as Entity) : value;
    const entries = Object.entries(checks.takeRecord(fields ?? {}, "fields"));
    const payload = Object.fromEntries(entries.map(([key, value]) => [key, withId(value)]));
    this.#core.call(calls.worldEmitEvent, name, payload);
  }

  /** Uniform in [0, 1), and a function of the seed, the tick, the entity's id, `stream` and `index` alone. */
  random(entity: EntityLike | null, stream: string, index = 0): number {
    return this.#core.call(calls.worldRandom, entity === null ? undefined : this.#core.resolve(entity), stream, index);
  }

  /** Steps once, by running the tick twice with a rewind between. Gives the first difference, or null. */
  syncTest(): types.Difference | null {
    return this.#core.call(calls.worldSyncTest);
  }

  /** What the last step had to pass over, such as a command for an entity that is gone. */
  warnings(): Warning[] {
    return this.#core.call(calls.worldWarnings).map(toWarning);
  }

  /** A digest of the whole simulation state, in 16 hex digits, equal on every platform and in every language. */
  hash(): string {
    return this.#core.call(calls.worldHash).toString(16).padStart(16, "0");
  }

  // Storing

  /**
   * The whole state, for `restore`. Only this release of the package can read it.
   * Pass a snapshot that is no longer needed, and its memory is used again if that is large enough.
   */
  snapshot(reuse?: Uint8Array): Uint8Array {
    const size = this.#core.call(calls.worldSnapshotSize);
    const old = checks.isGiven(reuse) ? takeArray(Uint8Array, reuse, "reuse") : undefined;
    const bytes = old && old.length >= size ? old.subarray(0, size) : new Uint8Array(size);
    this.#core.call(calls.worldSnapshot, bytes);
    return bytes;
  }

  /** Returns to a snapshot, which another world may have made. Never restore a stranger's bytes: use a save. */
  restore(snapshot: Bytes): void {
    this.#core.call(calls.worldRestore, takeBytes(snapshot, "snapshot"));
    this.#core.noteSpace();
  }

  /** The whole world as bytes that every platform, language and later release can read. See `World.fromSave`. */
  save(): Uint8Array {
    return this.#core.call(calls.saveWorld);
  }

  /** The first difference from another world in all that the hash covers. Null if there is none. */
  firstDifference(other: World): types.Difference | null {
    coreOf(other, "other"); // Throws if it is not a world.
    const engine = newWorldEngine();
    const copyOf = (world: World): bigint => {
      const copy = calls.worldCreateWith(engine, undefined, registryIn(engine, world.#core.rules));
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
    const [positions, forwards] = this.#core.call(calls.worldInterpolate, share);
    return { positions, forwards };
  }

  /** How every entity looks, for instanced drawing. Like `positions`, it is of use only until the next call. */
  figures(): Figures {
    return this.#core.call(readFigures);
  }

  /** Why an entity moves: arrows for its behaviors, its radii, neighbors, casts and targets. */
  debugEntity(entity: EntityLike, options?: types.DebugOptions): types.DebugShape[] {
    return this.#core.callOn(calls.worldDebugEntity, entity, options);
  }

  /** The boundaries, play areas, flow fields, paths and walls, back to front. */
  debugScenery(): types.DebugShape[] {
    return this.#core.call(calls.worldDebugScenery);
  }
}
