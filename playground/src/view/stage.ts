import { Box3, Scene, Vector3, WebGLRenderer } from "three";
import type { Figures } from "veer-steering";
import type { Session } from "../session";
import { element, prefersStillness } from "../ui/dom";
import { countMovers, eachFigure, figureAt, isMover, type Figure } from "./figures";
import { Framing } from "./framing";
import { drawGrid } from "./grid";
import { Instances } from "./instances";
import { drawMarks } from "./marks";
import { Pen } from "./pen";
import { Rig, type Space } from "./rig";
import { drawShadows } from "./shadows";
import { boundsOf, drawShapes } from "./shapes";
import { Trails } from "./trails";

/** Among more movers, a selected one stands out by dimming the rest. */
const leastCrowd = 30;
/** Of a larger selection, the rest get no ring. */
const mostRinged = 2500;

/** The picture: the ground on a 2D canvas, the figures in WebGL, and the marks on a 2D canvas over them. */
export class Stage {
  readonly surface = element("stage");
  readonly rig = new Rig(this.surface);
  readonly framing = new Framing(this.rig);
  readonly trails = new Trails();
  /** The side of a square of the grid. */
  gridSpacing = 1;

  private readonly ground = new Pen(element("ground", HTMLCanvasElement), this.rig);
  private readonly marks = new Pen(element("marks", HTMLCanvasElement), this.rig);
  private readonly renderer = new WebGLRenderer({
    canvas: element("figures", HTMLCanvasElement),
    alpha: true,
    antialias: true,
  });
  private readonly instances = new Instances();
  private readonly scene = new Scene().add(this.instances);
  private groundHeight = 0;
  private space: Space | undefined;
  private shown = { revision: -1, tick: -1 };

  /** `redraw` asks for a frame. */
  constructor(redraw: () => void) {
    this.instances.matrixAutoUpdate = false;
    this.rig.controls.addEventListener("change", redraw);
    this.renderer.domElement.addEventListener("webglcontextrestored", redraw);
    new ResizeObserver(redraw).observe(this.surface);
  }

  /** Chooses a view for a scene that has just been opened. */
  present(session: Session): void {
    const { space } = session.world.settings;
    const figures = session.world.figures();
    const hasUprights = figures.runs.some((run) => run.role === "agent" && run.shape === "capsule");
    this.space = space;
    this.trails.clear();
    this.measure();
    this.rig.setSpace(space);
    this.rig.setView(space === "xy" || (space === "xz" && !hasUprights), space === "xyz" ? -0.45 : 0);
    this.instances.matrix.copy(this.rig.toStage);
    this.instances.matrixWorldNeedsUpdate = true;
    this.instances.uniforms.up.value.copy(this.rig.up);
    this.instances.uniforms.swims.value = space === "xyz" ? 1 : 0;
    this.fit(session);
  }

  fit(session: Session): void {
    const isFence = ({ topic }: { topic: string }): boolean => topic === "boundary" || topic === "wrap";
    const fence = boundsOf(session.scenery.filter(isFence));
    const scenery = boundsOf(session.scenery.filter((shape) => !isFence(shape)));
    const figures = session.world.figures();
    const action = this.actionIn(session, figures);
    const bodyWidth = [...eachFigure(figures, 1)].find((figure) => isMover(figure.role))?.size.x || 1;

    const isPlanar = session.world.settings.space !== "xyz";
    const whole = action.clone().union(fence);
    this.groundHeight = isPlanar || whole.isEmpty() ? 0 : whole.min.y;
    this.framing.reset({ action, scenery, fence, bodyWidth });
  }

  /** Keeps the selected entity in the middle, close enough to read its arrows. */
  follow(session: Session): void {
    const figure = this.selectedFigure(session, session.world.figures());
    if (figure) this.framing.follow(Math.max(figure.size.length() * 12, 16));
  }

