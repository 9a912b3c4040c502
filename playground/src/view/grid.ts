import { Vector3 } from "three";
import type { Pen } from "./pen";

const linesEachWay = 30;

/** 1, 2 or 5 times a power of ten, and no less than `least`. */
export function roundUp(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return Number((([1, 2, 5].find((factor) => factor * power >= least) ?? 10) * power).toPrecision(1));
}

/** Rules the ground, which lies `height` up on the stage. Returns the side of a square. */
export function drawGrid(pen: Pen, height: number): number {
  const { rig, context } = pen;
  const spacing = roundUp((rig.span / rig.size.y) * 36);
  const center = rig.focus.applyMatrix4(rig.toStage).divideScalar(spacing).round();
  const corner = (x: number, z: number): Vector3 =>
    new Vector3((center.x + x) * spacing, height, (center.z + z) * spacing).applyMatrix4(rig.toStage);
  for (let line = -linesEachWay; line <= linesEachWay; line++) {
    pen.trace([corner(line, -linesEachWay), corner(line, linesEachWay)]);
    pen.trace([corner(-linesEachWay, line), corner(linesEachWay, line)]);
  }

  const { x, y } = rig.size.clone().multiplyScalar(0.5);
  const fade = context.createRadialGradient(x, y, 0, x, y, Math.hypot(x, y));
  fade.addColorStop(0, "#7fa6e026");
  fade.addColorStop(1, "#7fa6e003");
  context.strokeStyle = fade;
  context.stroke();
  context.beginPath();
  return spacing;
}
