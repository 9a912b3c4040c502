// The calls and scenes that every language must give the same bits for: see tests/bindings/README.md.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import * as veer from "veer-steering";

const root = new URL("../../../", import.meta.url);
const special = { NaN: NaN, Infinity: Infinity, "-Infinity": -Infinity };
const text = readFileSync(new URL("tests/bindings/corpus.json", root), "utf8");
const corpus = JSON.parse(text, (_, value) => (typeof value === "string" ? (special[value] ?? value) : value));

const arrayTypes = {
  goalFlags: Uint8Array,
  kindIndices: Uint32Array,
  speciesIndices: Uint32Array,
  memories: Uint32Array,
  ...Object.fromEntries(
    ["positions", "velocities", "preferredVelocities", "accelerations", "costs", "directions"].map((name) => [
      name,
      Float32Array,
    ]),
  ),
};
const batchFloats = ["goals", "acceleration", "separation", "alignment", "cohesion"];

/** An argument of the corpus as a user would pass it. */
function toArgument(value, key, isBatch) {
  if (["random", "query", "raycast"].includes(key)) return () => value;
  if (typeof value !== "object" || value === null) return value;
  if (!Array.isArray(value)) {
    return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, toArgument(field, name, isBatch)]));
  }
  if (key === "ids") return BigUint64Array.from(value, BigInt);
  const type = arrayTypes[key] ?? (isBatch && batchFloats.includes(key) ? Float32Array : undefined);
  return type ? type.from(value) : value.map((item) => toArgument(item, undefined, isBatch));
}

/** A result as the corpus writes it. */
function toResult(value) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return Array.from(value, toResult);
  if ("x" in value) return Object.values(value);
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, toResult(field)]));
}

function gridOf({ typicalRadius, ...points }) {
  const grid = new veer.NeighborGrid();
  grid.build(toArgument(points), typicalRadius);
  return grid;
}

function withDirection(options, dimensions) {
  return dimensions === 3 ? { direction: [-1, 0, 0], ...options } : options;
}

/** The calls whose form differs from C's. */
const adapters = {
  flockSteer: ({ input, output, options }) => new veer.Flock().steer(input, output, options),
  crowdAvoid: ({ input, output, options }) => new veer.Crowd().avoid(input, output, options),
  neighborGridWithin: ({ center, radius }, { after }) => gridOf(after.args).within(center, radius),
  neighborGridNearest: ({ center, count, radius }, { after }) => gridOf(after.args).nearest(center, count, radius),
  buildFlowField: ({ grid, costs, goals, directions, options }) =>
    veer.buildFlowField(grid, costs, goals, directions, options),
  assignRoles: ({ match, team, dt, options }, { results }) => {
    veer.assignRoles(match, team, dt, options);
    return team.map(({ memory }, index) => ({ ...results.team[index], memory }));
  },
  // The corpus keeps only x and y of a rotation in the plane, where it is one angle here.
  launchMissile: ({ shooter, options }) => {
    const launch = veer.launchMissile(shooter, options);
    return launch.rotation === 0 ? { ...launch, rotation: [0, 0] } : launch;
  },
  // Only a vector can ask for 3D, and these two may be given none.
  patternOffset: ({ seconds, options }, { dimensions }) =>
    veer.patternOffset(seconds, withDirection(options, dimensions)),
  waveOffset: ({ index, options }, { dimensions }) => veer.waveOffset(index, withDirection(options, dimensions)),
  wander: ({ agent, state, random, options }, { dimensions }) =>
    veer.wander(agent, { direction: Array(dimensions).fill(0), ...state }, random, options),
};

function run(entry, args) {
  const adapter = adapters[entry.function];
  if (adapter) return adapter(args, entry);
  const boidsName = entry.function.replace(/^boids(.)/, (_, letter) => letter.toLowerCase());
  return (veer[entry.function] ?? veer.boids[boidsName])(...Object.values(args));
}

function check(entry, isBatch) {
  const args = toArgument(entry.args, undefined, isBatch);
  if (entry.error) {
    const message = entry.error.message.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());
    assert.throws(() => run(entry, args), { name: "RangeError", code: entry.error.status, message });
    return;
  }
  const returned = toResult(run(entry, args));
  for (const [name, expected] of Object.entries(entry.results)) {
    if (name === "output" || name === "motion") {
      for (const [field, array] of Object.entries(expected)) {
        assert.deepEqual(toResult(args[name][field]), array, field);
      }
    } else {
      assert.deepEqual(name === "directions" ? toResult(args.directions) : returned, expected, name);
    }
  }
}

for (const [list, isBatch] of [
  [corpus.calls, false],
  [corpus.batches, true],
]) {
  for (const name of new Set(list.map((entry) => entry.function))) {
    test(`${name} gives C++'s bits`, () => {
      for (const entry of list.filter((other) => other.function === name)) check(entry, isBatch);
    });
  }
}

const program = fileURLToPath(new URL("build/release/bin/veer", root));

for (const { scene, ticks } of corpus.scenes) {
  test(`${scene} has the program's hash after ${ticks} ticks`, () => {
    const { hash } = JSON.parse(
      execFileSync(program, ["run", scene, "--ticks", `${ticks}`, "--json"], { encoding: "utf8" }),
    );
    const world = veer.World.fromScene(scene);
    world.step(ticks);
    assert.equal(world.hash(), hash);
  });

  test(`the program's recording of ${scene} verifies`, (context) => {
    const folder = mkdtempSync(join(tmpdir(), "veer-"));
    context.after(() => rmSync(folder, { recursive: true }));
    execFileSync(program, ["run", scene, "--ticks", `${ticks}`, "--record", join(folder, "recording")]);
    const bytes = readFileSync(join(folder, "recording"));
    const world = new veer.World();
    const replay = new veer.Replay(world, bytes);
    assert.ok(replay.hashesApply);
    assert.equal(replay.lastTick, ticks);
    while (world.tick < ticks) assert.equal(replay.step(), null);

    const astray = new veer.Replay(world, bytes);
    world.create("Stranger");
    assert.equal(astray.step().tick, 1);
  });
}
