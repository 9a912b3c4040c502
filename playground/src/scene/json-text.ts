// Edits of JSON text that leave its comments and layout as they are.

import { createScanner, parseTree, type Node } from "jsonc-parser";

/** Keys of objects and indices of lists. */
export type Path = readonly (string | number)[];
export type Assignment = readonly [Path, unknown];

export interface Member {
  key: string;
  /** The key, the colon and the value. */
  whole: Node;
  value: Node;
}

/** What to write under each key: a value, or a further patch. */
type Patch = Map<string | number, unknown>;

interface Splice {
  from: number;
  to: number;
  text: string;
}

const lineWidth = 110;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isPatch(value: unknown): value is Patch {
  return value instanceof Map;
}

/** Each part of a list or an object, with what is written before it. */
function partsOf(value: object): [string, unknown][] {
  if (Array.isArray(value)) return value.map((item) => ["", item]);
  const entries = isPatch(value) ? [...value] : Object.entries(value);
  return entries.map(([key, item]) => [`${JSON.stringify(String(key))}: `, item]);
}

/** One line, spaced as the built-in scenes are. */
function inlineJson(value: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const parts = partsOf(value).map(([lead, item]) => lead + inlineJson(item));
  if (Array.isArray(value)) return `[${parts.join(", ")}]`;
  return parts.length === 0 ? "{}" : `{ ${parts.join(", ")} }`;
}

/** On one line if that fits, and otherwise with a line for each part. */
function laidOut(lead: string, value: unknown, indent: string): string {
  const line = lead + inlineJson(value);
  if (typeof value !== "object" || value === null || indent.length + line.length <= lineWidth) return line;
  const parts = partsOf(value).map((part) => `\n${indent}  ${laidOut(...part, `${indent}  `)}`);
  const [open, close] = Array.isArray(value) ? ["[", "]"] : ["{", "}"];
  return `${lead}${open}${parts.join(",")}\n${indent}${close}`;
}

