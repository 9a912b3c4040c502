import {
  Box3,
  MathUtils,
  Matrix4,
  MOUSE,
  OrthographicCamera,
  PerspectiveCamera,
  Plane,
  Raycaster,
  Spherical,
  TOUCH,
  Vector2,
  Vector3,
  type Vector3Like,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

export type Space = "xz" | "xy" | "xyz";

/**
 * From the world's axes to the stage's, whose ground is level. As in `veer render`, z or y runs up the page.
 */
const levelled = {
  y: new Matrix4().makeScale(1, 1, -1),
  z: new Matrix4().set(1, 0, 0, 0, 0, 0, -1, 0, 0, -1, 0, 0, 0, 0, 0, 1),
};

const fieldOfView = 36;
const halfSpanPerDistance = Math.tan(MathUtils.degToRad(fieldOfView / 2));
// Radians from straight above.
const overhead = 1e-4;
const oblique = { plane: 0.8, space: 1.1 };

/** The cameras and what moves them. Points that go in and out are in the world's axes; pixels are CSS's. */
export class Rig {
  readonly controls: OrbitControls;
  toStage = levelled.y;
  /** The world's direction that is up on the stage. */
  readonly up = new Vector3(0, 1, 0);
  readonly size = new Vector2(1, 1);
  /** From the world's axes to the camera's clip space. */
  readonly toClip = new Matrix4();

  private obliqueness = oblique.plane;
  private readonly plan = new OrthographicCamera();
  private readonly perspective = new PerspectiveCamera(fieldOfView);

  constructor(element: HTMLElement) {
    this.controls = new OrbitControls(this.plan, element);
    this.controls.zoomToCursor = true;
  }

  get camera(): OrthographicCamera | PerspectiveCamera {
    return this.isPlan ? this.plan : this.perspective;
  }

  get isPlan(): boolean {
    return this.controls.object === this.plan;
  }

  /** What the camera looks at. */
  get focus(): Vector3 {
    return this.controls.target.clone().applyMatrix4(this.toStage);
  }

  get distance(): number {
    return this.camera.position.distanceTo(this.controls.target);
  }

  /** The height of the picture at the focus, in the world's units. */
  get span(): number {
    return this.isPlan ? 2 / this.plan.zoom : 2 * this.distance * halfSpanPerDistance;
  }

  setSpace(space: Space): void {
    this.obliqueness = space === "xyz" ? oblique.space : oblique.plane;
    // Each matrix is its own inverse.
    this.toStage = space === "xy" ? levelled.z : levelled.y;
    this.up.set(0, 1, 0).applyMatrix4(this.toStage);
  }

  setView(isPlan: boolean, azimuth = 0): void {
    const { focus, span, controls } = this;
    controls.object = isPlan ? this.plan : this.perspective;
    controls.enableRotate = !isPlan;
    const angles = isPlan ? new Spherical(1, overhead, 0) : new Spherical(1, this.obliqueness, azimuth);
    this.camera.position.setFromSpherical(angles).add(controls.target);
    this.lookAt(focus, span);
  }

  /** Whether a drag with the left button or one finger moves the camera. The others always do. */
  takeFirstButton(isTaken: boolean): void {
    const { controls, isPlan } = this;
    controls.mouseButtons.LEFT = isTaken ? (isPlan ? MOUSE.PAN : MOUSE.ROTATE) : null;
    controls.touches.ONE = isTaken ? (isPlan ? TOUCH.PAN : TOUCH.ROTATE) : null;
  }

  lookAt(focus: Vector3, span: number): void {
    const { camera, controls } = this;
    const height = MathUtils.clamp(span, 1e-3, 1e10);
    const offset = camera.position.clone().sub(controls.target);
    controls.target.copy(focus).applyMatrix4(this.toStage);
    camera.position.copy(controls.target).add(offset.setLength(height / 2 / halfSpanPerDistance));
    this.plan.zoom = 2 / height;
    controls.update();
    this.update();
  }

  /** The span at which the box just fits, with the camera on its center. */
  spanFor(box: Box3): number {
    const half = box.getSize(new Vector3()).multiplyScalar(0.5);
    const toCamera = this.camera.quaternion.clone().invert();
    const aspect = this.size.x / this.size.y;
    let span = 0;
    for (let corner = 0; corner < 8; corner++) {
      const signs = new Vector3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
      const { x, y, z } = signs.multiply(half).applyMatrix4(this.toStage).applyQuaternion(toCamera);
      const nearness = this.isPlan ? 0 : z * halfSpanPerDistance;
      span = Math.max(span, 2 * (Math.max(Math.abs(x) / aspect, Math.abs(y)) + nearness));
    }
    return span;
  }

  orbit(right: number, down: number): void {
    const angles = new Spherical().setFromVector3(this.camera.position.clone().sub(this.controls.target));
    angles.theta += right;
    angles.phi += down;
    this.camera.position.setFromSpherical(angles.makeSafe()).add(this.controls.target);
    this.controls.update();
  }

  /** The level direction that looks like `right` and `ahead` from the camera. */
  alongGround(right: number, ahead: number): Vector3 {
    const turn = this.isPlan ? 0 : this.controls.getAzimuthalAngle();
    return new Vector3(right, 0, -ahead)
      .applyAxisAngle(new Vector3(0, 1, 0), turn)
      .applyMatrix4(this.toStage);
  }

  /** Where the pixel's ray meets the level plane through `through`. */
  pointAt(pixel: Vector2, through: Vector3Like): Vector3 | undefined {
    const caster = new Raycaster();
    caster.setFromCamera(
      new Vector2((2 * pixel.x) / this.size.x - 1, 1 - (2 * pixel.y) / this.size.y),
      this.camera,
    );
    const level = new Vector3().copy(through).applyMatrix4(this.toStage).y;
    const { ray } = caster;
    if (this.isPlan) return ray.origin.setY(level).applyMatrix4(this.toStage);
    return ray
      .intersectPlane(new Plane(new Vector3(0, 1, 0), -level), new Vector3())
      ?.applyMatrix4(this.toStage);
  }

  /** Brings the matrices up to date with the camera's place and the size of the picture. */
  update(): void {
    const aspect = this.size.x / this.size.y;
    const { camera, span } = this;
    Object.assign(this.plan, { left: -aspect, right: aspect, top: 1, bottom: -1 });
    this.perspective.aspect = aspect;
    camera.near = this.isPlan ? -span * 200 : span / 50;
    camera.far = this.distance + span * 200;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    this.toClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).multiply(this.toStage);
  }

  /** How many pixels a unit covers at a distance of 1, or in the plan at any. */
  get pixelsPerUnit(): number {
    return this.isPlan ? this.size.y / this.span : this.size.y / 2 / halfSpanPerDistance;
  }

  /** How far the point is in front of the camera; in the plan, always 1. */
  depthOf({ x, y, z }: Vector3Like): number {
    const e = this.toClip.elements;
    return e[3] * x + e[7] * y + e[11] * z + e[15];
  }

  /** Undefined behind the camera. */
  project(point: Vector3Like): Vector2 | undefined {
    if (this.depthOf(point) <= 0) return undefined;
    const { x, y } = new Vector3().copy(point).applyMatrix4(this.toClip);
    return new Vector2(((x + 1) / 2) * this.size.x, ((1 - y) / 2) * this.size.y);
  }

  /** The pixels that a length covers at a point. */
  pixelsAt(point: Vector3Like, length: number): number {
    return (length * this.pixelsPerUnit) / this.depthOf(point);
  }
}
