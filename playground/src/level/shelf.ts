import { createStore, entries, promisifyRequest, type UseStore } from "idb-keyval";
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
  /** Whether the last round of writing left some of them. Each change tries all of them again. */
  isFailing = false;

  private readonly store: UseStore = createStore("veer-playground", "levels");
  /** The time of each stored version that this tab has read or written. */
  private readonly seen = new Map<string, number>();
  private isWriting = false;

  /** `onWritten` hears of each round of writing. */
  constructor(private readonly onWritten: () => void) {}

  /** Takes in what other tabs have stored, but for the level that is open here. */
  async read(openId: string): Promise<void> {
    for (const [id, data] of await entries<string, unknown>(this.store)) {
      if (!isRecord(data) || typeof data.time !== "number" || this.unsaved.has(id)) continue;
      if (id === openId || data.time === this.seen.get(id)) continue;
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
    // An id that is added again while it is being written comes round again.
    for (const id of this.unsaved) {
      const kept = this.levels.get(id);
      try {
        await this.write(id, kept);
        this.unsaved.delete(id);
        if (this.levels.get(id) !== kept) this.unsaved.add(id);
      } catch {
        // It stays unsaved.
      }
    }
    this.isWriting = false;
    this.isFailing = this.unsaved.size > 0;
    this.onWritten();
  }

  /** A version that another tab has stored meanwhile lives on as a level of its own. */
  private async write(id: string, kept: Kept | undefined): Promise<void> {
    const copy = newId();
    const rival = await this.store("readwrite", async (stored) => {
      const old = await promisifyRequest(stored.get(id) as IDBRequest<Kept | undefined>);
      const unseen = old?.time === this.seen.get(id) ? undefined : old;
      if (unseen) stored.put(unseen, copy);
      if (kept) stored.put(kept, id);
      else stored.delete(id);
      await promisifyRequest(stored.transaction);
      return unseen;
    });
    if (kept) this.seen.set(id, kept.time);
    if (rival === undefined) return;
    this.levels.set(copy, rival);
    this.seen.set(copy, rival.time);
  }
}
