// Times pursuit() beside the same formula in plain JavaScript, in turns, by processor time. The formula takes and
// returns the same objects, but checks nothing and is not exact for extreme numbers. Both keep a tick's results.
// Usage: node calls.js [--agents N] [--repeats N] [--json]
import { pursuit } from "veer-steering";
import { Generator, near } from "../test/support.js";
import { readOptions } from "./options.js";
import { processorSeconds } from "./workload.js";

const target = 4;
const callsARound = 200000;
const pursuitOptions = { maxPrediction: 10 };

/** The least positive t with a t^2 + 2 b t + c = 0, or 0 if there is none by `latest`. */
function leadTime(a, b, c, latest = Infinity) {
  const time = c / (Math.sqrt(b * b - a * c) - b);
  return time > 0 && time <= latest ? time : 0;
}

function pursuitInPlane(agent, prey, options) {
  const { position, velocity, maxSpeed = 5, maxAcceleration = 20, responseTime = 0.1 } = agent;
  const rx = prey.position.x - position.x;
  const ry = prey.position.y - position.y;
  const { x: vx, y: vy } = prey.velocity;
  const a = vx * vx + vy * vy - maxSpeed * maxSpeed;
  const time = leadTime(a, rx * vx + ry * vy, rx * rx + ry * ry, options?.maxPrediction);
  const dx = rx + vx * time;
  const dy = ry + vy * time;
  const scale = maxSpeed / (Math.sqrt(dx * dx + dy * dy) || 1);
  const ax = (dx * scale - velocity.x) / responseTime;
  const ay = (dy * scale - velocity.y) / responseTime;
  const limit = Math.min(1, maxAcceleration / Math.sqrt(ax * ax + ay * ay));
  return { desiredVelocity: { x: dx * scale, y: dy * scale }, acceleration: { x: ax * limit, y: ay * limit } };
}

function pursuitInSpace(agent, prey, options) {
  const { position, velocity, maxSpeed = 5, maxAcceleration = 20, responseTime = 0.1 } = agent;
  const rx = prey.position.x - position.x;
  const ry = prey.position.y - position.y;
  const rz = prey.position.z - position.z;
  const { x: vx, y: vy, z: vz } = prey.velocity;
  const a = vx * vx + vy * vy + vz * vz - maxSpeed * maxSpeed;
  const time = leadTime(a, rx * vx + ry * vy + rz * vz, rx * rx + ry * ry + rz * rz, options?.maxPrediction);
  const dx = rx + vx * time;
  const dy = ry + vy * time;
  const dz = rz + vz * time;
  const scale = maxSpeed / (Math.sqrt(dx * dx + dy * dy + dz * dz) || 1);
  const ax = (dx * scale - velocity.x) / responseTime;
  const ay = (dy * scale - velocity.y) / responseTime;
  const az = (dz * scale - velocity.z) / responseTime;
  const limit = Math.min(1, maxAcceleration / Math.sqrt(ax * ax + ay * ay + az * az));
  return {
    desiredVelocity: { x: dx * scale, y: dy * scale, z: dz * scale },
    acceleration: { x: ax * limit, y: ay * limit, z: az * limit },
  };
}

function scatter(count, dimensions) {
  const random = new Generator(20011);
  const vector = (size) => {
    const [x, y, z] = random.floats(3, -size, size);
    return dimensions === 2 ? { x, y } : { x, y, z };
  };
  return Array.from({ length: count }, () => ({
    position: vector(50),
    velocity: vector(4),
    maxSpeed: 5 + 2 * random.next(),
    maxAcceleration: 20 + random.next(),
  }));
}

function tick(steer, agents, results) {
  for (let index = 0; index < agents.length; ++index) {
    results[index] = steer(agents[index], agents[(index + 1) % agents.length], pursuitOptions);
  }
}

/** Nanoseconds a call: Veer's in each round, and the formula's. */
function measure(formula, agents, repeats) {
  const ticks = Math.ceil(callsARound / agents.length);
  const contenders = [pursuit, formula].map((steer) => ({ steer, results: [], times: [] }));
  // The engine optimises both JavaScript and WebAssembly only once they have run, so the first round is not counted.
  for (let round = 0; round <= repeats; ++round) {
    for (const { steer, results, times } of contenders) {
      const seconds = processorSeconds(() => {
        for (let count = 0; count < ticks; ++count) tick(steer, agents, results);
      });
      if (round > 0) times.push((1e9 * seconds) / (ticks * agents.length));
    }
  }
  const [ours, theirs] = contenders;
  ours.results.forEach(({ desiredVelocity, acceleration }, index) => {
    near(desiredVelocity, theirs.results[index].desiredVelocity);
    near(acceleration, theirs.results[index].acceleration);
  });
  return [ours.times, theirs.times];
}

const { agents, repeats, json } = readOptions({ agents: 1000, repeats: 5 });
if (json) console.log(JSON.stringify({ kind: "start", benchmark: "js_calls" }));
for (const [dimensions, formula] of [
  [2, pursuitInPlane],
  [3, pursuitInSpace],
]) {
  const [times, againstTimes] = measure(formula, scatter(agents, dimensions), repeats);
  const [workload, best, against] = [`pursuit(), ${dimensions}D`, Math.min(...times), Math.min(...againstTimes)];
  const row = { kind: "cost", workload, name: "npm", times, against: "plain JavaScript", againstTimes, target };
  const text = `${workload}: ${best.toFixed(0)} ns a call, plain JavaScript ${against.toFixed(0)}`;
  console.log(json ? JSON.stringify(row) : `${text}: ${(best / against).toFixed(1)} times the cost`);
}
if (json) console.log(JSON.stringify({ kind: "end" }));
