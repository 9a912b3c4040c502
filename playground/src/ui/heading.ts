import type { App, Panel } from "../app";
import { longestName } from "../level/level";
import { areEnemiesLeft } from "../scene/games";
import type { Session } from "../session";
import { element, formatCount, onClick, setText } from "./dom";
import type { Toolbar } from "./toolbar";

/** The player is on the other side from the first goal seeker. */
function goalsOf({ run, world, game: { player, sides } }: Session): string {
  const goals = run.journal.goalsUpTo(world.tick);
  const tally = sides.map(({ name, goals: theirs }) => ({
    name,
    count: goals.filter((goal) => theirs.includes(goal)).length,
  }));
  const [first, second] = tally;
  if (first && player !== undefined) {
    return `You ${goals.length - first.count} : ${first.count} ${first.name}`;
  }
  if (first && second && tally.length === 2) {
    return `${first.name} ${first.count} : ${second.count} ${second.name}`;
  }
  return tally
    .slice(0, 4)
    .map(({ name, count }) => `${name} ${count}`)
    .join(" · ");
}

function scoreOf(session: Session): string {
  const { world, game } = session;
  if (game.sides.length > 0) return goalsOf(session);
  const { player } = game;
  if (player !== undefined && !world.find(player)) return "Shot down";
  if (game.hasEnemies && !areEnemiesLeft(world)) {
    return player === undefined ? "All enemies are beaten" : "You have won";
  }
  const hasHealth = player !== undefined && world.has(player, "Hitbox");
  return hasHealth ? `Health ${formatCount(Math.ceil(world.get(player, "Hitbox").health))}` : "";
}

function hintOf({ world, game, handles, selection }: Session): string {
  if (game.player !== undefined) {
    if (!world.find(game.player)) return "Scrub back to try again from there, or press R to start over.";
    if (game.sides.length > 0) {
      return "Arrows or WASD run. Guard the goal behind you, and score in the other.";
    }
    return `Arrows or WASD move. ${game.isArmed ? "Space fires. " : ""}P pauses.`;
  }
  if (selection.length > 1) return "Right-click where they should go.";
  if (world.entities({ component: "Ball" }).length > 0) {
    return "Drag the ball. Click a player to see what it plans.";
  }
  if (world.figures().runs.length === 0) {
    return "Choose a tool to paint tiles and place units and a goal. Then press Play.";
  }
  const dragging = handles.length > 0 ? "Drag the marked points. " : "";
  return `${dragging}Click anything that moves to see why it does.`;
}

/** What lies round the picture: the level's name, the game and the camera's buttons. */
export class Heading implements Panel {
  private readonly name = element("scene-name", HTMLInputElement);
  private named: Session | undefined;

  constructor(
    private readonly app: App,
    private readonly toolbar: Toolbar,
  ) {
    this.name.maxLength = longestName;
    this.name.addEventListener("change", () => {
      app.author.rename(this.name.value.trim() || app.session.level.name);
    });
    this.name.addEventListener("blur", () => {
      app.changed();
    });
    onClick("join", () => {
      const { invitation } = app.session.game;
      if (invitation) app.author.rewrite((scene) => invitation.accept(scene));
      app.select([]);
      app.stage.surface.focus({ preventScroll: true });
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
    const { level, loaded, game } = session;
    if (document.activeElement !== this.name || this.named !== session) this.name.value = level.name;
    this.named = session;
    document.title = `${level.name} · Veer playground`;
    setText(element("scene-description"), loaded.description);
    element("scene-description").title = loaded.description;
    setText(element("hint"), this.toolbar.current.hint ?? hintOf(session));
    setText(element("score"), scoreOf(session));
    setText(element("join"), game.invitation?.label ?? "");
    element("join").hidden = game.invitation === undefined;
    setText(element("scale"), `grid ${stage.gridSpacing} ${stage.gridSpacing === 1 ? "unit" : "units"}`);

    element("view-plan").ariaPressed = String(stage.rig.isPlan);
    element("view-3d").ariaPressed = String(!stage.rig.isPlan);
    element("follow").ariaPressed = String(stage.framing.mode === "entity");
    element("follow").hidden = session.selected === undefined || !session.world.find(session.selected);
  }
}
