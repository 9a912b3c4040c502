import type { Warning, WorldEvent } from "veer-steering";

/** The events of one name in one tick, or a warning. */
export interface Entry {
  tick: number;
  name: string;
  count: number;
  /** The payload of the first. */
  detail: string;
}

const mostEntries = 500;

/** These come nearly every tick. They have a list of their own, so that they crowd nothing out. */
const frequentNames = new Set([
  "aiGoalSeek.steeringComputed",
  "missile.spawned",
  "missile.expired",
  "missile.grazed",
  "contact.began",
  "contact.ended",
]);

function brief(value: unknown): string {
  if (typeof value === "number") return String(Number(value.toPrecision(4)));
  if (typeof value === "object" && value !== null) return `(${Object.values(value).map(brief).join(", ")})`;
  return String(value);
}

function detailOf(event: WorldEvent): string {
  return Object.entries(event)
    .filter(([key, value]) => key !== "name" && key !== "tick" && value !== null)
    .map(([key, value]) => `${key} ${brief(value)}`)
    .join(" · ");
}

/** A run's latest events and warnings, and all its goals. */
export class Journal {
  private notable: Entry[] = [];
  private frequent: Entry[] = [];
  private goals: { tick: number; goalId: string }[] = [];

  record(tick: number, events: readonly WorldEvent[], warnings: readonly Warning[]): void {
    const entries = new Map<string, Entry>();
    for (const event of events) {
      if (event.name === "goal.scored") this.goals.push({ tick, goalId: event.goalId });
      const entry = entries.get(event.name) ?? { tick, name: event.name, count: 0, detail: detailOf(event) };
      entry.count += 1;
      entries.set(event.name, entry);
    }
    for (const entry of entries.values()) this.add(entry);
    for (const { message } of warnings) this.add({ tick, name: "warning", count: 1, detail: message });
  }

  /** The newest first. */
  entries(withFrequent: boolean): Entry[] {
    const entries = withFrequent ? [...this.notable, ...this.frequent] : this.notable;
    return entries.toSorted((a, b) => b.tick - a.tick);
  }

  /** The id of the goal, for each time that one was scored. */
  goalsUpTo(tick: number): string[] {
    return this.goals.filter((goal) => goal.tick <= tick).map((goal) => goal.goalId);
  }

  forgetAfter(tick: number): void {
    const isPast = (entry: { tick: number }): boolean => entry.tick <= tick;
    this.notable = this.notable.filter(isPast);
    this.frequent = this.frequent.filter(isPast);
    this.goals = this.goals.filter(isPast);
  }

  private add(entry: Entry): void {
    const list = frequentNames.has(entry.name) ? this.frequent : this.notable;
    list.push(entry);
    if (list.length > mostEntries) list.shift();
  }
}
