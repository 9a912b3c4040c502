// The commands that sliders, tools and keys make. They change a running world, and writing.ts a text.

import type { Command as TypedCommand } from "veer-steering";

/** A command whose names are known only at run time. The library checks it. */
export interface Command {
  command: string;
  entityId?: string;
  /** The name of the scatter or prefab whose copies all change. */
  group?: string;
  prefab?: string;
  component?: string;
  /** A name, or a path such as missile.speed. */
  field?: string;
  value?: unknown;
  tag?: string;
  position?: number[];
  direction?: number[];
  column?: number;
  row?: number;
  map?: string[];
}

export type TimedCommand = Command & { tick: number };

/** One field of one entity, or of the whole group that it belongs to. */
export interface FieldAddress {
  entityId: string;
  group?: string;
  component: string;
  field: string;
}

/** Only a prefab can be spawned, so a new entity starts as a copy of an empty one. Its name ends so. */
export const blankSuffix = "~blank";

/** The empty prefab that the command needs, if any. */
export function blankOf({ prefab }: Command): string | undefined {
  return String(prefab).endsWith(blankSuffix) ? prefab : undefined;
}

export function typed(command: Command): TypedCommand {
  return command as TypedCommand;
}

export function setField({ entityId, group, component, field }: FieldAddress, value: unknown): Command {
  const subject = group === undefined ? { command: "set", entityId } : { command: "setAll", group };
  return { ...subject, component, field, value };
}

export function addComponents(entityId: string, components: Record<string, object>): Command[] {
  return Object.entries(components).map(([component, value]) => ({
    command: "addComponent",
    entityId,
    component,
    value,
  }));
}

/** Commands with one key change the same thing. */
export function keyOf({ command, entityId, group, component, field, column, row }: Command): string {
  return JSON.stringify([command, group ?? entityId, component, field, column, row]);
}

/** Does to a map's rows what `setTiles` does. */
export function setTiles(rows: string[], { column = 0, row = 0, map = [] }: Command): void {
  const top = rows.length - row - map.length;
  for (const [at, letters] of map.entries()) {
    const old = rows[top + at];
    if (old === undefined || column + letters.length > old.length) continue;
    rows[top + at] = old.slice(0, column) + letters + old.slice(column + letters.length);
  }
}
