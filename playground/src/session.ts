import type { DebugShape, Vec3, World } from "veer-steering";
import type { Level } from "./level/level";
import { Run } from "./run/run";
import { Census } from "./scene/census";
import { findGame, type Game } from "./scene/games";
import { findHandles, type Handle } from "./scene/handles";
import { load, type Loaded } from "./scene/loading";
import { SceneText } from "./scene/scene-text";

/** In a larger world, entities that come and go are counted again only after an edit. */
const mostRecounted = 3000;
/** Of a larger group, only so many show a change before the next step. */
const mostPreviewed = 1500;
/** Asking for a route copies the world, so a larger one gives fewer: this many, over its size. */
const routeBudget = 4000;
const mostRoutes = 16;

let revisions = 0;

/** What a tool is about to make, or the box that is being dragged out. */
export interface Sketch {
  points: Vec3[];
  isFilled: boolean;
}

/** One open level: its run, what is selected, and what the panels and the picture read from its world. */
export class Session {
  /** The level's scene, parsed, and what loading it gave. */
  scene: SceneText;
  loaded: Loaded;
  run: Run;
  game: Game;
  census: Census;
  handles: Handle[] = [];
  scenery: DebugShape[] = [];
  /** Of several selected units. */
  routes: DebugShape[] = [];
  selection: readonly string[] = [];
  sketch: Sketch | undefined;
  /** Changes with the world and the selection. */
  revision = ++revisions;

  private surveyed = 0;
  private explained = { revision: 0, shapes: [] as DebugShape[] };

  /** The level's `scene` and `start` both load. */
  constructor(public level: Level) {
    this.scene = new SceneText(level.scene);
    this.loaded = load(level.scene);
    this.run = this.startRun();
    this.game = findGame(this.world, this.run.start);
    this.census = new Census(this.world);
    this.run.setMoves(level.moves);
    this.run.reveal();
    this.survey();
  }

  get world(): World {
    return this.run.world;
  }

  /** The selected entity, unless there are several. */
  get selected(): string | undefined {
    return this.selection.length === 1 ? this.selection[0] : undefined;
  }

  /** Takes on another version of the level. The world may go back, as far as to tick 0. */
  adopt(level: Level): void {
    const old = this.level;
    this.level = level;
    if (level.scene !== old.scene) {
      this.scene = new SceneText(level.scene);
      this.loaded = load(level.scene);
    }
    if (level.start !== old.start) {
      this.world.dispose();
      this.run = this.startRun();
      this.game = findGame(this.world, this.run.start);
      this.census = new Census(this.world);
    }
    this.run.setMoves(level.moves);
    this.touch();
  }

  touch(): void {
    this.revision = ++revisions;
  }

  /** Reads again what seldom changes. Too slow for every frame. */
  survey(): void {
    if (this.surveyed === this.revision) return;
    this.surveyed = this.revision;
    const { world } = this;
    if (world.size <= mostRecounted) this.recount();
    this.handles = findHandles(world, this.scene, this.census, this.selected);
    this.scenery = world.debugScenery();
    this.routes = this.findRoutes();
  }

  recount(): void {
    this.census = new Census(this.world);
  }

  /** Why the selected entity will move as it will. */
  explanation(): DebugShape[] {
    if (this.explained.revision !== this.revision) {
      const entity = this.selected === undefined ? null : this.world.find(this.selected);
      const shapes = entity ? this.world.debugEntity(entity) : [];
      this.explained = { revision: this.revision, shapes };
    }
    return this.explained.shapes;
  }

  private startRun(): Run {
    const { start, scene } = this.level;
    const { snapshot } = load(start);
    if (snapshot === undefined) throw new Error("The level's scene does not load.");
    return new Run(start === scene ? this.scene : new SceneText(start), snapshot, (group) => {
      const members = this.census.groups.get(group) ?? [];
      const chosen = this.selection.slice(0, 1).filter((id) => this.scene.groupOf(id) === group);
      return [...members.slice(0, mostPreviewed), ...members.slice(-1), ...chosen];
    });
  }

  private findRoutes(): DebugShape[] {
    const { world, selection } = this;
    if (selection.length < 2) return [];
    const stride = Math.ceil(selection.length / Math.min(mostRoutes, Math.ceil(routeBudget / world.size)));
    return selection
      .filter((id, at) => at % stride === 0 && world.find(id))
      .flatMap((id) => world.debugEntity(id).filter(({ topic }) => topic === "path"));
  }
}
