import { Vector2 } from "three";
import type { App, Driver, Panel } from "../app";
import { setField, type Command } from "../scene/commands";
import { isTriple, roundedTriple, type Triple } from "../scene/fields";
import type { Run } from "../run/run";
import { element } from "../ui/dom";

const secondsBetweenShots = 0.3;
/** A stick's direction is rounded to this share of full tilt, so that a resting thumb sends nothing. */
const stickGrain = 0.2;

/** By the keys' places, so that WASD is a cross on any layout. */
const directions = new Map([
  ["ArrowLeft", new Vector2(-1, 0)],
  ["ArrowRight", new Vector2(1, 0)],
  ["ArrowUp", new Vector2(0, 1)],
  ["ArrowDown", new Vector2(0, -1)],
  ["KeyA", new Vector2(-1, 0)],
  ["KeyD", new Vector2(1, 0)],
  ["KeyW", new Vector2(0, 1)],
  ["KeyS", new Vector2(0, -1)],
]);
const trigger = "Space";

/** Turns keys and the touch stick into the player's commands. It sends one only when its wish changes. */
export class Pilot implements Driver, Panel {
  private readonly held = new Set<string>();
  /** Pressed since the last step, so that the briefest tap counts. */
  private readonly tapped = new Set<string>();
  private readonly stick = new Vector2();
  private lastShotTick = -Infinity;
  /** The way in which the player last moved. */
  private heading: Triple | undefined;
  /** The run in which the user has taken the controls. In any other, its timeline may be flying. */
  private engaged: Run | undefined;

  constructor(private readonly app: App) {
    addEventListener("keyup", ({ code }) => this.held.delete(code));
    addEventListener("blur", () => {
      this.held.clear();
    });
    this.attachStick(element("stick"));
    const fire = element("fire");
    fire.addEventListener("pointerdown", () => this.press(trigger));
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
      fire.addEventListener(type, () => this.held.delete(trigger));
    }
  }

  /** Says whether the key is one of the game's. It sets a paused game going. */
  press(code: string): boolean {
    if (this.player() === undefined || !(directions.has(code) || (code === trigger && this.isArmed()))) {
      return false;
    }
    if (!this.held.has(code)) this.engage();
    this.held.add(code);
    this.tapped.add(code);
    return true;
  }

  drive(): void {
    const keys = new Set([...this.held, ...this.tapped]);
    this.tapped.clear();
    const entityId = this.player();
    const { run, level } = this.app.session;
    const isIdle = keys.size === 0 && this.stick.length() === 0;
    const isReplaying = run.world.tick < Math.max(run.furthest, (level.moves.at(-1)?.tick ?? 0) - 1);
    if (entityId === undefined || (isIdle && (isReplaying || this.engaged !== run))) return;

    this.steer(entityId, keys);
    const { world } = this.app.session;
    const sinceShot = Math.abs(world.tick - this.lastShotTick) / world.settings.tickRate;
    if (keys.has(trigger) && sinceShot >= secondsBetweenShots) {
      this.lastShotTick = world.tick;
      const aims = this.app.session.game.isFromAbove && this.heading !== undefined;
      this.send({ command: "fire", entityId, ...(aims ? { direction: this.heading } : {}) });
    }
  }

  update(): void {
    const { player, isArmed } = this.app.session.game;
    element("pad").hidden = player === undefined;
    element("fire").hidden = !isArmed;
  }

  private player(): string | undefined {
    const { game, world } = this.app.session;
    return game.player !== undefined && world.find(game.player) ? game.player : undefined;
  }

  private isArmed(): boolean {
    return this.player() !== undefined && this.app.session.game.isArmed;
  }

  private engage(): void {
    this.engaged = this.app.session.run;
    if (!this.app.playback.isPlaying) this.app.setPlaying(true);
  }

  private steer(entityId: string, keys: ReadonlySet<string>): void {
    const { world } = this.app.session;
    const wish = this.stick.clone();
    for (const code of keys) wish.add(directions.get(code) ?? new Vector2());
    wish.clampLength(0, 1).multiplyScalar(world.get(entityId, "Agent").maxSpeed);

    const velocity = this.app.stage.rig.alongGround(wish.x, wish.y);
    if (velocity.length() > 0) this.heading = roundedTriple(velocity.clone().normalize());
    const present = world.get(entityId, "MatchVelocity").velocity;
    if (isTriple(present) && velocity.distanceTo({ x: present[0], y: present[1], z: present[2] }) < 2e-3) {
      return;
    }
    this.send(setField({ entityId, component: "MatchVelocity", field: "velocity" }, roundedTriple(velocity)));
  }

  private send(command: Command): void {
    this.app.author.edit({ commands: [command], lasts: false, gesture: this });
    this.engaged = this.app.session.run; // It is a new one if the timeline had to give way.
  }

  private attachStick(base: HTMLElement): void {
    const tilt = (x: number, y: number): void => {
      const lean = new Vector2(x, y).clampLength(0, 1);
      base.style.setProperty("--x", String(lean.x));
      base.style.setProperty("--y", String(-lean.y));
      this.stick.copy(lean).divideScalar(stickGrain).round().multiplyScalar(stickGrain);
    };
    const follow = (event: PointerEvent): void => {
      if (!base.hasPointerCapture(event.pointerId)) return;
      const { left, top, width } = base.getBoundingClientRect();
      tilt((3 * (event.clientX - left - width / 2)) / width, (3 * (top + width / 2 - event.clientY)) / width);
    };
    base.addEventListener("pointerdown", (event) => {
      base.setPointerCapture(event.pointerId);
      this.engage();
      follow(event);
    });
    base.addEventListener("pointermove", follow);
    base.addEventListener("lostpointercapture", () => {
      tilt(0, 0);
    });
  }
}
