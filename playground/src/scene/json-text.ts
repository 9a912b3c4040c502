// Edits of JSON text that leave its comments and layout as they are.

import { parseTree, type Node } from "jsonc-parser";

export interface Member {
  key: string;
  /** The key, the colon and the value. */
  whole: Node;
  value: Node;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** One line, spaced as the built-in scenes are. */
export function inlineJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineJson).join(", ")}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}: ${inlineJson(item)}`);
  return members.length === 0 ? "{}" : `{ ${members.join(", ")} }`;
}

function nest(path: readonly string[], value: unknown): unknown {
  return path.reduceRight((inner, key) => ({ [key]: inner }), value);
}

/** Text that the library has accepted, so its syntax is sound. An edit gives a new JsonText. */
export class JsonText {
  readonly root: Node;
  private readonly indexes = new Map<Node, Map<string, Node>>();

  constructor(readonly text: string) {
    // The library reads these two as spaces, and the parser does not.
    const root = parseTree(text.replace(/[\u00a0\ufeff]/g, " "), [], { allowTrailingComma: true });
    if (root === undefined) throw new RangeError("The text holds no JSON.");
    this.root = root;
  }

  source(node: Node): string {
    return this.text.slice(node.offset, node.offset + node.length);
  }

  members(node: Node | undefined): Member[] {
    if (node?.type !== "object") return [];
    return (node.children ?? []).flatMap((whole) => {
      const [key, value] = whole.children ?? [];
      return key && value ? [{ key: JSON.parse(this.source(key)) as string, whole, value }] : [];
    });
  }

  find(path: readonly string[]): Node | undefined {
    let node: Node | undefined = this.root;
    for (const key of path) node = node && this.lookUp(node, key);
    return node;
  }

  /** Whether there is a value other than null. */
  has(path: readonly string[]): boolean {
    return (this.find(path)?.type ?? "null") !== "null";
  }

  /** Makes the objects on the way if they are missing. */
  set(path: readonly string[], value: unknown): JsonText {
    let node = this.root;
    for (const [depth, key] of path.entries()) {
      if (node.type !== "object") return this.replace(node, inlineJson(nest(path.slice(depth), value)));
      const inner = this.lookUp(node, key);
      if (inner === undefined) {
        return this.addMember(
          node,
          `${JSON.stringify(key)}: ${inlineJson(nest(path.slice(depth + 1), value))}`,
        );
      }
      node = inner;
    }
    return this.replace(node, inlineJson(value));
  }

  /** Adds items to a list, one a line. Makes the list if it is missing. */
  append(path: readonly string[], items: readonly unknown[]): JsonText {
    if (items.length === 0) return this;
    const list = this.find(path);
    if (list?.type !== "array") return this.set(path, []).append(path, items);

    const indent = this.indentAt(list.offset);
    const lines = items.map((item) => `\n${indent}  ${inlineJson(item)}`).join(",");
    const last = list.children?.at(-1);
    return last ? this.insertAfter(last, `,${lines}`) : this.replace(list, `[${lines}\n${indent}]`);
  }

  private lookUp(object: Node, key: string): Node | undefined {
    const index =
      this.indexes.get(object) ?? new Map(this.members(object).map((member) => [member.key, member.value]));
    this.indexes.set(object, index);
    return index.get(key);
  }

  private addMember(object: Node, member: string): JsonText {
    const last = object.children?.at(-1);
    if (last === undefined) return this.replace(object, `{ ${member} }`);
    const isOneLine = !this.text.slice(object.offset, last.offset).includes("\n");
    return this.insertAfter(last, isOneLine ? `, ${member}` : `,\n${this.indentAt(last.offset)}${member}`);
  }

  private indentAt(offset: number): string {
    const line = this.text.slice(this.text.lastIndexOf("\n", offset) + 1, offset);
    return /^[ \t]*/.exec(line)?.[0] ?? "";
  }

  private insertAfter(node: Node, addition: string): JsonText {
    return this.replace(node, this.source(node) + addition);
  }

  private replace(node: Node, source: string): JsonText {
    return new JsonText(
      this.text.slice(0, node.offset) + source + this.text.slice(node.offset + node.length),
    );
  }
}
