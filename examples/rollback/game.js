// The skirmish of game.hpp in JavaScript. With the same commands it gives the same bits.

import { cos, Registry, sin, World } from "veer-steering";

const prefabs = ["Red", "Blue"];

function circle({ radius }, { world, entity, state, position, target }) {
  if (target === null) return null;
  state.angle += world.random(entity, "pace") / 20;
  const x = target.position.x + radius * cos(state.angle);
  const z = target.position.z + radius * sin(state.angle);
  return [x - position.x, 0, z - position.z];
}

function rally(world, order) {
  world.each("Fighter", (entity, { side }) => {
    if (side === order.side) world.set(entity, "Circle", "center", order.point);
  });
}

function fight(world) {
  const positions = world.positions.slice();
  const fighters = [];
  world.each("Fighter", ({ index }, { side }) => {
    fighters.push({ side, x: positions[3 * index], z: positions[3 * index + 2] });
  });
  world.each("Fighter", (entity, fighter) => {
    const [x, , z] = positions.subarray(3 * entity.index);
    const isNear = (other) => (other.x - x) * (other.x - x) + (other.z - z) * (other.z - z) < 4;
    const enemies = fighters.filter((other) => other.side !== fighter.side && isNear(other));
    if (world.random(entity, "blow") * 20 < enemies.length) --fighter.hitPoints;
  });
  world.each("Fighter", (entity, { side, hitPoints }) => {
    if (hitPoints > 0) return;
    world.emitEvent("fighter.fell", { entity, side });
    world.destroy(entity);
    world.spawn(prefabs[side]);
  });
}

export function makeRules() {
  const side = { name: "side", type: "integer", lowest: 0, highest: 1 };
  const rules = new Registry();
  rules.addComponent({
    name: "Fighter",
    fields: [side, { name: "hitPoints", type: "integer", lowest: 0, defaultValue: 10 }],
  });
  const radius = { name: "radius", lowest: 0, defaultValue: 3, radiusAround: "target" };
  rules.addBehavior(
    { name: "Circle", fields: [{ name: "center", type: "target" }, radius] },
    [{ name: "angle", type: "double" }],
    circle,
  );
  rules.addCommand({ name: "rally", fields: [side, { name: "point", type: "vector", isRequired: true }] }, rally);
  rules.addEvent({ name: "fighter.fell", fields: [{ name: "entity", type: "entity" }, side] });
  rules.addSystem("fight", "afterMoving", fight);
  return rules;
}

export function makeWorld() {
  const world = new World({}, makeRules());
  prefabs.forEach((name, side) => {
    const base = [side === 0 ? -8 : 8, 0, 0];
    const components = {
      Transform: { position: base },
      Fighter: { side },
      Circle: { center: base },
      Separation: { weight: 1 },
    };
    const prefab = world.createPrefab(name, components);
    for (let count = 0; count < 8; ++count) world.spawn(prefab);
  });
  return world;
}
