import assert from "node:assert/strict";
import { test } from "node:test";
import {
  alignment,
  arrive,
  avoidObstacles,
  cohesion,
  combineWeighted,
  evade,
  flee,
  integrate,
  length,
  limitMagnitude,
  normalize,
  pursuit,
  scale,
  seek,
  separation,
  solveInterceptTime,
  add,
  wander,
  nearestTarget,
  launchMissile,
  Random,
  boids,
} from "veer-steering";
import { agentAt, frozen, Generator, near, refuses } from "./support.js";

const roam = { circleDistance: 24, circleRadius: 12, maxAngleChange: Math.PI / 8 };
const zero = { x: 0, y: 0 };

test("an enemy chases, flocks, roams and dodges, and none of its data is written", () => {
  const enemy = frozen(agentAt(0, 0, { id: "imp", velocity: { x: 4, y: 0 }, sprite: "imp.png" }));
  const player = frozen({ pos: { x: 10, y: 0 }, velocity: { x: 0, y: 6 } });
  const neighbors = frozen([enemy, { id: "bat", position: { x: 0, y: 18 }, velocity: { x: 0, y: 2 } }]);
  const rng = new Generator(7);
  const castActor = (cast) => ({ distance: cast.maxDistance / 4, normal: { x: -1, y: 0 } });
  let wanderState = { angle: 0 };

  const chase = pursuit(enemy, { position: player.pos, velocity: player.velocity }, { maxPrediction: 2 });
  near(chase.desiredVelocity, { x: 8, y: 6 });

  const flockAcceleration = combineWeighted(
    [
      { acceleration: separation(enemy, neighbors, { radius: 36 }).acceleration, weight: 1.5 },
      { acceleration: alignment(enemy, neighbors, { radius: 96 }).acceleration, weight: 0.7 },
      { acceleration: cohesion(enemy, neighbors, { radius: 96 }).acceleration, weight: 0.5 },
    ],
    enemy.maxAcceleration,
  );
  const share = (1.2 * 40) / Math.hypot(4, 10);
  near(flockAcceleration, { x: -4 * share, y: 10 * share - 1.5 * 40 });

  const roaming = wander(enemy, wanderState, () => rng.next(), roam);
  wanderState = roaming.state;
  near(length(roaming.desiredVelocity), 10);
  assert.ok(Math.abs(wanderState.angle) > 0 && Math.abs(wanderState.angle) <= Math.PI / 8);

  const avoiding = avoidObstacles(enemy, roaming.desiredVelocity, castActor, {
    lookAhead: 48,
    radius: 8,
    sidePreference: 1,
  });
  assert.ok(avoiding.deflected && avoiding.desiredVelocity.x < roaming.desiredVelocity.x);
  assert.ok(length(avoiding.acceleration) <= 40 + 1e-9);
});

test("seek, flee and arrive give a desired velocity and a bounded acceleration", () => {
  const agent = agentAt(0, 0);
  const toward = seek(agent, { x: 3, y: 4 });
  near(toward.desiredVelocity, { x: 6, y: 8 });
  near(toward.acceleration, { x: 24, y: 32 });
  near(flee(agent, [3, 4]).desiredVelocity, { x: -6, y: -8 });
  near(flee(agent, [3, 4], { panicDistance: 4 }).acceleration, zero);

  let walker = agent;
  for (let tick = 0; tick < 600; ++tick) {
    walker = integrate(walker, arrive(walker, [20, 0]).acceleration, 1 / 60);
    assert.ok(walker.position.x <= 20);
  }
  near(walker.position, { x: 20, y: 0 }, 0.011);
});

test("the vectors given choose 2D or 3D", () => {
  const bird = { position: [0, 0, 0], velocity: new Float32Array(3), maxSpeed: 3 };
  near(seek(bird, { x: 1, y: 2, z: 2 }).desiredVelocity, { x: 1, y: 2, z: 2 });
  refuses(() => seek(bird, { x: 1, y: 2 }), /^target: .*3D/);
  refuses(() => seek(agentAt(0, 0), [1, 2, 3]), /^target: .*2D/);
  near(combineWeighted([{ acceleration: [0, 0, 9] }], 2), { x: 0, y: 0, z: 2 });
  near(combineWeighted([], 2), zero);
});

