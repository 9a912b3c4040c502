import type { App, Panel } from "../app";
import { findOpponent } from "../scene/games";
import { stemOf } from "../scene/scene-text";
import type { Session } from "../session";
import { element, onClick, setText } from "./dom";

function scoreOf({ run, player }: Session): string {
  const { world } = run;
  const opponent = findOpponent(world);
  if (opponent) {
    const goals = run.journal.goalsUpTo(world.tick);
    const theirs = goals.filter((goal) => opponent.goals.includes(goal)).length;
    const name = stemOf(opponent.id);
    return `You ${goals.length - theirs} : ${theirs} ${name}`;
  }
  if (player === undefined || !world.find(player)) return "Shot down. Scrub back, or press R.";
  return world.has(player, "Hitbox") ? `Health ${Math.ceil(world.get(player, "Hitbox").health)}` : "";
}

function hintOf({ run, player, handles }: Session): string {
  if (player !== undefined) {
    return run.world.find(player) && run.world.has(player, "Hitbox")
      ? "Arrows or WASD fly. Space fires. P pauses."
      : "Arrows or WASD run. Guard the goal behind you, and score in the other.";
  }
  if (run.world.entities({ component: "Ball" }).length > 0) {
    return "Drag the ball. Click a player to see what it plans.";
  }
  const dragging = handles.length > 0 ? "Drag the marked points. " : "";
  return `${dragging}Click anything that moves to see why it does.`;
}

/** What lies over the picture: the scene's name, the game and the camera's buttons. */
export class Heading implements Panel {
  constructor(private readonly app: App) {
    onClick("join", () => {
      const { invitation } = app.session;
      if (invitation === undefined) return;
      app.reopen((scene) => invitation.accept(scene));
      app.stage.surface.focus();
    });
    onClick("view-plan", () => {
      this.setView(true);
    });
    onClick("view-3d", () => {
      this.setView(false);
    });
    onClick("fit", () => {
      this.fit();
    });
    onClick("follow", () => {
      this.toggleFollowing();
    });
    onClick("show-keys", () => {
      element("keys", HTMLDialogElement).showModal();
    });
  }

  setView(isPlan: boolean): void {
    this.app.stage.rig.setView(isPlan);
    this.app.changed();
  }

  fit(): void {
    this.app.stage.fit(this.app.session);
    this.app.changed();
  }

  toggleFollowing(): void {
    const { stage, session } = this.app;
    if (stage.framing.mode === "entity") stage.framing.mode = "scene";
    else stage.follow(session);
    this.app.changed();
  }

  update(): void {
    const { session, stage } = this.app;
    setText(element("scene-name"), session.source.name);
    setText(element("scene-description"), session.description);
    setText(element("hint"), hintOf(session));
    setText(element("score"), session.player === undefined ? "" : scoreOf(session));
    setText(element("join"), session.invitation?.label ?? "");
    element("join").hidden = session.invitation === undefined;
    setText(element("scale"), `grid ${stage.gridSpacing} ${stage.gridSpacing === 1 ? "unit" : "units"}`);

    element("view-plan").ariaPressed = String(stage.rig.isPlan);
    element("view-3d").ariaPressed = String(!stage.rig.isPlan);
    element("follow").ariaPressed = String(stage.framing.mode === "entity");
    element("follow").hidden = session.selected === undefined;
  }
}
