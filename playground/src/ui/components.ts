// Adding components from a list with their help, and removing them.

import type { App } from "../app";
import { hasComponent } from "../scene/fields";
import { tables, type Table } from "../scene/tables";
import { written } from "../scene/writing";
import { element, make, onClick } from "./dom";

/** The whole selection if the entity is part of it, and otherwise the entity. */
export function subjectsWith({ session }: App, id: string): readonly string[] {
  return session.selection.includes(id) ? session.selection.filter((each) => session.world.find(each)) : [id];
}

/** No command gives a component to a whole group or takes one from it, so that starts the run again. */
function change(
  app: App,
  ids: readonly string[],
  command: "addComponent" | "removeComponent",
  component: string,
): void {
  const { scene } = app.session;
  const subjects = new Map(ids.map((id) => [scene.groupOf(id) ?? id, scene.groupOf(id) !== undefined]));
  const commands = [...subjects].map(([name, isGroup]) => ({
    command,
    [isGroup ? "group" : "entityId"]: name,
    component,
  }));
  if ([...subjects.values()].includes(true)) app.author.rewrite((text) => written(text, commands));
  else app.author.edit({ commands, lasts: true });
}

export function removeComponent(app: App, id: string, component: string): void {
  const ids = subjectsWith(app, id).filter((each) => hasComponent(app.session.world, each, component));
  change(app, ids, "removeComponent", component);
}

export function offerComponents(app: App, subject: () => string | undefined): void {
  const dialog = element("component-dialog", HTMLDialogElement);
  const filter = element("component-filter", HTMLInputElement);

  const rowFor = (id: string, { name, help }: Table): HTMLElement => {
    const button = make("button", "", make("strong", "", name), make("span", "detail", help));
    button.dataset.component = name;
    button.addEventListener("click", () => {
      dialog.close();
      const ids = subjectsWith(app, id).filter((each) => !hasComponent(app.session.world, each, name));
      change(app, ids, "addComponent", name);
    });
    return make("li", "", button);
  };
  const list = (): void => {
    const id = subject();
    if (id === undefined) return;
    const wanted = filter.value.trim().toLowerCase();
    const isNamed = ({ name }: Table): number => Number(name.toLowerCase().includes(wanted));
    const offered = [...tables.values()]
      .filter((table) => isNamed(table) || table.help.toLowerCase().includes(wanted))
      .filter(({ name }) => !hasComponent(app.session.world, id, name))
      .sort((a, b) => isNamed(b) - isNamed(a) || a.name.localeCompare(b.name));
    element("component-list").replaceChildren(...offered.map((table) => rowFor(id, table)));
  };

  filter.addEventListener("input", list);
  filter.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    dialog.querySelector<HTMLElement>("[data-component]")?.click();
  });
  onClick("add-component", () => {
    filter.value = "";
    list();
    dialog.showModal();
  });
}
