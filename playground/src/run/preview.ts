// Commands act in the next step. A paused world is edited directly as well, so that it shows them at once.

import type { ComponentName, World } from "veer-steering";
import { setTiles, type Command } from "../scene/commands";

/** The members of a group on which to show a change. */
export type Roster = (group: string) => readonly string[];

function enact(world: World, command: Command, roster: Roster): void {
  const { entityId = "", field = "", value } = command;
  const component = command.component as ComponentName;
  switch (command.command) {
    case "set":
      world.set(entityId, component, field, value);
      break;
    case "setAll":
      for (const id of roster(command.group ?? "")) {
        if (world.find(id) && world.has(id, component)) world.set(id, component, field, value);
      }
      break;
    case "addComponent":
      world.add(entityId, component, value as undefined);
      break;
    case "removeComponent":
      world.remove(entityId, component);
      break;
    case "spawn":
      if (entityId === "") break;
      world.spawn(command.prefab ?? "", entityId);
      if (command.position) world.setPosition(entityId, command.position);
      break;
    case "despawn":
      world.destroy(entityId);
      break;
  }
}

/** Passes over what the world refuses, as a step does, and returns the first such refusal. */
export function preview(world: World, commands: readonly Command[], roster: Roster): RangeError | undefined {
  let refusal: RangeError | undefined;
  const attempt = (action: () => void): void => {
    try {
      action();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      refusal ??= error;
    }
  };
  // A stroke has a command for each cell, and the map is read and written once for all.
  const maps = new Map<string, string[]>();
  for (const command of commands) {
    attempt(() => {
      const { entityId = "" } = command;
      if (command.command === "setTiles") {
        const rows = maps.get(entityId) ?? [...world.get(entityId, "TileMap").map];
        setTiles(rows, command);
        maps.set(entityId, rows);
      } else {
        enact(world, command, roster);
      }
    });
  }
  for (const [id, rows] of maps) {
    attempt(() => {
      world.set(id, "TileMap", "map", rows);
    });
  }
  return refusal;
}
