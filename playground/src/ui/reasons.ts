import { isBehavior, tablesOf } from "../scene/fields";
import type { Session } from "../session";
import { element, make, setText } from "./dom";

interface Share {
  color: string;
  magnitude: number;
}

const idle: Share = { color: "var(--quiet)", magnitude: 0 };

function rowFor(name: string, { color, magnitude }: Share, largest: number): HTMLElement {
  const row = make("li", "", make("span", "", name), make("i", ""), make("data", "", magnitude.toFixed(1)));
  row.style.setProperty("--color", color);
  row.style.setProperty("--share", String(magnitude / largest));
  return row;
}

/** The selected entity's mode, and a bar for each arrow. Rows stay, so that the sliders below do not jump. */
export class Reasons {
  private shares = new Map<string, Share>();
  private subject = "";

  show(session: Session): void {
    const { selected: id, run } = session;
    element("why").hidden = id === undefined;
    if (id === undefined) return;

    const isAgent = run.world.find(id) !== null && run.world.has(id, "Agent");
    const behaviors = isAgent
      ? tablesOf(run.world, id)
          .filter(isBehavior)
          .map(({ name }) => name)
      : [];
    const subject = JSON.stringify([id, behaviors]);
    if (subject !== this.subject) this.shares = new Map(behaviors.map((name) => [name, idle]));
    this.subject = subject;
    for (const name of this.shares.keys()) this.shares.set(name, idle);
    const shapes = session.explanation();
    for (const { topic, component, label, color, value } of shapes) {
      if (topic === "contribution") {
        this.shares.set(component || label, { color, magnitude: Math.hypot(value.x, value.y, value.z) });
      }
    }

    const largest = Math.max(...[...this.shares.values()].map((share) => share.magnitude), 1e-6);
    const states = shapes.filter((shape) => shape.topic === "state").map((shape) => shape.label);
    const state = states.join(" · ") || (this.shares.size > 0 ? "units/s²" : "");
    setText(element("why-id"), id);
    setText(element("why-state"), run.world.find(id) ? state : "gone");
    element("contributions").replaceChildren(
      ...[...this.shares].map(([name, share]) => rowFor(name, share, largest)),
    );
  }
}
