import { Vector2, Vector3 } from "three";
import type { World } from "veer-steering";
import type { App, Driver } from "../app";
import { positionOf, roundedTriple } from "../scene/fields";
import { movedHandle } from "../scene/handles";
import type { Session } from "../session";
import { countMovers } from "../view/figures";
import { pickFigure, pickHandle } from "../view/picking";

/** A press that moves fewer pixels is a click. */
const clickSlack = 4;
/** Among more movers, a drag is for the camera unless it begins on the selected one or a ball. */
const mostLooseMovers = 30;

/** In a larger world the cursor does not show what is under it. */
const mostHovered = 2000;

/** Something that can be dragged. */
interface Grip {
  origin: Vector3;
  moveTo(point: Vector3): void;
}

interface Press {
  session: Session;
  start: Vector2;
  id: string | undefined;
  grip: Grip | undefined;
  hasMoved: boolean;
  /** Where the grip is held. */
  point?: Vector3;
}

function stop(app: App, world: World, entityId: string): void {
  const component = (["Ball", "Agent"] as const).find((name) => world.has(entityId, name));
  const velocity = world.velocity(entityId);
  if (component === undefined || Math.hypot(velocity.x, velocity.y, velocity.z) === 0) return;
  app.edit({ kind: "move", entityId, component, field: "velocity", value: [0, 0, 0] });
}

/** Puts an entity at a point, at rest. */
export function placeEntity(app: App, entityId: string, point: Vector3): void {
  const { world } = app.session.run;
  const position = positionOf(world, entityId);
  if (position === undefined || point.distanceTo(position) < 2e-3) return;
  app.edit({
    kind: "move",
    entityId,
    component: "Transform",
    field: "position",
    value: roundedTriple(point),
  });
  stop(app, world, entityId);
}

/** Clicks select. Drags move targets and entities, and otherwise the camera. */
export class Pointer implements Driver {
  private press: Press | undefined;

  constructor(private readonly app: App) {
    const { surface } = app.stage;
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
    surface.addEventListener("pointerup", () => {
      if (this.press?.hasMoved === false) app.select(this.press.id);
      this.release();
    });
    surface.addEventListener("pointercancel", () => {
      this.release();
    });
    surface.addEventListener(
      "wheel",
      () => {
        app.stage.framing.yieldZoom();
      },
      { passive: true },
    );
  }

  /** What is held stays under the pointer, though it would move on. */
  drive(): void {
    this.dropStalePress();
    if (this.press?.id !== undefined && this.press.point) this.press.grip?.moveTo(this.press.point);
  }

  private pixelOf({ clientX, clientY }: PointerEvent): Vector2 {
    const { left, top } = this.app.stage.surface.getBoundingClientRect();
    return new Vector2(clientX - left, clientY - top);
  }

  private find(pixel: Vector2): { id?: string; grip?: Grip } {
    const { app } = this;
    const { handles, selected, run } = app.session;
    const { world } = run;
    const handle = pickHandle(app.stage.rig, handles, pixel);
    if (handle) {
      const moveTo = (point: Vector3): void => {
        if (world.find(handle.address.entityId)) app.edit(movedHandle(world, handle, roundedTriple(point)));
      };
      return { grip: { origin: new Vector3(...handle.point), moveTo } };
    }

    const figures = world.figures();
    const figure = pickFigure(app.stage.rig, figures, pixel);
    const entity = figure && world.entityAt(figure.slot);
    if (!figure || !entity) return {};
    const origin = figure.position;
    const id = world.id(entity);
    const isLoose =
      figure.role === "ball" || (figure.role !== "scenery" && countMovers(figures) <= mostLooseMovers);
    if (!isLoose && id !== selected) return { id };
    return {
      id,
      grip: {
        origin,
        moveTo: (point) => {
          placeEntity(app, id, point);
        },
      },
    };
  }

  private down(event: PointerEvent): void {
    const { stage } = this.app;
    if (!event.isPrimary || event.button !== 0) {
      this.release();
      stage.framing.mode = "manual";
      return;
    }
    const start = this.pixelOf(event);
    const { id, grip } = this.find(start);
    this.press = { session: this.app.session, start, id, grip, hasMoved: false };
    if (grip === undefined) return;
    stage.rig.controls.enabled = false;
    stage.surface.setPointerCapture(event.pointerId);
  }

  private move(event: PointerEvent): void {
    this.dropStalePress();
    const { press } = this;
    const { surface, rig, framing } = this.app.stage;
    const pixel = this.pixelOf(event);
    if (press === undefined) {
      if (event.buttons !== 0 || this.app.session.run.world.size > mostHovered) return;
      const { id, grip } = this.find(pixel);
      surface.dataset.over = grip ? "grip" : id === undefined ? "" : "entity";
      return;
    }
    press.hasMoved ||= pixel.distanceTo(press.start) > clickSlack;
    if (!press.hasMoved) return;
    const orbits = press.grip === undefined && !rig.isPlan;
    if (!orbits || framing.mode === "scene") framing.mode = "manual";
    if (press.grip === undefined) return;

    const { origin } = press.grip;
    const [from, to] = [rig.pointAt(press.start, origin), rig.pointAt(pixel, origin)];
    if (!from || !to) return;
    press.point = to.sub(from).add(origin);
    press.grip.moveTo(press.point);
  }

  private dropStalePress(): void {
    if (this.press && this.press.session !== this.app.session) this.release();
  }

  private release(): void {
    this.press = undefined;
    this.app.stage.rig.controls.enabled = true;
  }
}
