// A scene's small picture, from running it for a moment.

import { Box2, Vector2, type Vector3 } from "three";
import { loadScene, type World } from "veer-steering";
import { cssColor, eachFigure, isMover, type Figure } from "../view/figures";

const size = new Vector2(144, 108);
/** Entities times ticks. It keeps each picture to some hundredths of a second. */
const mostWork = 25_000;
const mostTicks = 480;
const exposures = 60;

interface Blot {
  center: Vector2;
  size: Vector2;
  color: string;
  opacity: number;
  isRound: boolean;
}

function blotOf(world: World, figure: Figure, opacity: number): Blot {
  const flat = ({ x, y, z }: Vector3): Vector2 => new Vector2(x, world.settings.space === "xy" ? y : z);
  const extent = flat(figure.size);
  const isTrail = opacity < 1;
  return {
    center: flat(figure.position),
    size: extent.multiplyScalar(isTrail ? 0.4 : 1),
    color: cssColor(figure.colorBytes),
    opacity,
    isRound: extent.x === extent.y,
  };
}

/** Movers leave a blot at each exposure, and everything one at the last. */
function expose(world: World, seconds: number): Blot[] {
  const ticks = Math.min(seconds * world.settings.tickRate, mostWork / world.size, mostTicks);
  const count = world.size > 500 ? 1 : exposures;
  const blots: Blot[] = [];
  let work = 0;
  for (let exposure = 1; exposure <= count; exposure++) {
    // A world may grow by thousands of missiles, which cost little each.
    for (; world.tick < (ticks * exposure) / count && work < 10 * mostWork; work += world.size) world.step();
    const isLast = exposure === count;
    for (const figure of eachFigure(world.figures(), isLast ? 1200 : 100, isLast)) {
      if (isLast) blots.push(blotOf(world, figure, 1));
      else if (isMover(figure.role)) blots.push(blotOf(world, figure, (0.7 * exposure) / count));
    }
  }
  return blots.filter((blot) => blot.size.x > 0);
}

export function drawThumbnail(canvas: HTMLCanvasElement, text: string): void {
  const { world, seconds } = loadScene(text);
  const context = Object.assign(canvas, { width: size.x, height: size.y }).getContext("2d");
  if (world === null || context === null) return;
  const blots = expose(world, (seconds ?? 10) * 0.7);
  world.dispose();

  const bounds = new Box2();
  for (const blot of blots) bounds.union(new Box2().setFromCenterAndSize(blot.center, blot.size));
  const fit = size.clone().divide(bounds.getSize(new Vector2()));
  const scale = Math.min(fit.x, fit.y) * 0.86;
  const middle = bounds.getCenter(new Vector2());
  const leastPixels = blots.length > 1000 ? 1.5 : 3;
  for (const blot of blots) {
    const { x: width, y: height } = blot.size.multiplyScalar(scale).clampScalar(leastPixels, Infinity);
    const { x, y } = blot.center.sub(middle).multiplyScalar(scale);
    Object.assign(context, { fillStyle: blot.color, globalAlpha: blot.opacity });
    context.beginPath();
    context.roundRect(
      (size.x - width) / 2 + x,
      (size.y - height) / 2 - y,
      width,
      height,
      blot.isRound ? width : 0,
    );
    context.fill();
  }
}
