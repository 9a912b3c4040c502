// The one document that the text, the sliders and the pointer all edit.

import { keyOf, type Command } from "../scene/commands";
import { isRecord } from "../scene/json-text";
import { SceneText } from "../scene/scene-text";

/** A command that the user gave during a run. */
export interface Move {
  /** It applies before this step. */
  readonly tick: number;
  readonly command: Command;
  /** Whether it is in the level's scene too, and so outlasts a restart. */
  readonly lasts: boolean;
}

/** Plain data that is never changed: undo keeps the earlier ones, and storage and links hold it as it is. */
export interface Level {
  readonly name: string;
  /** The text with every lasting change. It loads. */
  readonly scene: string;
  /** The text as typed, until it has been run. */
  readonly draft?: string;
  /** The text on which the run began. With the moves it decides every tick. */
  readonly start: string;
  /** In order of tick. */
  readonly moves: readonly Move[];
  /** Where the run stood at the last change. */
  readonly tick: number;
}

export const longestName = 80;

export function levelOf(name: string, scene: string): Level {
  return { name: name.slice(0, longestName), scene, start: scene, moves: [], tick: 0 };
}

/** An empty field with a wall of tiles round it. */
export function newLevel(): Level {
  const [edge, inside] = ["#".repeat(32), `#${".".repeat(30)}#`];
  const map = [edge, ...Array<string>(20).fill(inside), edge];
  const scene = new SceneText('{\n  "version": 1,\n  "settings": { "space": "xz", "seconds": 20 }\n}\n');
  const components = { TileMap: { origin: [-16, -11], cellSize: 1, map } };
  return levelOf("Untitled", scene.with([[["entities", "Ground"], { components }]]).text);
}

/**
 * A change after scrubbing back starts another future. The lasting moves of the old one are brought
 * forward, so that the run goes on to agree with the scene, and its other moves are dropped.
 */
export function withMoves(moves: readonly Move[], added: readonly Move[]): Move[] {
  const tick = added[0]?.tick ?? Infinity;
  const kept = moves.flatMap((move) => (move.tick <= tick ? move : move.lasts ? { ...move, tick } : []));
  // Only the very last are replaced, since a move between may depend on what an earlier one set.
  const tail = kept.slice(-added.length);
  const isRepeated = added.every(({ command }, at) => {
    const old = tail[at];
    return old?.tick === tick && keyOf(old.command) === keyOf(command);
  });
  return (isRepeated ? kept.slice(0, -added.length) : kept).concat(added);
}

/** The scene with the moves in its timeline. */
export function recorded(start: SceneText, moves: readonly Move[]): SceneText {
  return start.withCommands(moves.map(({ tick, command }) => ({ tick, ...command })));
}

/** As the editor has it. */
export function withLineFeeds(text: string): string {
  return text.replace(/\r{1,2}\n|\r/g, "\n");
}

function isTick(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

function isMove(value: unknown): value is Move {
  if (!isRecord(value)) return false;
  const { tick, command, lasts } = value;
  return isTick(tick) && isRecord(command) && !("tick" in command) && typeof lasts === "boolean";
}

/** Checks the form of data from outside. The library checks its texts and commands. */
export function readLevel(data: unknown): Level | undefined {
  if (!isRecord(data)) return undefined;
  const { name, scene, draft, start = scene, moves, tick } = data;
  if (typeof name !== "string" || typeof scene !== "string" || typeof start !== "string") return undefined;
  if (!isTick(tick) || !Array.isArray(moves) || !moves.every(isMove)) return undefined;
  return {
    ...levelOf(name, withLineFeeds(scene)),
    draft: typeof draft === "string" ? withLineFeeds(draft) : undefined,
    start: withLineFeeds(start),
    moves: moves.toSorted((a, b) => a.tick - b.tick),
    tick,
  };
}
