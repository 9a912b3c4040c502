import { Vector2 } from "three";
import type { App, Driver } from "../app";
import type { Session } from "../session";
import { findGrip, hand } from "../tools/hand";
import { orderTo } from "../tools/orders";
import type { Gesture } from "../tools/tool";
import type { Toolbar } from "../ui/toolbar";

/** A press that moves fewer pixels is a click. A finger is less steady. */
const clickSlack = { touch: 9, other: 4 };
/** In a larger world the cursor does not show what is under it. */
const mostHovered = 2000;

interface Pressed {
  session: Session;
  start: Vector2;
  gesture: Gesture;
  /** Whether a drag of the camera turns it, and so need not stop it following. */
  orbits: boolean;
  hasMoved: boolean;
}

/** Hands presses in the picture to the tool. A right click is an order, and other drags are the camera's. */
export class Pointer implements Driver {
  private pressed: Pressed | undefined;

  constructor(
    private readonly app: App,
    private readonly toolbar: Toolbar,
  ) {
    const { surface, framing } = app.stage;
    // Captured, so as to come before the camera's controls.
    surface.addEventListener(
      "pointerdown",
      (event) => {
        this.down(event);
      },
      { capture: true },
    );
    surface.addEventListener("pointermove", (event) => {
      this.move(event);
    });
    surface.addEventListener("pointerup", (event) => {
      this.up(event);
    });
    surface.addEventListener("pointercancel", () => {
      this.cancel();
    });
    surface.addEventListener(
      "wheel",
      () => {
        framing.yieldZoom();
      },
      { passive: true },
    );
  }

  drive(): void {
    this.current()?.gesture.hold?.();
  }

  /** Ends the press without finishing it. Says whether there was one. */
  cancel(): boolean {
    const { pressed } = this;
    if (pressed === undefined) return false;
    this.pressed = undefined;
    pressed.session.sketch = undefined;
    this.app.changed();
    return true;
  }

  private current(): Pressed | undefined {
    return this.pressed?.session === this.app.session ? this.pressed : undefined;
  }

  private pixelOf({ clientX, clientY }: PointerEvent): Vector2 {
    const { left, top } = this.app.stage.surface.getBoundingClientRect();
    return new Vector2(clientX - left, clientY - top);
  }

  private down(event: PointerEvent): void {
    const { app } = this;
    const { rig, framing, surface } = app.stage;
    if (!event.isPrimary) {
      this.cancel();
      framing.mode = "manual";
      return;
    }
    app.author.tryText();
    const start = this.pixelOf(event);
    const isLeft = event.button === 0;
    const { use } = this.toolbar.current;
    const order = (): void => {
      if (event.button === 2) orderTo(app, start);
    };
    const gesture: Gesture = isLeft ? use({ app, start, isShifted: event.shiftKey }) : { click: order };
    const isCameras = gesture.drag === undefined;
    this.pressed = {
      session: app.session,
      start,
      gesture,
      orbits: isLeft && isCameras && !rig.isPlan,
      hasMoved: false,
    };
    rig.takeFirstButton(isCameras);
    // The picture must stay put under one who is drawing on it.
    if (isLeft && use !== hand) framing.mode = "manual";
    surface.setPointerCapture(event.pointerId);
  }

  private move(event: PointerEvent): void {
    const { app } = this;
    const { surface, framing } = app.stage;
    const pixel = this.pixelOf(event);
    const pressed = this.current();
    if (pressed === undefined) {
      const shows =
        event.buttons === 0 && this.toolbar.current.use === hand && app.session.world.size <= mostHovered;
      const { id, grip } = shows ? findGrip(app, pixel) : {};
      surface.dataset.over = grip ? "grip" : id === undefined ? "" : "entity";
      return;
    }
    pressed.hasMoved ||=
      pixel.distanceTo(pressed.start) > clickSlack[event.pointerType === "touch" ? "touch" : "other"];
    if (!pressed.hasMoved) return;
    if (!pressed.orbits || framing.mode === "scene") framing.mode = "manual";
    pressed.gesture.drag?.(pixel);
    if (app.session.sketch) app.changed();
  }

  private up(event: PointerEvent): void {
    const pressed = this.current();
    this.cancel();
    if (pressed?.hasMoved) pressed.gesture.drop?.(this.pixelOf(event));
    else pressed?.gesture.click?.();
  }
}
