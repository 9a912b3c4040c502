import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import * as veer from "veer-steering";
import { agentAt, near, refuses } from "./support.js";

const { avoidObstacles, seek, separation, wander, World } = veer;

function stillWorks() {
  near(seek(agentAt(0, 0), [3, 4]).desiredVelocity, { x: 6, y: 8 });
}

function runner() {
  const world = new World();
  world.create("A", { Agent: { velocity: [1, 0] }, AvoidObstacles: {}, MonsterAI: { shootInterval: 0.001 } });
  return world;
}

test("an error names the place, in JavaScript's spelling", () => {
  const agent = agentAt(0, 0);
  refuses(() => seek({ pos: [0, 0] }, [1, 1]), /^agent.position: must be a vector.*not undefined$/);
  refuses(() => seek({ ...agent, maxSpeed: "5" }, [1, 1]), /^agent.maxSpeed: must be a number, not "5"$/);
  refuses(() => seek({ ...agent, maxSpeed: -1 }, [1, 1]), /^agent.maxSpeed: /);
  refuses(() => separation(agent, [agent, { position: [1] }]), /^neighbors\[1\].position: /);
  refuses(() => separation(agent, [], { raduis: 2 }), /^options.raduis: is unknown; there are radius, /);
  refuses(() => new World({ tickRate: 0 }), /tickRate/);
  refuses(() => new World({ space: "yz" }), /^settings.space: must be one of "xz", "xy", "xyz"/);
  refuses(() => runner().step(1 / 60), /^ticks: .*not a time/);
  refuses(() => runner().on("goal.scord", () => {}), /goal.scored/);
  assert.throws(() => veer.scale([1e308, 0], 10), { name: "RangeError", code: "outOfRange" });
});

test("no call answers odd arguments with anything but a result or a RangeError", () => {
  const cycle = {};
  cycle.self = cycle;
  const odd = [
    undefined,
    null,
    NaN,
    -1,
    2,
    0.5,
    "",
    "A",
    "a\0b",
    "Agent",
    true,
    1n,
    Symbol("s"),
    () => 0.5,
    {},
    [],
    [1, 2],
    [null],
    [{}],
    cycle,
    new Map(),
    new Float32Array(3),
    new DataView(new ArrayBuffer(4)),
    Object.create(null),
    agentAt(0, 0),
    { index: 2 ** 31, generation: 1 },
    { positions: new Float32Array(6), velocities: new Float32Array(1) },
  ];
  const world = runner();
  const objects = [
    world,
    new veer.Flock(),
    new veer.Crowd(),
    new veer.NeighborGrid(),
    new veer.Rollback(runner(), 2),
    new veer.Replicator(world),
    new veer.Replica(),
    new veer.RouteMap(),
  ];
  const unlisted = ["constructor", "dispose", "resolve", "call", "toSpace", "furnish"];
  const methods = objects.flatMap((object) =>
    Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(object)))
      .filter(([name, { value }]) => value && !unlisted.includes(name))
      .map(([name, { value }]) => [name, value.bind(object)]),
  );
  const functions = Object.entries({ ...veer, ...veer.boids }).filter(([name]) => /^[a-z]/.test(name));
  for (const [name, call] of [...functions, ...methods].filter(([, value]) => typeof value === "function")) {
    for (let trial = 0; trial < (call.length > 0 ? 3 * odd.length : 1); ++trial) {
      const round = Math.floor(trial / odd.length);
      const first = [odd[trial % odd.length], agentAt(0, 0), "A"][round];
      const rest = [0, 5, 11, 17].map((shift) => odd[(trial + shift * round) % odd.length]);
      try {
        call(first, ...rest);
      } catch (error) {
        assert.ok(error instanceof veer.VeerError && !/cut short/.test(error.message), `${name}: ${error.stack}`);
      }
    }
  }
  stillWorks();
  world.step();
});

test("a stale handle is never another entity", () => {
  const world = new World();
  const gone = world.create("A");
  world.destroy(gone);
  assert.equal(world.create("B").index, gone.index);
  assert.equal(world.alive(gone), false);
  for (const entity of [gone, "A"]) assert.throws(() => world.add(entity, "Agent"), { code: "notFound" });
});

test("an entity with a bad component is not made", () => {
  const world = new World();
  for (const id of ["A", null]) refuses(() => world.create(id, { Agent: {}, Seek: { targt: "B" } }), /target/);
  assert.equal(world.size, 0);
  assert.equal(world.hash(), new World().hash());
  world.create("A");
});

