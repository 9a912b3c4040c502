import assert from "node:assert/strict";
import { test } from "node:test";
import {
  builtinScenes,
  listComponents,
  loadScene,
  loadWorld,
  sceneSchema,
  selfTest,
  simulationVersion,
  World,
} from "veer-steering";
import { near, refuses } from "./support.js";

function walkers() {
  const world = new World();
  world.create("Wolf", { Agent: { maxSpeed: 6 }, Arrive: { target: [3, 4] } });
  world.create("Deer", { Transform: { position: { x: 9, y: 1, z: 0 } }, Agent: { velocity: [0, 0, 3] } });
  return world;
}

test("an agent arrives, and a handler hears of it once", () => {
  const world = walkers();
  const heard = [];
  world.on("agent.arrived", (event) => heard.push({ ...event, now: world.tick }));
  world.step(300);
  near(world.position("Wolf"), { x: 3, y: 0, z: 4 }, 0.011);
  near(world.position("Deer"), { x: 9, y: 1, z: 15 }, 1e-3);
  assert.deepEqual(heard, [{ name: "agent.arrived", tick: heard[0].now, entityId: "Wolf", now: heard[0].now }]);
  assert.deepEqual(world.settings, { space: "xz", tickRate: 60, seed: 1 });
});

test("entities are found by id, slot, component and tag, as the same handle", () => {
  const world = walkers();
  const [wolf, deer] = world.entities();
  world.addTag(deer, "prey 🦌");
  assert.equal(world.find("Wolf"), wolf);
  assert.equal(world.entityAt(deer.index), deer);
  assert.deepEqual(world.entities({ component: "Arrive" }), [wolf]);
  assert.deepEqual(world.entities({ tag: "prey 🦌" }), [deer]);
  assert.deepEqual([world.id(deer), world.tags(deer), world.hasTag(wolf, "prey 🦌")], ["Deer", ["prey 🦌"], false]);
  world.removeTag("Deer", "prey 🦌");
  assert.deepEqual(world.tags(deer), []);
  assert.deepEqual([world.find("Bear"), world.entityAt(7), world.alive("Bear"), world.size], [null, null, false, 2]);
});

test("components are added, edited, read and removed by name", () => {
  const world = walkers();
  world.add("Wolf", "Agent", { maxAcceleration: 3 });
  world.set("Wolf", "Arrive", "target", "Deer");
  assert.deepEqual(world.components("Wolf"), ["Transform", "Agent", "Arrive"]);
  assert.equal(world.get("Wolf", "Agent").maxSpeed, 6);
  assert.equal(world.get("Wolf", "Agent", "maxAcceleration"), 3);
  assert.equal(world.get("Wolf", "Arrive", "target"), "Deer");
  world.remove("Wolf", "Arrive");
  assert.equal(world.has("Wolf", "Arrive"), false);
});

test("a vector may be a list, a typed array or an engine's own", () => {
  class Vector3 {
    #values = [1, 2, 3];
    get x() {
      return this.#values[0];
    }
    get y() {
      return this.#values[1];
    }
    get z() {
      return this.#values[2];
    }
  }
  for (const position of [[1, 2, 3], new Float32Array([1, 2, 3]), new Vector3()]) {
    const world = World.fromScene({ entities: { A: { components: { Transform: { position } } } } });
    world.create("B", { Transform: { position } });
    world.setPosition(world.create("C"), position);
    assert.deepEqual([...world.positions], [1, 2, 3, 1, 2, 3, 1, 2, 3]);
  }
});

test("two numbers are the axes of the world's plane", () => {
  for (const [space, expected] of [
    ["xz", { x: 1, y: 0, z: 2 }],
    ["xy", { x: 1, y: 2, z: 0 }],
  ]) {
    const world = new World({ space });
    const entity = world.create(null, { Agent: {} });
    world.setVelocity(entity, { x: 1, y: 2 });
    assert.deepEqual(world.velocity(entity), expected);
  }
  const world = new World({ space: "xyz" });
  refuses(() => world.setPosition(world.create(), [1, 2]), /^position: .*xyz/);
});

