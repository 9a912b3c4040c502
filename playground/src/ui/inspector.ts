import type { App, Panel } from "../app";
import { deleteEntities } from "../tools/building";
import { offerComponents } from "./components";
import { element, formatCount, onClick, setText } from "./dom";
import { Reasons } from "./reasons";
import { Sliders } from "./sliders";

const mostGroupsListed = 500;

/** The page that tunes an entity: the selected one, or else the scene's protagonist. */
export class Inspector implements Panel {
  private readonly sliders: Sliders;
  private readonly reasons = new Reasons();
  private readonly chooser = element("entity", HTMLSelectElement);
  private readonly count = element("count", HTMLInputElement);
  private listed = "";
  private subject: string | undefined;
  private scatter: string | undefined;

  constructor(private readonly app: App) {
    this.sliders = new Sliders(app);
    this.chooser.addEventListener("change", () => {
      app.select(app.session.census.groups.get(this.chooser.value)?.slice(0, 1) ?? []);
    });
    offerComponents(app, () => this.subject);
    onClick("delete", () => {
      deleteEntities(app, app.session.selection);
    });
    onClick("previous", () => {
      this.selectNext(-1);
    });
    onClick("next", () => {
      this.selectNext(1);
    });
    this.count.addEventListener("change", () => {
      const { scatter } = this;
      if (scatter === undefined || !this.count.reportValidity()) return;
      app.author.rewrite((scene) =>
        scene.with([[scene.pathOf(scatter, "scatter", "count"), this.count.valueAsNumber]]),
      );
    });
  }

  /** Goes through all entities, group by group. The first call selects the one whose sliders are shown. */
  selectNext(step: number): void {
    const { selected, census, run } = this.app.session;
    const ids = [...census.groups.values()].flat().filter((id) => id === selected || run.world.find(id));
    const at = selected === undefined ? -1 : ids.indexOf(selected);
    const next = at < 0 ? (census.protagonist() ?? ids[0]) : ids.at((at + step) % ids.length);
    this.app.select(next === undefined ? [] : [next]);
  }

  update(): void {
    if (element("page-tune").hidden) return;
    this.chooseSubject();
    this.listGroups();
    this.describeSubject();
    this.reasons.show(this.app.session);
    this.sliders.show(this.subject);
  }

  private chooseSubject(): void {
    const { selection, census, world, game } = this.app.session;
    const isAlive = (id: string | undefined): boolean => id !== undefined && world.find(id) !== null;
    const [first] = selection;
    const heir = first === undefined ? undefined : census.fellowsOf(first).find(isAlive);
    this.subject = [selection.find(isAlive), heir, game.player].find(isAlive) ?? census.protagonist();
  }

  private listGroups(): void {
    const { census, selected } = this.app.session;
    const groups = [...census.groups].slice(0, mostGroupsListed);
    const options = groups.map(([stem, ids]) => [
      ids.length === 1 ? ids[0] : `${stem} × ${formatCount(ids.length)}`,
      stem,
    ]);
    const listed = JSON.stringify(options);
    if (listed !== this.listed) {
      this.listed = listed;
      this.chooser.replaceChildren(
        new Option("Select an entity…", ""),
        ...options.map(([text, stem]) => new Option(text, stem)),
      );
    }
    const fellows = selected === undefined ? undefined : census.fellowsOf(selected);
    const stem = groups.find(([, ids]) => ids === fellows)?.[0] ?? "";
    if (this.chooser.value !== stem) this.chooser.value = stem;
  }

  private describeSubject(): void {
    const { scene, selection, world } = this.app.session;
    const { subject } = this;
    const group = subject === undefined ? undefined : scene.groupOf(subject);
    const whom = group === undefined ? subject : `every ${group}`;
    const tuning = whom === undefined ? "There is nothing to tune." : `Tuning ${whom}`;
    const title = selection.length > 1 ? `${formatCount(selection.length)} selected` : tuning;
    setText(element("subject"), title);

    const count = group === undefined || selection.length > 1 ? undefined : scene.copiesOf(group);
    this.scatter = count === undefined ? undefined : group;
    element("count-row").hidden = count === undefined;
    if (document.activeElement !== this.count) this.count.value = String(count ?? 0);
    element("add-component", HTMLButtonElement).disabled = subject === undefined;
    element("delete").hidden = !selection.some((id) => world.find(id));
    setText(element("delete"), `Delete ${selection.length > 1 ? "them" : (selection[0] ?? "")}`);
  }
}
