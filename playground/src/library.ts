import { builtinScenes, type BuiltinScene } from "veer-steering";
import type { App } from "./app";
import { History } from "./level/history";
import { levelOf, type Level } from "./level/level";
import { decodeLevel } from "./level/link";
import { newId, Shelf } from "./level/shelf";
import { load } from "./scene/loading";
import { notify } from "./ui/notice";

/** These come first, and any others after them. */
const featured = "school siege pitch shooter horde barrage circle maze match squad patrol doorway army".split(
  " ",
);

function rank({ name }: BuiltinScene): number {
  return featured.includes(name) ? featured.indexOf(name) : featured.length;
}

export const builtins = builtinScenes().toSorted((a, b) => rank(a) - rank(b));

export const linkPrefix = "#link=";
const keptPrefix = "#level=";

export function addressOfKept(id: string): string {
  return keptPrefix + id;
}

/** A kept level that this release cannot load still opens, with its text to be corrected. */
function runnable(level: Level): Level {
  if (!load(level.scene).error && !load(level.start).error) return level;
  return { ...levelOf(level.name, "{}"), draft: level.draft ?? level.scene };
}

/**
 * Which level is open. The address always names it: a built-in scene or a link until it is changed, and from
 * then on the copy that is kept in the browser.
 */
export class Library {
  readonly shelf = new Shelf(() => {
    this.app.changed();
  });
  /** Of the open level. */
  address = "";

  private id = newId();
  /** The open level as it came from a built-in scene or a link. */
  private origin: { address: string; level: Level } | undefined;
  private readonly histories = new Map<string, History>();

  constructor(private readonly app: App) {
    app.author.onChange = () => {
      this.keep();
    };
    addEventListener("hashchange", () => void this.follow());
    addEventListener("focus", () => {
      void this.readShelf().then(() => {
        app.changed();
      });
    });
    addEventListener("beforeunload", (event) => {
      if (this.shelf.unsaved.size > 0) event.preventDefault();
    });
  }

  /** Opens what the address names, or else the first scene. */
  async start(): Promise<void> {
    await this.readShelf();
    await this.follow();
  }

  /** Opens a level that is new, and keeps it. */
  add(level: Level, plays: boolean): void {
    const id = newId();
    history.pushState(null, "", addressOfKept(id));
    this.origin = undefined;
    this.open(id, level, plays);
    this.keep();
  }

  remove(id: string): void {
    this.shelf.put(id, undefined);
    this.histories.delete(id);
    if (id === this.id) this.openBuiltin(builtins[0] as BuiltinScene);
    this.app.changed();
  }

  /** Opens what the address names. If that is nothing, the address goes back to naming the open level. */
  async follow(): Promise<void> {
    const { hash } = location;
    try {
      if (hash.startsWith(linkPrefix)) await this.openLink(hash);
      else if (hash.startsWith(keptPrefix)) await this.openKept(hash);
      else this.openNamed(hash);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      if (this.address === "") this.openBuiltin(builtins[0] as BuiltinScene);
      else this.name(this.address);
      notify(`That link cannot be opened: ${error.message}.`);
    }
  }

  private async readShelf(): Promise<void> {
    await this.shelf.read(this.id).catch(() => undefined); // The first write fails too, and says so.
  }

  private openNamed(hash: string): void {
    const scene = hash === "" ? builtins[0] : builtins.find(({ name }) => hash === `#${name}`);
    if (scene === undefined) throw new RangeError("no built-in scene has that name");
    this.openBuiltin(scene);
  }

  private openBuiltin({ name, text }: BuiltinScene): void {
    this.openOriginal(`#${name}`, levelOf(name, text), true);
  }

  private async openLink(hash: string): Promise<void> {
    const level = await decodeLevel(hash.slice(linkPrefix.length));
    if (location.hash === hash) this.openOriginal(hash, level, false);
  }

  private openOriginal(address: string, level: Level, plays: boolean): void {
    this.origin = { address, level };
    this.open(newId(), level, plays);
    this.name(address);
  }

  private async openKept(hash: string): Promise<void> {
    await this.readShelf();
    if (location.hash !== hash) return;
    const id = hash.slice(keptPrefix.length);
    const kept = this.shelf.levels.get(id);
    if (kept === undefined) {
      throw new RangeError("its level is not kept in this browser. Share makes a link to send");
    }
    this.origin = undefined;
    this.open(id, runnable(kept.level), false);
    this.name(addressOfKept(id));
  }

  private open(id: string, level: Level, plays: boolean): void {
    this.id = id;
    // Another tab may have changed the level since its history here ended.
    const known = this.histories.get(id);
    this.app.open(known?.present === level ? known : new History(level), plays);
  }

  private keep(): void {
    const { history } = this.app.author;
    const origin = this.origin?.level === history.present ? this.origin : undefined;
    this.histories.set(this.id, history);
    this.shelf.put(this.id, origin ? undefined : history.present);
    this.name(origin?.address ?? addressOfKept(this.id));
  }

  private name(address: string): void {
    this.address = address;
    if (location.hash !== address) history.replaceState(null, "", address);
  }
}
