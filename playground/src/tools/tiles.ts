// Painting the cells of tile maps and flow fields.

import { Box2, Vector2, Vector3 } from "three";
import type { World } from "veer-steering";
import type { App } from "../app";
import { setField, setTiles, type Command } from "../scene/commands";
import { roundedTriple } from "../scene/fields";
import { element } from "../ui/dom";
import { aheadAxis, createEntity, freeId, grainOf, groundAt, type Gesture, type Press } from "./tool";

/** Where no grid lies, painting adds one of this many cells a side. */
const patchCells = 16;
/** Zoomed far out, one movement of the pointer might cross millions of cells. */
const mostSteps = 2000;
const mostPatches = 8;

export interface Grid {
  entityId: string;
  component: "TileMap" | "FlowField";
  /** On the ground's two axes. */
  origin: Vector2;
  cellSize: number;
  rows: string[];
}

export function gridsOf(world: World): Grid[] {
  return (["TileMap", "FlowField"] as const).flatMap((component) =>
    world.entities({ component }).flatMap((entity) => {
      const { origin, cellSize, map } = world.get(entity, component);
      const corner = new Vector2(origin[0], origin[world.settings.space === "xy" ? 1 : 2]);
      return map.length === 0
        ? []
        : { entityId: world.id(entity), component, origin: corner, cellSize, rows: [...map] };
    }),
  );
}

function cellOf({ origin, cellSize }: Pick<Grid, "origin" | "cellSize">, point: Vector2): Vector2 {
  return point.clone().sub(origin).divideScalar(cellSize).floor();
}

function covers(grid: Grid, point: Vector2): boolean {
  const last = new Vector2((grid.rows[0]?.length ?? 0) - 1, grid.rows.length - 1);
  return new Box2(new Vector2(), last).containsPoint(cellOf(grid, point));
}

/** One press of the brush. It keeps its own copy of the grids, so that each is read once. */
export class Stroke {
  private readonly grids: Grid[];
  private readonly lattice: Pick<Grid, "origin" | "cellSize">;
  private last: Vector2 | undefined;
  private patches = 0;

  constructor(
    private readonly app: App,
    private readonly letter: string,
    private readonly gesture: unknown,
  ) {
    this.grids = gridsOf(app.session.world);
    this.lattice = this.grids[0] ?? { origin: new Vector2(), cellSize: grainOf(app.session) };
  }

  /** Paints a line without gaps from where the brush last was. */
  moveTo(pixel: Vector2): void {
    const ground = groundAt(this.app, pixel);
    if (ground === undefined) return;
    const to = new Vector2(ground.x, ground[aheadAxis(this.app.stage.rig)]);
    const from = this.last ?? to;
    this.last = to;
    const steps = Math.min(Math.ceil((4 * from.distanceTo(to)) / this.lattice.cellSize) + 1, mostSteps);
    const points = Array.from({ length: steps + 1 }, (_, step) => from.clone().lerp(to, step / steps));
    for (const point of points) {
      if (this.letter !== "." && !this.grids.some((grid) => covers(grid, point))) this.addPatch(point);
    }

    const commands = this.grids.flatMap((grid, at) => {
      // A cell belongs to the first grid that has it, but is wiped from all.
      const isOwn = (point: Vector2): boolean =>
        this.letter === "."
          ? covers(grid, point)
          : this.grids.findIndex((each) => covers(each, point)) === at;
      return this.paint(grid, points.filter(isOwn));
    });
    this.app.author.edit({ commands, lasts: true, gesture: this.gesture });
  }

  private paint(grid: Grid, points: Vector2[]): Command[] {
    const { entityId, component, rows } = grid;
    const commands = points.flatMap((point) => {
      const { x: column, y: row } = cellOf(grid, point);
      if (rows[rows.length - 1 - row]?.[column] === this.letter) return [];
      const command = { command: "setTiles", entityId, column, row, map: [this.letter] };
      setTiles(rows, command);
      return command;
    });
    // A flow field has no command for one cell.
    const isWhole = component === "FlowField" && commands.length > 0;
    return isWhole ? [setField({ entityId, component, field: "map" }, [...rows])] : commands;
  }

  private addPatch(point: Vector2): void {
    if (++this.patches > mostPatches) return;
    const { cellSize } = this.lattice;
    const side = cellSize * patchCells;
    const origin = cellOf({ ...this.lattice, cellSize: side }, point)
      .multiplyScalar(side)
      .add(this.lattice.origin);
    const corner = Object.assign(new Vector3(origin.x), { [aheadAxis(this.app.stage.rig)]: origin.y });
    const map = Array<string>(patchCells).fill(".".repeat(patchCells));
    const entityId = freeId(this.app.session, "Tiles");
    const commands = createEntity(this.app.session, entityId, {
      TileMap: { origin: roundedTriple(corner), cellSize, map },
    });
    if (this.app.author.edit({ commands, lasts: true, gesture: this.gesture })) {
      this.grids.push({ entityId, component: "TileMap", origin, cellSize, rows: [...map] });
    }
  }
}

export function paintTiles(press: Press): Gesture {
  const stroke = new Stroke(press.app, element("brush", HTMLSelectElement).value, press);
  let isBegun = false;
  return {
    click() {
      stroke.moveTo(press.start);
    },
    drag(pixel) {
      if (!isBegun) stroke.moveTo(press.start);
      isBegun = true;
      stroke.moveTo(pixel);
    },
  };
}
