import { Box3, Vector3 } from "three";
import type { Rig } from "./rig";

const margins = { plan: 1.12, fromAside: 1.03 };
const easingSeconds = 0.25;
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
}

function sizeOf(box: Box3): Vector3 {
  return box.getSize(new Vector3());
}

/**
 * Keeps the action in view, or one entity, until the user takes the camera over. The frame follows from the
 * layout at the last fit and from the present tick, so it is the same however that tick was reached.
 */
export class Framing {
  mode: "scene" | "entity" | "manual" = "scene";
  private readonly home = new Box3();
  private readonly scenery = new Box3();
  /** What the camera shows on its way to the frame. */
  private readonly shown = new Box3();
  private isFenced = false;
  /** Until it is reached, the span to zoom to when following an entity. */
  private closeUp: number | undefined;

  constructor(private readonly rig: Rig) {}

  reset({ action, scenery, fence, bodyWidth }: Layout): void {
    const { up } = this.rig;
    const leastSize = new Vector3(1, 1, 1)
      .sub(up.clone().multiply(up))
      .multiplyScalar(leastBodies * bodyWidth);
    const content = action.clone().union(scenery);
    this.scenery.copy(scenery);
    this.home.setFromCenterAndSize(content.getCenter(new Vector3()), sizeOf(content).max(leastSize));
    this.isFenced = !fence.isEmpty() && sizeOf(fence).length() < 4 * sizeOf(this.home).length();
    if (this.isFenced) this.home.copy(content).union(fence);
    this.mode = "scene";
    this.showScene(action, Infinity);
  }

  /**
   * Moves the camera toward the frame, and says whether it has further to go. It never leaves the action
   * out.
   */
  showScene(action: Box3, seconds: number): boolean {
    const content = this.isFenced ? this.home : action.clone().union(this.scenery);
    const frame = this.frameFor(content);
    const share = 1 - Math.exp(-seconds / easingSeconds);
    const { shown, rig } = this;
    const isNear =
      shown.min.distanceTo(frame.min) + shown.max.distanceTo(frame.max) < sizeOf(frame).length() / 500;
    const arrives = isNear || share === 1;
    if (arrives) shown.copy(frame);
    else shown.set(shown.min.lerp(frame.min, share), shown.max.lerp(frame.max, share)).union(content);
    rig.lookAt(
      shown.getCenter(new Vector3()),
      rig.spanFor(shown) * (rig.isPlan ? margins.plan : margins.fromAside),
    );
    return !arrives;
  }

  follow(span: number): void {
    this.mode = "entity";
    this.closeUp = Math.min(span, this.rig.span);
  }

  /** Says whether the camera has further to zoom. */
  showEntity(position: Vector3, seconds: number): boolean {
    const { rig, closeUp } = this;
    const span =
      closeUp === undefined ? rig.span : closeUp + (rig.span - closeUp) * Math.exp(-seconds / easingSeconds);
    if (closeUp !== undefined && span < closeUp * 1.02) this.closeUp = undefined;
    rig.lookAt(position, span);
    return this.closeUp !== undefined;
  }

  /** The user zooms. An entity is still followed. */
  yieldZoom(): void {
    this.closeUp = undefined;
    if (this.mode === "scene") this.mode = "manual";
  }

  /** The first frame, moved and widened as little as will hold the content. */
  private frameFor(content: Box3): Box3 {
    if (content.isEmpty()) return this.home;
    const size = sizeOf(this.home).max(sizeOf(content));
    const frame = new Box3().setFromCenterAndSize(this.home.getCenter(new Vector3()), size);
    frame.min.clamp(content.max.clone().sub(size), content.min);
    frame.max.addVectors(frame.min, size);
    return frame;
  }
}
