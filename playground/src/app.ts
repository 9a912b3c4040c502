import { Author } from "./author";
import type { History } from "./level/history";
import { levelOf } from "./level/level";
import { Playback } from "./run/playback";
import { Session } from "./session";
import { prefersStillness } from "./ui/dom";
import { notify } from "./ui/notice";
import { Stage } from "./view/stage";

/** While playing, the panels are brought up to date this often, in milliseconds. */
const panelInterval = 125;
/** Where reading the world for them is slow, as on a large map, it gets at most this share of the time. */
const surveyShare = 0.1;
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
      this.stage.trails.record(this.session.world);
    },
  });
  session = new Session(levelOf("", "{}"));
  readonly author: Author = new Author(this);

  private isFrameDue = false;
  private seekingFrames = 0;
  private lastFrameTime: number | undefined;
  private lastPanelTime = -Infinity;
  private nextSurveyTime = 0;

  /** Shows the present level of `history`, at its tick. */
  open(history: History, plays: boolean): void {
    const session = new Session(history.present);
    this.session.world.dispose();
    this.session = session;
    this.author.history = history;
    notify("");
    this.stage.present(session);
    this.playback.goal = session.level.tick;
    this.setPlaying(plays && !prefersStillness.matches);
  }

  select(ids: readonly string[]): void {
    this.session.selection = ids;
    this.changed();
  }

  /** A seek that is under way goes on, and play begins where it ends. */
  setPlaying(isPlaying: boolean): void {
    this.playback.isPlaying = isPlaying;
    this.changed();
  }

  /** Pauses where the run is now, also on the way to another tick. */
  halt(): void {
    this.playback.goal = undefined;
    this.setPlaying(false);
  }

  seek(tick: number): void {
    this.playback.seek(tick);
    this.seekingFrames = 0;
    this.changed();
  }

  stepBy(ticks: number): void {
    this.seek((this.playback.goal ?? this.session.world.tick) + ticks);
  }

  rewind(): void {
    this.playback.goal = undefined;
    this.session.run.approach(0);
    this.session.run.reveal();
    this.changed();
    this.session.recount();
    this.session.survey();
    if (this.stage.framing.mode === "scene") this.stage.fit(this.session);
  }

  /** Has the picture and the panels drawn anew. */
  changed(): void {
    this.session.touch();
    this.lastPanelTime = -Infinity;
    this.nextSurveyTime = 0;
    this.requestFrame();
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

  private survey(): void {
    const start = performance.now();
    this.session.survey();
    this.nextSurveyTime = start + (performance.now() - start) / surveyShare;
  }

  /** Says whether there is more to come. */
  private advanceAndShow(time: number, seconds: number): boolean {
    const { session, playback } = this;
    if (playback.goal !== undefined) session.touch();
    playback.advance(session, seconds);

    const isSeeking = playback.goal !== undefined;
    if (!isSeeking) session.run.reveal();
    this.seekingFrames = isSeeking ? this.seekingFrames + 1 : 0;
    if (isSeeking && this.seekingFrames % framesPerGlimpse !== 1) return true;

    const updatesPanels = isSeeking || !playback.isPlaying || time - this.lastPanelTime > panelInterval;
    if (updatesPanels && (!playback.isPlaying || time >= this.nextSurveyTime)) this.survey();
    const isCameraMoving = this.stage.draw(session, playback.blend(session.run), seconds);
    if (updatesPanels) {
      this.lastPanelTime = time;
      for (const panel of this.panels) panel.update();
    }
    return isCameraMoving || playback.isBusy;
  }
}
