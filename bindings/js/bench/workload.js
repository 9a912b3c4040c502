// flock3d: agents uniform in a wrapping cube centered on the origin, with about 20 neighbors each.
import { Generator } from "../test/support.js";

export const steps = 60;
export const timeStep = 1 / 60;
export const species = {
  maxSpeed: 5,
  maxAcceleration: 10,
  separation: { radius: 2, weight: 1.5 },
  alignment: { radius: 5, weight: 0.7 },
  cohesion: { radius: 5, weight: 0.5 },
};
const startSpeed = 2;

export function scatter(count) {
  const random = new Generator(20011);
  const side = 62 * Math.cbrt(count / 10000);
  const positions = random.floats(3 * count, -side / 2, side / 2);
  const velocities = new Float32Array(3 * count);
  for (let agent = 0; agent < count; ++agent) {
    const z = 2 * random.next() - 1;
    const angle = 2 * Math.PI * random.next();
    const across = Math.sqrt(1 - z * z);
    velocities.set(
      [across * Math.cos(angle), across * Math.sin(angle), z].map((x) => x * startSpeed),
      3 * agent,
    );
  }
  return { count, side, positions, velocities };
}

export function wrap(coordinate, side) {
  if (coordinate < -side / 2) return coordinate + side;
  return coordinate >= side / 2 ? coordinate - side : coordinate;
}

/** The processor time that `work` takes, with that of the engine's compiler and collector. */
export function processorSeconds(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

export function vectorAt(array, index) {
  return array.subarray(3 * index, 3 * index + 3);
}
