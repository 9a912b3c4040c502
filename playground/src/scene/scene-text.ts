// Writing edits into a scene's text.

import { commandOf, type Edit, type FieldEdit } from "./edit";
import { JsonText, type Member } from "./json-text";

const fullFormKeys = ["version", "settings", "prefabs", "entities", "timeline"];
const entityKeys = ["prefab", "tags", "components", "scatter"];

/** The scene with its entities under "entities", also if it was a bare map of them. */
export function parseScene(text: string): JsonText {
  const json = new JsonText(text);
  const members = json.members(json.root);
  if (members.some(({ key }) => fullFormKeys.includes(key))) return json;

  const isEntity = ({ value }: Member): boolean => {
    const keys = json.members(value).map(({ key }) => key);
    return value.type === "object" && (keys.length === 0 || keys.some((key) => entityKeys.includes(key)));
  };
  const source = ({ whole }: Member): string => json.source(whole);
  const entities = members.filter(isEntity).map(source).join(",\n  ").replaceAll("\n", "\n  ");
  const others = members.filter((member) => !isEntity(member)).map(source);
  return new JsonText(`{\n  ${[...others, `"entities": {\n    ${entities}\n  }`].join(",\n  ")}\n}\n`);
}

/** "Fish" for "Fish#12". */
export function stemOf(id: string): string {
  return id.replace(/#(0|[1-9]\d{0,8})$/, "");
}

/** The scatter or prefab that the entity is a copy of, if one command can edit all its copies. */
export function groupOf(scene: JsonText, id: string): string | undefined {
  const stem = stemOf(id);
  if (stem === id || stemOf(stem) !== stem || scene.has(["entities", id])) return undefined;
  return scene.has(["entities", stem, "scatter"]) || scene.has(["prefabs", stem]) ? stem : undefined;
}

function bodyOf(scene: JsonText, { entityId, group }: FieldEdit): string[] | undefined {
  if (group === undefined) return scene.has(["entities", entityId]) ? ["entities", entityId] : undefined;
  return scene.has(["entities", group, "scatter"]) ? ["entities", group] : ["prefabs", group];
}

/** The scene as if it had been written with the new value; undefined if it has no place for that. */
export function withEdit(scene: JsonText, edit: FieldEdit): JsonText | undefined {
  const body = bodyOf(scene, edit);
  if (body === undefined) return undefined;
  const pathIn = (component: string): string[] => [
    ...body,
    "components",
    component,
    ...edit.field.split("."),
  ];

  // A mesh may give the position and rotation in the Transform's place, and the two must agree.
  const holders = edit.component === "Transform" ? ["Transform", "MeshPrimitive"] : [];
  const given = holders.map(pathIn).filter((path) => scene.has(path));
  const paths = given.length > 0 ? given : [pathIn(edit.component)];
  return paths.reduce((edited, path) => edited.set(path, edit.value), scene);
}

export function withTimeline(scene: JsonText, edits: Iterable<readonly [number, readonly Edit[]]>): JsonText {
  const entries = [...edits].flatMap(([tick, ofTick]) =>
    ofTick.map((edit) => ({ tick, ...commandOf(edit) })),
  );
  return scene.append(["timeline"], entries);
}
