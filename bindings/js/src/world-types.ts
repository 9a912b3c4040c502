// What a world's methods take and give, where that differs from the C interface.

import type { Entity, EntityLike } from "./entity.js";
import type { Commands, Components } from "./generated/scene.js";
import type * as types from "./generated/types.js";
import type { Vec3 } from "./vectors.js";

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
