import assert from "node:assert/strict";
import { test } from "node:test";
import { movingAiScene, RouteMap, World } from "veer-steering";
import { near, refuses } from "./support.js";

const west = [0.5, 0.5];
const east = [2.5, 0.5];

/** A wall up the middle leaves the top row open. */
function walled() {
  const tiles = Uint8Array.of(1, 0, 1, 1, 0, 1, 1, 1, 1);
  return new RouteMap({ grid: { columns: 3, rows: 3 }, tiles, enclosed: true });
}

test("a route goes round the wall", () => {
  const route = walled().find(west, east, { radius: 0, corridor: true });
  assert.equal(route.status, "reached");
  assert.deepEqual(route.points.map(Object.values), [west, [1, 2], [2, 2], east]);
  near(route.length, 1 + 2 * Math.sqrt(2.5));
  assert.ok(route.gates.some(({ right }) => right.x === 2 && right.y === 2));
  assert.equal(walled().find(west, east, { radius: 2 }).status, "noRoom");
});

test("a group goes round a jam", () => {
  const costDiscs = [{ center: [5, 0], radius: 2, extraCost: 9 }];
  const [close, far] = new RouteMap().findAll([[9, 0], { x: 0, y: 0 }], [10, 0], { costDiscs });
  assert.equal(close.length, 1);
  assert.ok(far.length > 10.5 && far.cost < 12);
});

test("a map answers questions without a route", () => {
  const map = walled();
  assert.deepEqual([map.isFree(west, 0.5), map.isFree(west, 0.6)], [true, false]);
  assert.deepEqual([map.lineOfSight(west, east, 0), map.isReachable(west, east, 0.5)], [false, true]);
  assert.deepEqual(map.nearestFree([1.25, 0.5], 0.25), { x: 0.75, y: 0.5 });
  assert.ok(map.memoryUsed() > 0);
});

test("routes follow edits", () => {
  const map = walled();
  const door = { id: 7, points: [[1.5, 2.5]], radius: 0.1 };
  map.setOutline(door);
  assert.equal(map.find(west, east).status, "unreachable");
  assert.deepEqual(map.nearestReachable(west, east, 0.5), { x: 0.5, y: 0.5 });
  map.removeOutline(7);
  assert.equal(map.find(west, east).status, "reached");
  map.setOutlines([door]);
  map.setTiles(1, 0, 1, Uint8Array.of(1));
  assert.equal(map.find(west, east).length, 2);
});

test("a route map names a bad argument as JavaScript spells it", () => {
  const costDiscs = [{ center: west, radius: 1, extraCost: -1 }];
  refuses(() => walled().find(west, east, { costDiscs }), /^options\.costDiscs\[0\]\.extraCost: /);
  refuses(() => walled().find(west, east, { raduis: 1 }), /raduis/);
  refuses(() => walled().setOutline({ points: [west] }), /outline\.id/);
  refuses(() => new RouteMap({ grid: { columns: 2, rows: 2 }, tiles: Uint8Array.of(1) }), /must have 4 items/);
});

test("a Moving AI map becomes a scene, and a wrong one names its line", () => {
  const map = "type octile\nheight 2\nwidth 3\nmap\n.@T\nGSW\n";
  const world = World.fromScene(movingAiScene(map));
  const hit = world.cast({ origin: [0.5, 0.5], direction: [1, 0], maxDistance: 9, radius: 0 });
  assert.equal(hit.distance.toFixed(2), "1.50");
  assert.throws(() => movingAiScene(map.replace("S", "x")), { code: "invalidArgument", message: /^6:2: "x"/ });
});
