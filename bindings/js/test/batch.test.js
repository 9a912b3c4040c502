import assert from "node:assert/strict";
import { test } from "node:test";
import {
  avoidCrowd,
  cohesion,
  Crowd,
  crowdMemoryWords,
  CrowdWalls,
  Flock,
  integrateBatch,
  NeighborGrid,
} from "veer-steering";
import { Generator, near, refuses } from "./support.js";

const species = [{ separation: { radius: 2, weight: 1.5 }, alignment: { radius: 5 }, cohesion: { radius: 5 } }];

function school(count) {
  const random = new Generator(5);
  const half = Math.cbrt(count);
  const positions = random.floats(3 * count, -half, half);
  return { space: "xyz", positions, velocities: random.floats(3 * count, -2, 2), species };
}

function steer(input) {
  const acceleration = new Float32Array(input.positions.length);
  new Flock().steer(input, { acceleration });
  return acceleration;
}

test("a flock's rule is the function of that name", () => {
  const input = school(40);
  const output = { cohesion: new Float32Array(120) };
  assert.equal(new Flock().steer(input, output).rejected, 0);
  const agents = Array.from({ length: 40 }, (_, id) => ({
    id,
    position: input.positions.subarray(3 * id, 3 * id + 3),
    velocity: input.velocities.subarray(3 * id, 3 * id + 3),
  }));
  for (const agent of agents) {
    const [x, y, z] = output.cohesion.subarray(3 * agent.id);
    near({ x, y, z }, cohesion(agent, agents, { radius: 5 }).acceleration, 0.02);
  }
});

test("SIMD is in use, and changes no bit", () => {
  const input = school(300);
  const [scalar, wide] = ["scalar", "wasm"].map((simd) => {
    const acceleration = new Float32Array(900);
    new Flock().steer(input, { acceleration }, { simd });
    return acceleration;
  });
  assert.deepEqual(wide, scalar);
  refuses(() => new Flock().steer(input, {}, { simd: "avx2" }), /simd/);
});

test("the columns of one interleaved buffer are read and written in place", () => {
  const input = school(50);
  const rows = new Float32Array(50 * 10 + 1).fill(7).subarray(1);
  for (let agent = 0; agent < 50; ++agent) {
    rows.set(input.positions.subarray(3 * agent, 3 * agent + 3), 10 * agent);
    rows.set(input.velocities.subarray(3 * agent, 3 * agent + 3), 10 * agent + 3);
  }
  const columns = { space: "xyz", positions: rows, velocities: rows.subarray(3), stride: 10, species };
  new Flock().steer(columns, { acceleration: rows.subarray(6), stride: 10 });
  integrateBatch({ ...columns, accelerations: rows.subarray(6), accelerationsStride: 10 }, 0.1);

  const accelerations = steer(input);
  integrateBatch({ ...input, accelerations }, 0.1);
  const expected = [input.positions, input.velocities, accelerations].flatMap((column) => [...column.subarray(-3)]);
  assert.deepEqual([...rows.subarray(-10)], [...expected, 7]);
});

test("results are the same before and after the memory has grown", () => {
  const small = school(20);
  const before = steer(small);
  assert.ok(steer(school(50000)).some((coordinate) => coordinate !== 0));
  assert.deepEqual(steer(small), before);
});

test("an agent with a NaN is reported, and poisons no other", () => {
  const input = school(20);
  input.positions[3 * 7] = NaN;
  const acceleration = new Float32Array(60);
  assert.deepEqual(new Flock().steer(input, { acceleration }), { rejected: 1, firstRejected: 7 });
  assert.ok(acceleration.every(Number.isFinite));
});

