import { Box3, Vector3 } from "three";
import type { Rig } from "./rig";

/** Seen from aside, much of a tank is empty corners, so they are cropped. */
const margins = { plan: 1.16, planeFromAside: 1.04, spaceFromAside: 0.7 };
const easingSeconds = 0.25;
/** The frame closes in on the action over about this much of the world's time. */
const closingSeconds = 2.5;
/** The narrowest frame, in the widths of a body. */
const leastBodies = 20;

export interface Layout {
  /** What moves, and its targets. */
  action: Box3;
  /** Paths, walls and fields. */
  scenery: Box3;
  /** The boundaries. They fix the frame, unless they dwarf the rest. */
  fence: Box3;
  bodyWidth: number;
  isPlanar: boolean;
}

function sizeOf(box: Box3): Vector3 {
  return box.getSize(new Vector3());
}

/** Keeps the action in view, or one entity, until the user takes the camera over. */
export class Framing {
  mode: "scene" | "entity" | "manual" = "scene";
  private readonly frame = new Box3();
  private readonly scenery = new Box3();
  private readonly leastSize = new Vector3();
  private isFenced = false;
  private isPlanar = true;
  /** Until it is reached, the span to zoom to when following an entity. */
  private closeUp: number | undefined;

  constructor(private readonly rig: Rig) {}

  reset({ action, scenery, fence, bodyWidth, isPlanar }: Layout): void {
    const { up } = this.rig;
    this.isPlanar = isPlanar;
    this.scenery.copy(scenery);
    this.leastSize
      .set(1, 1, 1)
      .sub(up.clone().multiply(up))
      .multiplyScalar(leastBodies * bodyWidth);

    const content = action.clone().union(scenery);
    this.frame.setFromCenterAndSize(content.getCenter(new Vector3()), sizeOf(content).max(this.leastSize));
    this.isFenced = !fence.isEmpty() && sizeOf(fence).length() < 4 * sizeOf(this.frame).length();
    if (this.isFenced) this.frame.copy(content).union(fence);
    this.mode = "scene";
    this.ease(Infinity);
  }

  /** Moves the frame as little as will hold the action. `seconds` of the world have passed since the last call. */
  include(action: Box3, seconds: number): void {
    if (this.isFenced || action.isEmpty()) return;
    const content = action.clone().union(this.scenery);
    const needed = sizeOf(content).max(this.leastSize);
    const size = sizeOf(this.frame)
      .lerp(needed, 1 - Math.exp(-seconds / closingSeconds))
      .max(needed);
    this.frame.setFromCenterAndSize(this.frame.getCenter(new Vector3()), size);
    this.frame.min.clamp(content.max.sub(size), content.min);
    this.frame.max.addVectors(this.frame.min, size);
  }

  follow(span: number): void {
    this.mode = "entity";
    this.closeUp = Math.min(span, this.rig.span);
  }

  /** The user zooms. An entity is still followed. */
  yieldZoom(): void {
    this.closeUp = undefined;
    if (this.mode === "scene") this.mode = "manual";
  }

  /** Moves the camera, and says whether it has further to go. */
  ease(seconds: number, entity?: Vector3): boolean {
    const share = 1 - Math.exp(-seconds / easingSeconds);
    const { rig } = this;
    if (this.mode === "entity" && entity) {
      const span = this.closeUp === undefined ? rig.span : rig.span + (this.closeUp - rig.span) * share;
      if (this.closeUp !== undefined && span < this.closeUp * 1.02) this.closeUp = undefined;
      rig.lookAt(entity, span);
      return this.closeUp !== undefined;
    }
    if (this.mode !== "scene") return false;

    const focus = this.frame.getCenter(new Vector3());
    const [focusBefore, spanBefore] = [rig.focus, rig.span];
    const span = rig.spanFor(this.frame) * this.margin();
    rig.lookAt(rig.focus.lerp(focus, share), spanBefore + (span - spanBefore) * share);
    return share < 1 && focusBefore.distanceTo(focus) + Math.abs(spanBefore - span) > span / 500;
  }

  private margin(): number {
    if (this.rig.isPlan) return margins.plan;
    return !this.isPlanar && this.isFenced ? margins.spaceFromAside : margins.planeFromAside;
  }
}