test("what is disposed says so, and may be disposed again", () => {
  const nobody = { space: "xy", positions: new Float32Array(0) };
  const uses = [
    [new World(), (world) => world.positions],
    [new veer.Flock(), (flock) => flock.steer(nobody, {})],
    [new veer.NeighborGrid(), (grid) => grid.within([0, 0], 1)],
    [new veer.CrowdWalls([]), (walls) => new veer.Crowd().avoid({ ...nobody, walls }, {})],
    [new veer.Rollback(new World(), 1), (rollback) => rollback.step()],
    [new veer.Replica(), (replica) => replica.bodies()],
    [new veer.RouteMap(), (map) => map.memoryUsed()],
  ];
  for (const [object, use] of uses) {
    object.dispose();
    object.dispose();
    refuses(() => use(object), /has been disposed/);
  }
});

test("a callback's exception comes out as it is", () => {
  const mine = new TypeError("mine");
  const fail = () => {
    throw mine;
  };
  // More often than the module's stack could bear, if a failure left its frames on it.
  for (let count = 0; count < 300; ++count) {
    assert.throws(
      () => wander(agentAt(0, 0), {}, fail),
      (error) => error === mine,
    );
    assert.throws(
      () => avoidObstacles(agentAt(0, 0), [1, 0], fail),
      (error) => error === mine,
    );
  }
  refuses(() => wander(agentAt(0, 0), {}, () => "0.5"), /^random\(\): must be a number/);
  stillWorks();
});

test("a callback may call the functions, in other dimensions and while the memory grows", () => {
  const hit = { distance: 1, normal: [-1, 0] };
  const crowd = Array.from({ length: 100000 }, () => ({ position: [9, 9, 9] }));
  const busy = () => separation({ position: [0, 0, 0] }, crowd) && hit;
  assert.deepEqual(
    avoidObstacles(agentAt(0, 0), [5, 0], busy),
    avoidObstacles(agentAt(0, 0), [5, 0], () => hit),
  );
});

test("a getter may call the functions, while the memory grows", () => {
  const crowd = Array.from({ length: 300000 }, () => ({ position: [9, 9, 9] }));
  const position = {
    x: 3,
    get y() {
      separation({ position: [0, 0, 0] }, crowd);
      return 4;
    },
  };
  assert.deepEqual(veer.pursuit(agentAt(0, 0), { position }), seek(agentAt(0, 0), [3, 4]));
});

test("a call keeps nothing of the one before it", () => {
  const bare = { position: { x: 1, y: 0 } };
  const calls = () => [veer.integrate(bare, [1, 0], 1), veer.arrive(bare, [2, 0], {}), veer.flee(bare, [9, 9], {})];
  const expected = calls();
  const limits = { maxSpeed: 7, maxAcceleration: 8, responseTime: 9 };
  const full = { id: "imp", position: [1, 2, 3], velocity: [4, 5, 6], ...limits };
  assert.equal(veer.integrate(full, [1, 1, 1], 1).id, "imp");
  veer.flee(full, [1, 1, 1], { panicDistance: 0.5 });
  refuses(() => separation(full, [full, {}]), /^neighbors\[1\].position/);
  assert.deepEqual(calls(), expected);
  const moved = { position: { x: 2, y: 0 }, velocity: { x: 1, y: 0 } };
  assert.deepEqual(expected[0], { ...moved, maxSpeed: 5, maxAcceleration: 20, responseTime: 0.1, id: null });
});

test("a callback that calls itself without end is an error", () => {
  const recurse = () => avoidObstacles(agentAt(0, 0), [5, 0], recurse);
  for (let count = 0; count < 3; ++count) refuses(recurse, /nested too deeply/);
  stillWorks();
});

test("a host's cast cannot use or dispose its world, and one that throws does not stop the step", () => {
  const world = runner();
  const plain = runner();
  let shots = 0;
  world.on("missile.spawned", () => ++shots);
  for (const misuse of [
    () => world.step(),
    () => world.destroy("A"),
    () => world.dispose(),
    () => world.setHostCast(null),
  ]) {
    world.setHostCast(misuse);
    assert.throws(() => world.step(), { name: "RangeError", code: "busy" });
    plain.step();
  }
  assert.equal(world.hash(), plain.hash());
  assert.equal(shots, world.entities({ component: "Missile" }).length);
});

test("a handler that throws keeps no other from hearing, and one may dispose the world", () => {
  const world = runner();
  let heard = 0;
  const off = world.on("missile.spawned", () => assert.fail("mine"));
  world.on("missile.spawned", () => ++heard);
  assert.throws(() => world.step(5), /mine/);
  assert.deepEqual([world.tick, heard], [1, 1]);
  off();
  world.on("missile.spawned", () => world.dispose());
  world.step(5);
  assert.equal(heard, 2);
});

test("running out of memory is an error, and all else goes on", () => {
  const script = fileURLToPath(new URL("out-of-memory.js", import.meta.url));
  assert.equal(
    execFileSync(process.execPath, ["--wasm-max-mem-pages=256", script], { encoding: "utf8" }),
    "survived\n",
  );
});
