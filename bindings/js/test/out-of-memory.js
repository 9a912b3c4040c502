// Run by misuse.test.js, in a process that gives no WebAssembly memory more than 16 MiB.
import assert from "node:assert/strict";
import { buildFlowField, Flock, loadScene, normalize, World } from "veer-steering";

const outOfMemory = { name: "RangeError", code: "outOfMemory" };
const flock = new Flock();

function steer(count) {
  const positions = Float32Array.from({ length: 3 * count }, (_, at) => at);
  return flock.steer({ space: "xyz", positions, velocities: positions, species: [{ cohesion: { radius: 1 } }] }, {});
}

// Too large to copy in, and then too large to work on.
for (const count of [2000000, 600000]) assert.throws(() => steer(count), outOfMemory);
const cells = 1000 * 1000;
const costs = new Float32Array(cells).fill(1);
assert.throws(
  () => buildFlowField({ columns: 1000, rows: 1000 }, costs, [[1, 1]], new Float32Array(2 * cells)),
  outOfMemory,
);
assert.equal(steer(1000).rejected, 0);
assert.deepEqual(normalize([0, 2]), { x: 0, y: 1 });

const bystander = World.fromScene("chase");
const scatter = { count: 2000000, region: { radius: 9 } };
assert.throws(() => loadScene({ entities: { A: { components: { Agent: {} }, scatter } } }), outOfMemory);
const glutton = new World();
const agent = glutton.createPrefab("agent", { Agent: {} });
assert.throws(() => {
  for (;;) glutton.spawn(agent);
}, outOfMemory);
assert.throws(() => glutton.step(), outOfMemory);
glutton.dispose();
bystander.step();
console.log("survived");
