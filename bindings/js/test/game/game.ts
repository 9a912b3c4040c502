// A user's file. The package's check compiles it, and runs it in Node and in a browser.
import {
  type Agent,
  avoidObstacles,
  Flock,
  integrate,
  type ObstacleQuery,
  pursuit,
  Random,
  Registry,
  seek,
  type Vec2,
  type Vec3,
  wander,
  type WanderState,
  World,
} from "veer-steering";

function expect(holds: boolean, what: string): void {
  if (!holds) throw new Error(what);
}

function hunt(): void {
  let wolf: Agent<Vec2> = { position: { x: 0, y: 0 }, maxSpeed: 10 };
  const chase: Vec2 = pursuit(wolf, { position: [10, 0], velocity: [0, 6] }).desiredVelocity;
  expect(Math.abs(chase.x - 8) + Math.abs(chase.y - 6) < 1e-9, "the wolf leads its prey");
  const climb: Vec3 = seek({ position: [0, 0, 0] }, [0, 9, 0]).desiredVelocity;
  expect(climb.y === 5, "the bird climbs");

  const random = new Random(7);
  const wall: ObstacleQuery = ({ origin }) => (origin.x > 1 ? { distance: 0, normal: [-1, 0] } : null);
  let state: WanderState = { angle: 0 };
  for (let tick = 0; tick < 60; ++tick) {
    const roaming = wander(wolf, state, () => random.next());
    const avoiding = avoidObstacles(wolf, roaming.desiredVelocity, wall);
    state = roaming.state;
    wolf = integrate(wolf, (avoiding.deflected ? avoiding : roaming).acceleration, 1 / 60);
  }
  expect(wolf.position.x > 1, "the wolf roams");

  let saved = { angle: 1 };
  saved = wander(wolf, saved, () => 0.5).state;
  expect(Math.abs(saved.angle - 1) < 1e-9, "a state with an angle comes back with one");
}

function follow(): void {
  const world = new World({ space: "xy" });
  const bait = world.create("Bait", { Transform: { position: [5, 0] } });
  const fish = world.create("Fish", { Seek: { target: bait } });
  world.step(10);
  expect(world.position(fish).x > 0, "a handle serves as a target");
  world.send({ command: "despawn", entityId: bait });
  world.step();
  expect(!world.alive(bait), "a handle serves in a command");
}

function flock(): void {
  const acceleration = new Float32Array(4);
  const pair = { positions: new Float32Array([0, 0, 1, 0]), velocities: new Float32Array(4) };
  new Flock().steer(
    { space: "xy", ...pair, species: [{ separation: { radius: 2 } }] },
    { acceleration },
    { simd: "wasm" },
  );
  expect(acceleration[0] === -20 && acceleration[2] === 20, "two boids part");
}

/** Never called: the compiler must refuse each line. */
export function slips(world: World): void {
  // @ts-expect-error: no such field
  world.create("A", { Agent: { maxSped: 1 } });
  // @ts-expect-error: no such event
  world.on("goal.scord", () => undefined);
  // @ts-expect-error: the command lacks its entity
  world.send({ command: "despawn" });
  // @ts-expect-error: the result is in 2D
  world.setPosition("A", seek({ position: [0, 0] }, [1, 1]).acceleration satisfies Vec3);
}

declare module "veer-steering" {
  interface Components {
    Health: { points?: number };
  }
  interface ComponentValues {
    Health: { points: number };
  }
}

function heal(): void {
  const rules = new Registry();
  rules.addComponent({ name: "Health", fields: [{ name: "points", type: "integer" }] });
  rules.addSystem("heal", "afterMoving", (world) => {
    world.each("Health", (_, health) => ++health.points);
  });
  rules.addCommand({ name: "cure", fields: [{ name: "by" }] }, (_, { by }: { by: number }) => (by > 0 ? null : "no"));
  const world = new World({}, rules);
  world.create("Orc", { Health: { points: 1 } });
  world.step(2);
  expect(world.get("Orc", "Health").points === 3, "a system heals");
}

/** Gives a hash, which must be the same wherever this runs. */
export function play(): string {
  hunt();
  follow();
  flock();
  heal();
  // A browser has room for only about a hundred WebAssembly memories at once.
  for (let count = 0; count < 300; ++count) new World().dispose();

  const world = World.fromScene("shooter");
  let damage = 0;
  world.on("missile.spawned", (event) => (damage += event.damage));
  world.step(600);
  expect(damage > 0 && world.positions.length >= 3 * world.size, "monsters fire");
  return World.fromSave(world.save()).hash();
}
