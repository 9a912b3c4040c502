import { World } from "veer-steering";
import { recorded, type Move } from "../level/level";
import { blankOf, typed, type Command } from "../scene/commands";
import type { SceneText } from "../scene/scene-text";
import { Journal } from "./journal";
import { Keyframes } from "./keyframes";
import { preview, type Roster } from "./preview";

/** A browser's clock is coarser than most steps. */
const stepsAveraged = 100;

/** While the world shows the commands of the next step, its true state is kept here. */
interface Shown {
  before: Uint8Array;
  /** Of that state with the commands queued, as a scene that has them in its timeline would be. */
  hash: string;
}

/**
 * A world with its history. The scene and the moves decide every tick, so any tick can be had again
 * from the keyframe before it, here or in the native program.
 */
export class Run {
  readonly world = new World();
  readonly journal = new Journal();
  /** The last tick that has been run. */
  furthest = 0;
  /** What a step takes, smoothed. */
  stepMilliseconds = 0;

  private readonly keyframes: Keyframes;
  private moves: readonly Move[] = [];
  private byTick = new Map<number, Command[]>();
  private shown: Shown | undefined;

  /** `snapshot` is of `start` at tick 0. */
  constructor(
    readonly start: SceneText,
    snapshot: Uint8Array,
    private readonly roster: Roster,
  ) {
    this.world.restore(snapshot);
    this.keyframes = new Keyframes(snapshot);
  }

  /** What `veer run` gives for recordedScene() after as many ticks. */
  hash(): string {
    return this.shown?.hash ?? this.world.hash();
  }

  /** The scene with every move so far in its timeline. */
  recordedScene(): SceneText {
    const next = this.world.tick + 1;
    return recorded(
      this.start,
      this.moves.filter(({ tick }) => tick <= next),
    );
  }

  step(): void {
    this.conceal();
    const tick = this.world.tick + 1;
    this.send(this.byTick.get(tick) ?? []);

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
    this.shown = undefined;
    this.world.restore(keyframe.snapshot);
  }

  /** Forgets the ticks that the new moves change. If the world is at one of those, it goes back. */
  setMoves(moves: readonly Move[]): void {
    const old = this.moves;
    if (moves === old) return;
    let same = 0;
    while (same < moves.length && moves[same] === old[same]) same += 1;
    const lastValid = Math.min(moves[same]?.tick ?? Infinity, old[same]?.tick ?? Infinity) - 1;

    this.conceal();
    this.keyframes.forgetAfter(lastValid);
    this.journal.forgetAfter(lastValid);
    this.furthest = Math.min(this.furthest, lastValid);
    if (this.world.tick > lastValid) this.approach(lastValid);
    this.moves = moves;
    this.byTick = new Map();
    for (const { tick, command } of moves) {
      const ofTick = this.byTick.get(tick) ?? [];
      ofTick.push(command);
      this.byTick.set(tick, ofTick);
    }
  }

  /** Has the world show the moves of the next step, and at tick 0 also what the timeline sets up. */
  reveal(): void {
    if (this.shown) return;
    const due = this.byTick.get(this.world.tick + 1) ?? [];
    const setUp = this.world.tick === 0 ? this.start.timeline.filter(({ tick }) => tick === 1) : [];
    if (due.length + setUp.length === 0) return;
    const before = this.world.snapshot();
    this.send(due);
    this.shown = { before, hash: this.world.hash() };
    preview(this.world, [...setUp, ...due], this.roster);
  }

  /** Throws a RangeError if the world would refuse one of the commands now. */
  check(commands: readonly Command[]): void {
    this.reveal();
    const before = this.shown?.before ?? this.world.snapshot();
    try {
      this.send(commands);
      const refusal = preview(this.world, commands, this.roster);
      if (refusal) throw refusal;
    } finally {
      this.shown = undefined;
      this.world.restore(before);
    }
  }

  private conceal(): void {
    if (this.shown) this.world.restore(this.shown.before);
    this.shown = undefined;
  }

  private send(commands: readonly Command[]): void {
    for (const command of commands) {
      const blank = blankOf(command);
      if (blank !== undefined && !this.world.findPrefab(blank)) this.world.createPrefab(blank);
      this.world.send(typed(command));
    }
  }
}
