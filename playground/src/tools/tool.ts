import { Vector3, type Vector2 } from "three";
import type { App } from "../app";
import { addComponents, type Command } from "../scene/commands";
import type { Session } from "../session";
import { eachFigure, isMover } from "../view/figures";
import type { Rig } from "../view/rig";

/**
 * What one press does. A tool acts only once it is dragged or let go, since a second finger may yet cancel
 * it.
 */
export interface Gesture {
  /** Without it, a drag moves the camera. */
  drag?(pixel: Vector2): void;
  /** Before each step while the press lasts. */
  hold?(): void;
  drop?(pixel: Vector2): void;
  click?(): void;
}

export interface Press {
  app: App;
  start: Vector2;
  isShifted: boolean;
}

export type Tool = (press: Press) => Gesture;

/** The point of the ground under a pixel. In space the ground is level with what the camera looks at. */
export function groundAt({ stage, session }: App, pixel: Vector2): Vector3 | undefined {
  return stage.rig.pointAt(pixel, session.world.settings.space === "xyz" ? stage.rig.focus : new Vector3());
}

/** The ground's second axis. Its first is x. */
export function aheadAxis(rig: Rig): "y" | "z" {
  return rig.up.y === 0 ? "y" : "z";
}

/** The width of a body that suits the scene: 1, or a round number near that of its largest group. */
export function grainOf({ world }: Session): number {
  const figures = world.figures();
  const [largest] = figures.runs.filter((run) => isMover(run.role)).sort((a, b) => b.count - a.count);
  const [body] = eachFigure({ ...figures, runs: largest ? [largest] : [] }, 1);
  const width = body?.size.x ?? 0;
  return width > 0 && (width < 0.3 || width > 3) ? Number(width.toPrecision(1)) : 1;
}

export function snapped(point: Vector3, step: number): Vector3 {
  return point.clone().divideScalar(step).round().multiplyScalar(step);
}

/** An id such as Wall#2 that neither the level nor the run uses, and that no scatter or prefab would claim. */
export function freeId({ scene, run, world, level }: Session, wanted: string): string {
  let stem = wanted;
  while (scene.copiesOf(stem) !== undefined || scene.json.has(["prefabs", stem])) stem = `New${stem}`;
  const spawned = new Set(level.moves.map(({ command }) => command.entityId));
  const isUsed = (id: string): boolean =>
    spawned.has(id) || world.find(id) !== null || (scene.birthOf(id) ?? run.start.birthOf(id)) !== undefined;
  let number = 1;
  while (isUsed(`${stem}#${number}`)) number += 1;
  return `${stem}#${number}`;
}

export function createEntity(
  { run }: Session,
  entityId: string,
  components: Record<string, object>,
): Command[] {
  return [
    { command: "spawn", entityId, prefab: run.start.blankPrefab },
    ...addComponents(entityId, components),
  ];
}
