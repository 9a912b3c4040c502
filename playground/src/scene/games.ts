// The game in a scene. The player is an ordinary entity: it has the tag "you", and the controls set
// the velocity of its MatchVelocity.

import type { World } from "veer-steering";
import { setField, type Command } from "./commands";
import { isBehavior, positionOf, roundedTriple, tablesOf } from "./fields";
import { stemOf, type SceneText } from "./scene-text";
import { written } from "./writing";

const playerTag = "you";
const playerColor = "#f4f7fb";

export interface Invitation {
  label: string;
  accept(scene: SceneText): SceneText;
}

/** Goal seekers that play for the same goals. */
export interface Side {
  name: string;
  goals: string[];
}

/** What a world at tick 0 tells of its game. */
export interface Game {
  player: string | undefined;
  /** Whether the player fires on command. */
  isArmed: boolean;
  /** Then shots go the way that the player last moved, and not where the weapon points. */
  isFromAbove: boolean;
  sides: Side[];
  /** Whether there are monsters to beat, now or in waves to come. */
  hasEnemies: boolean;
  invitation: Invitation | undefined;
}

function findSides(world: World): Side[] {
  const sides = new Map<string, Side>();
  for (const seeker of world.entities({ component: "AIGoalSeek" })) {
    const goals = world.get(seeker, "AIGoalSeek").targetGoals.map((goal) => goal.entityId);
    const key = JSON.stringify(goals);
    if (!sides.has(key)) sides.set(key, { name: stemOf(world.id(seeker)), goals });
  }
  return [...sides.values()];
}

export function areEnemiesLeft(world: World): boolean {
  const hasWavesToCome = world.entities({ component: "Spawner" }).some((spawner) => {
    const { waves, wavesStarted } = world.get(spawner, "Spawner");
    return wavesStarted < waves.length;
  });
  return (
    hasWavesToCome ||
    world.entities({ component: "Hitbox" }).some((body) => world.get(body, "Hitbox", "team") === "monster")
  );
}

function ballGame(world: World, [opponent]: Side[]): Invitation | undefined {
  const [ball] = world.entities({ component: "Ball" });
  const goal = opponent?.goals.find((id) => positionOf(world, id));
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
    const { type, center, radius, min, max } = world.get(ball, "Boundary");
    components.Boundary = { type, ...(type === "box" ? { min, max } : { center, radius }), mode: "contain" };
  }
  const isDuel = world.entities({ component: "AIGoalSeek" }).length === 1;
  return {
    label: isDuel ? "Play against the striker" : "Join the match",
    accept: (scene) => scene.with([[scene.pathOf("You"), { tags: [playerTag], components }]]),
  };
}

/** After these the ship no longer steers by itself, fires on command if it can, and may use the whole area. */
function manualControl(world: World, entityId: string): Command[] {
  const commands: Command[] = [{ command: "addTag", entityId, tag: playerTag }];
  const set = (component: string, fields: object): void => {
    for (const [field, value] of Object.entries(fields)) {
      commands.push(setField({ entityId, component, field }, value));
    }
  };
  // Seen from above, enemies come from all sides, so it goes on aiming by itself.
  const firesByHand = world.has(entityId, "Weapon") && world.settings.space !== "xz";
  for (const table of tablesOf(world, entityId)) {
    const { name } = table;
    const movesIt = name === "MovementPattern" || (isBehavior(table) && name !== "Boundary");
    if (movesIt) set(name, { enabled: false });
    if (name === "MonsterAI" && firesByHand) set(name, { shootInterval: 0 });
    if (name === "MeshPrimitive") set(name, { color: playerColor });
  }

  // A ship that stands still in its scene has no speed of its own. Scenes in xy are mostly in pixels.
  const usual = world.settings.space === "xy" ? 80 : 3;
  const maxSpeed = 2 * (world.has(entityId, "Agent") ? world.get(entityId, "Agent").maxSpeed : usual);
  set("Agent", { maxSpeed, minSpeed: 0, maxAcceleration: maxSpeed * 10, velocity: [0, 0, 0] });
  set("MatchVelocity", { enabled: true });

  const [area] = world.entities({ component: "PlayArea" });
  if (area) set("Boundary", { type: "box", ...world.get(area, "PlayArea"), mode: "contain" });
  return commands;
}

function shooterGame(world: World, scene: SceneText): Invitation | undefined {
  const ship = scene.json
    .members(scene.json.find(scene.entities))
    .map(({ key }) => key)
    .find((id) => world.find(id) && world.has(id, "Hitbox") && world.get(id, "Hitbox").team === "player");
  if (ship === undefined) return undefined;
  const commands = manualControl(world, ship);
  return {
    label: world.settings.space === "xz" ? "Take the controls" : "Fly the ship",
    accept: (original) =>
      written(
        original.withoutCommands(({ entityId }) => entityId === ship),
        commands,
      ),
  };
}

export function findGame(world: World, scene: SceneText): Game {
  const [entity] = world.entities({ component: "MatchVelocity", tag: playerTag });
  const player = entity && world.id(entity);
  const sides = findSides(world);
  const firesByItself =
    entity && world.has(entity, "MonsterAI") && world.get(entity, "MonsterAI").shootInterval > 0;
  return {
    player,
    isArmed:
      entity !== undefined && world.has(entity, "Hitbox") && (world.has(entity, "Weapon") || !firesByItself),
    isFromAbove: world.settings.space === "xz",
    sides,
    hasEnemies: areEnemiesLeft(world),
    invitation: entity ? undefined : (ballGame(world, sides) ?? shooterGame(world, scene)),
  };
}
