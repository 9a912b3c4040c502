import assert from "node:assert/strict";
import { test } from "node:test";
import { Replica, Replicator, Rollback, World } from "veer-steering";
import { refuses } from "./support.js";

const fire = { command: "fire", entityId: "Ship" };

function duel() {
  const world = new World({ space: "xy" });
  world.create("Ship", { Weapon: {}, Hitbox: { team: "player" } });
  world.create("Imp", { Transform: { position: [900, 50] }, MonsterAI: { shootInterval: 0.25 }, Hitbox: {} });
  return world;
}

test("a late command gives the world that a timely one would have", () => {
  const timely = duel();
  timely.schedule(3, fire);
  timely.step(6);

  const world = duel();
  const rollback = new Rollback(world, 8);
  const shots = [];
  rollback.on(
    "missile.spawned",
    ({ ownerId, tick, occurrence }) => ownerId === "Ship" && shots.push([tick, occurrence]),
  );
  for (let tick = 0; tick < 5; ++tick) rollback.step();
  rollback.setCommands(3, 0, [fire]);
  rollback.step();
  assert.equal(world.hash(), timely.hash());

  rollback.setCommands(3, 0, []);
  rollback.resimulate();
  assert.deepEqual(shots, [
    [3, "fresh"],
    [3, "cancelled"],
  ]);
  timely.restore(rollback.snapshot(2));
  assert.deepEqual([timely.tick, rollback.oldestTick, rollback.warnings()], [2, 1, []]);
});

test("every event is heard once before the exception of the host's cast is thrown", () => {
  for (const hasRollback of [false, true]) {
    const world = duel();
    world.create("Wolf", { Agent: { velocity: [1, 0] }, AvoidObstacles: {} });
    world.send({ command: "despawn", entityId: "Imp" });
    const stepper = hasRollback ? new Rollback(world, 2) : world;
    const heard = [];
    stepper.on("entity.destroyed", () => assert.fail("later"));
    stepper.on("entity.destroyed", ({ entityId }) => heard.push(entityId));
    world.setHostCast(() => stepper.step());
    assert.throws(() => stepper.step(), { code: "busy" });
    assert.deepEqual([heard, world.tick], [["Imp"], 1]);
  }
});

test("a client that joins late sees the server's missiles", () => {
  const world = duel();
  const replicator = new Replicator(world);
  const replica = new Replica();
  world.step(20);
  replicator.update();
  assert.equal(replica.tickRate, null);
  replica.receive(replicator.welcome().bytes.buffer);

  const kinds = [];
  for (let tick = 0; tick < 30; ++tick) {
    world.step();
    for (const { bytes } of replicator.update()) kinds.push(...replica.receive(bytes).map(({ kind }) => kind));
  }
  const missiles = world.entities({ component: "Missile" });
  assert.equal(missiles.length, 4);
  assert.deepEqual(
    replica.missiles(world.tick).map(({ id, position }) => [id, position]),
    missiles.map((missile) => [replicator.idOf(missile), world.position(missile)]),
  );
  assert.deepEqual(kinds, ["missileSpawned", "missileSpawned"]);
  assert.deepEqual(
    replica.bodies().map(({ name, team }) => [name, team]),
    [
      ["Ship", "player"],
      ["Imp", "monster"],
    ],
  );
  assert.ok(replica.tickRate === 60 && replica.tick > 20);
  assert.throws(() => replica.receive(new Uint8Array(40)), { name: "RangeError", code: "corruptData" });
});

test("what works on a world refuses to once that is disposed", () => {
  const world = duel();
  const [rollback, replicator] = [new Rollback(world, 4), new Replicator(world)];
  world.dispose();
  refuses(() => rollback.step(), /^world: has been disposed/);
  refuses(() => replicator.update(), /^world: has been disposed/);
  rollback.dispose();
  replicator.dispose();
});
