import type { Level } from "./level";

const mostSteps = 500;
const mostCharacters = 64 * 2 ** 20;

/** A level with its earlier and its undone versions. */
export class History {
  private readonly past: Level[] = [];
  private future: Level[] = [];
  /** That of the last change. */
  gesture: unknown;

  constructor(public present: Level) {}

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Changes in a row that have the same `gesture`, such as those of one drag, are one step. */
  push(level: Level, gesture?: unknown): void {
    if (gesture === undefined || gesture !== this.gesture) this.past.push(this.present);
    this.gesture = gesture;
    this.present = level;
    this.future = [];
    const stepsThatFit = mostCharacters / (level.scene.length + (level.draft?.length ?? 0));
    this.past.splice(0, this.past.length - Math.ceil(Math.min(mostSteps, stepsThatFit)));
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private travel(from: Level[], to: Level[]): void {
    const level = from.pop();
    if (level === undefined) return;
    to.push(this.present);
    this.present = level;
    this.gesture = undefined;
  }
}