test("the columns are the world's own memory, and are right after it has grown", () => {
  const world = walkers();
  const small = world.positions;
  assert.equal(world.velocities.buffer, small.buffer);
  const size = small.buffer.byteLength;
  const boid = world.createPrefab("boid", { Agent: { velocity: [3, 0, 0] } });
  let last;
  for (let count = 0; count < 20000; ++count) last = world.spawn(count % 2 ? boid : "boid");
  world.step();
  assert.ok(world.positions.buffer.byteLength > size);
  near(world.positions[3 * last.index], 3 / 60, 1e-6);
  assert.deepEqual([...world.forwards.subarray(3 * last.index)], [1, 0, 0]);
});

test("one world's growth leaves another's columns in place", () => {
  const world = walkers();
  const { positions } = world;
  World.fromScene({ entities: { A: { components: { Agent: {} }, scatter: { count: 20000, region: { radius: 9 } } } } });
  assert.deepEqual([...positions], [0, 0, 0, 9, 1, 0]);
});

test("a host with its own physics writes columns and reads steering", () => {
  const world = walkers();
  world.writeColumn("positions", ["Deer", world.find("Wolf")], world.positions);
  assert.deepEqual([...world.positions], [9, 1, 0, 0, 0, 0]);
  world.setPosition("Wolf", [3, -20]);
  world.step();
  near(world.steering("Wolf").acceleration, { x: 0, y: 0, z: 20 }, 1e-4);
  refuses(() => world.writeColumn("positions", ["Deer"], new Float32Array(2)), /values/);
});

test("commands apply at their tick, and one that cannot is a warning", () => {
  const world = walkers();
  world.send({ command: "set", entityId: "Deer", component: "Agent", field: "maxSpeed", value: 1 });
  for (const tick of [2, 3]) world.schedule(tick, { command: "despawn", entityId: "Wolf" });
  world.step();
  assert.deepEqual([world.get("Deer", "Agent", "maxSpeed"), world.alive("Wolf")], [1, true]);
  world.step();
  assert.deepEqual([world.alive("Wolf"), world.warnings()], [false, []]);
  world.step();
  assert.equal(world.warnings()[0].code, "notFound");
  assert.match(world.warnings()[0].message, /Wolf/);
});

test("a missile's event has the monster's defaults, and vectors as objects", () => {
  const world = new World({ space: "xy" });
  world.create("Imp", { MonsterAI: { shootInterval: 1 } });
  const off = world.on("missile.spawned", ({ entityId }) => world.destroy(entityId));
  world.step();
  const { entityId, ...event } = world.events().find(({ name }) => name === "missile.spawned");
  assert.deepEqual(event, {
    name: "missile.spawned",
    tick: 1,
    ownerId: "Imp",
    position: { x: 20, y: 0, z: 0 },
    velocity: { x: -200, y: 0, z: 0 },
    damage: 10,
    lifetime: 3,
    fromPlayer: false,
  });
  assert.equal(world.alive(entityId), false);
  off();
  world.step(60);
  assert.equal(world.entities({ component: "Missile" }).length, 1);
});

test("casts meet colliders, or else the host's geometry", () => {
  const world = walkers();
  const rock = world.create("Rock", { MeshPrimitive: { position: [0, 0, 5], depth: 2 }, Collider: {} });
  const ray = { origin: [0, 0], direction: [0, 1], maxDistance: 10 };
  const { normal, ...hit } = world.cast(ray);
  assert.deepEqual(hit, { distance: 4, collider: rock });
  near(normal, { x: 0, y: 0, z: -1 });

  const casters = new Set();
  world.setHostCast(({ maxDistance }, caster) => {
    casters.add(caster);
    return { distance: maxDistance / 2, normal: [0, -1] };
  });
  assert.deepEqual(world.cast(ray), { distance: 5, normal: { x: 0, y: 0, z: -1 }, collider: null });
  world.step();
  assert.ok(casters.has(null) && casters.has(world.find("Deer")));
  world.setHostCast(null);
  assert.equal(world.cast(ray).collider, rock);
});