test("an array that is short or of another type is refused, and nothing is written", () => {
  const input = school(20);
  const flock = new Flock();
  const acceleration = new Float32Array(60).fill(7);
  refuses(() => flock.steer({ ...input, velocities: input.velocities.subarray(3) }, { acceleration }), /velocities/);
  refuses(() => flock.steer({ ...input, count: 21 }, { acceleration }), /positions/);
  refuses(
    () => flock.steer({ ...input, speciesIndices: new Uint32Array(20).fill(1) }, { acceleration }),
    /speciesIndices/,
  );
  refuses(() => flock.steer({ ...input, positions: [0, 0, 0] }, { acceleration }), /^input.positions: .*Float32Array/);
  refuses(() => flock.steer({ ...input, positions: new Float32Array(40) }, { acceleration }), /space/);
  refuses(() => flock.steer(input, { acceleration: acceleration.subarray(1) }), /acceleration/);
  refuses(() => flock.steer(input, { accelerations: acceleration }), /^output.accelerations: is unknown/);
  assert.ok(acceleration.every((value) => value === 7));
  assert.equal(
    flock.steer({ ...input, positions: new Float32Array(0), velocities: new Float32Array(0) }, {}).rejected,
    0,
  );
});

test("two in a crowd swap places without touching, and a third is stuck behind a wall", () => {
  const positions = new Float32Array([-4, 0, 4, 0, 0, 20]);
  const velocities = new Float32Array(6);
  const goals = new Float32Array([4, 0, -4, 0, 0, 30]);
  const memories = new Uint32Array(3 * crowdMemoryWords);
  const walls = new CrowdWalls([
    {
      points: [
        [-99, 22],
        [99, 22],
      ],
    },
  ]);
  const kinds = [{ maxSpeed: 1.5 }];
  const crowd = new Crowd();
  const [settled, stuck] = [new Uint8Array(3).fill(9), new Uint8Array(3).fill(9)];
  for (let tick = 0; tick < 200; ++tick) {
    const preferredVelocities = goals.map((goal, at) => goal - positions[at]);
    const input = { space: "xy", positions, velocities, preferredVelocities, kinds, walls, timeStep: 0.1 };
    crowd.avoid(input, { velocities, memories, settled, stuck });
    integrateBatch({ space: "xy", positions, velocities }, 0.1);
    assert.ok(Math.hypot(positions[0] - positions[2], positions[1] - positions[3]) > 0.999 && positions[5] < 21.501);
  }
  near(positions[0], 4, 0.05);
  assert.deepEqual([crowdMemoryWords, [...settled], stuck[0], stuck[2]], [16, [0, 0, 0], 0, 1]);
});

test("one agent of a crowd is stuck at a wall, by a memory that has been through JSON", () => {
  const agent = { position: [0, 0], preferredVelocity: [1, 0] };
  const walls = [{ from: [0.5, -9], to: [0.5, 9] }];
  const reports = Array.from({ length: 30 }, () => {
    const { memory, settled, stuck } = avoidCrowd(agent, [], 0.1, walls);
    agent.memory = JSON.parse(JSON.stringify(memory));
    return { settled, stuck };
  });
  assert.deepEqual(reports[0], { settled: false, stuck: false });
  assert.deepEqual(reports[29], { settled: false, stuck: true });
  refuses(() => avoidCrowd({ ...agent, memory: [1] }, [], 0.1), /^agent.memory: must be the memory of an earlier call/);
});

test("the space and a crowd's time step have no default", () => {
  const positions = new Float32Array(6);
  const agents = { positions, velocities: positions };
  const walkers = { ...agents, preferredVelocities: positions, kinds: [{}] };
  const output = { velocities: positions, memories: new Uint32Array(3 * crowdMemoryWords) };
  refuses(() => new Flock().steer({ ...agents, species }, {}), /^input.space: must be one of/);
  refuses(() => integrateBatch(agents, 0.1), /^motion.space: must be one of/);
  refuses(() => new NeighborGrid().build({ positions }, 1), /^points.space: must be one of/);
  refuses(() => new Crowd().avoid({ ...walkers, timeStep: 0.1 }, output), /^input.space: must be one of/);
  refuses(() => new Crowd().avoid({ ...walkers, space: "xy" }, output), /^input.timeStep: must be a number/);
});

test("a grid finds the points near a place, in its own plane", () => {
  const grid = new NeighborGrid();
  grid.build({ space: "xz", positions: new Float32Array([0, 9, 3, 0, 9, 1, 50, 9, 0]) }, 5);
  assert.deepEqual(grid.within([0, 0], 4), [
    { index: 0, distanceSquared: 9 },
    { index: 1, distanceSquared: 1 },
  ]);
  assert.deepEqual(
    grid.nearest([0, 1], 3).map(({ index }) => index),
    [1, 0, 2],
  );
});
