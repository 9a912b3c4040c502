// Bullet scripts, and BulletML.

import type { Components } from "./generated/scene.js";
import * as calls from "./generated/world-calls.js";
import type { Value } from "./host-types.js";
import { sharedWorldEngine } from "./runtime/world-engine.js";

/** A number, or arithmetic such as "180 - $rank * 20". */
export type BulletNumber = number | string;

export type BulletSpeed =
  | BulletNumber
  | { absolute: BulletNumber }
  | { relative: BulletNumber }
  | { sequence: BulletNumber };

/** Degrees, clockwise. A number alone is measured from the aim. */
export type BulletDirection = BulletSpeed | { aim: BulletNumber };

export interface Bullet {
  direction?: BulletDirection;
  speed?: BulletSpeed;
  missile?: Omit<NonNullable<Components["BulletPattern"]["missile"]>, "direction">;
  do?: BulletStep | readonly BulletStep[];
}

export interface BulletShot {
  direction?: BulletDirection;
  speed?: BulletSpeed;
  bullet?: string | Bullet;
  with?: readonly BulletNumber[];
}

export type BulletStep =
  | { fire: string | BulletShot }
  | { wait: BulletNumber }
  | { repeat: BulletNumber; do: BulletStep | readonly BulletStep[] }
  | { call: string; with?: readonly BulletNumber[] }
  | { changeDirection: BulletDirection; over?: BulletNumber }
  | { changeSpeed: BulletSpeed; over?: BulletNumber }
  | { accelerate: { x?: BulletSpeed; y?: BulletSpeed }; over?: BulletNumber }
  | "vanish";

/** A list of steps, or actions and bullets by name. The actions whose names begin with "top" start it. */
export type BulletScript = readonly BulletStep[] | Record<string, readonly BulletStep[] | Bullet>;

/** What is used of a node of the DOM. */
export interface XmlNode {
  readonly nodeType: number;
  readonly nodeName: string;
  readonly nodeValue: string | null;
  readonly childNodes: ArrayLike<XmlNode>;
  getAttribute?(name: string): string | null;
  getAttributeNames?(): string[];
}

const [elementNode, textNode, cdataNode] = [1, 3, 4];

function jsonMlOf(element: XmlNode): Value {
  const names = element.getAttributeNames?.() ?? ["label", "type"];
  const attributes = Object.fromEntries(names.map((name) => [name, element.getAttribute?.(name) ?? ""]));
  const content = Array.from(element.childNodes).flatMap((node): Value[] => {
    if (node.nodeType === elementNode) return [jsonMlOf(node)];
    return node.nodeType === textNode || node.nodeType === cdataNode ? [node.nodeValue ?? ""] : [];
  });
  return [element.nodeName, attributes, ...content];
}

/**
 * A scene in which an Emitter plays a BulletML document at a Player. `root` is the `documentElement` that a
 * DOMParser has read, or the same as JsonML. `rank` is from 0 to 1.
 */
export function bulletmlScene(root: XmlNode | Value[], rank = 0.5): Record<string, Value> {
  const isNode = typeof root === "object" && (root as unknown) !== null && "nodeType" in root;
  return calls.bulletmlScene(sharedWorldEngine(), isNode ? jsonMlOf(root) : root, rank) as Record<string, Value>;
}
