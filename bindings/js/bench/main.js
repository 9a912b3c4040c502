// Times flock3d through the package and through Yuka, in turns, by processor time.
// Usage: node main.js [--agents N] [--repeats N] [--json]
import assert from "node:assert/strict";
import { runBatch, runWorld, runYuka } from "./contenders.js";
import { readOptions } from "./options.js";
import { scatter, species, steps, vectorAt } from "./workload.js";

const target = 50;
const contenders = { Yuka: runYuka, "npm, batch call": runBatch, "npm, world": runWorld };

/** Every agent is in the cube and within its speed, and most have been steered. */
function checkFlock(name, start, { positions, velocities }) {
  assert.equal(positions.length, start.positions.length, name);
  assert.ok(
    positions.every((coordinate) => Math.abs(coordinate) <= start.side / 2 + 1e-3),
    `${name}: left the cube`,
  );
  let steered = 0;
  for (let agent = 0; agent < start.count; ++agent) {
    const velocity = vectorAt(velocities, agent);
    assert.ok(Math.hypot(...velocity) <= species.maxSpeed * 1.001, `${name}: too fast`);
    if (Math.abs(velocity[0] - start.velocities[3 * agent]) > 1e-3) ++steered;
  }
  assert.ok(steered > 0.9 * start.count, `${name}: steered only ${steered}`);
}

/** Nanoseconds an agent and step, by contender and round. */
function measure({ agents, repeats }) {
  // The engine optimises both JavaScript and WebAssembly only once they have run.
  for (const run of Object.values(contenders)) run(scatter(500));
  const start = scatter(agents);
  const times = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round < repeats; ++round) {
    for (const [name, run] of Object.entries(contenders)) {
      const result = run(start);
      checkFlock(name, start, result);
      times[name].push((1e9 * result.seconds) / (agents * steps));
    }
  }
  return times;
}

const options = readOptions({ agents: 10000, repeats: 2 });
const workload = `flock3d, ${options.agents.toLocaleString("en")}`;
if (options.json) console.log(JSON.stringify({ kind: "start", benchmark: "yuka" }));
const { Yuka: againstTimes, ...ours } = measure(options);
for (const [name, times] of Object.entries(ours)) {
  const [best, against] = [Math.min(...times), Math.min(...againstTimes)];
  const row = { kind: "speed", workload, name, times, against: "Yuka", againstTimes, target };
  const text = `${workload}; ${name}: ${best.toFixed(0)} ns an agent and step, Yuka ${against.toFixed(0)}`;
  console.log(options.json ? JSON.stringify(row) : `${text}: ${(against / best).toFixed(1)} times as fast`);
}
if (options.json) console.log(JSON.stringify({ kind: "end" }));
