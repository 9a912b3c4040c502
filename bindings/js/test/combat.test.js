import assert from "node:assert/strict";
import { test } from "node:test";
import { Registry, World } from "veer-steering";

/** Orcs at z = 2, 4, 6 and so on, and a ship at the origin. */
function arena(count, registry) {
  const world = new World({ tickRate: 10 }, registry);
  world.create("Ship", { Hitbox: { team: "player" } });
  for (let index = 1; index <= count; ++index) {
    world.create(`Orc${index}`, { Transform: { position: [0, 2 * index] }, Hitbox: { contactDamage: 10 } });
  }
  return world;
}

test("a query takes vectors of the plane, and ids", () => {
  const world = arena(300);
  const ids = (query) => world.query(query).map(({ entity }) => world.id(entity));
  assert.deepEqual(ids({ center: [0, 4.5], nearest: 2, ignored: "Orc2" }), ["Orc3", "Orc1"]);
  assert.deepEqual(ids({ min: [-1, -1], max: [1, 3], team: "monster" }), ["Orc1"]);
  assert.deepEqual(ids({ direction: [0, -1], radius: 9, component: "Hitbox" }), ["Ship"]);
  assert.equal(world.query({ to: [0, 9], team: "monster" })[1].distance, 3.5);
  assert.equal(world.query({}).length, 301);
  assert.throws(() => world.query({ raduis: 1 }), /raduis/);
  assert.throws(() => world.destroyAll({ radius: 1 }), /name a tag/);
  assert.equal(world.destroyAll({ radius: 5, team: "monster" }), 2);
});

test("a system knocks an orc into the ship, and the step is drawn halfway", () => {
  const rules = new Registry();
  rules.addSystem("pull", "beforeSteering", (world) => {
    for (const { entity } of world.query({ nearest: 1, team: "monster" })) world.impulse(entity, [0, -24]);
  });
  const world = arena(2, rules);
  world.interpolate(1);
  world.step();
  assert.ok(Math.abs(world.interpolate(0.5).positions[5] - 1.2) < 1e-6);
  assert.deepEqual(
    world.events().map(({ entityId, otherId }) => [entityId, otherId]),
    [["Ship", "Orc1"]],
  );
  assert.equal(world.get("Ship", "Hitbox", "health"), 99);
  assert.equal(world.syncTest(), null);
});
