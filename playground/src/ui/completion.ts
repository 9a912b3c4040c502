// Completion in a scene's text, from the library's JSON Schema.

import {
  snippet,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { findNodeAtLocation, getLocation, parseTree, type Node } from "jsonc-parser";
import type { Path } from "../scene/json-text";
import { fullFormKeys } from "../scene/scene-text";
import { sceneRules, tables, type Schema } from "../scene/tables";

interface Offer {
  label: string;
  info?: string;
  detail?: string;
  /** A snippet, which takes the place of the word and its quotes. */
  template: string;
}

/** The plain schemas that a value may follow. */
function formsOf(schema: Schema | boolean | undefined): Schema[] {
  if (typeof schema !== "object") return [];
  if (schema.$ref) return formsOf(sceneRules.definitions?.[schema.$ref.replace("#/definitions/", "")]);
  return schema.anyOf ? schema.anyOf.flatMap(formsOf) : [schema];
}

function keysOf(object: Node | undefined): string[] {
  return object?.type === "object"
    ? (object.children ?? []).map((member) => String(member.children?.[0]?.value))
    : [];
}

function isBare(tree: Node | undefined): boolean {
  return !keysOf(tree).some((key) => fullFormKeys.includes(key));
}

function formsAt(tree: Node | undefined, path: Path): Schema[] {
  const entity = isBare(tree) ? sceneRules.definitions?.entity : undefined;
  let forms = [{ ...sceneRules, additionalProperties: entity } as Schema];
  for (const [depth, key] of path.entries()) {
    forms = forms.flatMap((form) =>
      formsOf(typeof key === "number" ? form.items : (form.properties?.[key] ?? form.additionalProperties)),
    );
    // An entry of the timeline has the fields of its command.
    const command: unknown =
      tree && findNodeAtLocation(tree, [...path.slice(0, depth + 1), "command"])?.value;
    const chosen = forms.filter(
      (form) => command !== undefined && form.properties?.command?.const === command,
    );
    if (chosen.length > 0) forms = chosen;
  }
  return forms;
}

/** Text within a snippet. */
function literal(value: unknown): string {
  return JSON.stringify(value).replace(/[{}]/g, "\\$&");
}

function valueTemplate(schema: Schema): string {
  const [form] = formsOf(schema);
  const [type] = [form?.type].flat();
  if (type === "object") return "{ ${} }";
  if (type === "array") return "[${}]";
  if (type === "string" || typeof form?.const === "string") return '"${}"';
  const usual = schema.default ?? form?.const;
  return typeof usual === "number" || typeof usual === "boolean" ? `\${${String(usual)}}` : "${}";
}

function keyOffers(tree: Node | undefined, holder: Path, hasValue: boolean): Offer[] {
  const present = keysOf(tree && findNodeAtLocation(tree, [...holder]));
  const fields = new Map(formsAt(tree, holder).flatMap((form) => Object.entries(form.properties ?? {})));
  return [...fields]
    .filter(
      ([name, schema]) => !present.includes(name) && formsOf(schema).some((form) => form.type ?? form.const),
    )
    .map(([label, schema]) => ({
      label,
      info: schema.description,
      detail: schema.$comment?.replace("unit: ", ""),
      template: hasValue ? literal(label) : `${literal(label)}: ${valueTemplate(schema)}`,
    }));
}

/** What a text at the path may name. The schema knows only that it is text. */
function namesFor(tree: Node | undefined, path: Path): string[] {
  const inTree = (...keys: Path): Node | undefined => tree && findNodeAtLocation(tree, [...keys]);
  const key = String(path.at(-1));
  if (key === "prefab") return keysOf(inTree("prefabs"));
  if (key === "component") return [...tables.keys()];
  if (key === "field" && path[0] === "timeline") {
    return (
      tables.get(String(inTree(...path.slice(0, -1), "component")?.value))?.fields.map(({ name }) => name) ??
      []
    );
  }
  return /^(target|entityId|group|leader|field|first|second)$|Entity$/.test(key)
    ? keysOf(isBare(tree) ? tree : inTree("entities"))
    : [];
}

function valueOffers(tree: Node | undefined, path: Path): Offer[] {
  const offers = formsAt(tree, path).flatMap((form): Offer[] => {
    const types = [form.type].flat();
    const listed = form.enum ?? (form.const === undefined ? undefined : [form.const]);
    const values =
      listed ??
      (types.includes("boolean") ? [true, false] : types.includes("string") ? namesFor(tree, path) : []);
    return values.flatMap((value) =>
      value === null
        ? []
        : {
            label: typeof value === "string" ? value : JSON.stringify(value),
            info: form.description,
            template: literal(value),
          },
    );
  });
  return [...new Map(offers.map((offer) => [offer.label, offer])).values()];
}

export function completeScene(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/"?[\w.#$]*/);
  const text = context.state.doc.toString();
  if (word === null || (word.text === "" && !context.explicit)) return null;
  const { path, isAtPropertyKey, previousNode } = getLocation(text, context.pos);
  const isQuoted = word.text.startsWith('"');
  // That quote ends a text, and does not begin one.
  if (isQuoted && previousNode && previousNode.offset < word.from) return null;

  const tree = parseTree(text);
  const rest =
    (isQuoted ? /^[\w.#$]*"?/ : /^\w*/).exec(text.slice(context.pos, context.pos + 200))?.[0] ?? "";
  const hasValue = /^\s*:/.test(text.slice(context.pos + rest.length, context.pos + 250));
  const offers = isAtPropertyKey ? keyOffers(tree, path.slice(0, -1), hasValue) : valueOffers(tree, path);
  const options = offers.map(({ template, ...shown }): Completion => ({
    ...shown,
    apply: (view, completion, _, to) => {
      snippet(template)(view, completion, word.from, to + rest.length);
    },
  }));
  return { from: word.from + Number(isQuoted), options, validFor: /^[\w.#$]*$/ };
}
