// Drawing the library's debug shapes.

import { Box3, MathUtils, Vector2, Vector3 } from "three";
import type { DebugShape } from "veer-steering";
import type { Pen, Stroke } from "./pen";

type Style = Omit<Stroke, "color"> & { fill?: number };

const styles: Partial<Record<DebugShape["topic"], Style>> = {
  contribution: { width: 2.5 },
  request: { opacity: 0.5, dash: [2, 4] },
  acceleration: { width: 1.5, opacity: 0.85 },
  velocity: { width: 1.5, opacity: 0.85 },
  radius: { opacity: 0.55, fill: 0.03 },
  neighbor: { opacity: 0.4 },
  cast: { width: 1.5, opacity: 0.8, dash: [5, 4] },
  hit: { width: 2 },
  target: { width: 1.25, opacity: 0.7, dash: [5, 5] },
  path: { width: 1.25, opacity: 0.55, dash: [4, 6] },
  boundary: { width: 1.25, opacity: 0.6, fill: 0.11 },
  wrap: { width: 1.5, opacity: 0.8, dash: [8, 6] },
  wall: { width: 3, fill: 0.55 },
  cost: { width: 0, fill: 0.9 },
  flow: { opacity: 0.55 },
};

/** The library's color for a low cost is too near the ground's to paint by. */
const mossGreen = "#7cb518";
const route: Style = { width: 1.5, opacity: 0.85, dash: [6, 4] };

// In pixels. A shorter shape is hidden by its entity, and its label would be clutter.
const shortestLabelled = 10;
const readableArrow = 110;
const mostMagnified = 5;
/** Of the picture's shorter side. */
const longestArrowShare = 0.36;

/** Which labels get their best place, from first to last. */
const labelOrder: DebugShape["topic"][] = ["state", "contribution", "acceleration", "velocity", "target"];

/** The floor first, so that it can be filled; then the rest, unless the box is flat. */
function traceBox(pen: Pen, { from, to }: DebugShape, onFloor: () => void): void {
  const { toStage } = pen.rig;
  const { min, max } = new Box3(new Vector3().copy(from), new Vector3().copy(to)).applyMatrix4(toStage);
  const ring = (y: number): Vector3[] =>
    [
      [min.x, min.z],
      [max.x, min.z],
      [max.x, max.z],
      [min.x, max.z],
      [min.x, min.z],
    ].map(([x, z]) => new Vector3(x, y, z).applyMatrix4(toStage));
  const [floor, ceiling] = [ring(min.y), ring(max.y)];
  pen.trace(floor);
  onFloor();
  if (min.y === max.y || pen.rig.isPlan) return;
  pen.trace(ceiling);
  for (const [at, corner] of floor.entries()) pen.trace([corner, ceiling[at] ?? corner]);
}

/**
 * A flow field has thousands of like arrows and a map of like tiles, so those wait for the last and are
 * painted with it.
 */
function drawShape(pen: Pen, shape: DebugShape, next: DebugShape | undefined): void {
  const { kind, topic, from, to, radius, color } = shape;
  const isTile = kind === "box" && (topic === "wall" || topic === "cost") && pen.rig.isPlan;
  if (isTile) pen.traceTile(from, to);
  if (kind === "arrow") pen.traceArrow(from, to, topic === "flow" ? 4 : 9);
  if ((isTile || kind === "arrow") && next?.kind === kind && next.topic === topic && next.color === color) {
    return;
  }

  const { fill, ...style } = shape.component === "Waypoints" ? route : (styles[topic] ?? {});
  const paint = (): void => {
    if (fill !== undefined) pen.fill(color, fill);
    if (topic === "cost") pen.fill(mossGreen, 0.12);
  };
  if (kind === "line" && radius > 0) {
    const width = Math.min(pen.rig.pixelsAt(from, radius * 2), 200);
    pen.trace([from, to]).stroke({ color, width, opacity: 0.07 });
  }

  if (kind === "line") pen.trace([from, to]);
  if (kind === "box" && !isTile) traceBox(pen, shape, paint);
  if (kind === "circle") pen.traceCircle(from, radius);
  if (kind === "sphere") pen.traceRing(from, pen.rig.pixelsAt(from, radius));
  if (kind === "circle" || isTile) paint();
  pen.stroke({ color, ...style, ...(kind === "box" && topic === "wall" ? { width: 0 } : {}) });
}

/** The color tells the component, so a field's name is enough, unless many components have that name. */
function shortLabel({ label, component }: DebugShape): string {
  const field = label.startsWith(`${component}.`) ? label.slice(component.length + 1) : label;
  return ["radius", "target", "entityId"].includes(field) ? label : field;
}

function drawLabel(pen: Pen, shape: DebugShape, clearance: number): void {
  const { kind, from, to, radius, color } = shape;
  const [tail, tip] = [pen.rig.project(from), pen.rig.project(to)];
  if (!tail || !tip) return;
  const text = shortLabel(shape);
  const way = tip.sub(tail);
  if (kind === "label") {
    pen.label(to, text, color, new Vector2(0, 1), clearance);
  } else if (kind === "sphere") {
    const rim = pen.rig.pixelsAt(from, radius);
    if (rim > shortestLabelled) pen.label(from, text, color, way.normalize(), rim);
  } else if (way.length() > shortestLabelled) {
    pen.label(to, text, color, way.normalize());
  }
}

/**
 * Scales the arrows so that they can be read and stay in the picture. One factor serves all accelerations, so
 * they still add up, and their sum gets its name.
 */
export function fitArrows(pen: Pen, shapes: readonly DebugShape[]): DebugShape[] {
  const { rig } = pen;
  const isForce = ({ topic }: DebugShape): boolean =>
    ["contribution", "request", "acceleration"].includes(topic);
  const longestOf = (arrows: DebugShape[]): number =>
    Math.max(...arrows.map(({ from, to }) => rig.pixelsAt(from, new Vector3().copy(to).distanceTo(from))), 1);
  const room = Math.min(rig.size.x, rig.size.y) * longestArrowShare;
  const readable = readableArrow / longestOf(shapes.filter(({ topic }) => topic === "contribution"));
  const forceFactor = Math.min(
    MathUtils.clamp(readable, 1, mostMagnified),
    room / longestOf(shapes.filter(isForce)),
  );
  return shapes.map((shape) => {
    if (!isForce(shape) && shape.topic !== "velocity") return shape;
    const factor = isForce(shape) ? forceFactor : Math.min(1, room / longestOf([shape]));
    const label = shape.topic === "acceleration" ? "sum" : shape.label;
    return { ...shape, label, to: new Vector3().lerpVectors(shape.from, shape.to, factor) };
  });
}

/** `clearance` is the pixels that a label keeps from the middle of the entity that it is about. */
export function drawShapes(pen: Pen, shapes: readonly DebugShape[], clearance = 6): void {
  for (const [at, shape] of shapes.entries()) drawShape(pen, shape, shapes[at + 1]);
  const rank = (shape: DebugShape): number => labelOrder.indexOf(shape.topic) + 1 || labelOrder.length + 1;
  const labelled = shapes.filter((shape) => shape.label !== "").sort((a, b) => rank(a) - rank(b));
  for (const shape of labelled) drawLabel(pen, shape, clearance);
}

export function boundsOf(shapes: readonly DebugShape[]): Box3 {
  const bounds = new Box3();
  for (const { kind, from, to, radius } of shapes) {
    const box = new Box3().expandByPoint(new Vector3().copy(from));
    if (kind === "circle" || kind === "sphere") box.expandByScalar(radius);
    bounds.union(box.expandByPoint(new Vector3().copy(to)));
  }
  return bounds;
}
