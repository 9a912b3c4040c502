import { setDiagnostics } from "@codemirror/lint";
import { Transaction } from "@codemirror/state";
import { EditorView, keymap, type ViewUpdate } from "@codemirror/view";
import { parse } from "jsonc-parser";
import type { Diagnostic } from "veer-steering";
import type { App, Panel } from "../app";
import { withLineFeeds } from "../level/level";
import { isRecord } from "../scene/json-text";
import { describeProblem, load } from "../scene/loading";
import { fullFormKeys } from "../scene/scene-text";
import type { Session } from "../session";
import { changeBetween, makeCodeView } from "./code-view";
import { element, make, onClick, setText } from "./dom";
import type { Tabs } from "./tabs";

const mostListed = 50;
/** After so many milliseconds without a key, the text is checked, and what follows is another step to undo. */
const pause = 500;

function membersOf(text: string): Record<string, unknown> {
  const value: unknown = /^\s*[{/]/.test(text) ? parse(text) : undefined;
  return isRecord(value) ? value : {};
}

function isFullForm(members: Record<string, unknown>): boolean {
  return fullFormKeys.some((key) => key in members);
}

/** Whether `pasted` cannot be a part of `text`. A map of entities can be a part of the full form only. */
function isWholeScene(pasted: string, text: string): boolean {
  const members = membersOf(pasted);
  const hasEntities = Object.values(members).some((member) => isRecord(member) && "components" in member);
  return isFullForm(members) || (hasEntities && !isFullForm(membersOf(text)));
}

/** The level's text, with its problems at their places. It runs when the user leaves it. */
export class Editor implements Panel {
  private readonly view: EditorView;
  private shown: { session?: Session; text: string } = { text: "" };
  private checked = { text: "", problems: [] as Diagnostic[], isMarked: true };
  /** Set while the user types. */
  private typing: { timer?: number } | undefined;

  constructor(
    private readonly app: App,
    private readonly tabs: Tabs,
  ) {
    const run = (): boolean => {
      this.endTyping();
      if (app.author.runText()) app.author.restart();
      else this.showProblems();
      return true;
    };
    this.view = makeCodeView(element("code"), [
      keymap.of([{ key: "Mod-Enter", run }]),
      EditorView.updateListener.of((update) => {
        this.noteTyping(update);
      }),
      EditorView.domEventHandlers({
        paste: (event) => this.pasteWholeScene(event),
        blur: () => {
          this.endTyping();
          if (document.hasFocus()) app.author.tryText();
        },
      }),
    ]);
    onClick("apply", run);
    onClick("revert", () => {
      app.author.type(app.session.level.scene);
    });
    onClick("draft-state", () => {
      run();
    });
  }

  /** Opens the page, with the caret at the first error. The focus stays, so that a paste is a new scene. */
  showProblems(): void {
    this.tabs.show("scene");
    this.update();
    const [first] = this.checked.problems;
    if (first?.severity === "error") this.reveal(first);
  }

  update(): void {
    const { session } = this.app;
    const { draft, scene } = session.level;
    const text = draft ?? scene;
    if (this.typing === undefined && text !== this.checked.text) this.check(text);

    const hasError = draft !== undefined && this.checked.problems[0]?.severity === "error";
    element("draft-state").hidden = draft === undefined;
    setText(
      element("draft-state"),
      hasError ? "The text has an error. This is the last scene that ran." : "Run what you have typed",
    );
    element("revert").hidden = !hasError;
    if (this.tabs.current !== "scene") return;
    this.showText(session, text);
    if (!this.checked.isMarked && this.checked.text === text) this.markProblems();
  }

  private noteTyping({ docChanged, state, transactions }: ViewUpdate): void {
    if (!docChanged || transactions.some((each) => each.annotation(Transaction.remote))) return;
    const typing = (this.typing ??= {});
    clearTimeout(typing.timer);
    typing.timer = setTimeout(() => {
      this.endTyping();
    }, pause);
    this.shown.text = state.doc.toString();
    this.app.author.type(this.shown.text, typing);
  }

  private endTyping(): void {
    clearTimeout(this.typing?.timer);
    this.typing = undefined;
    this.app.changed();
  }

  private pasteWholeScene({ clipboardData }: ClipboardEvent): boolean {
    const text = withLineFeeds(clipboardData?.getData("text/plain") ?? "");
    if (!isWholeScene(text, this.shown.text)) return false;
    this.endTyping();
    this.view.dispatch({ changes: changeBetween(this.shown.text, text) });
    this.endTyping();
    this.app.author.tryText();
    return true;
  }

  private showText(session: Session, text: string): void {
    if (text === this.shown.text) return;
    const changes = changeBetween(this.shown.text, text);
    const isSameLevel = session === this.shown.session;
    this.shown = { session, text };
    this.view.dispatch({
      changes,
      selection: { anchor: isSameLevel ? changes.from + changes.insert.length : 0 },
      scrollIntoView: true,
      annotations: Transaction.remote.of(true),
    });
  }

  private check(text: string): void {
    const { level, loaded } = this.app.session;
    const { diagnostics } = text === level.scene ? loaded : load(text);
    const isError = ({ severity }: Diagnostic): number => Number(severity === "error");
    this.checked = {
      text,
      problems: diagnostics.toSorted((a, b) => isError(b) - isError(a)),
      isMarked: false,
    };
  }

  private markProblems(): void {
    const { problems } = this.checked;
    this.checked.isMarked = true;
    const rows = problems.slice(0, mostListed).map((problem) => this.rowFor(problem));
    if (problems.length > mostListed) {
      rows.push(make("li", "quiet", `and ${problems.length - mostListed} more`));
    }
    element("problems").replaceChildren(...rows);

    const { state } = this.view;
    const marks = problems
      .filter(({ line }) => line > 0)
      .map((problem) => {
        const from = this.offsetOf(problem);
        const token = /^("[^"\n]*"|[\w.+-]+|.)/.exec(state.sliceDoc(from, from + 200))?.[0] ?? "";
        const severity = problem.severity === "note" ? ("info" as const) : problem.severity;
        return { from, to: from + token.length, severity, message: describeProblem(problem) };
      });
    this.view.dispatch(setDiagnostics(state, marks));
  }

  private rowFor(problem: Diagnostic): HTMLElement {
    const { severity, line, column } = problem;
    const place = line > 0 ? `${severity} at line ${line}, column ${column}` : severity;
    const button = make(
      "button",
      severity,
      make("strong", "", place),
      make("span", "detail", describeProblem(problem)),
    );
    button.addEventListener("click", () => {
      this.reveal(problem);
      this.view.focus();
    });
    return make("li", "", button);
  }

  /** Columns count code points, and offsets count UTF-16 units. */
  private offsetOf({ line, column }: Diagnostic): number {
    const { doc } = this.view.state;
    const { from, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    const before = Math.max(column - 1, 0);
    return (
      from +
      Array.from(text.slice(0, 2 * before))
        .slice(0, before)
        .join("").length
    );
  }

  private reveal(problem: Diagnostic): void {
    const anchor = this.offsetOf(problem);
    this.view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
  }
}
