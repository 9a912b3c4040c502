// Selecting units with a box, and sending them somewhere.

import { Box2, Vector2 } from "three";
import type { World } from "veer-steering";
import type { App } from "../app";
import { addComponents, setField, type Command } from "../scene/commands";
import { isBehavior, roundedTriple, tablesOf, type Triple } from "../scene/fields";
import { notify } from "../ui/notice";
import { eachFigure } from "../view/figures";
import { pickEntity } from "../view/picking";
import { groundAt, type Gesture, type Press } from "./tool";

/** These keep a unit out of trouble. Any other behavior has aims of its own, and an order switches it off. */
const cautions = ["Separation", "AvoidAgents", "AvoidObstacles", "ObstacleRepulsion", "Boundary", "Queue"];

/** The behavior that takes a unit to a place. Routes need a plane. */
export function travelBehavior(world: World): "Navigate" | "Arrive" {
  return world.settings.space === "xyz" ? "Arrive" : "Navigate";
}

/** The switches of the unit's behaviors that would take it somewhere. */
export function aimsOf(world: World, id: string): string[] {
  return tablesOf(world, id)
    .filter((table) => isBehavior(table) && !cautions.includes(table.name))
    .map(({ name }) => name)
    .filter((name) => world.get(id, name, "enabled") === true);
}

/** Those of the selected entities that can take an order. */
export function selectedUnits({ session: { world, selection, game } }: App): string[] {
  return selection.filter((id) => id !== game.player && world.find(id) && world.has(id, "Agent"));
}

export function orderCommands(world: World, units: readonly string[], target: Triple | string): Command[] {
  const travel = travelBehavior(world);
  return units.flatMap((entityId) => [
    ...aimsOf(world, entityId)
      .filter((component) => component !== travel)
      .map((component) => setField({ entityId, component, field: "enabled" }, false)),
    ...addComponents(entityId, { [travel]: { target, enabled: true } }),
  ]);
}

/**
 * Sends the selected units to the goal under the pixel, or to that point. At tick 0 that is part of the
 * level.
 */
export function orderTo(app: App, pixel: Vector2): void {
  const { session, stage } = app;
  const units = selectedUnits(app);
  const point = groundAt(app, pixel);
  if (units.length === 0) notify("Select some units first: drag a box with Command, or with Shift.", "info");
  if (units.length === 0 || point === undefined) return;
  const picked = pickEntity(stage.rig, session, pixel);
  const target = picked?.figure?.role === "goal" ? picked.id : roundedTriple(point);
  app.author.edit({ commands: orderCommands(session.world, units, target), lasts: session.world.tick === 0 });
}

function unitsIn({ session: { world }, stage }: App, box: Box2): string[] {
  const slots = [...eachFigure(world.figures())].flatMap((figure) => {
    const pixel = figure.role === "agent" ? stage.rig.project(figure.position) : undefined;
    return pixel && box.containsPoint(pixel) ? figure.slot : [];
  });
  return slots.flatMap((slot) => world.entityAt(slot) ?? []).map((entity) => world.id(entity));
}

/** With Shift, a click adds a unit to the selection or takes it out. */
export function boxSelect({ app, start, isShifted }: Press): Gesture {
  const { session, stage } = app;
  const picked = pickEntity(stage.rig, session, start);
  const unit = picked?.figure?.role === "agent" ? picked.id : undefined;
  return {
    drag(end) {
      const corners = [start, new Vector2(end.x, start.y), end, new Vector2(start.x, end.y), start];
      session.sketch = {
        points: corners.flatMap((pixel) => stage.rig.pointAt(pixel, stage.rig.focus) ?? []),
        isFilled: true,
      };
    },
    drop(end) {
      app.select(unitsIn(app, new Box2().setFromPoints([start, end])));
    },
    click() {
      const others = isShifted ? session.selection.filter((id) => id !== unit) : [];
      const wasSelected = isShifted && others.length < session.selection.length;
      if (unit !== undefined) app.select(wasSelected ? others : [...others, unit]);
      else if (!isShifted) orderTo(app, start);
    },
  };
}
