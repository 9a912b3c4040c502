// Each runs the workload from `start`, and returns its seconds and the final positions and velocities.
import { Flock, integrateBatch, World } from "veer-steering";
import * as yuka from "yuka";
import { processorSeconds, species, steps, timeStep, vectorAt, wrap } from "./workload.js";

function weighted(behavior, rule) {
  behavior.weight = rule.weight;
  return behavior;
}

function makeYukaFlock({ count, side, positions, velocities }) {
  // Cells about one radius wide.
  const cells = Math.max(1, Math.floor(side / species.cohesion.radius));
  const manager = new yuka.EntityManager();
  manager.spatialIndex = new yuka.CellSpacePartitioning(side, side, side, cells, cells, cells);
  for (let agent = 0; agent < count; ++agent) {
    const vehicle = new yuka.Vehicle();
    vehicle.position.fromArray(positions, 3 * agent);
    vehicle.velocity.fromArray(velocities, 3 * agent);
    vehicle.lookAt(vehicle.position.clone().add(vehicle.velocity));
    vehicle.maxSpeed = species.maxSpeed;
    vehicle.maxForce = species.maxAcceleration;
    vehicle.updateNeighborhood = true;
    // Yuka has one radius for all three rules.
    vehicle.neighborhoodRadius = species.cohesion.radius;
    vehicle.steering.add(weighted(new yuka.SeparationBehavior(), species.separation));
    vehicle.steering.add(weighted(new yuka.AlignmentBehavior(), species.alignment));
    vehicle.steering.add(weighted(new yuka.CohesionBehavior(), species.cohesion));
    manager.add(vehicle);
  }
  return manager;
}

function stepYuka(manager, side) {
  manager.update(timeStep);
  for (const { position } of manager.entities) {
    position.set(wrap(position.x, side), wrap(position.y, side), wrap(position.z, side));
  }
}

export function runYuka(start) {
  const manager = makeYukaFlock(start);
  const seconds = processorSeconds(() => {
    for (let step = 0; step < steps; ++step) stepYuka(manager, start.side);
  });
  const column = (name) => Float32Array.from(manager.entities.flatMap((vehicle) => vehicle[name].toArray([])));
  return { seconds, positions: column("position"), velocities: column("velocity") };
}

export function runBatch(start) {
  const positions = start.positions.slice();
  const velocities = start.velocities.slice();
  const acceleration = new Float32Array(positions.length);
  const agents = { space: "xyz", positions, velocities, species: [species] };
  const flock = new Flock();
  const seconds = processorSeconds(() => {
    for (let step = 0; step < steps; ++step) {
      flock.steer(agents, { acceleration });
      integrateBatch({ ...agents, accelerations: acceleration }, timeStep);
      for (let at = 0; at < positions.length; ++at) positions[at] = wrap(positions[at], start.side);
    }
  });
  flock.dispose();
  return { seconds, positions, velocities };
}

export function runWorld(start) {
  const world = new World({ space: "xyz" });
  const half = start.side / 2;
  const boid = world.createPrefab("boid", {
    Agent: { maxSpeed: species.maxSpeed, maxAcceleration: species.maxAcceleration },
    Separation: species.separation,
    Alignment: species.alignment,
    Cohesion: species.cohesion,
    Boundary: { type: "box", min: [-half, -half, -half], max: [half, half, half], mode: "wrap" },
  });
  for (let agent = 0; agent < start.count; ++agent) {
    const entity = world.spawn(boid);
    world.setPosition(entity, vectorAt(start.positions, agent));
    world.setVelocity(entity, vectorAt(start.velocities, agent));
  }
  const seconds = processorSeconds(() => world.step(steps));
  const result = { seconds, positions: world.positions.slice(), velocities: world.velocities.slice() };
  world.dispose();
  return result;
}
