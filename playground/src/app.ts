import { loadScene, type Diagnostic } from "veer-steering";
import { Playback } from "./run/playback";
import type { Edit } from "./scene/edit";
import type { JsonText } from "./scene/json-text";
import { Session, type Source } from "./session";
import { prefersStillness } from "./ui/dom";
import { notify } from "./ui/notice";
import { Stage } from "./view/stage";

const defaultSeconds = 10;
/** While playing, the panels are brought up to date this often, in milliseconds. */
const panelInterval = 125;
/** On the way to a distant tick only one frame in so many is drawn, which leaves the time to stepping. */
const framesPerGlimpse = 8;

/** A part of the page that follows the state. */
export interface Panel {
  update(): void;
}

/** Something that the user holds, and that edits the world before each step. */
export interface Driver {
  drive(): void;
}

function startSession(source: Source): { session?: Session; diagnostics: Diagnostic[] } {
  const { world, diagnostics, description, seconds } = loadScene(source.text, { file: source.name });
  if (world === null) return { diagnostics };
  return { session: new Session(source, world, description, seconds ?? defaultSeconds), diagnostics };
}

/** The state, the actions on it, and the loop of frames, which rests while nothing changes. */
export class App {
  readonly panels: Panel[] = [];
  readonly drivers: Driver[] = [];
  readonly stage = new Stage(() => {
    this.requestFrame();
  });
  readonly playback = new Playback({
    beforeLiveStep: () => {
      for (const driver of this.drivers) driver.drive();
    },
    afterStep: () => {
      this.session.touch();
      this.stage.trails.record(this.session.run.world);
    },
  });
  session: Session;

  private isFrameDue = false;
  private seekingFrames = 0;
  private lastFrameTime: number | undefined;
  private lastPanelTime = -Infinity;

  /** `first` is a built-in scene, so it loads. */
  constructor(first: Source) {
    const { session } = startSession(first);
    if (session === undefined) throw new Error(`The scene ${first.name} does not load.`);
    this.session = session;
    this.begin();
  }

  /** A scene with an error leaves the running one as it is. */
  open(source: Source): Diagnostic[] {
    const { session, diagnostics } = startSession(source);
    if (session) {
      this.session.run.world.dispose();
      this.session = session;
      this.begin();
    }
    return diagnostics;
  }

  /** Opens a changed text of the running scene, with the tuning so far. */
  reopen(change: (scene: JsonText) => JsonText): void {
    const { run, source } = this.session;
    const diagnostics = this.open({ name: source.name, text: change(run.tunedScene()).text });
    const error = diagnostics.find((diagnostic) => diagnostic.severity === "error");
    if (error) notify(`${error.field}: ${error.cause}`);
  }

  edit(edit: Edit): void {
    this.playback.goal = undefined;
    try {
      this.session.run.edit(edit);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      notify(error.message);
    }
    this.changed();
  }

  select(id: string | undefined): void {
    this.session.selected = id;
    if (id === undefined && this.stage.framing.mode === "entity") this.stage.framing.mode = "scene";
    this.changed();
  }

  setPlaying(isPlaying: boolean): void {
    this.playback.isPlaying = isPlaying;
    this.playback.goal = undefined;
    this.changed();
  }

  seek(tick: number): void {
    this.playback.seek(tick);
    this.seekingFrames = 0;
    this.changed();
  }

  stepBy(ticks: number): void {
    this.seek((this.playback.goal ?? this.session.run.world.tick) + ticks);
  }

  restart(): void {
    this.playback.goal = undefined;
    this.session.run.restart();
    this.changed();
    this.session.survey();
    if (this.stage.framing.mode === "scene") this.stage.fit(this.session);
  }

  /** Has the picture and the panels drawn anew. */
  changed(): void {
    this.session.touch();
    this.lastPanelTime = -Infinity;
    this.requestFrame();
  }

  private begin(): void {
    notify("");
    this.stage.trails.clear();
    this.stage.present(this.session);
    this.setPlaying(!prefersStillness.matches);
  }

  private requestFrame(): void {
    if (this.isFrameDue) return;
    this.isFrameDue = true;
    requestAnimationFrame((time) => {
      this.frame(time);
    });
  }

  private frame(time: number): void {
    const seconds = this.lastFrameTime === undefined ? 1 / 60 : (time - this.lastFrameTime) / 1000;
    let continues: boolean;
    try {
      continues = this.advanceAndShow(time, seconds);
    } catch (error) {
      // Such as a world that has run out of memory. The page must not seem to play on.
      this.playback.isPlaying = false;
      this.playback.goal = undefined;
      notify(String(error));
      throw error;
    } finally {
      // Cleared only now, since the camera asks for a frame whenever drawing moves it.
      this.isFrameDue = false;
    }
    this.lastFrameTime = continues ? time : undefined;
    if (continues) this.requestFrame();
  }

  /** Says whether there is more to come. */
  private advanceAndShow(time: number, seconds: number): boolean {
    const { session, playback } = this;
    if (playback.goal !== undefined) session.touch();
    playback.advance(session.run, seconds);

    const isSeeking = playback.goal !== undefined;
    this.seekingFrames = isSeeking ? this.seekingFrames + 1 : 0;
    if (isSeeking && this.seekingFrames % framesPerGlimpse !== 1) return true;

    const updatesPanels = !playback.isPlaying || time - this.lastPanelTime > panelInterval;
    if (updatesPanels) session.survey();
    const isCameraMoving = this.stage.draw(session, playback.blend(session.run), seconds);
    if (updatesPanels) {
      this.lastPanelTime = time;
      for (const panel of this.panels) panel.update();
    }
    return isCameraMoving || playback.isBusy;
  }
}
