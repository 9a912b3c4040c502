import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Recorder, Registry, Replay, Rollback, World } from "veer-steering";
import { makeRules, makeWorld } from "../../../examples/rollback/game.js";
import { refuses } from "./support.js";

/** As in examples/rollback/main.cpp. */
function inputOf(side, tick) {
  if (tick % (side === 0 ? 43 : 59) !== 0) return [];
  return [{ command: "rally", side, point: [(tick % 7) - 3, 0, (tick % 5) - 2] }];
}

test("the skirmish with late inputs ends on the hash and the score of the one in C++", () => {
  const program = fileURLToPath(new URL("../../../build/release/bin/rollback_example", import.meta.url));
  const [, score, hash] = execFileSync(program, { encoding: "utf8" }).match(/sees (\d+:\d+).*hash (\w+)/);

  const world = makeWorld();
  const rollback = new Rollback(world, 8);
  const falls = [0, 0];
  const worth = { fresh: 1, repeated: 0, cancelled: -1 };
  rollback.on("fighter.fell", ({ side, occurrence }) => (falls[side] += worth[occurrence]));
  for (let tick = 1; tick <= 3600; ++tick) {
    rollback.setCommands(tick, 0, inputOf(0, tick));
    if (tick > 5) rollback.setCommands(tick - 5, 1, inputOf(1, tick - 5));
    rollback.step();
  }
  for (let tick = 3596; tick <= 3600; ++tick) rollback.setCommands(tick, 1, inputOf(1, tick));
  rollback.resimulate();
  assert.deepEqual([`${falls[1]}:${falls[0]}`, world.hash()], [score, hash]);
});

const unit = {
  name: "Unit",
  fields: [
    { name: "points", type: "integer", lowest: 0, defaultValue: 5 },
    { name: "heat" },
    { name: "awake", type: "boolean" },
    { name: "mood", type: "choice", choices: ["calm", "angry"] },
    { name: "home", type: "vector" },
    { name: "foe", type: "entity" },
  ],
};

function worldWith(run, phase = "afterMoving") {
  const rules = new Registry();
  rules.addComponent(unit, "Agent");
  rules.addSystem("test", phase, run);
  const world = new World({}, rules);
  world.create("Orc", { Unit: {} });
  return world;
}

test("a system writes each type of field in place", () => {
  const world = worldWith((world) =>
    world.each("Unit", (_, row) => {
      Object.assign(row, { points: row.points + 1, heat: 0.5, awake: true, mood: "angry", home: [1, 2], foe: "Elf" });
      assert.deepEqual([row.mood, row.home, row.foe], ["angry", { x: 1, y: 0, z: 2 }, "Elf"]);
    }),
  );
  world.step(2);
  const expected = { points: 7, heat: 0.5, awake: true, mood: "angry", home: [1, 0, 2], foe: "Elf" };
  assert.deepEqual(world.get("Orc", "Unit"), expected);
});

test("a system that throws or writes a bad value leaves the world as it was", () => {
  const slip = new Error("slip");
  const spoilers = [
    [(row) => (row.points = -1), /system "test": Unit.points of "Orc": must be at least 0/],
    [(row) => (row.heat = NaN), /Unit.heat of "Orc": must be a finite number/],
    [(row) => (row.points = 0.5), /Unit.points: must be a whole number/],
    [(row) => (row.mood = "sad"), /one of "calm", "angry"/],
    [(row) => (row.pionts = 1), TypeError],
    [(row) => (row.home.x = 1), TypeError],
    [() => assert.fail(slip), (error) => error === slip],
  ];
  for (const [spoil, expected] of spoilers) {
    const world = worldWith((world) =>
      world.each("Unit", (entity, row) => {
        row.awake = true;
        world.spawn(entity);
        spoil(row);
      }),
    );
    const hash = world.hash();
    assert.throws(() => world.step(), expected);
    assert.deepEqual([world.hash(), world.size], [hash, 1]);
  }
});

test("rows stay right while memory grows, and cannot be written after the step or read once they are gone", () => {
  let kept;
  const world = worldWith((world) =>
    world.each("Unit", (entity, row) => {
      for (let count = 0; count < 8000; ++count) world.spawn(entity);
      row.points = 9;
      kept = row;
    }),
  );
  world.step();
  assert.deepEqual([world.size, kept.points], [8001, 9]);
  refuses(() => (kept.points = 1), /only for a system or a command/);
  world.destroy("Orc");
  refuses(() => kept.points, /Unit: the entity is gone/);
});

test("a system in the phase avoidance sets the velocity at which an agent moves", () => {
  const steer = (world) => world.writeColumn("desiredVelocities", ["Orc"], Float32Array.of(6, 0, 0));
  const world = worldWith(steer, "avoidance");
  world.step(10);
  assert.ok(Math.abs(world.position("Orc").x - 1) < 1e-6);
});

test("a command that gives a reason only warns", () => {
  const rules = new Registry();
  rules.addCommand({ name: "buy" }, () => "no gold");
  const world = new World({}, rules);
  world.send({ command: "buy" });
  world.step();
  assert.match(world.warnings()[0].message, /no gold/);
});

test("a table is checked when it is added", () => {
  const rules = new Registry();
  refuses(() => rules.addComponent({ name: "Agent" }), /registered already/);
  refuses(() => rules.addComponent({ name: "A", fields: [{ name: "b", lowest: 1 }] }), /A.b: its default/);
  refuses(() => rules.addComponent({ name: "A", fields: [{ name: "b", default: 1 }] }), /default: is unknown/);
  const named = { name: "b", type: "name", defaultValue: "hut" };
  refuses(() => rules.addComponent({ name: "A", fields: [named] }), /A.b.defaultValue: cannot be a name/);
  refuses(() => rules.addEvent({ name: "built", fields: [{ name: "name" }] }), /must not have a field "name"/);
  const required = { name: "b", isRequired: true, lowest: 1 };
  refuses(() => rules.addComponent({ name: "A", fields: [required] }), /A.b: its default/);
  refuses(() => new World({}, {}), /registry: must be a Registry/);
});

test("a game is saved, loaded from a scene, listed, compared and drawn", () => {
  const world = makeWorld();
  world.step(30);
  assert.equal(World.fromSave(world.save(), makeRules()).hash(), world.hash());
  refuses(() => World.fromSave(world.save()), /Fighter|Circle/);
  assert.ok(world.listCommands().some(({ name }) => name === "rally"));
  assert.match(JSON.stringify(world.sceneSchema()), /hitPoints/);
  const hash = world.hash();
  assert.ok(world.debugEntity(world.entityAt(0)).some(({ label }) => label === "Circle"));
  assert.equal(world.hash(), hash);

  const load = (hitPoints) => World.fromScene({ Orc: { components: { Fighter: { hitPoints } } } }, {}, makeRules());
  assert.equal(load(3).firstDifference(load(4)).field, "Fighter.hitPoints");
});

test("the sync test and a replay name the field that depends on something outside the world", () => {
  let calls = 0;
  const forgetful = () => worldWith((world) => world.each("Unit", (_, row) => (row.points = ++calls)));
  const world = forgetful();
  assert.equal(world.syncTest().field, "Unit.points");

  const recorder = new Recorder(world);
  world.step();
  recorder.afterStep();
  const replay = new Replay(forgetful(), recorder.bytes());
  assert.equal(replay.lastTick, 2);
  const { tick, entity, field } = replay.step();
  assert.deepEqual([tick, entity, field], [2, "Orc", "Unit.points"]);
});
