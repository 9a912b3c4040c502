import type { Figures } from "veer-steering";
import { countMovers, eachFigure, isMover } from "./figures";
import type { Pen } from "./pen";

const mostShadows = 100;

/** A dark disc on the ground under each mover of a small planar scene, which shows where it stands. */
export function drawShadows(pen: Pen, figures: Figures): void {
  if (countMovers(figures) > mostShadows) return;
  for (const figure of eachFigure(figures)) {
    if (!isMover(figure.role)) continue;
    const foot = figure.position.projectOnPlane(pen.rig.up);
    pen.traceCircle(foot, figure.size.x * 0.6);
  }
  pen.fill("#03060c", 0.55).stroke({ color: "#03060c", width: 0 });
}
