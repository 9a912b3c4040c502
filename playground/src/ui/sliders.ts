import { Pane, type FolderApi } from "tweakpane";
import type { App } from "../app";
import { setField, type FieldAddress } from "../scene/commands";
import { hasComponent, readField, tablesOf } from "../scene/fields";
import { isRecord, type Path } from "../scene/json-text";
import type { FieldInfo, Table } from "../scene/tables";
import type { Session } from "../session";
import { standsStill } from "../tools/hand";
import { removeComponent, subjectsWith } from "./components";
import { addControl, type Control } from "./controls";
import { element } from "./dom";

/** These come last and closed, since they are seldom what is being tuned. */
const plainComponents = ["Boundary", "MeshPrimitive", "Transform"];
const mostListItems = 12;

function valueAt(value: unknown, path: Path): unknown {
  return path.reduce((inner, key) => (inner as Record<string, unknown> | undefined)?.[key], value) ?? null;
}

/** Whether the field is the entity's own motion, which sets the level up only at tick 0. */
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
    const { world } = session;
    const tables = id === undefined ? [] : tablesOf(world, id);
    const values = new Map(tables.map(({ name }) => [name, world.get(id ?? "", name)]));
    const lengths = (value: unknown): unknown[] =>
      Object.values(value as object).map((field) =>
        Array.isArray(field) && isRecord(field[0]) ? field.length : 0,
      );
    const layout = JSON.stringify([...values].map(([name, value]) => [name, lengths(value)]));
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
    const parts = (field = ""): HTMLElement[] => [
      ...page.querySelectorAll<HTMLElement>(`[data-field="${field}"] :is(input, select, [tabindex])`),
    ];
    const focused = document.activeElement?.closest<HTMLElement>("[data-field]")?.dataset.field;
    const focusedPart = parts(focused).findIndex((part) => part === document.activeElement);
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
      const removal = folder.addButton({ title: `Remove ${table.name}` }).on("click", () => {
        if (this.built?.id !== undefined) removeComponent(this.app, this.built.id, table.name);
      });
      removal.element.dataset.remove = table.name;
    }
    page.scrollTop = scrollTop;
    (parts(focused)[focusedPart] ?? parts(focused).at(-1))?.focus({ preventScroll: true });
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
        const control = addControl(folder, name, field, value, (next, gesture) => {
          this.commit(component, path, field, next, gesture);
        });
        this.rows.push({ component, path, control });
      }
    }
  }

  private commit(component: string, path: Path, field: FieldInfo, value: unknown, gesture: unknown): void {
    const { world, scene, census, selection } = this.app.session;
    const entityId = this.built?.id;
    if (entityId === undefined || !world.find(entityId)) return;

    // A command cannot reach into a list, so there it sets the whole list.
    const item = path.findIndex((key) => typeof key === "number");
    const address: FieldAddress = {
      entityId,
      component,
      field: path.slice(0, item < 0 ? undefined : item).join("."),
    };
    let whole = value;
    if (item >= 0) {
      whole = readField(world, address);
      Object.assign(valueAt(whole, path.slice(item, -1)) as object, { [field.name]: value });
    }

    const moves = isMotion(component, address.field);
    const isPlace = moves && address.field !== "velocity";
    const subjects = isPlace ? [entityId] : subjectsWith(this.app, entityId);
    // Copies that each have a point of their own keep it, unless they are selected.
    const isPoint = !moves && (field.type === "target" || field.type === "vector");
    const addresses = subjects
      .filter((id) => hasComponent(world, id, component))
      .map((id): FieldAddress => {
        const own = { ...address, entityId: id };
        if (isPlace || (isPoint && selection.length > 1)) return own;
        return isPoint ? census.shared(scene, own) : { ...own, group: scene.groupOf(id) };
      });
    const distinct = new Map(addresses.map((each) => [each.group ?? each.entityId, each]));
    const commands = [...distinct.values()].map((each) => setField(each, whole));
    const lasts = !moves || world.tick === 0 || standsStill(this.app, entityId);
    this.app.author.edit({ commands, lasts, gesture });
  }
}
