// The playground's own marks over the scene: names, the selection and the handles.

import { Vector2, Vector3 } from "three";
import type { DebugShape, Figures } from "veer-steering";
import type { Handle } from "../scene/handles";
import { stemOf } from "../scene/scene-text";
import type { Session, Sketch } from "../session";
import { countMovers, eachFigure, figureAt, type Figure } from "./figures";
import type { Pen } from "./pen";
import type { Rig } from "./rig";
import { drawShapes, fitArrows } from "./shapes";

const mostNamed = 6;
const accent = "#ffd666";

/** The pixels from the figure's center to about its edge. */
export function pixelRadius(rig: Rig, figure: Figure): number {
  const { x, y, z } = figure.size.applyMatrix4(rig.toStage);
  const length = rig.isPlan ? Math.max(Math.abs(x), Math.abs(z)) : Math.max(Math.abs(x), Math.abs(y));
  return Math.max(rig.pixelsAt(figure.position, length / 2), 3);
}

function drawHandle(pen: Pen, { point, isTarget }: Handle): void {
  const at = new Vector3(...point);
  if (isTarget) pen.traceRing(at, 9).fill(accent, 0.15).stroke({ color: accent, width: 1.5 });
  pen
    .traceRing(at, isTarget ? 2.5 : 3.5)
    .fill(isTarget ? accent : "#8f9eb6", 1)
    .stroke({ color: accent, width: 0 });
}

function drawName(pen: Pen, figure: Figure, name: string, color: string): void {
  pen.label(figure.position, name, color, new Vector2(0, -1), pixelRadius(pen.rig, figure) + 9);
}

function drawNames(pen: Pen, session: Session, figures: Figures): void {
  const { world, game } = session;
  const namesAll = countMovers(figures) <= mostNamed && world.settings.space !== "xy";
  if (!namesAll && game.player === undefined) return;
  for (const figure of eachFigure(figures, 100)) {
    const entity = figure.role === "agent" ? world.entityAt(figure.slot) : null;
    const id = entity && world.id(entity);
    if (id === null || id === session.selected) continue;
    if (id === game.player) drawName(pen, figure, "You", accent);
    else if (namesAll && stemOf(id) === id) drawName(pen, figure, id, "#b4c0d3");
  }
}

interface Sight {
  figures: Figures;
  selected: Figure | undefined;
  explanation: readonly DebugShape[];
  /** Those of a selection of several. */
  slots: readonly number[];
}

function drawSketch(pen: Pen, { points, isFilled }: Sketch): void {
  pen
    .trace(points)
    .fill(accent, isFilled ? 0.1 : 0)
    .stroke({ color: accent, width: isFilled ? 1 : 3 });
}

export function drawMarks(
  pen: Pen,
  session: Session,
  { figures, selected, explanation, slots }: Sight,
): void {
  for (const figure of slots.flatMap((slot) => figureAt(figures, slot) ?? [])) {
    pen.traceRing(figure.position, pixelRadius(pen.rig, figure) + 1.5);
  }
  pen.stroke({ color: "#ffffff", opacity: 0.85 });
  if (session.sketch) drawSketch(pen, session.sketch);
  for (const handle of session.handles) drawHandle(pen, handle);
  let clearance = 6;
  if (selected && session.selected !== undefined) {
    clearance += pixelRadius(pen.rig, selected);
    pen.traceRing(selected.position, clearance).stroke({ color: "#ffffff", width: 1.5, opacity: 0.9 });
    drawName(pen, selected, session.selected, "#ffffff");
  }
  drawShapes(pen, fitArrows(pen, explanation), clearance + 3);
  drawNames(pen, session, figures);
}
