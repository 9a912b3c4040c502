import { getNodeValue } from "jsonc-parser";
import { blankOf, blankSuffix, type TimedCommand } from "./commands";
import { JsonText, type Assignment, type Member, type Path } from "./json-text";

export const fullFormKeys = ["version", "settings", "prefabs", "entities", "timeline"];
const entityKeys = ["prefab", "tags", "components", "scatter"];

/** "Fish" for "Fish#12". */
export function stemOf(id: string): string {
  return id.replace(/#(0|[1-9]\d{0,8})$/, "");
}

/** A scene's text, in the full form or as a bare map of entities. An edit gives a new SceneText. */
export class SceneText {
  readonly json: JsonText;
  /** Where the entities are listed. */
  readonly entities: Path;
  private commands: TimedCommand[] | undefined;
  private births: Map<string | undefined, number> | undefined;

  constructor(source: string | JsonText) {
    this.json = typeof source === "string" ? new JsonText(source) : source;
    this.entities = fullFormKeys.some((key) => this.json.find([key])) ? ["entities"] : [];
  }

  get text(): string {
    return this.json.text;
  }

  get timeline(): readonly TimedCommand[] {
    const entries = this.json.find(["timeline"])?.children ?? [];
    return (this.commands ??= entries.map((entry) => ({ ...(getNodeValue(entry) as TimedCommand) })));
  }

  /**
   * A name for the empty prefab. Loading makes prefabs in order of name, and this one comes last, so a run
   * that adds it on the way has the hash of a scene that lists it.
   */
  get blankPrefab(): string {
    const last =
      this.json
        .members(this.json.find(["prefabs"]))
        .map(({ key }) => key)
        .sort()
        .at(-1) ?? "";
    return last < blankSuffix ? blankSuffix : last + (last.endsWith(blankSuffix) ? "" : blankSuffix);
  }

  pathOf(id: string, ...within: Path): Path {
    return [...this.entities, id, ...within];
  }

  /** Whether the text has an entry for just this id. */
  lists(id: string): boolean {
    return this.json.find(this.pathOf(id))?.type === "object";
  }

  /** How many copies the entry is scattered into, if it is. */
  copiesOf(id: string): number | undefined {
    return this.json.find(this.pathOf(id, "scatter", "count"))?.value as number | undefined;
  }

  /** The scatter or prefab that the entity is a copy of, if one command can edit all its copies. */
  groupOf(id: string): string | undefined {
    const stem = stemOf(id);
    if (stem === id || stemOf(stem) !== stem || this.lists(id)) return undefined;
    return this.copiesOf(stem) !== undefined || this.json.has(["prefabs", stem]) ? stem : undefined;
  }

  pathOfGroup(group: string): Path {
    return this.copiesOf(group) === undefined ? ["prefabs", group] : this.pathOf(group);
  }

  /** The first tick at which the timeline can name the entity. Undefined if its id is made up on the way. */
  birthOf(id: string): number | undefined {
    if (this.lists(id) || this.copiesOf(stemOf(id)) !== undefined) return 1;
    this.births ??= new Map(
      this.timeline.flatMap(({ command, entityId, tick }) => (command === "spawn" ? [[entityId, tick]] : [])),
    );
    return this.births.get(id);
  }

  /** The prefab from which the entry at `path` inherits the component, if any. */
  donorOf(path: Path, component: string): string | undefined {
    const prefab: unknown = this.json.find([...path, "prefab"])?.value;
    if (typeof prefab !== "string") return undefined;
    const isGiven = this.json.has(["prefabs", prefab, "components", component]);
    return isGiven ? prefab : this.donorOf(["prefabs", prefab], component);
  }

  with(assignments: readonly Assignment[]): SceneText {
    return this.edited(this.json.with(assignments));
  }

  without(paths: readonly Path[]): SceneText {
    return this.edited(this.json.without(paths));
  }

  withoutCommands(isDropped: (command: TimedCommand) => boolean): SceneText {
    return this.without(this.timeline.flatMap((entry, at) => (isDropped(entry) ? [["timeline", at]] : [])));
  }

  /** Adds to the timeline. */
  withCommands(commands: readonly TimedCommand[]): SceneText {
    if (commands.length === 0) return this;
    const blanks = commands.flatMap((command) => blankOf(command) ?? []);
    const json = this.inFullForm().with(blanks.map((name) => [["prefabs", name], {}]));
    return new SceneText(json.append(["timeline"], commands));
  }

  private edited(json: JsonText): SceneText {
    return json === this.json ? this : new SceneText(json);
  }

  /** A bare map moves under "entities" as it stands, comments and all. */
  private inFullForm(): JsonText {
    const { json } = this;
    if (this.entities.length > 0) return json;
    const isEntity = ({ value }: Member): boolean => {
      const keys = json.members(value).map(({ key }) => key);
      return value.type === "object" && (keys.length === 0 || keys.some((key) => entityKeys.includes(key)));
    };
    const others = json.members(json.root).filter((member) => !isEntity(member));
    const map = json.without(others.map(({ key }) => [key]));
    const entities = `"entities": ${map.source(map.root).replaceAll("\n", "\n  ")}`;
    const members = [...others.map(({ whole }) => json.source(whole)), entities].join(",\n  ");
    const { offset, length } = json.root;
    return new JsonText(`${json.text.slice(0, offset)}{\n  ${members}\n}${json.text.slice(offset + length)}`);
  }
}
