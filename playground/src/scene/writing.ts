// Writing commands into a scene's text, so that it starts as they would leave it.

import { keyOf, setTiles, type Command, type TimedCommand } from "./commands";
import { isRecord, type Assignment, type Path } from "./json-text";
import { stemOf, type SceneText } from "./scene-text";

/** Tells which entries of a timeline would set again what the commands set. */
export function rivalsOf(commands: readonly Command[]): (entry: Command) => boolean {
  const fieldsSet = ({ entityId, component, value }: Command): Command[] =>
    Object.keys(isRecord(value) ? value : {}).map((field) => ({
      command: "set",
      entityId,
      component,
      field,
    }));
  const setters = commands.flatMap((command) => {
    if (command.command === "addComponent") return [command, ...fieldsSet(command)];
    return command.field === undefined ? [] : [command];
  });
  const keys = new Set(setters.map(keyOf));
  return (entry) =>
    keys.has(keyOf(entry)) ||
    (entry.command === "set" &&
      keys.has(keyOf({ ...entry, command: "setAll", group: stemOf(entry.entityId ?? "") })));
}

/** One command for a scatter's entry takes the place of a like one for each of its copies. */
function collapsed(scene: SceneText, commands: readonly Command[]): Command[] {
  const alike = new Map<string, { whole: Command; parts: Command[] }>();
  for (const [at, command] of commands.entries()) {
    const group = command.component === "Transform" ? undefined : scene.groupOf(command.entityId ?? "");
    const whole = group === undefined ? command : { ...command, entityId: group };
    const key = group === undefined ? String(at) : JSON.stringify(whole);
    const known = alike.get(key) ?? { whole, parts: [] };
    known.parts.push(command);
    alike.set(key, known);
  }
  return [...alike.values()].flatMap(({ whole, parts }) =>
    parts.length === scene.copiesOf(whole.entityId ?? "") ? [whole] : parts,
  );
}

class Writer {
  private readonly assignments: Assignment[] = [];
  private readonly removals: Path[] = [];
  private readonly timeline: TimedCommand[] = [];
  private readonly created = new Set<string>();
  private readonly deleted = new Set<string>();
  private readonly maps = new Map<string, { path: Path; rows: string[] }>();

  constructor(private readonly scene: SceneText) {}

  write(command: Command): void {
    const { scene } = this;
    const { entityId = "", group } = command;
    if (command.command === "spawn") this.created.add(entityId);
    if (command.command === "despawn") this.deleted.add(entityId);
    const hasEntry = group !== undefined || scene.lists(entityId) || this.created.has(entityId);
    const entry = group === undefined ? scene.pathOf(entityId) : scene.pathOfGroup(group);
    if (hasEntry && this.writeAt(entry, command)) return;

    const tick = scene.birthOf(entityId);
    const losesItsSpawn = command.command === "despawn" && scene.copiesOf(stemOf(entityId)) === undefined;
    if (tick !== undefined && !losesItsSpawn) this.timeline.push({ tick, ...command });
  }

  finish(): SceneText {
    const rows = [...this.maps.values()].flatMap((map) =>
      map.rows.map((row, at): Assignment => [[...map.path, at], row]),
    );
    const isDeleted = ({ entityId = "", group }: Command): boolean =>
      this.deleted.has(entityId) || this.deleted.has(group ?? this.scene.groupOf(entityId) ?? entityId);
    return this.scene
      .withoutCommands(isDeleted)
      .without(this.removals)
      .with([...this.assignments, ...rows])
      .withCommands(this.timeline);
  }

  /** Says whether the entry has a place for it. */
  private writeAt(entry: Path, command: Command): boolean {
    const { component = "", value } = command;
    switch (command.command) {
      case "set":
      case "setAll":
        this.writeField(entry, command);
        return true;
      case "spawn":
        this.assignments.push([entry, {}]);
        return true;
      case "despawn":
        this.removals.push(entry);
        return true;
      case "addComponent":
        this.assignments.push([[...entry, "components", component], value ?? {}]);
        return true;
      case "removeComponent":
        this.removeComponent(entry, component);
        return true;
      case "addTag": {
        const tags = this.scene.json.find([...entry, "tags"])?.children ?? [];
        this.assignments.push([
          [...entry, "tags"],
          [...tags.map((tag): unknown => tag.value), command.tag],
        ]);
        return true;
      }
      case "setTiles":
        return this.writeTiles([...entry, "components", "TileMap", "map"], command);
      default:
        return false;
    }
  }

  private writeField(entry: Path, { component = "", field = "", value }: Command): void {
    const pathIn = (holder: string): Path => [...entry, "components", holder, ...field.split(".")];
    // A mesh may give the position and rotation in the Transform's place, and the two must agree.
    const holders = component === "Transform" ? ["Transform", "MeshPrimitive"] : [];
    const given = holders.map(pathIn).filter((path) => this.scene.json.has(path));
    for (const path of given.length > 0 ? given : [pathIn(component)]) this.assignments.push([path, value]);
    // It would give each copy a velocity of its own.
    if (component === "Agent" && field === "velocity") this.removals.push([...entry, "scatter", "speed"]);
  }

  private removeComponent(entry: Path, component: string): void {
    const { scene } = this;
    const donor = scene.donorOf(entry, component);
    if (donor !== undefined) {
      throw new RangeError(`${component} comes from the prefab "${donor}". Switch it off, or edit the text.`);
    }
    this.removals.push([...entry, "components", component]);
  }

  private writeTiles(path: Path, command: Command): boolean {
    const key = JSON.stringify(path);
    const rows =
      this.maps.get(key)?.rows ?? this.scene.json.find(path)?.children?.map((row) => String(row.value));
    if (rows === undefined) return false;
    setTiles(rows, command);
    this.maps.set(key, { path, rows });
    return true;
  }
}

/**
 * What has no entry of its own, such as one copy of a scatter, is changed by the timeline as soon as it
 * exists. Entries that would undo the commands are dropped. Throws what the user should be told.
 */
export function written(scene: SceneText, commands: readonly Command[]): SceneText {
  const cleared = scene.withoutCommands(rivalsOf(commands));
  const writer = new Writer(cleared);
  for (const command of collapsed(cleared, commands)) writer.write(command);
  return writer.finish();
}
