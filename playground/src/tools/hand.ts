// The first tool: a click selects, and a drag moves what it began on, or else the camera.

import { Vector3, type Vector2 } from "three";
import type { App } from "../app";
import { setField, type Command } from "../scene/commands";
import { positionOf, roundedTriple } from "../scene/fields";
import { movedHandle } from "../scene/handles";
import { countMovers } from "../view/figures";
import { pickEntity, pickHandle } from "../view/picking";
import { boxSelect } from "./orders";
import { groundAt, type Gesture, type Press } from "./tool";

/** Among more movers, a drag is for the camera unless it begins on the selected one or a ball. */
const mostLooseMovers = 30;

/** Something that can be dragged. */
interface Grip {
  origin: Vector3;
  /** Whether it would move on if it were not held. */
  isRestless: boolean;
  moveTo(point: Vector3, gesture: unknown): void;
}

/** Whether the entity's place is part of the level at any tick, as a wall's is, and not only at the start. */
export function standsStill({ session: { world } }: App, id: string): boolean {
  return !(["Agent", "Ball", "AIGoalSeek", "MovementPattern", "Missile"] as const).some((name) =>
    world.has(id, name),
  );
}

/** Puts an entity at a point, at rest. */
export function placeEntity(app: App, entityId: string, point: Vector3, gesture?: unknown): void {
  const { world } = app.session;
  const position = positionOf(world, entityId);
  if (position === undefined || point.distanceTo(position) < 2e-3) return;
  const commands = [setField({ entityId, component: "Transform", field: "position" }, roundedTriple(point))];
  const component = (["Ball", "Agent"] as const).find((name) => world.has(entityId, name));
  const { x, y, z } = world.velocity(entityId);
  if (component && Math.hypot(x, y, z) > 0) {
    commands.push(setField({ entityId, component, field: "velocity" }, [0, 0, 0]));
  }
  app.author.edit({ commands, lasts: world.tick === 0 || standsStill(app, entityId), gesture });
}

function gripOf(app: App, origin: Vector3, commandFor: (point: Vector3) => Command): Grip {
  return {
    origin,
    isRestless: false,
    moveTo: (point, gesture) => app.author.edit({ commands: [commandFor(point)], lasts: true, gesture }),
  };
}

function wallGrip(app: App, entityId: string, origin: Vector3): Grip {
  const { points } = app.session.world.get(entityId, "Wall");
  return gripOf(app, origin, (point) => {
    const moved = points.map((corner) => roundedTriple(new Vector3(...corner).add(point).sub(origin)));
    return setField({ entityId, component: "Wall", field: "points" }, moved);
  });
}

export function findGrip(app: App, pixel: Vector2): { id?: string; grip?: Grip } {
  const { session, stage } = app;
  const handle = pickHandle(stage.rig, session.handles, pixel);
  const { id, figure } = pickEntity(stage.rig, session, pixel) ?? {};
  if (handle && session.world.find(handle.address.entityId)) {
    const commandFor = (point: Vector3): Command => movedHandle(session.world, handle, roundedTriple(point));
    return { id, grip: gripOf(app, new Vector3(...handle.point), commandFor) };
  }
  if (id === undefined) return {};
  const isSelected = id === session.selected;
  if (figure === undefined) {
    const origin = groundAt(app, pixel);
    return { id, grip: origin && isSelected ? wallGrip(app, id, origin) : undefined };
  }

  const { role, position: origin } = figure;
  const isLoose =
    role === "ball" || (role !== "scenery" && countMovers(session.world.figures()) <= mostLooseMovers);
  if (!isLoose && !isSelected) return { id };
  const moveTo = (point: Vector3, gesture: unknown): void => {
    placeEntity(app, id, point, gesture);
  };
  return { id, grip: { origin, isRestless: true, moveTo } };
}

export function hand(press: Press): Gesture {
  if (press.isShifted) return boxSelect(press);
  const { app, start } = press;
  const { id, grip } = findGrip(app, start);
  const click = (): void => {
    app.select(id === undefined ? [] : [id]);
  };
  if (grip === undefined) return { click };

  let held: Vector3 | undefined;
  return {
    click,
    drag(pixel) {
      const [from, to] = [start, pixel].map((each) => app.stage.rig.pointAt(each, grip.origin));
      if (!from || !to) return;
      held = to.sub(from).add(grip.origin);
      grip.moveTo(held, press);
    },
    hold() {
      if (held && grip.isRestless) grip.moveTo(held, press);
    },
  };
}
