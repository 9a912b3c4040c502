import type { App } from "./app";
import { History } from "./level/history";
import { withMoves, type Level } from "./level/level";
import type { Command } from "./scene/commands";
import { describeProblem, load, type Loaded } from "./scene/loading";
import type { SceneText } from "./scene/scene-text";
import { rivalsOf, written } from "./scene/writing";
import { notify } from "./ui/notice";

export interface Edit {
  commands: readonly Command[];
  /** Whether it changes the level, as tuning and building do, or only this run, as playing does. */
  lasts: boolean;
  /** Edits in a row that have the same one are undone together. */
  gesture?: unknown;
}

function warningsOf({ diagnostics }: Loaded): string[] {
  return diagnostics.filter(({ severity }) => severity === "warning").map(describeProblem);
}

/** The only way in which the open level changes, so that each change can be undone and is kept. */
export class Author {
  history: History;
  /** Hears of each version of the level. */
  onChange: () => void = () => undefined;

  constructor(private readonly app: App) {
    this.history = new History(app.session.level);
  }

  private get level(): Level {
    return this.history.present;
  }

  /** Acts on the next tick. One that lasts is written into the scene too. Says whether it was accepted. */
  edit({ commands, lasts, gesture }: Edit): boolean {
    if (commands.length === 0 || (lasts && !this.runText())) return false;
    const { session, playback } = this.app;
    const { tick } = session.world;
    playback.goal = undefined;
    return this.attempt(() => {
      session.run.check(commands);
      const scene = lasts ? this.write(commands) : this.level.scene;
      if (lasts && tick === 0) {
        this.commit({ ...this.level, scene, start: scene, moves: [], tick }, gesture);
      } else {
        const isRival = rivalsOf(commands);
        const start = session.run.start.withoutCommands((entry) => entry.tick > tick + 1 && isRival(entry));
        const added = commands.map((command) => ({ tick: tick + 1, command, lasts }));
        const moves = withMoves(this.level.moves, added);
        this.commit({ ...this.level, scene, start: start.text, moves, tick }, gesture);
      }
      playback.reach(session.run, tick);
      session.run.reveal();
      if (commands.some(({ command }) => command === "spawn" || command === "despawn")) session.recount();
    });
  }

  /** For a change that no command can make. The run starts again. */
  rewrite(change: (scene: SceneText) => SceneText): void {
    if (!this.runText()) return;
    this.attempt(() => {
      this.startOver(this.verified(change(this.app.session.scene)));
    });
  }

  /** What is typed waits until it is run. */
  type(text: string, gesture?: unknown): void {
    const draft = text === this.level.scene ? undefined : text;
    this.commit({ ...this.level, draft, tick: this.app.session.world.tick }, gesture);
  }

  /** Runs what was typed, if anything. Says whether the text is now the one that runs. */
  runText(): boolean {
    const { draft } = this.level;
    if (draft === undefined) return true;
    const { error } = load(draft);
    if (error) notify("The text has an error. Correct it or undo it first.");
    else this.startOver(draft, this.history.gesture);
    this.app.changed();
    return error === undefined;
  }

  /** Runs what was typed if it loads, and otherwise leaves it. */
  tryText(): void {
    if (this.level.draft !== undefined && load(this.level.draft).error === undefined) this.runText();
  }

  /** Returns to tick 0 of the level as it is now. */
  restart(): void {
    this.tryText();
    const { scene, start, moves } = this.level;
    if (scene !== start || moves.length > 0) this.commit({ ...this.level, start: scene, moves: [], tick: 0 });
    this.app.rewind();
  }

  rename(name: string): void {
    if (name !== this.level.name) this.commit({ ...this.level, name, tick: this.app.session.world.tick });
  }

  /** Goes to the tick at which the change was made. */
  undo(): void {
    if (!this.history.canUndo) return;
    const undone = this.level;
    this.history.undo();
    this.revisit(
      undone,
      undone.start === this.level.start && undone.tick > 0 ? undone.tick : this.level.tick,
    );
  }

  redo(): void {
    if (!this.history.canRedo) return;
    const before = this.level;
    this.history.redo();
    this.revisit(before, this.level.tick);
  }

  private revisit(left: Level, tick: number): void {
    this.publish();
    const isSameRun = left.start === this.level.start && left.moves === this.level.moves;
    if (!isSameRun) this.app.playback.goal = tick;
  }

  private write(commands: readonly Command[]): string {
    const { scene } = this.app.session;
    const text = this.verified(written(scene, commands));
    const isRival = rivalsOf(commands);
    const scripted = scene.timeline.filter(
      (entry) => isRival(entry) && entry.tick > (scene.birthOf(entry.entityId ?? "") ?? 1),
    );
    if (scripted[0]) {
      notify(
        `The timeline set this again at tick ${scripted[0].tick}. It no longer does; Undo restores it.`,
        "info",
      );
    }
    return text;
  }

  /** Throws if the scene does not load, and tells of a warning that is new. */
  private verified({ text }: SceneText): string {
    const loaded = load(text);
    if (loaded.error) throw new RangeError(describeProblem(loaded.error));
    const known = new Set(warningsOf(this.app.session.loaded));
    const warning = warningsOf(loaded).find((each) => !known.has(each));
    if (warning !== undefined) notify(warning, "info");
    return text;
  }

  private startOver(scene: string, gesture?: unknown): void {
    this.commit({ name: this.level.name, scene, start: scene, moves: [], tick: 0 }, gesture);
    this.app.rewind();
  }

  private attempt(change: () => void): boolean {
    try {
      change();
      return true;
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      notify(error.message);
      this.app.session.run.reveal();
      this.app.changed();
      return false;
    }
  }

  private commit(level: Level, gesture?: unknown): void {
    this.history.push(level, gesture);
    this.publish();
  }

  private publish(): void {
    this.app.session.adopt(this.level);
    this.onChange();
    this.app.changed();
  }
}
