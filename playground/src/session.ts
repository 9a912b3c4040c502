import type { DebugShape, World } from "veer-steering";
import { Run } from "./run/run";
import { Census } from "./scene/census";
import { findInvitation, findPlayer, type Invitation } from "./scene/games";
import { findHandles, type Handle } from "./scene/handles";
import { parseScene } from "./scene/scene-text";

/** In a larger world, entities that come and go are not counted again. */
const mostRecounted = 3000;

let revisions = 0;

export interface Source {
  /** A built-in scene's, or a file's without its extension. */
  name: string;
  text: string;
}

/** One open scene: its run, what is selected, and what the panels and the picture read from its world. */
export class Session {
  readonly run: Run;
  readonly player: string | undefined;
  readonly invitation: Invitation | undefined;
  census: Census;
  handles: Handle[] = [];
  scenery: DebugShape[] = [];
  selected: string | undefined;
  /** Changes with the world and the selection. */
  revision = ++revisions;

  private surveyed = 0;
  private explained = { revision: 0, shapes: [] as DebugShape[] };

  constructor(
    readonly source: Source,
    world: World,
    readonly description: string,
    readonly seconds: number,
  ) {
    this.run = new Run(world, parseScene(source.text));
    this.player = findPlayer(world);
    this.invitation = findInvitation(world, this.run.scene);
    this.census = new Census(world);
    this.survey();
  }

  touch(): void {
    this.revision = ++revisions;
  }

  /** Reads again what seldom changes. Too slow for every frame. */
  survey(): void {
    if (this.surveyed === this.revision) return;
    this.surveyed = this.revision;
    const { world, scene } = this.run;
    if (world.size <= mostRecounted) this.census = new Census(world);
    this.handles = findHandles(world, scene, this.census, this.selected);
    this.scenery = world.debugScenery();
  }

  /** Why the selected entity will move as it will. */
  explanation(): DebugShape[] {
    if (this.explained.revision !== this.revision) {
      const { world } = this.run;
      const entity = this.selected === undefined ? null : world.find(this.selected);
      const shapes = entity ? world.debugEntity(entity) : [];
      this.explained = { revision: this.revision, shapes };
    }
    return this.explained.shapes;
  }
}
