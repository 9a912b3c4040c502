import type { Run } from "./run";

/** The most time that one frame gives to stepping, in milliseconds. A slower scene runs in slow motion. */
const playingBudget = 20;
const seekingBudget = 60;
const longestFrameSeconds = 0.25;

export interface StepHooks {
  /** Before each step in real time, but not while seeking. */
  beforeLiveStep(): void;
  afterStep(): void;
}

/** Turns real time, and requests for a tick, into steps of a run. */
export class Playback {
  isPlaying = false;
  speed = 1;
  /** The tick being sought, until it is reached. */
  goal: number | undefined;
  /** The time that has passed and is not yet stepped, in ticks. */
  private owed = 0;

  constructor(private readonly hooks: StepHooks) {}

  get isBusy(): boolean {
    return this.isPlaying || this.goal !== undefined;
  }

  /** How far to draw from the last tick toward this one. It matters where ticks are rarer than frames. */
  blend(run: Run): number {
    const isSlow = run.world.settings.tickRate * this.speed < 50;
    return this.isPlaying && this.goal === undefined && isSlow ? Math.min(this.owed, 1) : 1;
  }

  seek(tick: number): void {
    this.isPlaying = false;
    this.goal = Math.min(Math.max(0, Math.round(tick)), Number.MAX_SAFE_INTEGER);
  }

  /** Steps there at once. It is for a tick that has been run before. */
  reach(run: Run, tick: number): void {
    while (run.world.tick < tick) this.step(run);
  }

  /** An edit before a step may give the session another run. */
  advance(session: { run: Run }, seconds: number): void {
    if (this.goal !== undefined) this.catchUp(session.run, this.goal);
    else if (this.isPlaying) this.play(session, Math.min(seconds, longestFrameSeconds));
  }

  private catchUp(run: Run, goal: number): void {
    const deadline = performance.now() + seekingBudget;
    run.approach(goal);
    while (run.world.tick < goal) {
      this.step(run);
      if (performance.now() > deadline) return;
    }
    this.goal = undefined;
  }

  private play(session: { run: Run }, seconds: number): void {
    const deadline = performance.now() + playingBudget;
    this.owed += seconds * this.speed * session.run.world.settings.tickRate;
    while (this.owed >= 1) {
      this.owed -= 1;
      this.hooks.beforeLiveStep();
      this.step(session.run);
      if (performance.now() > deadline) this.owed %= 1;
    }
  }

  private step(run: Run): void {
    run.step();
    this.hooks.afterStep();
  }
}