test("the interception time is the earliest, or null", () => {
  near(solveInterceptTime({ x: 10, y: 0 }, { x: -3, y: 0 }, 2), 2);
  assert.equal(solveInterceptTime(zero, { x: 1, y: 0 }, 2), 0);
  assert.equal(solveInterceptTime({ x: 10, y: 0 }, { x: 3, y: 0 }, 2), null);
  assert.equal(solveInterceptTime({ x: 10, y: 0 }, zero, 2, 5), 5);
  assert.equal(solveInterceptTime({ x: 10, y: 0 }, zero, 2, 4.9), null);
});

test("without an interception, pursuit and evade use the present position", () => {
  const agent = agentAt(0, 0);
  const target = { position: { x: 10, y: 0 }, velocity: { x: 0, y: 6 } };
  assert.deepEqual(pursuit(agent, target, { maxPrediction: 1 }), seek(agent, target.position));
  assert.deepEqual(evade(agent, target, { maxPrediction: 1 }), flee(agent, target.position));
  near(evade(agent, target).desiredVelocity, { x: -8, y: -6 });
});

for (const [name, agent, start] of [
  ["an angle", agentAt(0, 0), { angle: 1 }],
  ["a bare number", agentAt(0, 0), 0],
  ["the heading", agentAt(0, 0), {}],
  ["a 2D direction", agentAt(0, 0), { direction: [0, 1] }],
  ["a 3D direction", { position: [0, 0, 0], velocity: [1, 0, 0] }, undefined],
]) {
  test(`wander draws one value a call, and goes on alike from ${name} that was saved`, (t) => {
    t.mock.method(Math, "random", () => assert.fail("Math.random was called"));
    const run = (state, rng) =>
      Array.from({ length: 50 }, () => {
        const random = t.mock.fn(() => rng.next());
        const step = wander(agent, state, random, roam);
        assert.equal(random.mock.callCount(), 1);
        state = step.state;
        return { ...step, seed: rng.seed };
      });
    const steps = run(start, new Generator(3));
    const saved = JSON.parse(JSON.stringify(steps[19]));
    assert.deepEqual(run(saved.state, new Generator(saved.seed)).slice(0, 30), steps.slice(20));
    assert.notDeepEqual(steps[0].desiredVelocity, steps[49].desiredVelocity);
  });
}

test("avoidObstacles makes one read-only request", () => {
  const requests = [];
  const clear = avoidObstacles(agentAt(1, 2), { x: 0, y: 3 }, (cast) => void requests.push(cast), {
    lookAhead: 48,
    radius: 8,
  });
  assert.deepEqual(requests, [{ origin: { x: 1, y: 2 }, direction: { x: 0, y: 1 }, maxDistance: 48, radius: 8 }]);
  assert.ok(Object.isFrozen(requests[0]) && Object.isFrozen(requests[0].origin));
  assert.deepEqual(clear, { desiredVelocity: { x: 0, y: 3 }, acceleration: zero, deflected: false });
});

test("avoidObstacles takes the preferred side, and checks the hit", () => {
  const dodge = (hit, options) => avoidObstacles(agentAt(0, 0), { x: 5, y: 0 }, () => hit, options);
  const normal = { x: -1, y: 0 };
  assert.ok(dodge({ distance: 0, normal }, { sidePreference: 1 }).desiredVelocity.y > 0);
  assert.ok(dodge({ distance: 1, normal }, { sidePreference: -1 }).desiredVelocity.y < 0);
  assert.equal(dodge(null).deflected, false);
  for (const distance of [NaN, -1, 6, "1", undefined]) refuses(() => dodge({ distance, normal }), /distance/);
  for (const bad of [zero, { x: NaN, y: 0 }, undefined]) refuses(() => dodge({ distance: 1, normal: bad }), /normal/);
});

