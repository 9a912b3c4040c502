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
      app.author.restart();
    });
    this.scrubber.addEventListener("input", () => {
      app.seek(this.scrubber.valueAsNumber);
    });

    onClick("stop", () => {
      app.halt();
    });

    // The number stands still and is selected, so that what is typed replaces it.
    this.tick.addEventListener("focus", () => {
      app.halt();
      this.tick.value = String(app.session.world.tick);
      this.tick.select();
    });
    this.tick.addEventListener("click", () => {
      if (!this.isTickTyped) this.tick.select();
    });
    this.tick.addEventListener("input", () => {
      this.isTickTyped = true;
    });
    this.tick.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.isTickTyped = false;
    });
    // Enter and Esc leave the box.
    this.tick.addEventListener("blur", () => {
      if (this.isTickTyped && Number.isFinite(this.tick.valueAsNumber)) app.seek(this.tick.valueAsNumber);
      this.isTickTyped = false;
      app.changed();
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

    const last = Math.max(furthest, Math.round(session.loaded.seconds * world.settings.tickRate), 1);
    this.scrubber.max = String(last);
    this.scrubber.value = String(playback.goal ?? world.tick);
    this.scrubber.style.setProperty("--now", `${(100 * world.tick) / last}%`);
    this.scrubber.style.setProperty("--run", `${(100 * furthest) / last}%`);
    if (!this.isTickTyped && this.tick.valueAsNumber !== world.tick) this.tick.value = String(world.tick);
    element("stop").hidden = playback.goal === undefined;
    setText(element("stop"), `Going to tick ${formatCount(playback.goal ?? 0)}. Stop`);

    setText(element("time"), `${(world.tick / world.settings.tickRate).toFixed(1)} s`);
    setText(element("entities"), formatCount(world.size));
    setText(element("step-time"), furthest === 0 ? "–" : formatMilliseconds(stepMilliseconds));
    setText(element("hash"), session.run.hash());
  }
}
