import type { App, Panel } from "../app";
import type { Session } from "../session";
import { drawWall, dropBuilding, erase, placeGoal, placeUnits } from "../tools/building";
import { hand } from "../tools/hand";
import { boxSelect } from "../tools/orders";
import { paintTiles } from "../tools/tiles";
import type { Tool } from "../tools/tool";
import { element, onClick } from "./dom";

interface ToolInfo {
  /** Its button is #tool-NAME. */
  name: string;
  use: Tool;
  /** Without one, the hint is about the scene. */
  hint?: string;
  needsPlane?: boolean;
}

const first: ToolInfo = { name: "move", use: hand };

/** In the order of their keys, from 1. */
const tools: ToolInfo[] = [
  first,
  {
    name: "command",
    use: boxSelect,
    hint: "Drag a box round some units. Then tap or right-click where they should go.",
  },
  {
    name: "tiles",
    use: paintTiles,
    hint: "Drag to paint tiles. The right button or two fingers pan.",
    needsPlane: true,
  },
  { name: "wall", use: drawWall, hint: "Drag from one end of a wall to the other.", needsPlane: true },
  { name: "building", use: dropBuilding, hint: "Click to drop a building, or drag out its corners." },
  {
    name: "unit",
    use: placeUnits,
    hint: "Click to place a unit, or drag for many. They head for the newest goal.",
  },
  {
    name: "goal",
    use: placeGoal,
    hint: "Click to place a goal for the selected units, or for all that are idle.",
  },
  { name: "erase", use: erase, hint: "Click or drag over entities, walls and tiles to delete them." },
];

/** What the pointer does in the picture, and the buttons that undo it. */
export class Toolbar implements Panel {
  private choice: { session?: Session; tool: ToolInfo } = { tool: first };

  constructor(private readonly app: App) {
    for (const [at, { name }] of tools.entries()) {
      onClick(`tool-${name}`, () => {
        this.choose(at);
      });
    }
    onClick("undo", () => {
      app.author.undo();
    });
    onClick("redo", () => {
      app.author.redo();
    });
  }

  /** Each level opens with the first, so that a click to look round changes nothing. */
  get current(): ToolInfo {
    const { session, tool } = this.choice;
    return session === this.app.session && this.isUsable(tool) ? tool : first;
  }

  choose(at: number): void {
    const tool = tools[at];
    if (tool === undefined || !this.isUsable(tool)) return;
    this.choice = { session: this.app.session, tool };
    this.app.changed();
  }

  update(): void {
    const { current } = this;
    for (const tool of tools) {
      const button = element(`tool-${tool.name}`, HTMLButtonElement);
      button.ariaPressed = String(tool === current);
      button.disabled = !this.isUsable(tool);
    }
    this.app.stage.surface.dataset.tool = current.name;
    element("brush").hidden = current.name !== "tiles";
    element("undo", HTMLButtonElement).disabled = !this.app.author.history.canUndo;
    element("redo", HTMLButtonElement).disabled = !this.app.author.history.canRedo;
  }

  private isUsable({ needsPlane }: ToolInfo): boolean {
    return !needsPlane || this.app.session.world.settings.space !== "xyz";
  }
}
