// CodeMirror, set up for scenes. It has no history of its own, since the level's covers the text.

import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import {
  bracketMatching,
  foldGutter,
  HighlightStyle,
  indentOnInput,
  syntaxHighlighting,
} from "@codemirror/language";
import type { ChangeSpec, Extension } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { completeScene } from "./completion";

/** A scene may have comments and trailing commas, which a JavaScript expression has and JSON has not. */
const language = javascriptLanguage.configure({ top: "SingleExpression" });

const colors = HighlightStyle.define([
  { tag: tags.string, color: "#a9dcfb" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--gold)" },
  { tag: tags.comment, color: "var(--quiet)", fontStyle: "italic" },
]);

const theme = EditorView.theme(
  {
    "&": { height: "100%", fontSize: "12px", backgroundColor: "var(--night)" },
    "&.cm-focused": { outline: "none", boxShadow: "inset 2px 0 var(--gold)" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "18px" },
    ".cm-content:focus-visible": { outline: "none" },
    ".cm-gutters": { border: "0", color: "#7686a3", backgroundColor: "var(--night)" },
    ".cm-activeLine": { backgroundColor: "#56bef50d" },
    ".cm-tooltip": { border: "1px solid var(--hover)", backgroundColor: "var(--raised)" },
    ".cm-lintRange-error": { backgroundColor: "#ff696148" },
    ".cm-lintRange-warning": { backgroundColor: "#ffd66628" },
  },
  { dark: true },
);

/** `own` comes first, and so overrules the usual keys. */
export function makeCodeView(parent: HTMLElement, own: Extension): EditorView {
  const extensions = [
    own,
    language,
    syntaxHighlighting(colors),
    theme,
    lineNumbers(),
    foldGutter(),
    highlightActiveLine(),
    drawSelection(),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    autocompletion({ override: [completeScene], icons: false }),
    keymap.of([
      ...closeBracketsKeymap,
      ...defaultKeymap,
      { key: "Tab", run: acceptCompletion },
      indentWithTab,
    ]),
    EditorView.contentAttributes.of({ "aria-label": "The scene's text. Esc and then Tab leaves it." }),
  ];
  return new EditorView({ parent, extensions });
}

/** One change that leaves the common start and end alone, and with them the scrolling and the folds. */
export function changeBetween(old: string, text: string): ChangeSpec & { from: number; insert: string } {
  const shorter = Math.min(old.length, text.length);
  let [from, tail] = [0, 0];
  while (from < shorter && old[from] === text[from]) from += 1;
  while (from + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail += 1;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}
