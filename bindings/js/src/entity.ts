import { type Key, mustBe, VeerError } from "./errors.js";
import { worldFind } from "./generated/world-calls.js";
import { takeUint32 } from "./runtime/checks.js";
import type { Tenant } from "./runtime/resource.js";

/**
 * A handle to an entity or a prefab of one world. It goes stale when the entity is destroyed, and is never mistaken
 * for a later one. A world gives the same object for the same entity, so handles can be compared and used as keys.
 */
export interface Entity {
  /** The slot: the entity's position starts at `world.positions[3 * index]`. A prefab has none there. */
  readonly index: number;
  readonly generation: number;
}

/** An entity's handle or its id. */
export type EntityLike = Entity | string;

/** @internal */
export function bitsOf(entity: unknown, key: Key): bigint {
  if (typeof entity !== "object" || entity === null) throw mustBe(key, "an entity or its id", entity);
  const { index, generation } = entity as Entity;
  return (BigInt(takeUint32(generation, `${key}.generation`)) << 32n) | BigInt(takeUint32(index, `${key}.index`));
}

/** @internal The handle, as the library has it, of an entity that is given by its handle or its id. */
export function resolveEntity(tenant: Tenant, entity: unknown, key: Key): bigint {
  if (typeof entity !== "string") return bitsOf(entity, key);
  const bits = worldFind(tenant.engine, tenant.handle, entity);
  if (bits === 0n) throw new VeerError("notFound", `${key}: none has the id "${entity}"`);
  return bits;
}

/** @internal The latest handle of each slot. */
export class Handles {
  private readonly bySlot = new Map<number, Entity>();

  of(bits: bigint): Entity {
    return this.at(Number(BigInt.asUintN(32, bits)), Number(bits >> 32n));
  }

  at(index: number, generation: number): Entity {
    const known = this.bySlot.get(index);
    if (known?.generation === generation) return known;
    const entity = Object.freeze({ index, generation });
    this.bySlot.set(index, entity);
    return entity;
  }

  orNull(bits: bigint): Entity | null {
    return bits === 0n ? null : this.of(bits);
  }
}