test("flocking skips self by id, and parts a coincident pair in opposite directions", () => {
  for (const [first, second] of [
    [1, 2],
    ["a", "b"],
    [0, 2n ** 63n],
    ["1", 1],
  ]) {
    const pair = [agentAt(5, 5, { id: first }), agentAt(5, 5, { id: second })];
    const [push, counter] = pair.map((agent) => separation(agent, pair).acceleration);
    near(length(push), 40);
    near(add(push, counter), zero);
    assert.deepEqual(separation(pair[0], pair).acceleration, push);
    near(cohesion(pair[0], [agentAt(6, 5, { id: first })]).acceleration, zero);
  }
});

test("agents without ids are told apart, and a result names an id as the host did", () => {
  const pair = [{ position: [5, 5] }, { position: [5, 5] }];
  const [push, counter] = pair.map((agent) => separation(agent, pair).acceleration);
  near(length(push), 20);
  near(add(push, counter), zero);
  near(cohesion(pair[0], [{ position: [6, 5] }]).acceleration, { x: 20, y: 0 });
  assert.equal(
    nearestTarget(
      [0, 0],
      [
        { id: -4, position: [9, 0] },
        { id: "hero", position: [1, 0] },
      ],
    ),
    "hero",
  );
  assert.equal(launchMissile({ id: "imp", position: [0, 0], rotation: 2 }).rotation, 2);
});

test("the generator is SplitMix64, and goes on from its state", () => {
  const random = new Random(0);
  assert.equal(random.next(), Number(0xe220a8397b1dcdafn >> 11n) / 2 ** 53);
  assert.equal(new Random(random.state).next(), random.next());
});

test("a generator goes through JSON, and wander takes it as it is", () => {
  const random = new Random(0);
  assert.equal(random.nextBits(), 0xe220a8397b1dcdafn);
  const saved = JSON.parse(JSON.stringify({ random }));
  assert.deepEqual(saved, { random: "0x9e3779b97f4a7c15" });
  const copy = new Random(saved.random);
  const expected = wander(agentAt(0, 0), {}, () => copy.next());
  assert.deepEqual(wander(agentAt(0, 0), {}, random), expected);
  assert.equal(random.state, copy.state);
  for (const seed of ["", "7", "0x", "0x1ffffffffffffffff"]) refuses(() => new Random(seed), /^seed: /);
});

test("a boundary needs its size", () => {
  near(boids.boundaryForce([50, 0], { radius: 50 }, 2), { x: -2, y: 0 });
  refuses(() => boids.boundaryForce([0, 0], { type: "sphere", r: 5 }, 2), /^boundary.radius: is required/);
  refuses(() => boids.boundaryForce([0, 0], { type: "box", min: [-1, -1] }, 2), /^boundary.max: is required/);
});

test("an error says what was given", () => {
  refuses(() => seek(agentAt(0, 0), { x: 1, z: 2 }), /^target: .*, not an object with x, z$/);
  refuses(() => limitMagnitude(zero, 5n), /^maxMagnitude: must be a number, not 5n$/);
});

test("the vector helpers are right at the ends of the range", () => {
  near(normalize({ x: 5e-324, y: 0 }), { x: 1, y: 0 });
  near(normalize({ x: Number.MAX_VALUE, y: -Number.MAX_VALUE }), { x: Math.SQRT1_2, y: -Math.SQRT1_2 });
  assert.deepEqual(normalize(zero), zero);
  near(limitMagnitude({ x: 3e307 * 4, y: 4e307 * 4 }, 5), { x: 3, y: 4 });
  refuses(() => normalize({ x: Infinity, y: 0 }), /finite/);
  refuses(() => add({ x: 1e308, y: 0 }, { x: 1e308, y: 0 }), /too large/);
  refuses(() => scale({ x: 1e308, y: 0 }, 10), /too large/);
});
