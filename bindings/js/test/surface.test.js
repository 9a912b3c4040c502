import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as veer from "veer-steering";

const types = ["batch", "replication", "rollback", "world"]
  .map((name) => readFileSync(new URL(`../lib/${name}.d.ts`, import.meta.url), "utf8"))
  .join("");

function membersOf(object) {
  const { constructor } = object;
  const names = [object, constructor, constructor.prototype].flatMap(Object.getOwnPropertyNames);
  return names.filter((name) => !["constructor", "length", "name", "prototype"].includes(name));
}

test("an object has no member but those that its type declares in public", () => {
  const world = new veer.World();
  const objects = [world, new veer.Rollback(world, 2), new veer.Replicator(world), new veer.Replica()];
  objects.push(new veer.Flock(), new veer.Crowd(), new veer.CrowdWalls([]), new veer.NeighborGrid());
  for (const object of objects) {
    const [declaration] = types.match(new RegExp(`^export declare class ${object.constructor.name} \\{.*?^\\}`, "ms"));
    for (const name of membersOf(object)) assert.match(declaration, new RegExp(`^ +(static |get )?${name}[(<]`, "m"));
  }
});
