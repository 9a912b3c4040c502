import type { Diagnostic } from "veer-steering";
import type { App, Panel } from "../app";
import type { Session, Source } from "../session";
import { element, make, onClick, setText } from "./dom";
import { notify } from "./notice";
import type { Tabs } from "./tabs";

const mostListed = 50;

/** The scene's text, with its problems at their lines. */
export class Editor implements Panel {
  private readonly area = element("scene-text", HTMLTextAreaElement);
  /** Set while the text is the user's, and not the running scene's: the name to run it under. */
  private draftName: string | undefined;
  private session: Session;
  private shownText = "";

  constructor(
    private readonly app: App,
    private readonly tabs: Tabs,
  ) {
    this.session = app.session;
    onClick("apply", () => {
      this.apply();
    });
    onClick("revert", () => {
      this.draftName = undefined;
      this.report([]);
      this.update();
    });
    this.area.addEventListener("input", () => {
      this.draftName ??= app.session.source.name;
      this.shownText = this.area.value;
      this.numberLines();
      this.update();
    });
    this.area.addEventListener("scroll", () => {
      element("code").style.setProperty("--scrolled", `${this.area.scrollTop}px`);
    });
    this.area.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.apply();
    });
  }

  /** Runs a scene from outside. If it has problems, they are shown in its text. */
  offer(source: Source): void {
    const diagnostics = this.app.open(source);
    const error = diagnostics.find((diagnostic) => diagnostic.severity === "error");
    this.session = this.app.session;
    this.draftName = error ? source.name : undefined;
    if (diagnostics.length > 0) this.tabs.show("scene");
    this.showText(source.text);
    this.report(diagnostics);
    if (error === undefined) return;
    notify("That scene has an error, so this one is kept.");
    this.reveal(error);
  }

  update(): void {
    if (this.session !== this.app.session) {
      this.session = this.app.session;
      this.report([]);
    }
    if (this.tabs.current !== "scene") return;
    element("revert").hidden = this.draftName === undefined;
    if (this.draftName === undefined) this.showText(this.session.run.scene.text);
  }

  private apply(): void {
    this.offer({ name: this.draftName ?? this.app.session.source.name, text: this.area.value });
  }

  private showText(text: string): void {
    if (text === this.shownText) return;
    this.shownText = text;
    this.area.value = text;
    this.numberLines();
  }

  private numberLines(): void {
    setText(
      element("line-numbers"),
      this.area.value
        .split("\n")
        .map((_, at) => at + 1)
        .join("\n"),
    );
  }

  private report(diagnostics: readonly Diagnostic[]): void {
    const isError = (diagnostic: Diagnostic): number => Number(diagnostic.severity === "error");
    const listed = diagnostics.toSorted((a, b) => isError(b) - isError(a)).slice(0, mostListed);
    const rows = listed.map((diagnostic) => this.rowFor(diagnostic));
    if (diagnostics.length > listed.length) {
      rows.push(make("li", "quiet", `and ${diagnostics.length - listed.length} more`));
    }
    element("problems").replaceChildren(...rows);

    const bands = listed
      .filter(({ line }) => line > 0)
      .map(({ line, severity }) => {
        const band = make("div", severity);
        band.style.setProperty("--line-number", String(line));
        return band;
      });
    element("bands").replaceChildren(...bands);
  }

  private rowFor(diagnostic: Diagnostic): HTMLElement {
    const { severity, line, column, entity, field, cause, fix } = diagnostic;
    const subject = [entity, field].filter(Boolean).join(".");
    const message = [subject, [cause, fix].filter(Boolean).join("; ")].filter(Boolean).join(": ");
    const place = line > 0 ? `${severity} at line ${line}, column ${column}` : severity;
    const button = make("button", severity, make("strong", "", place), make("span", "detail", message));
    button.addEventListener("click", () => {
      this.reveal(diagnostic);
    });
    return make("li", "", button);
  }

  /** Puts the caret at the problem. */
  private reveal({ line, column }: Diagnostic): void {
    if (line === 0) return;
    const lines = this.area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    // Columns count code points, and the caret counts UTF-16 units.
    const caret =
      start +
      Array.from(lines[line - 1] ?? "")
        .slice(0, column - 1)
        .join("").length;
    this.area.setSelectionRange(caret, caret);
    this.area.focus();
    this.area.scrollTop =
      (line - 0.5) * parseFloat(getComputedStyle(this.area).lineHeight) - this.area.clientHeight / 2;
  }
}