test("a snapshot and a save each go on as the original does", () => {
  const world = World.fromScene("chase");
  world.step(20);
  const [snapshot, save, hash] = [world.snapshot(), world.save(), world.hash()];
  world.step(20);
  const other = new World();
  other.restore(snapshot);
  for (const copy of [other, World.fromSave(save.buffer)]) {
    assert.equal(copy.hash(), hash);
    assert.equal(copy.firstDifference(world).field, "Transform.position");
    copy.step(20);
    assert.equal(copy.hash(), world.hash());
    assert.equal(copy.firstDifference(world), null);
  }
  assert.match(hash, /^[0-9a-f]{16}$/);
  assert.equal(world.snapshot(snapshot).buffer, snapshot.buffer);
  refuses(() => world.restore(snapshot.subarray(1)), /snapshot/);
  refuses(() => World.fromSave(save.subarray(0, -1)), /./);
});

test("loading a save gives its simulation version", () => {
  const world = walkers();
  const loaded = loadWorld(world.save());
  assert.deepEqual([loaded.world.hash(), loaded.simulationVersion], [world.hash(), simulationVersion()]);
});

test("a scene's problems come with their line and column", () => {
  const text = '{"entities": {\n  "A": {"components": {"Agent": {"maxSped": 1}}}}}';
  const { world, diagnostics } = loadScene(text, { file: "mine.json" });
  const [{ severity, line, column, entity, fix }] = diagnostics;
  assert.deepEqual([world, severity, line, column, entity], [null, "error", 2, 34, "A"]);
  assert.match(fix, /maxSpeed/);
  refuses(() => World.fromScene(text, { file: "mine.json" }), /^mine.json:2:34: /);
  refuses(() => World.fromScene("chse"), /chase/);
  refuses(() => loadScene({ settings: { tickRate: NaN } }), /^tickRate: must be finite/);
});

test("a scene takes a seed and overrides", () => {
  const world = World.fromScene("chase", { seed: 9, overrides: ["Hunter.Agent.maxSpeed=7"] });
  assert.deepEqual([world.settings.seed, world.get("Hunter", "Agent", "maxSpeed")], [9, 7]);
});

test("the library describes itself", () => {
  selfTest();
  const chase = builtinScenes().find(({ name }) => name === "chase");
  assert.equal(loadScene(chase.text).description, chase.description);
  const maxSpeed = listComponents()
    .find(({ name }) => name === "Agent")
    .fields.find(({ name }) => name === "maxSpeed");
  assert.deepEqual([maxSpeed.type, maxSpeed.unit, maxSpeed.lowest, maxSpeed.defaultValue], ["number", "units/s", 0, 5]);
  assert.equal(sceneSchema().definitions.components.properties.Agent.properties.maxSpeed.default, 5);
});

test("drawing shows the entities, why one moves and the scenery, and changes nothing", () => {
  const world = walkers();
  world.add("Deer", "Boundary", { radius: 30 });
  const hash = world.hash();
  const { floats, words, runs } = world.figures();
  assert.deepEqual(runs, [{ role: "agent", shape: "none", first: 0, count: 2 }]);
  assert.deepEqual([words.length, words[17], ...floats.subarray(21, 24)], [34, world.find("Deer").index, 9, 1, 0]);
  const pull = world.debugEntity("Wolf").find(({ topic }) => topic === "contribution");
  assert.deepEqual([pull.kind, pull.component], ["arrow", "Arrive"]);
  assert.match(pull.color, /^#[0-9a-f]{6}$/);
  near(pull.value, { x: 12, y: 0, z: 16 }, 1e-4);
  assert.deepEqual(
    world.debugScenery().map(({ kind, radius }) => [kind, radius]),
    [["circle", 30]],
  );
  assert.equal(world.hash(), hash);
});
