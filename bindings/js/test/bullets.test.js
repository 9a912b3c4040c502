import assert from "node:assert/strict";
import { test } from "node:test";
import { bulletmlScene, loadScene, World } from "veer-steering";

const velocities = (world) =>
  world.events().flatMap((event) => (event.name === "missile.spawned" ? [Math.round(event.velocity.y)] : []));

test("a script is plain data, and its bullets graze", () => {
  const world = new World({ space: "xy" });
  const script = [{ repeat: 2, do: { fire: { direction: { absolute: 0 }, speed: "60 * ($index + 1)" } } }];
  world.create("Gun", { BulletPattern: { script } });
  world.create("Ship", { Transform: { position: [5, 50] }, Hitbox: { team: "player", grazeRadius: 6 } });
  assert.deepEqual(world.get("Gun", "BulletPattern").script, script);
  world.step();
  assert.deepEqual(velocities(world), [60, 120]);
  let grazes = 0;
  for (let tick = 0; tick < 60; tick++) {
    world.step();
    grazes += world.events().filter((event) => event.name === "missile.grazed").length;
  }
  assert.equal(grazes, 2);
});

test("BulletML comes as nodes of a DOM, or as JsonML", () => {
  const document = ["bulletml", {}, ["action", { label: "top" }, ["fire", {}, ["bullet", {}, ["speed", {}, "1+$rank"]]]]];
  const nodeOf = (part) =>
    typeof part === "string"
      ? { nodeType: 3, nodeValue: part }
      : { nodeType: 1, nodeName: part[0], getAttribute: (name) => part[1][name], childNodes: part.slice(2).map(nodeOf) };
  assert.deepEqual(bulletmlScene(nodeOf(document), 1), bulletmlScene(document, 1));
  const { world } = loadScene(bulletmlScene(document, 1));
  world.step();
  assert.deepEqual(velocities(world), [-120]);
  assert.throws(() => bulletmlScene(["html"]), /is not <bulletml>/);
});