function assign(patch: Patch, [key, ...rest]: Path, value: unknown): void {
  if (key === undefined) return;
  if (rest.length === 0 && !isRecord(value)) {
    patch.set(key, value);
    return;
  }
  const known = patch.get(key);
  const inner: Patch = isPatch(known) ? known : new Map<string | number, unknown>();
  patch.set(key, inner);
  if (rest.length > 0) assign(inner, rest, value);
  else for (const [name, item] of Object.entries(value as object)) assign(inner, [name], item);
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

/** Text whose syntax is sound. An edit of any number of places takes one pass, and gives a new JsonText. */
export class JsonText {
  readonly root: Node;
  /** The library reads no-break and zero-width spaces as spaces, and the parser does not. */
  private readonly plain: string;
  private readonly indexes = new Map<Node, Map<string, Node>>();

  constructor(readonly text: string) {
    this.plain = text.replace(/[\u00a0\u202f\u200b\ufeff]/g, " ");
    const root = parseTree(this.plain, [], { allowTrailingComma: true });
    if (root === undefined) throw new RangeError("The text holds no JSON.");
    this.root = root;
  }

  source(node: Node): string {
    return this.text.slice(node.offset, endOf(node));
  }

  members(node: Node | undefined): Member[] {
    if (node?.type !== "object") return [];
    return (node.children ?? []).flatMap((whole) => {
      const [key, value] = whole.children ?? [];
      return key && value ? [{ key: JSON.parse(this.source(key)) as string, whole, value }] : [];
    });
  }

  find(path: Path): Node | undefined {
    let node: Node | undefined = this.root;
    for (const key of path) node = node && this.lookUp(node, key);
    return node;
  }

  /** Whether there is a value other than null. */
  has(path: Path): boolean {
    return (this.find(path)?.type ?? "null") !== "null";
  }

  /** An object is merged into the one that is there. Objects on the way are made if they are missing. */
  with(assignments: readonly Assignment[]): JsonText {
    const patch: Patch = new Map();
    for (const [path, value] of assignments) assign(patch, path, value);
    return this.spliced(this.merge(this.root, patch));
  }

  /** Passes over the paths that lead nowhere. None may lie within another. */
  without(paths: readonly Path[]): JsonText {
    const nodes = paths.flatMap((path) => this.find(path) ?? []);
    const doomed = new Set(nodes.map((node) => (node.parent?.type === "property" ? node.parent : node)));
    const splices = [...doomed].map((node) => this.cut(node));
    for (const holder of new Set([...doomed].map((node) => node.parent))) {
      const lastKept = holder?.children?.findLast((child) => !doomed.has(child));
      const comma = lastKept && lastKept !== holder?.children?.at(-1) ? this.commaAfter(lastKept) : undefined;
      if (comma !== undefined) splices.push({ from: comma, to: comma + 1, text: "" });
    }
    return this.spliced(splices);
  }

  /** Adds items to a list, one a line. Makes the list if it is missing. */
  append(path: Path, items: readonly unknown[]): JsonText {
    if (items.length === 0) return this;
    const list = this.find(path);
    if (list?.type !== "array") return this.with([[path, []]]).append(path, items);
    return this.spliced(this.addLines(list, items.map(inlineJson), `${this.indentAt(list.offset)}  `));
  }

  private lookUp(holder: Node, key: string | number): Node | undefined {
    if (typeof key === "number") return holder.type === "array" ? holder.children?.[key] : undefined;
    const index =
      this.indexes.get(holder) ?? new Map(this.members(holder).map((member) => [member.key, member.value]));
    this.indexes.set(holder, index);
    return index.get(key);
  }

  private merge(node: Node, value: unknown): Splice[] {
    const isByIndex = isPatch(value) && typeof [...value.keys()][0] === "number";
    if (!isPatch(value) || (!isByIndex && (node.type !== "object" || /^\{\s*\}$/.test(this.source(node))))) {
      return [{ from: node.offset, to: endOf(node), text: laidOut("", value, this.indentAt(node.offset)) }];
    }
    const missing: Patch = new Map();
    const splices = [...value].flatMap(([key, item]) => {
      const inner = this.lookUp(node, key);
      if (inner === undefined) missing.set(key, item);
      return inner ? this.merge(inner, item) : [];
    });
    return missing.size === 0 ? splices : [...splices, ...this.addMembers(node, partsOf(missing))];
  }

  private addMembers(object: Node, members: [string, unknown][]): Splice[] {
    const last = object.children?.at(-1);
    if (last && !this.text.slice(object.offset, last.offset).includes("\n")) {
      const text = members.map(([lead, value]) => `, ${lead}${inlineJson(value)}`).join("");
      return [{ from: endOf(last), to: endOf(last), text }];
    }
    const indent = last ? this.indentAt(last.offset) : `${this.indentAt(object.offset)}  `;
    const lines = members.map((member) => laidOut(...member, indent));
    return this.addLines(object, lines, indent);
  }

  /** They go after the comments that follow the last part, so that those stay with it. */
  private addLines(holder: Node, lines: string[], indent: string): Splice[] {
    const last = holder.children?.at(-1);
    const closing = endOf(holder) - 1;
    const from = holder.offset + this.text.slice(holder.offset, closing).trimEnd().length;
    const text = `${lines.map((line) => `\n${indent}${line}`).join(",")}\n${this.indentAt(holder.offset)}`;
    const needsComma = last !== undefined && this.commaAfter(last) === undefined;
    const comma = needsComma ? [{ from: endOf(last), to: endOf(last), text: "," }] : [];
    return [...comma, { from, to: closing, text }];
  }

  /** Takes a part out with its comma, and with its line if it has that to itself. */
  private cut(node: Node): Splice {
    const to = (this.commaAfter(node) ?? endOf(node) - 1) + 1;
    let from = node.offset;
    while (this.text[from - 1] === " " || this.text[from - 1] === "\t") from -= 1;
    if (this.text[from - 1] !== "\n") return { from, to, text: "" };
    return { from: this.text[to] === "\n" ? from - 1 : node.offset, to, text: "" };
  }

  private commaAfter(node: Node): number | undefined {
    const scanner = createScanner(this.plain, true);
    scanner.setPosition(endOf(node));
    scanner.scan();
    return this.plain[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
  }

  private indentAt(offset: number): string {
    const line = this.text.slice(this.text.lastIndexOf("\n", offset) + 1, offset);
    return /^[ \t]*/.exec(line)?.[0] ?? "";
  }

  private spliced(splices: Splice[]): JsonText {
    let [text, done] = ["", 0];
    for (const splice of splices.sort((a, b) => a.from - b.from)) {
      text += this.text.slice(done, splice.from) + splice.text;
      done = splice.to;
    }
    text += this.text.slice(done);
    return text === this.text ? this : new JsonText(text);
  }
}
