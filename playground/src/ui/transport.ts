import type { App, Panel } from "../app";
import { element, formatCount, onClick, setText } from "./dom";

function formatMilliseconds(time: number): string {
  return time < 0.01 ? "<0.01 ms" : `${time.toFixed(2)} ms`;
}

/** The bar under the picture: play, step and scrub, and the figures of the run. */
export class Transport implements Panel {
  private readonly scrubber = element("scrubber", HTMLInputElement);
  private readonly tick = element("tick", HTMLInputElement);
  private isTickTyped = false;

  constructor(private readonly app: App) {
    onClick("play", () => {
      app.setPlaying(!app.playback.isPlaying);
    });
    onClick("back", () => {
      app.stepBy(-1);
    });
    onClick("forward", () => {
      app.stepBy(1);
    });
    onClick("restart", () => {
      app.restart();
    });
    this.scrubber.addEventListener("input", () => {
      app.seek(this.scrubber.valueAsNumber);
    });

    this.tick.addEventListener("focus", () => {
      app.setPlaying(false);
    });
    this.tick.addEventListener("input", () => {
      this.isTickTyped = true;
    });
    this.tick.addEventListener("change", () => {
      this.isTickTyped = false;
      const tick = this.tick.valueAsNumber;
      app.seek(Number.isFinite(tick) ? tick : app.session.run.world.tick);
    });

    const speed = element("speed", HTMLSelectElement);
    speed.addEventListener("change", () => {
      app.playback.speed = Number(speed.value);
    });
  }

  update(): void {
    const { playback, session } = this.app;
    const { world, furthest, stepMilliseconds } = session.run;
    const play = element("play");
    play.ariaLabel = playback.isPlaying ? "Pause" : "Play";
    play.classList.toggle("playing", playback.isPlaying);
    element("transport").ariaBusy = String(playback.goal !== undefined);

    const last = Math.max(furthest, Math.round(session.seconds * world.settings.tickRate), 1);
    this.scrubber.max = String(last);
    this.scrubber.value = String(playback.goal ?? world.tick);
    this.scrubber.style.setProperty("--now", `${(100 * world.tick) / last}%`);
    this.scrubber.style.setProperty("--run", `${(100 * furthest) / last}%`);
    if (!this.isTickTyped) this.tick.value = String(world.tick);

    setText(element("time"), `${(world.tick / world.settings.tickRate).toFixed(1)} s`);
    setText(element("entities"), formatCount(world.size));
    setText(element("step-time"), furthest === 0 ? "–" : formatMilliseconds(stepMilliseconds));
    setText(element("hash"), session.run.hash());
  }
}
