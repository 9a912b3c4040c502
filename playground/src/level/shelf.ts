import { createStore, del, entries, set, update, type UseStore } from "idb-keyval";
import { isRecord } from "../scene/json-text";
import { readLevel, type Level } from "./level";

export interface Kept {
  level: Level;
  /** When it was last changed, as Date.now() counts. */
  time: number;
}

export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) => word.toString(36)).join("");
}

/** The user's levels by id, in memory and in the browser's IndexedDB. */
export class Shelf {
  readonly levels = new Map<string, Kept>();
  /** The ids whose latest version is not stored yet. */
  readonly unsaved = new Set<string>();

  private readonly store: UseStore = createStore("veer-playground", "levels");
  /** The time of each stored version that this tab has read or written. */
  private readonly seen = new Map<string, number>();
  private isWriting = false;

  /** `onWritten` hears of each round of writing, with the error if it failed. */
  constructor(private readonly onWritten: (error?: unknown) => void) {}

  async read(): Promise<void> {
    for (const [id, data] of await entries<string, unknown>(this.store)) {
      if (!isRecord(data) || typeof data.time !== "number" || this.unsaved.has(id)) continue;
      const level = readLevel(data.level);
      if (level === undefined) continue;
      this.levels.set(id, { level, time: data.time });
      this.seen.set(id, data.time);
    }
  }

  /** Without a level, removes the one that has the id. */
  put(id: string, level: Level | undefined): void {
    if (level) this.levels.set(id, { level, time: Date.now() });
    else this.levels.delete(id);
    this.unsaved.add(id);
    if (!this.isWriting) void this.writeAll();
  }

  private async writeAll(): Promise<void> {
    this.isWriting = true;
    let failure: unknown;
    // An id that is added again while it is being written comes round again.
    for (const id of this.unsaved) {
      const kept = this.levels.get(id);
      try {
        await (kept ? this.write(id, kept) : del(id, this.store));
        this.unsaved.delete(id);
        if (this.levels.get(id) !== kept) this.unsaved.add(id);
      } catch (error) {
        failure = error;
      }
    }
    this.isWriting = false;
    this.onWritten(failure);
  }

  /** A version that another tab has stored meanwhile lives on as a level of its own. */
  private async write(id: string, kept: Kept): Promise<void> {
    let rival: Kept | undefined;
    const replace = (old: Kept | undefined): Kept => {
      if (old && old.time !== this.seen.get(id)) rival = old;
      return kept;
    };
    await update(id, replace, this.store);
    this.seen.set(id, kept.time);
    if (rival === undefined) return;
    const copy = newId();
    this.levels.set(copy, rival);
    this.seen.set(copy, rival.time);
    await set(copy, rival, this.store);
  }
}
