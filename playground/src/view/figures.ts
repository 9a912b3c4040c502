// Reading the library's figures: one row of 32-bit words for each entity that has a position.

import { Box3, Vector3 } from "three";
import type { Figures } from "veer-steering";

export type FigureRun = Figures["runs"][number];

const goldenRatio = (1 + Math.sqrt(5)) / 2;

export const wordsPerFigure = 17;
export const wordOf = { identity: 0, position: 4, forward: 7, rotation: 10, size: 13, color: 16 } as const;

/** One figure, for the few that JavaScript looks at. */
export class Figure {
  private readonly start: number;

  constructor(
    private readonly figures: Figures,
    readonly role: FigureRun["role"],
    row: number,
  ) {
    this.start = row * wordsPerFigure;
  }

  get slot(): number {
    return this.word(wordOf.identity);
  }

  /** Tells entities apart for good, which their slots do not. */
  get key(): number {
    return this.word(wordOf.identity + 1) * 2 ** 24 + this.slot;
  }

  get position(): Vector3 {
    return new Vector3().fromArray(this.figures.floats, this.start + wordOf.position);
  }

  get rotation(): Vector3 {
    return new Vector3().fromArray(this.figures.floats, this.start + wordOf.rotation);
  }

  get size(): Vector3 {
    return new Vector3().fromArray(this.figures.floats, this.start + wordOf.size);
  }

  get bounds(): Box3 {
    return new Box3().setFromCenterAndSize(this.position, this.size);
  }

  get colorBytes(): number {
    return this.word(wordOf.color);
  }

  private word(offset: number): number {
    return this.figures.words[this.start + offset] ?? 0;
  }
}

export function cssColor(bytes: number): string {
  return `rgb(${bytes & 255} ${(bytes >> 8) & 255} ${(bytes >> 16) & 255})`;
}

export function isMover(role: FigureRun["role"]): boolean {
  return role === "agent" || role === "ball";
}

export function countMovers(figures: Figures): number {
  return figures.runs.reduce((sum, run) => sum + (isMover(run.role) ? run.count : 0), 0);
}

/** A run of more than `mostOfRun` is sampled. */
export function* eachFigure(figures: Figures, mostOfRun = Infinity, withMissiles = false): Generator<Figure> {
  for (const run of figures.runs) {
    if (run.role === "missile" && !withMissiles) continue;
    const count = Math.min(run.count, mostOfRun);
    for (let at = 0; at < count; at++) {
      // An even stride would meet the same few columns of a lattice.
      const row = count === run.count ? at : Math.floor(((at * goldenRatio) % 1) * run.count);
      yield new Figure(figures, run.role, run.first + row);
    }
  }
}

/** The figure of the entity in a slot. Each run is in order of slot, so this bisects. */
export function figureAt(figures: Figures, slot: number): Figure | undefined {
  for (const { role, first, count } of figures.runs) {
    let [low, high] = [first, first + count];
    while (low < high) {
      const middle = (low + high) >>> 1;
      const figure = new Figure(figures, role, middle);
      if (figure.slot === slot) return figure;
      if (figure.slot < slot) low = middle + 1;
      else high = middle;
    }
  }
  return undefined;
}
