// Turning a scene into one that the user plays in. The player is an ordinary entity: it has the tag "you",
// and the controls set the velocity of its MatchVelocity.

import type { World } from "veer-steering";
import { isBehavior, isTriple, positionOf, roundedTriple, tablesOf } from "./fields";
import type { JsonText } from "./json-text";

const playerTag = "you";
const playerColor = "#f4f7fb";

export interface Invitation {
  label: string;
  accept(scene: JsonText): JsonText;
}

export function findPlayer(world: World): string | undefined {
  const player = world
    .entities({ component: "MatchVelocity" })
    .find((entity) => world.hasTag(entity, playerTag));
  return player && world.id(player);
}

/** The first goal seeker, and the goals that it plays for. */
export function findOpponent(world: World): { id: string; goals: string[] } | undefined {
  const [seeker] = world.entities({ component: "AIGoalSeek" });
  if (seeker === undefined) return undefined;
  const id = world.id(seeker);
  const goals = world.get(id, "AIGoalSeek").targetGoals;
  return { id, goals: goals.map((goal) => goal.entityId) };
}

function ballGame(world: World): Invitation | undefined {
  const [ball] = world.entities({ component: "Ball" });
  const goal = findOpponent(world)?.goals.find((id) => positionOf(world, id));
  const post = goal === undefined ? null : world.position(goal);
  if (ball === undefined || post === null || world.find("You") || world.settings.space !== "xz") {
    return undefined;
  }

  const { x, z } = world.position(ball);
  const position = roundedTriple({ x: (post.x * 2 + x) / 3, y: 0.8, z: (post.z * 2 + z) / 3 });
  const components: Record<string, unknown> = {
    MeshPrimitive: { primitive: "capsule", height: 1.6, position, color: playerColor },
    Agent: { maxSpeed: 5, maxAcceleration: 30 },
    MatchVelocity: {},
  };
  if (world.has(ball, "Boundary")) {
    const { type, center, radius, min, max } = world.get(world.id(ball), "Boundary");
    components.Boundary = { type, ...(type === "box" ? { min, max } : { center, radius }), mode: "contain" };
  }
  return {
    label:
      world.entities({ component: "AIGoalSeek" }).length === 1
        ? "Play against the striker"
        : "Join the match",
    accept: (scene) =>
      Object.entries(components).reduce(
        (edited, [name, fields]) => edited.set(["entities", "You", "components", name], fields),
        scene.set(["entities", "You"], { tags: [playerTag] }),
      ),
  };
}

/** The fields to write so that the ship no longer steers or fires by itself, and may use the whole area. */
function manualControl(world: World, ship: string): [string, string, unknown][] {
  const changes: [string, string, unknown][] = [];
  for (const table of tablesOf(world, ship)) {
    const { name } = table;
    if (isBehavior(table) && name !== "Boundary") changes.push([name, "enabled", false]);
    if (name === "MonsterAI") changes.push([name, "shootInterval", 0]);
    if (name === "MeshPrimitive") changes.push([name, "color", playerColor]);
  }
  const speed = world.get(ship, "Agent").maxSpeed * 2;
  changes.push(["Agent", "maxSpeed", speed], ["Agent", "maxAcceleration", speed * 10]);
  changes.push(["Agent", "velocity", [0, 0, 0]], ["MatchVelocity", "enabled", true]);

  const [area] = world.entities({ component: "PlayArea" });
  const { min, max } = area ? world.get(world.id(area), "PlayArea") : {};
  if (isTriple(min) && isTriple(max)) {
    const boundary = Object.entries({ type: "box", min, max, mode: "contain" });
    changes.push(...boundary.map(([field, value]): [string, string, unknown] => ["Boundary", field, value]));
  }
  return changes;
}

function shooterGame(world: World, scene: JsonText): Invitation | undefined {
  const ship = world
    .entities({ component: "Hitbox" })
    .filter((entity) => world.has(entity, "Agent"))
    .map((entity) => world.id(entity))
    .find((id) => world.get(id, "Hitbox").team === "player" && scene.has(["entities", id]));
  if (ship === undefined) return undefined;
  const changes = manualControl(world, ship);
  const tags = [...world.tags(ship), playerTag];
  return {
    label: "Fly the ship",
    accept: (original) =>
      changes.reduce(
        (edited, [component, field, value]) =>
          edited.set(["entities", ship, "components", component, field], value),
        original.set(["entities", ship, "tags"], tags),
      ),
  };
}

/** The game that a world at tick 0 offers, if any. */
export function findInvitation(world: World, scene: JsonText): Invitation | undefined {
  return findPlayer(world) === undefined ? (ballGame(world) ?? shooterGame(world, scene)) : undefined;
}
