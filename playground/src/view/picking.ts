import { Euler, Matrix4, Vector3, type Vector2 } from "three";
import type { Figures } from "veer-steering";
import type { Handle } from "../scene/handles";
import { eachFigure, isMover, type Figure } from "./figures";
import { pixelRadius } from "./marks";
import type { Rig } from "./rig";

/** The pixels by which a pointer may miss. */
const reach = 10;

function nearest<Item>(items: Iterable<Item>, missOf: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let least = reach;
  for (const item of items) {
    const miss = missOf(item);
    if (miss < least) [best, least] = [item, miss];
  }
  return best;
}

export function pickHandle(rig: Rig, handles: readonly Handle[], pixel: Vector2): Handle | undefined {
  return nearest(
    handles,
    ({ point }) => (rig.project(new Vector3(...point))?.distanceTo(pixel) ?? Infinity) - 4,
  );
}

/** Whether the pixel is on the figure's level section. A long wall is not a disc. */
function covers(rig: Rig, figure: Figure, pixel: Vector2): boolean {
  const point = rig.pointAt(pixel, figure.position);
  if (point === undefined) return false;
  const { x, y, z } = figure.rotation;
  const toLocal = new Matrix4().makeRotationFromEuler(new Euler(x, y, z, "YXZ")).invert();
  return figure.bounds.containsPoint(point.sub(figure.position).applyMatrix4(toLocal).add(figure.position));
}

/** What moves comes before what stands. */
export function pickFigure(rig: Rig, figures: Figures, pixel: Vector2): Figure | undefined {
  return nearest(eachFigure(figures), (figure) => {
    if (!isMover(figure.role)) return covers(rig, figure, pixel) ? reach / 2 : Infinity;
    return (rig.project(figure.position)?.distanceTo(pixel) ?? Infinity) - pixelRadius(rig, figure);
  });
}
