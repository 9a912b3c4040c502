import { Pane, type FolderApi } from "tweakpane";
import type { App } from "../app";
import type { FieldAddress } from "../scene/edit";
import { readField, tablesOf } from "../scene/fields";
import { groupOf } from "../scene/scene-text";
import type { FieldInfo, Table } from "../scene/tables";
import type { Session } from "../session";
import { addControl, type Control } from "./controls";
import { element } from "./dom";

type Path = readonly (string | number)[];

/** These come last and closed, since they are seldom what is being tuned. */
const plainComponents = ["Boundary", "MeshPrimitive", "Transform"];
const mostListItems = 12;

function valueAt(value: unknown, path: Path): unknown {
  return path.reduce((inner, key) => (inner as Record<string, unknown> | undefined)?.[key], value) ?? null;
}

/** Whether the field is the entity's own motion, which is never shared and is not tuning. */
function isMotion(component: string, field: string): boolean {
  return (
    field === "position" || field === "rotation" || (field === "velocity" && component !== "MatchVelocity")
  );
}

/** The switch and the weight lead. Sliders come before text, and what is seldom tuned last. */
function rowRank({ name, type, default: usual }: FieldInfo): number {
  if (name === "enabled") return 0;
  if (name === "weight") return 1;
  if (name === "priority" || name === "velocity" || type === "record") return 4;
  return type === "text" || (usual === null && type !== "target") ? 3 : 2;
}

/** One entity's components as folders of controls. */
export class Sliders {
  private readonly pane = new Pane({ container: element("sliders") });
  private rows: { component: string; path: Path; control: Control }[] = [];
  private readonly expanded = new Map<string, boolean>();
  private built: { session: Session; id: string | undefined; layout: string } | undefined;

  constructor(private readonly app: App) {}

  show(id: string | undefined): void {
    const { session } = this.app;
    const { world } = session.run;
    const tables = id === undefined ? [] : tablesOf(world, id);
    const values = new Map(tables.map(({ name }) => [name, world.get(id ?? "", name)]));
    const layout = [...values.keys()].join();
    const isSame = this.built?.session === session && this.built.id === id && this.built.layout === layout;
    const refresh = (): boolean =>
      this.rows.every(({ component, path, control }) => control.show(valueAt(values.get(component), path)));
    if (isSame && refresh()) return;

    if (this.built?.session !== session) this.expanded.clear();
    this.built = { session, id, layout };
    this.rebuild(tables, values);
    refresh();
  }

  private rebuild(tables: Table[], values: Map<string, unknown>): void {
    const page = element("tune-scroll");
    const { scrollTop } = page;
    const focused = document.activeElement?.closest<HTMLElement>("[data-field]")?.dataset.field;
    for (const child of this.pane.children) child.dispose();
    this.rows = [];

    const rank = ({ name }: Table): number => plainComponents.indexOf(name);
    const isPlain = tables.every((table) => rank(table) >= 0 || table.name === "Collider");
    for (const table of tables.toSorted((a, b) => rank(a) - rank(b))) {
      const folder = this.addFolder(this.pane, table.name, table.name, isPlain || rank(table) < 0);
      folder.element.title = table.help;
      const isEcho = ({ name }: FieldInfo): boolean =>
        table.name === "MeshPrimitive" && isMotion(table.name, name);
      this.addFields(
        folder,
        table.name,
        table.fields.filter((field) => !isEcho(field)),
        [],
        values.get(table.name),
      );
    }
    page.scrollTop = scrollTop;
    if (focused !== undefined) page.querySelector<HTMLElement>(`[data-field="${focused}"] input`)?.focus();
  }

  private addFolder(parent: FolderApi, title: string, key: string, isOpenAtFirst: boolean): FolderApi {
    const folder = parent.addFolder({ title, expanded: this.expanded.get(key) ?? isOpenAtFirst });
    folder.on("fold", ({ expanded }) => this.expanded.set(key, expanded));
    return folder;
  }

  private addFields(
    folder: FolderApi,
    component: string,
    fields: FieldInfo[],
    parent: Path,
    values: unknown,
  ): void {
    for (const field of fields.toSorted((a, b) => rowRank(a) - rowRank(b))) {
      const path = [...parent, field.name];
      const name = [component, ...path].join(".");
      const value = valueAt(values, path);
      if (field.type === "record" && Array.isArray(value)) {
        for (const item of value.slice(0, mostListItems).keys()) {
          const inner = this.addFolder(folder, `${field.name} ${item + 1}`, `${name}.${item}`, item === 0);
          this.addFields(inner, component, field.fields, [...path, item], values);
        }
      } else if (field.type === "record") {
        this.addFields(this.addFolder(folder, field.name, name, true), component, field.fields, path, values);
      } else if (!field.isList) {
        const control = addControl(folder, name, field, value, (next) => {
          this.commit(component, path, field, next);
        });
        this.rows.push({ component, path, control });
      }
    }
  }

  private commit(component: string, path: Path, field: FieldInfo, value: unknown): void {
    const { run, census } = this.app.session;
    const entityId = this.built?.id;
    if (entityId === undefined || !run.world.find(entityId)) return;

    // A command cannot reach into a list, so there it sets the whole list.
    const item = path.findIndex((key) => typeof key === "number");
    const address: FieldAddress = {
      entityId,
      component,
      field: path.slice(0, item < 0 ? undefined : item).join("."),
    };
    let whole = value;
    if (item >= 0) {
      whole = readField(run.world, address);
      Object.assign(valueAt(whole, path.slice(item, -1)) as object, { [field.name]: value });
    }

    if (isMotion(component, address.field)) {
      this.app.edit({ kind: "move", ...address, value });
    } else {
      const isPoint = field.type === "target" || field.type === "vector";
      const shared = isPoint
        ? census.shared(run.scene, address)
        : { ...address, group: groupOf(run.scene, entityId) };
      this.app.edit({ kind: "tune", ...shared, value: whole });
    }
  }
}
