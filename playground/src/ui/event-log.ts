import type { App, Panel } from "../app";
import type { Entry } from "../run/journal";
import type { Run } from "../run/run";
import { element, formatCount, make } from "./dom";

const mostRows = 150;

/**
 * The run's events, newest first, with those after the tick on screen dimmed. A click on one goes to its
 * tick.
 */
export class EventLog implements Panel {
  private readonly list = element("event-list");
  private readonly showsAll = element("all-events", HTMLInputElement);
  private rows = new Map<Entry, HTMLElement>();
  /** The run whose list the pointer is over. Its rows stand still meanwhile. */
  private pointedAt: Run | undefined;

  constructor(private readonly app: App) {
    this.showsAll.addEventListener("change", () => {
      this.update();
    });
    for (const type of ["pointerenter", "pointerleave"]) {
      this.list.addEventListener(type, () => {
        this.pointedAt = type === "pointerenter" ? app.session.run : undefined;
        app.changed();
      });
    }
  }

  update(): void {
    if (element("page-events").hidden) return;
    const { session } = this.app;
    if (this.pointedAt !== session.run) this.listEntries();
    for (const [{ tick }, row] of this.rows) row.classList.toggle("later", tick > session.world.tick);
  }

  private listEntries(): void {
    const entries = this.app.session.run.journal.entries(this.showsAll.checked).slice(0, mostRows);
    const rows = new Map(entries.map((entry) => [entry, this.rows.get(entry) ?? this.rowFor(entry)]));

    // Rows that stay are not moved, so that one with the focus keeps it.
    for (const [entry, row] of this.rows) {
      if (!rows.has(entry)) row.remove();
    }
    for (const [at, row] of [...rows.values()].entries()) {
      if (this.list.children[at] !== row) this.list.insertBefore(row, this.list.children[at] ?? null);
    }
    this.rows = rows;
    element("no-events").hidden = rows.size > 0;
  }

  private rowFor({ tick, name, count, detail }: Entry): HTMLElement {
    const title = count === 1 ? name : `${name} × ${formatCount(count)}`;
    const button = make(
      "button",
      name === "warning" ? "warning" : "",
      make("span", "when", String(tick)),
      make("strong", "", title),
      make("span", "detail", detail),
    );
    button.addEventListener("click", () => {
      this.app.seek(tick);
    });
    return make("li", "", button);
  }
}