  /** Says whether the camera is still on its way. */
  draw(session: Session, blend: number, elapsedSeconds: number): boolean {
    const { world } = session;
    if (world.settings.space !== this.space) this.present(session);
    const explanation = session.explanation();
    const chosen = session.selection.length > 1 ? session.selection.slice(0, mostRinged) : [];
    const slots = chosen.flatMap((id) => world.find(id)?.index ?? []);
    // These are views of the library's memory, so nothing that may grow it comes after.
    const figures = world.figures();
    const selected = this.selectedFigure(session, figures);
    const pixelRatio = this.measure();
    const seconds = prefersStillness.matches ? Infinity : elapsedSeconds;
    const isMoving = this.moveCamera(session, figures, selected, seconds);
    this.rig.update();

    this.instances.uniforms.spotlit.value =
      selected && countMovers(figures) > leastCrowd ? selected.slot : -1;
    // The marks are at this tick's places, so with a selection nothing is blended.
    this.drawFigures(session, figures, session.selection.length > 0 ? 1 : blend);
    this.ground.clear(pixelRatio);
    this.gridSpacing = drawGrid(this.ground, this.groundHeight);
    drawShapes(this.ground, session.scenery);
    drawShapes(this.ground, session.routes);
    this.trails.draw(this.ground, world);
    if (!this.rig.isPlan && world.settings.space !== "xyz") drawShadows(this.ground, figures);
    this.marks.clear(pixelRatio);
    drawMarks(this.marks, session, { figures, selected, explanation, slots });
    return isMoving;
  }

  private moveCamera(
    session: Session,
    figures: Figures,
    selected: Figure | undefined,
    seconds: number,
  ): boolean {
    const { framing } = this;
    if (framing.mode === "entity" && selected) return framing.showEntity(selected.position, seconds);
    if (framing.mode === "entity") framing.mode = "scene";
    return framing.mode === "scene" && framing.showScene(this.actionIn(session, figures), seconds);
  }

  private drawFigures(session: Session, figures: Figures, blend: number): void {
    const { tick, settings } = session.world;
    if (this.shown.revision !== session.revision) {
      this.instances.show(figures, settings.space !== "xyz", tick === this.shown.tick + 1);
      this.shown = { revision: session.revision, tick };
    }
    const { uniforms } = this.instances;
    uniforms.blend.value = blend;
    uniforms.seconds.value = (tick / settings.tickRate) % 3600;
    uniforms.pixelsPerUnit.value = this.rig.pixelsPerUnit;
    uniforms.hazeDepths.value.set(this.rig.distance, this.rig.distance * 2.4);
    this.renderer.render(this.scene, this.rig.camera);
  }

  /** Sizes the WebGL canvas to the page, and returns the device's pixels to one of CSS. */
  private measure(): number {
    const pixelRatio = Math.min(devicePixelRatio, 2);
    const [width, height] = [Math.max(this.surface.clientWidth, 1), Math.max(this.surface.clientHeight, 1)];
    if (
      width !== this.rig.size.x ||
      height !== this.rig.size.y ||
      pixelRatio !== this.renderer.getPixelRatio()
    ) {
      // What fitted across the picture still does.
      const { focus, span, size } = this.rig;
      const across = (span * size.x) / size.y;
      size.set(width, height);
      if (this.framing.mode === "manual") this.rig.lookAt(focus, (across * height) / width);
      this.renderer.setDrawingBufferSize(width, height, pixelRatio);
    }
    return pixelRatio;
  }

  private actionIn(session: Session, figures: Figures): Box3 {
    const action = new Box3();
    for (const figure of eachFigure(figures, 200)) action.union(figure.bounds);
    for (const { point } of session.handles) action.expandByPoint(new Vector3(...point));
    return action;
  }

  private selectedFigure(session: Session, figures: Figures): Figure | undefined {
    const entity = session.selected === undefined ? null : session.world.find(session.selected);
    return entity ? figureAt(figures, entity.index) : undefined;
  }
}
