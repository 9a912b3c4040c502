import { Box2, Vector2, Vector3, type Vector3Like } from "three";
import type { Rig } from "./rig";

export interface Stroke {
  color: string;
  /** In pixels. */
  width?: number;
  opacity?: number;
  dash?: number[];
}

const circleSides = 64;
const labelHeight = 18;
const longestLabel = 40;
/** Where a label may go, in rows from its best place. */
const labelRows = [0, 0.5, -0.5, 1, -1, 1.5, -1.5, 2, -2, 3, -3, 4, -4];

/** Draws lines and text at the world's points, on a 2D canvas over or under the figures. */
export class Pen {
  readonly context: CanvasRenderingContext2D;
  private labelBoxes: Box2[] = [];
  /** A list may give many shapes one name, and that is written once. */
  private readonly labels = new Set<string>();

  constructor(
    canvas: HTMLCanvasElement,
    readonly rig: Rig,
  ) {
    const context = canvas.getContext("2d");
    if (context === null) throw new Error("This browser gives no 2D canvas.");
    this.context = context;
  }

  clear(pixelRatio: number): void {
    const { context } = this;
    const { x, y } = this.rig.size.clone().multiplyScalar(pixelRatio).round();
    if (context.canvas.width !== x || context.canvas.height !== y) {
      Object.assign(context.canvas, { width: x, height: y });
    }
    context.reset();
    context.scale(pixelRatio, pixelRatio);
    context.lineJoin = "round";
    context.lineCap = "round";
    context.font = "500 12px system-ui, sans-serif";
    context.textBaseline = "middle";
    this.labelBoxes = [];
    this.labels.clear();
  }

  /** Adds a line through the points to the path, without what lies behind the camera. */
  trace(points: readonly Vector3Like[]): this {
    let end: Vector2 | undefined;
    for (let at = 1; at < points.length; at++) {
      const [from, to] = this.segment(points[at - 1] as Vector3Like, points[at] as Vector3Like) ?? [];
      if (from && !end?.equals(from)) this.context.moveTo(from.x, from.y);
      if (to) this.context.lineTo(to.x, to.y);
      end = to;
    }
    return this;
  }

  /** A box between two corners, as the plan shows it. One outside the picture is left out. */
  traceTile(from: Vector3Like, to: Vector3Like): this {
    const [a, b] = [this.rig.project(from), this.rig.project(to)];
    if (!a || !b) return this;
    const [left, top] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
    const [width, height] = [Math.abs(a.x - b.x), Math.abs(a.y - b.y)];
    const { x, y } = this.rig.size;
    if (left < x && top < y && left + width > 0 && top + height > 0) {
      this.context.rect(left, top, width, height);
    }
    return this;
  }

  /** A circle that is level on the stage. */
  traceCircle(center: Vector3Like, radius: number): this {
    const points = Array.from({ length: circleSides + 1 }, (_, side) => {
      const angle = (2 * Math.PI * side) / circleSides;
      return new Vector3(Math.cos(angle), 0, Math.sin(angle))
        .applyMatrix4(this.rig.toStage)
        .multiplyScalar(radius)
        .add(center);
    });
    return this.trace(points);
  }

  /** A circle that faces the viewer. */
  traceRing(center: Vector3Like, pixels: number): this {
    const at = this.rig.project(center);
    if (at === undefined) return this;
    this.context.moveTo(at.x + pixels, at.y);
    this.context.arc(at.x, at.y, pixels, 0, 2 * Math.PI);
    return this;
  }

  traceArrow(from: Vector3Like, to: Vector3Like, headPixels: number): this {
    const [tail, tip] = this.segment(from, to) ?? [];
    if (!tail || !tip) return this;
    const back = tail.clone().sub(tip);
    back.setLength(Math.min(headPixels, back.length() * 0.6));
    const { context } = this;
    for (const start of [
      tail,
      ...[0.5, -0.5].map((turn) => back.clone().rotateAround(new Vector2(), turn).add(tip)),
    ]) {
      context.moveTo(start.x, start.y);
      context.lineTo(tip.x, tip.y);
    }
    return this;
  }

  /** Fills the path and keeps it. */
  fill(color: string, opacity: number): this {
    this.context.fillStyle = color;
    this.context.globalAlpha = opacity;
    this.context.fill();
    return this;
  }

  /** Draws the path and begins the next. A width of 0 draws nothing. */
  stroke({ color, width = 1, opacity = 1, dash = [] }: Stroke): void {
    const { context } = this;
    if (width > 0) {
      Object.assign(context, { strokeStyle: color, lineWidth: width, globalAlpha: opacity });
      context.setLineDash(dash);
      context.stroke();
    }
    context.beginPath();
  }

  /**
   * Text beside a point, `clearance` pixels toward `side`. It moves up or down to clear earlier labels, or
   * is left out.
   */
  label(point: Vector3Like, text: string, color: string, side = new Vector2(0, -1), clearance = 6): void {
    const anchor = this.rig.project(point);
    const picture = new Box2(new Vector2(), this.rig.size);
    if (anchor === undefined || !picture.containsPoint(anchor) || this.labels.has(text + color)) return;
    const { context } = this;
    const shown = text.length > longestLabel ? `${text.slice(0, longestLabel)}…` : text;
    const size = new Vector2(context.measureText(shown).width + 10, labelHeight);
    const half = size.clone().multiplyScalar(0.5);
    const middle = half.clone().addScalar(clearance).multiply(side).add(anchor);
    middle.clamp(half, picture.max.clone().sub(half));
    const step = (side.y > 0 ? 1 : -1) * (labelHeight + 1);
    const box = labelRows
      .map((row) => new Box2().setFromCenterAndSize(new Vector2(middle.x, middle.y + row * step), size))
      .find(
        (place) => picture.containsBox(place) && !this.labelBoxes.some((other) => other.intersectsBox(place)),
      );
    if (box === undefined) return;
    this.labelBoxes.push(box);
    this.labels.add(text + color);

    context.roundRect(box.min.x, box.min.y, size.x, size.y, 5);
    this.fill("#0e1421", 0.78).stroke({ color, width: 0 });
    Object.assign(context, { fillStyle: color, globalAlpha: 1 });
    context.fillText(shown, box.min.x + 5, box.min.y + labelHeight / 2 + 0.5);
  }

  private segment(from: Vector3Like, to: Vector3Like): [Vector2, Vector2] | undefined {
    const { rig } = this;
    const nearest = rig.isPlan ? 0 : rig.camera.near;
    const [fromDepth, toDepth] = [rig.depthOf(from), rig.depthOf(to)];
    if (fromDepth < nearest && toDepth < nearest) return undefined;
    const cut = (): Vector3 =>
      new Vector3().lerpVectors(from, to, (nearest - fromDepth) / (toDepth - fromDepth));
    const start = rig.project(fromDepth < nearest ? cut() : from);
    const end = rig.project(toDepth < nearest ? cut() : to);
    return start && end && [start, end];
  }
}
