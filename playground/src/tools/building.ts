// The tools that add entities to a level, and the one that takes things away.

import { Box3, Vector3, type Vector2 } from "three";
import type { App } from "../app";
import type { Command } from "../scene/commands";
import { roundedTriple } from "../scene/fields";
import { pickEntity } from "../view/picking";
import { aimsOf, orderCommands, selectedUnits, travelBehavior } from "./orders";
import { Stroke } from "./tiles";
import {
  aheadAxis,
  createEntity,
  freeId,
  grainOf,
  groundAt,
  snapped,
  type Gesture,
  type Press,
} from "./tool";

/** In bodies. */
const unitSpacing = 1.3;
const buildingSide = 3;
const buildingHeight = 2;

function rounded(length: number): number {
  return Number(length.toPrecision(6));
}

function build(app: App, commands: Command[], gesture?: unknown): void {
  app.author.edit({ commands, lasts: true, gesture });
}

/** It heads for the level's newest goal. */
function addUnit(app: App, point: Vector3, grain: number, gesture: unknown): void {
  const { world, scene } = app.session;
  const goal = world
    .entities({ component: "Goal" })
    .map((each) => world.id(each))
    .findLast((id) => scene.lists(id));
  const position = roundedTriple(snapped(point, grain / 10));
  const crowding = grain === 1 ? {} : { neighborDistance: rounded(5 * grain) };
  const components = {
    MeshPrimitive: { primitive: "sphere", diameter: rounded(0.8 * grain), position, color: "#56bef5" },
    Agent: { maxSpeed: rounded(4 * grain), ...(grain === 1 ? {} : { maxAcceleration: rounded(20 * grain) }) },
    ...(goal === undefined ? {} : { [travelBehavior(world)]: { target: goal } }),
    ...(world.settings.space === "xyz" ? { AvoidAgents: {} } : { CrowdAvoidance: crowding }),
  };
  build(app, createEntity(app.session, freeId(app.session, "Unit"), components), gesture);
}

/** A click places one, and a drag a line of them. */
export function placeUnits(press: Press): Gesture {
  const { app, start } = press;
  const grain = grainOf(app.session);
  const placed: Vector3[] = [];
  const placeAt = (pixel: Vector2): void => {
    const point = groundAt(app, pixel);
    if (point === undefined || placed.some((other) => other.distanceTo(point) < unitSpacing * grain)) return;
    placed.push(point);
    addUnit(app, point, grain, press);
  };
  return {
    click() {
      placeAt(start);
    },
    drag(pixel) {
      placeAt(start);
      placeAt(pixel);
    },
  };
}

/** The selected units head for it, or without a selection those that have nowhere to go. */
export function placeGoal({ app, start }: Press): Gesture {
  const click = (): void => {
    const { session } = app;
    const { world } = session;
    const point = groundAt(app, start);
    if (point === undefined) return;
    const grain = grainOf(session);
    const isIdle = (id: string): boolean =>
      aimsOf(world, id).every((name) => {
        const target = name === travelBehavior(world) ? world.get(id, name, "target") : undefined;
        return target === null || (typeof target === "string" && !world.find(target));
      });
    const listed = (): string[] =>
      world
        .entities({ component: "Agent" })
        .map((each) => world.id(each))
        .filter((id) => session.scene.lists(id));
    const chosen = selectedUnits(app);
    const units = chosen.length > 0 ? chosen : listed().filter(isIdle);

    const shape =
      world.settings.space === "xy"
        ? { primitive: "sphere" }
        : { primitive: "cylinder", height: rounded(0.2 * grain) };
    const position = roundedTriple(snapped(point, grain / 10));
    const id = freeId(session, "Goal");
    const mesh = { ...shape, diameter: rounded(2 * grain), position, color: "#ffd666" };
    build(app, [
      ...createEntity(app.session, id, { MeshPrimitive: mesh, Goal: {} }),
      ...orderCommands(world, units, id),
    ]);
  };
  return { click };
}

/** Its ends snap to half a body, so that walls meet. */
export function drawWall({ app, start }: Press): Gesture {
  const step = grainOf(app.session) / 2;
  const endsAt = (pixel: Vector2): Vector3[] =>
    [start, pixel].flatMap((each) => groundAt(app, each) ?? []).map((point) => snapped(point, step));
  return {
    drag(pixel) {
      app.session.sketch = { points: endsAt(pixel), isFilled: false };
    },
    drop(pixel) {
      const [from, to] = endsAt(pixel);
      if (!from || !to || from.equals(to)) return;
      build(
        app,
        createEntity(app.session, freeId(app.session, "Wall"), {
          Wall: { points: [from, to].map(roundedTriple) },
        }),
      );
    },
  };
}

/** A click drops a square one, and a drag gives its corners. */
export function dropBuilding({ app, start }: Press): Gesture {
  const grain = grainOf(app.session);
  const { rig } = app.stage;
  const ahead = aheadAxis(rig);
  const footprint = (pixel: Vector2): Box3 =>
    new Box3().setFromPoints(
      [start, pixel].flatMap((each) => groundAt(app, each) ?? []).map((point) => snapped(point, grain / 2)),
    );
  const raise = (box: Box3, leastSide: number): void => {
    if (box.isEmpty()) return;
    const size = box.getSize(new Vector3()).clampScalar(leastSide * grain, Infinity);
    size[ahead === "z" ? "y" : "z"] = buildingHeight * grain;
    const center = box.getCenter(new Vector3());
    if (app.session.world.settings.space === "xz") center.y = size.y / 2;
    const [width, height, depth] = roundedTriple(size);
    const mesh = {
      primitive: "box",
      width,
      height,
      depth,
      position: roundedTriple(center),
      color: "#c9a27a",
    };
    build(
      app,
      createEntity(app.session, freeId(app.session, "Building"), { MeshPrimitive: mesh, Collider: {} }),
    );
  };
  return {
    click() {
      raise(footprint(start), buildingSide);
    },
    drag(pixel) {
      const { min, max } = footprint(pixel);
      const points = [min, min.clone().setX(max.x), max, max.clone().setX(min.x), min];
      app.session.sketch = { points, isFilled: true };
    },
    drop(pixel) {
      raise(footprint(pixel), 0.5);
    },
  };
}

export function deleteEntities(app: App, ids: readonly string[], gesture?: unknown): void {
  const { session } = app;
  const doomed = new Set(ids.filter((id) => session.world.find(id)));
  const commands = [...doomed].map((entityId) => ({ command: "despawn", entityId }));
  if (app.author.edit({ commands, lasts: true, gesture })) {
    app.select(session.selection.filter((id) => !doomed.has(id)));
  }
}

/** A click takes the entity under it, or else the tile. A drag takes both. */
export function erase(press: Press): Gesture {
  const { app, start } = press;
  const stroke = app.session.world.settings.space === "xyz" ? undefined : new Stroke(app, ".", press);
  const takeEntity = (pixel: Vector2): boolean => {
    const picked = pickEntity(app.stage.rig, app.session, pixel);
    if (picked) deleteEntities(app, [picked.id], press);
    return picked !== undefined;
  };
  let isBegun = false;
  return {
    click() {
      if (!takeEntity(start)) stroke?.moveTo(start);
    },
    drag(pixel) {
      for (const each of isBegun ? [pixel] : [start, pixel]) {
        takeEntity(each);
        stroke?.moveTo(each);
      }
      isBegun = true;
    },
  };
}
