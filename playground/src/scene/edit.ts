import type { Command } from "veer-steering";

/** One field of one entity, or of the whole group that it belongs to. */
export interface FieldAddress {
  entityId: string;
  /** The name of the scatter or prefab whose copies all change. */
  group?: string;
  component: string;
  /** A name, or a path such as missile.speed. */
  field: string;
}

/**
 * Whatever the user does to a world. Only tuning outlasts a restart. A move at tick 0 sets the scene up,
 * which a player's steering and firing never do.
 */
export type Edit = FieldEdit | { kind: "fire"; entityId: string };
export type FieldEdit = FieldAddress & { kind: "tune" | "move" | "steer"; value: unknown };

export function commandOf(edit: Edit): Command {
  if (edit.kind === "fire") return { command: "fire", entityId: edit.entityId };
  const { entityId, group, component, field, value } = edit;
  const subject = group === undefined ? { command: "set", entityId } : { command: "setAll", group };
  return { ...subject, component, field, value } as Command;
}

function keyOf(edit: Edit): string {
  if (edit.kind === "fire") return JSON.stringify([edit.entityId]);
  return JSON.stringify([edit.group === undefined, edit.group ?? edit.entityId, edit.component, edit.field]);
}

/** The edits in order, without those that a later one overwrites. */
export function latestEdits<Kind extends Edit>(edits: readonly Kind[]): Kind[] {
  const latest = new Map<string, Kind>();
  for (const edit of edits) {
    const key = keyOf(edit);
    latest.delete(key);
    latest.set(key, edit);
  }
  return [...latest.values()];
}
