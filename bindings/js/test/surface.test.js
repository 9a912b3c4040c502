import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import * as veer from "veer-steering";

const types = ["batch", "recording", "registry", "replication", "rollback", "routes", "world"]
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
  objects.push(new veer.Registry(), new veer.Recorder(world), new veer.RouteMap());
  for (const object of objects) {
    const [declaration] = types.match(new RegExp(`^export declare class ${object.constructor.name} \\{.*?^\\}`, "ms"));
    for (const name of membersOf(object)) assert.match(declaration, new RegExp(`^ +(static |get )?${name}[(<]`, "m"));
  }
});

/** An export's name, and for a class or a namespace those of its members, as in "World.step". */
function namesOf([name, value]) {
  const isClass = /^[A-Z]/.test(name);
  const members = isClass ? membersOf(value.prototype) : Object.keys(value);
  return [name, ...new Set(members.map((member) => `${name}.${member}`))];
}

// A name that has been released stays for good, so each new one is added to the list on purpose.
test("the exported names are those of the list", () => {
  const listed = readFileSync(new URL("exports.txt", import.meta.url), "utf8");
  assert.deepEqual(Object.entries(veer).flatMap(namesOf).sort(), listed.trim().split("\n"));
});

test("the code is ASCII, and so means the same in any page's encoding", () => {
  const lib = new URL("../lib/", import.meta.url);
  const files = readdirSync(lib, { recursive: true }).filter((name) => name.endsWith(".js"));
  assert.ok(files.some((name) => name.endsWith("world-wasm.js")));
  const isAscii = (name) => readFileSync(new URL(name, lib)).every((byte) => byte < 128);
  assert.deepEqual(files.filter(isAscii), files);
});
