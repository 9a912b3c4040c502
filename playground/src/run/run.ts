import { loadScene, type World } from "veer-steering";
import { commandOf, latestEdits, type Edit, type FieldEdit } from "../scene/edit";
import { writeField } from "../scene/fields";
import type { JsonText } from "../scene/json-text";
import { withEdit, withTimeline } from "../scene/scene-text";
import { Journal } from "./journal";
import { Keyframes } from "./keyframes";

/** A browser's clock is coarser than most steps. */
const stepsAveraged = 100;

/** Edits that wait for the next step. The world shows them already, so its true state is kept here. */
interface Waiting {
  edits: Edit[];
  /** The state without them. */
  before: Uint8Array;
  /** Of that state with their commands queued, as a scene that has them in its timeline would be. */
  hash: string;
}

/**
 * A world with its history. The scene and the log of edits decide every tick, so any tick can be had
 * again from the keyframe before it, here or in the native program.
 */
export class Run {
  readonly journal = new Journal();
  /** The last tick that has been run. */
  furthest = 0;
  /** What a step takes, smoothed. */
  stepMilliseconds = 0;

  private keyframes: Keyframes;
  private readonly log = new Map<number, Edit[]>();
  private waiting: Waiting | undefined;

  /** Owns `world`, which is at tick 0 of `scene`. */
  constructor(
    readonly world: World,
    public scene: JsonText,
  ) {
    this.keyframes = new Keyframes(world.snapshot());
  }

  /** What `veer run` gives for recordedScene() after as many ticks. */
  hash(): string {
    return this.waiting?.hash ?? this.world.hash();
  }

  step(): void {
    const tick = this.world.tick + 1;
    if (this.waiting) this.log.set(tick, this.waiting.edits);
    this.dropWaiting();
    for (const edit of this.log.get(tick) ?? []) this.world.send(commandOf(edit));

    const start = performance.now();
    this.world.step();
    const elapsed = performance.now() - start;
    this.stepMilliseconds += (elapsed - this.stepMilliseconds) / Math.min(tick, stepsAveraged);

    this.keyframes.offer(tick, () => this.world.snapshot());
    if (tick <= this.furthest) return;
    this.furthest = tick;
    this.journal.record(tick, this.world.events(), this.world.warnings());
  }

  /** Goes to the nearest known state at or before `tick`. Stepping covers the rest. */
  approach(tick: number): void {
    const keyframe = this.keyframes.atOrBefore(tick);
    if (keyframe.tick <= this.world.tick && this.world.tick <= tick) return;
    if (this.waiting) this.log.set(this.world.tick + 1, this.waiting.edits);
    this.waiting = undefined;
    this.world.restore(keyframe.snapshot);
  }

  /** Acts on the next tick, and replaces whatever had been run beyond this one. Throws if it is refused. */
  edit(edit: Edit): void {
    const setsUp = this.world.tick === 0 && (edit.kind === "tune" || edit.kind === "move");
    if (setsUp && this.writeIntoScene(edit)) return;
    const earlier = this.waiting?.edits ?? [];
    try {
      this.wait(latestEdits([...earlier, edit]));
    } catch (error) {
      this.wait(earlier);
      throw error;
    }
    this.forgetFuture();
  }

  /** Returns to tick 0 of a scene that has the tuning so far. */
  restart(): void {
    const tuning = this.tuning();
    this.waiting = undefined;
    this.world.restore(this.keyframes.atOrBefore(0).snapshot);
    this.forgetFuture();

    const { scene, rest } = this.fold(tuning);
    const left = this.adopt(scene) ? rest : tuning;
    this.wait(left.filter((edit) => this.world.find(edit.entityId)));
  }

  /** Starts over with another text of the scene, and says whether that loaded. */
  adopt(scene: JsonText): boolean {
    const { world } = loadScene(scene.text);
    if (world === null) return false;
    const start = world.snapshot();
    world.dispose();

    this.waiting = undefined;
    this.world.restore(start);
    this.scene = scene;
    this.keyframes = new Keyframes(start);
    this.forgetFuture();
    return true;
  }

  /** The scene with every edit so far in its timeline. */
  recordedScene(): JsonText {
    return withTimeline(this.scene, this.editsSoFar());
  }

  /** The scene with the last value of each tuned field, and no moves or shots. */
  tunedScene(): JsonText {
    const { scene, rest } = this.fold(this.tuning());
    return withTimeline(scene, [[1, rest]]);
  }

  private editsSoFar(): [number, Edit[]][] {
    const applied = [...this.log].filter(([tick]) => tick <= this.world.tick);
    return this.waiting ? [...applied, [this.world.tick + 1, this.waiting.edits]] : applied;
  }

  private tuning(): FieldEdit[] {
    const edits = this.editsSoFar().flatMap(([, ofTick]) => ofTick);
    return latestEdits(edits.filter((edit): edit is FieldEdit => edit.kind === "tune"));
  }

  /** `rest` is the edits that the text has no place for. */
  private fold(edits: readonly FieldEdit[]): { scene: JsonText; rest: FieldEdit[] } {
    let scene = this.scene;
    const rest: FieldEdit[] = [];
    for (const edit of edits) {
      const edited = withEdit(scene, edit);
      if (edited) scene = edited;
      else rest.push(edit);
    }
    return { scene, rest };
  }

  private writeIntoScene(edit: FieldEdit): boolean {
    const earlier = this.waiting?.edits ?? [];
    const edited = withEdit(this.scene, edit);
    if (edited === undefined || !this.adopt(edited)) return false;
    this.wait(earlier.filter((each) => this.world.find(each.entityId)));
    return true;
  }

  private wait(edits: Edit[]): void {
    const known = this.waiting?.before;
    this.dropWaiting();
    if (edits.length === 0) return;

    this.waiting = { edits, before: known ?? this.world.snapshot(), hash: "" };
    for (const edit of edits) this.world.send(commandOf(edit));
    this.waiting.hash = this.world.hash();
    for (const edit of edits) {
      if (edit.kind !== "fire") writeField(this.world, edit, edit.value);
    }
  }

  private dropWaiting(): void {
    if (this.waiting) this.world.restore(this.waiting.before);
    this.waiting = undefined;
  }

  private forgetFuture(): void {
    const now = this.world.tick;
    if (this.furthest === now && !this.log.has(now + 1)) return;
    for (const tick of this.log.keys()) {
      if (tick > now) this.log.delete(tick);
    }
    this.keyframes.forgetAfter(now);
    this.journal.forgetAfter(now);
    this.furthest = now;
  }
}
