// A game's components in place: objects whose properties read and write the world's own memory.

import { type Entity } from "./entity.js";
import { type Key, mustBe, VeerError } from "./errors.js";
import { rowsOffsets, rowsSize } from "./generated/layouts.js";
import type { FieldPlace, Space } from "./generated/types.js";
import { worldRowLayout } from "./generated/world-calls.js";
import * as checks from "./runtime/checks.js";
import type { Engine } from "./runtime/engine.js";
import { getUint32, storeText } from "./runtime/memory.js";
import type { Tenant } from "./runtime/resource.js";
import { takeVectorIn } from "./runtime/vectors.js";

/** @internal What rows need of their world. Fields that hold names go through `get` and `set`. */
export interface RowOwner {
  readonly tenant: Tenant;
  readonly space: Space;
  get(entity: Entity, component: string, field: string): unknown;
  set(entity: Entity, component: string, field: string, value: unknown): void;
}

/** `take` may run the game's getters, so it comes before the address is worked out. */
interface Codec<Taken> {
  read(view: DataView, at: number): unknown;
  take(value: unknown, key: Key): Taken;
  write(view: DataView, at: number, taken: Taken): void;
}

/** @internal */
export function vectorAt(view: DataView, at: number): { x: number; y: number; z: number } {
  return { x: view.getFloat32(at, true), y: view.getFloat32(at + 4, true), z: view.getFloat32(at + 8, true) };
}

/** @internal */
export function storeVector(view: DataView, at: number, { x, y, z }: { x: number; y: number; z: number }): void {
  view.setFloat32(at, x, true);
  view.setFloat32(at + 4, y, true);
  view.setFloat32(at + 8, z, true);
}

function storeInteger(view: DataView, at: number, value: number): void {
  view.setInt32(at, value, true);
}

const numberCodecs: Partial<Record<FieldPlace["type"], Codec<number>>> = {
  float: {
    read: (view, at) => view.getFloat32(at, true),
    take: checks.takeDouble,
    write(view, at, value) {
      view.setFloat32(at, value, true);
    },
  },
  double: {
    read: (view, at) => view.getFloat64(at, true),
    take: checks.takeDouble,
    write(view, at, value) {
      view.setFloat64(at, value, true);
    },
  },
  integer: { read: (view, at) => view.getInt32(at, true), take: checks.takeInt32, write: storeInteger },
  boolean: {
    read: (view, at) => view.getUint8(at) !== 0,
    take: checks.takeBoolean,
    write(view, at, value) {
      view.setUint8(at, value);
    },
  },
};

function codecOf({ type, choices }: FieldPlace, owner: RowOwner): Codec<unknown> | undefined {
  if (type === "vector") {
    // Frozen, since a write to the copy would be lost.
    const read = (view: DataView, at: number): unknown => Object.freeze(vectorAt(view, at));
    return { read, take: (value, key) => takeVectorIn(owner.space, value, key), write: storeVector };
  }
  if (type !== "choice") return numberCodecs[type];
  const take = (value: unknown, key: Key): number => {
    if (!choices.includes(value as string)) throw mustBe(key, `one of "${choices.join('", "')}"`, value);
    return choices.indexOf(value as string);
  };
  return { read: (view, at) => choices[view.getInt32(at, true)], take, write: storeInteger };
}

/** @internal One component's rows. Their addresses are asked for again whenever they may have moved. */
export class Rows {
  readonly rowOf: (entity: Entity) => object;
  private readonly owner: RowOwner;
  private readonly name: string;
  private at = { values: 0, stride: 0, count: 0, present: 0, generations: 0 };
  private epoch = -1;
  private mayWrite = false;

  constructor(owner: RowOwner, name: string) {
    this.owner = owner;
    this.name = name;
    const places = worldRowLayout(owner.tenant.engine, owner.tenant.handle, name);
    const describe = (place: FieldPlace, entityOf: (row: object) => Entity) => this.property(place, entityOf);
    class Row {
      readonly #entity: Entity;
      constructor(entity: Entity) {
        this.#entity = entity;
        Object.preventExtensions(this);
      }
      static {
        for (const place of places) {
          Object.defineProperty(
            this.prototype,
            place.name,
            describe(place, (row) => (row as Row).#entity),
          );
        }
      }
    }
    this.rowOf = (entity) => new Row(entity);
  }

  /** Calls `visit` with the slot and generation of each entity that has the component. */
  forEachMember(visit: (index: number, generation: number) => void): void {
    const { view } = this.fetch(false);
    const { count, present, generations } = this.at;
    for (let index = 0; index < count; ++index) {
      if (view.getUint32(present + 4 * index, true) !== 0) visit(index, view.getUint32(generations + 4 * index, true));
    }
  }

  has({ index, generation }: Entity, writes = false): boolean {
    const isCurrent = this.epoch === this.owner.tenant.engine.epoch && index < this.at.count;
    const { view } = isCurrent && (this.mayWrite || !writes) ? this.owner.tenant.engine : this.fetch(writes);
    const { count, present, generations } = this.at;
    return (
      index < count &&
      view.getUint32(present + 4 * index, true) !== 0 &&
      view.getUint32(generations + 4 * index, true) === generation
    );
  }

  private addressOf(entity: Entity, writes: boolean): number {
    if (!this.has(entity, writes)) throw new VeerError("notFound", `${this.name}: the entity is gone, or has lost it`);
    return this.at.values + entity.index * this.at.stride;
  }

  private property(place: FieldPlace, entityOf: (row: object) => Entity): PropertyDescriptor {
    const { owner, name } = this;
    const codec = codecOf(place, owner);
    const key = `${name}.${place.name}`;
    const read = (entity: Entity): unknown => {
      if (codec === undefined) return owner.get(entity, name, place.name);
      const at = this.addressOf(entity, false);
      return codec.read(owner.tenant.engine.view, at + place.offset);
    };
    const write = (entity: Entity, value: unknown): void => {
      if (codec === undefined) {
        owner.set(entity, name, place.name, value);
        return;
      }
      const taken = codec.take(value, key);
      const at = this.addressOf(entity, true);
      codec.write(owner.tenant.engine.view, at + place.offset, taken);
    };
    return {
      enumerable: true,
      get(this: object) {
        return read(entityOf(this));
      },
      set(this: object, value: unknown) {
        write(entityOf(this), value);
      },
    };
  }

  private fetch(writes: boolean): Engine {
    const { engine, handle } = this.owner.tenant;
    engine.run((call) => {
      const out = call.allocate(rowsSize);
      const nameAt = storeText(call, this.name, "component");
      call.begin();
      call.end(engine.exports.veer_world_rows(handle, nameAt, Number(writes), out));
      const read = (key: keyof typeof rowsOffsets): number => getUint32(call, out + rowsOffsets[key]);
      const [values, stride, count] = [read("values"), read("stride"), read("count")];
      this.at = { values, stride, count, present: read("present"), generations: read("generations") };
    });
    this.mayWrite = writes || (this.mayWrite && this.epoch === engine.epoch);
    this.epoch = engine.epoch;
    return engine;
  }
}
