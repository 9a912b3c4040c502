import { Euler, Line3, Matrix4, Vector3, type Vector2 } from "three";
import type { World } from "veer-steering";
import type { Handle } from "../scene/handles";
import type { Session } from "../session";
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

function pickWall(rig: Rig, world: World, pixel: Vector2): string | undefined {
  const flat = (at: Vector2): Vector3 => new Vector3(at.x, at.y);
  // The fence of an imported map is left alone, or a slip of the eraser would take the whole map.
  const walls = world.entities({ component: "Wall" }).filter((entity) => !world.has(entity, "TileMap"));
  const wall = nearest(walls, (entity) => {
    const { points, solid } = world.get(entity, "Wall");
    const corners = [...points, ...points.slice(0, Number(solid))]
      .flatMap((point) => rig.project(new Vector3(...point)) ?? [])
      .map(flat);
    const missOf = (end: Vector3, at: number): number =>
      new Line3(corners[at], end)
        .closestPointToPoint(flat(pixel), true, new Vector3())
        .distanceTo(flat(pixel));
    return corners
      .slice(1)
      .map(missOf)
      .reduce((least, miss) => (miss < least ? miss : least), Infinity);
  });
  return wall && world.id(wall);
}

/** The selected entity comes first, then what moves, then what stands. A `Wall` has no figure. */
export function pickEntity(
  rig: Rig,
  { world, selected }: Session,
  pixel: Vector2,
): { id: string; figure?: Pick<Figure, "role" | "position"> } | undefined {
  const wall = pickWall(rig, world, pixel);
  const favorite = selected === undefined ? undefined : world.find(selected)?.index;
  const figure = nearest(eachFigure(world.figures()), (each) => {
    const distance = (): number => rig.project(each.position)?.distanceTo(pixel) ?? Infinity;
    const miss = isMover(each.role)
      ? distance() - pixelRadius(rig, each)
      : covers(rig, each, pixel)
        ? 0
        : Infinity;
    if (miss <= 0 && each.slot === favorite) return -Infinity;
    return isMover(each.role) ? miss : miss + reach / 2;
  });
  if (figure && (wall === undefined || isMover(figure.role))) {
    // A figure is a view of the library's memory, which the next call may move.
    const { role, position, slot } = figure;
    const entity = world.entityAt(slot);
    if (entity) return { id: world.id(entity), figure: { role, position } };
  }
  return wall === undefined ? undefined : { id: wall };
}
