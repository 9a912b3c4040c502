// Access to fields whose names are known only at run time.

import type { Vec3, World } from "veer-steering";
import type { FieldAddress } from "./commands";
import { tables, type Table } from "./tables";

export type Triple = [number, number, number];

/** The tables of the entity's components; none if it is gone. */
export function tablesOf(world: World, id: string): Table[] {
  return world.find(id) ? world.components(id).flatMap((name) => tables.get(name) ?? []) : [];
}

export function hasComponent(world: World, id: string, component: string): boolean {
  return tablesOf(world, id).some(({ name }) => name === component);
}

export function isBehavior(table: Table): boolean {
  return table.fields.some((field) => field.name === "priority");
}

/** Undefined if the entity is gone or has none. */
export function positionOf(world: World, id: string): Vec3 | undefined {
  return world.find(id) && world.has(id, "Transform") ? world.position(id) : undefined;
}

export function readField(world: World, { entityId, component, field }: FieldAddress): unknown {
  return world.get(entityId, component, field);
}

export function isTriple(value: unknown): value is Triple {
  return Array.isArray(value) && value.length === 3 && value.every((item) => typeof item === "number");
}

/** To a thousandth, which keeps an exported scene readable. */
export function roundedTriple({ x, y, z }: Vec3): Triple {
  return [x, y, z].map((value) => Math.round(value * 1000) / 1000 + 0) as Triple;
}
