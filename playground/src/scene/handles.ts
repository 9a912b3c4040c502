// The points in components that can be dragged: targets, a flow field's goals and the corners of paths.

import type { World } from "veer-steering";
import type { Census } from "./census";
import { setField, type Command, type FieldAddress } from "./commands";
import { isTriple, readField, tablesOf, type Triple } from "./fields";
import type { SceneText } from "./scene-text";
import type { FieldInfo } from "./tables";

export interface Handle {
  address: FieldAddress;
  /** Which item, if the field is a list. */
  item?: number;
  point: Triple;
  isTarget: boolean;
}

const mostGroups = 24;
const mostPointsInList = 64;

function isDraggable(field: FieldInfo): boolean {
  return field.type === "target" || (field.type === "vector" && field.name === "points");
}

function handlesIn(world: World, address: FieldAddress, isTarget: boolean): Handle[] {
  const value = readField(world, address);
  if (isTriple(value)) return [{ address, point: value, isTarget }];
  if (!Array.isArray(value) || value.length > mostPointsInList) return [];
  return value.flatMap((point: unknown, item) =>
    isTriple(point) ? [{ address, item, point, isTarget }] : [],
  );
}

/** Those of lone entities, those that a group has in common, and those of the selected entity. */
export function findHandles(world: World, scene: SceneText, census: Census, selected?: string): Handle[] {
  const firsts = [...census.groups.values()].slice(0, mostGroups).flatMap((members) => members.slice(0, 1));
  const subjects = new Set(selected === undefined ? firsts : [selected, ...firsts]);
  return [...subjects].flatMap((entityId) =>
    tablesOf(world, entityId).flatMap((table) =>
      table.fields.filter(isDraggable).flatMap((field) => {
        const address = census.shared(scene, { entityId, component: table.name, field: field.name });
        const isOneOfMany = address.group === undefined && census.fellowsOf(entityId).length > 1;
        return isOneOfMany && entityId !== selected ? [] : handlesIn(world, address, field.type === "target");
      }),
    ),
  );
}

export function movedHandle(world: World, { address, item }: Handle, point: Triple): Command {
  const value = item === undefined ? point : (readField(world, address) as unknown[]).with(item, point);
  return setField(address, value);
}
