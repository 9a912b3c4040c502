import type { App } from "../app";
import { positionOf } from "../scene/fields";
import { deleteEntities } from "../tools/building";
import { placeEntity } from "../tools/hand";
import { element, isTyping } from "../ui/dom";
import type { Heading } from "../ui/heading";
import type { Inspector } from "../ui/inspector";
import type { Toolbar } from "../ui/toolbar";
import type { Pilot } from "./pilot";
import type { Pointer } from "./pointer";

interface Parts {
  heading: Heading;
  inspector: Inspector;
  pilot: Pilot;
  pointer: Pointer;
  toolbar: Toolbar;
}

const arrows = new Map<string, [number, number]>([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, 1]],
  ["ArrowDown", [0, -1]],
]);

/** Shift moves the selected entity, or pans without one. Alone they pan the plan and orbit in 3D. */
function useArrow(app: App, [right, ahead]: [number, number], isShifted: boolean): void {
  const { rig, framing } = app.stage;
  const { selected, world } = app.session;
  const step = rig.alongGround(right, ahead).multiplyScalar(rig.span / 25);
  const position = isShifted && selected !== undefined && positionOf(world, selected);
  if (position) {
    placeEntity(app, selected, step.add(position), `nudging ${selected}`);
  } else if (rig.isPlan || isShifted) {
    framing.mode = "manual";
    rig.lookAt(rig.focus.add(step), rig.span);
  } else {
    rig.orbit(right * 0.1, ahead * -0.1);
  }
}

function zoom({ stage }: App, factor: number): void {
  stage.framing.yieldZoom();
  stage.rig.lookAt(stage.rig.focus, stage.rig.span * factor);
}

/** Lets go of one thing: a drag, a seek, the selection, or at last the tool. */
function escape(app: App, { pointer, toolbar }: Parts): void {
  if (pointer.cancel()) return;
  if (app.playback.goal !== undefined) app.halt();
  else if (app.session.selection.length > 0) app.select([]);
  else toolbar.choose(0);
}

/** Says whether the key is a shortcut. */
function useKey(app: App, parts: Parts, event: KeyboardEvent): boolean {
  const { heading, inspector, toolbar } = parts;
  const key = event.key.toLowerCase();
  const arrow = arrows.get(event.key);
  if (arrow) useArrow(app, arrow, event.shiftKey);
  else if (key === " " || key === "p") app.setPlaying(!app.playback.isPlaying);
  else if (key === "." || key === ",") app.stepBy(key === "." ? 1 : -1);
  else if (key === "r") app.author.restart();
  else if (key === "n" || key === "b") inspector.selectNext(key === "n" ? 1 : -1);
  else if (key === "escape") escape(app, parts);
  else if (key === "delete" || key === "backspace") deleteEntities(app, app.session.selection);
  else if (key === "c") heading.toggleFollowing();
  else if (key === "f") heading.fit();
  else if (key === "v") heading.setView(!app.stage.rig.isPlan);
  else if (key === "+" || key === "=" || key === "-") zoom(app, key === "-" ? 1.25 : 0.8);
  else if (key === "?") element("keys", HTMLDialogElement).showModal();
  else if (/^[1-8]$/.test(key)) toolbar.choose(Number(key) - 1);
  else return false;
  return true;
}

/** By the key's place where the layout has no Latin letters. */
function useChord({ author }: App, { key, code, shiftKey }: KeyboardEvent): boolean {
  const letter = /^[a-z]$/i.test(key) ? key.toLowerCase() : code.replace("Key", "").toLowerCase();
  if (letter === "z" && !shiftKey) author.undo();
  else if (letter === "z" || letter === "y") author.redo();
  return letter === "z" || letter === "y";
}

/** Whether one who works the page by the keyboard needs this key for the control that has the focus. */
function worksControl({ key, target }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (key === " ") return target.matches("button, select, input");
  return arrows.has(key) && target.matches("input, select, #panel *");
}

/**
 * A control keeps the focus after a click, but not the keys: only a text box does, until Enter or Esc. After
 * Tab, a control has Space and the arrows too.
 */
export function listenToKeys(app: App, parts: Parts): void {
  let isPointing = false;
  addEventListener(
    "pointerdown",
    () => {
      isPointing = true;
    },
    { capture: true },
  );

  const onKey = (event: KeyboardEvent): void => {
    const { key, target } = event;
    if (key === "Tab") isPointing = false;
    if (document.querySelector("dialog[open]") || event.altKey) return;
    const isChord = event.ctrlKey || event.metaKey;
    let isUsed: boolean;
    if (isTyping(event)) {
      // The scene's editor has no history of its own. A small box has.
      isUsed = isChord && !(target instanceof HTMLInputElement) && useChord(app, event);
    } else if (isChord) {
      isUsed = useChord(app, event);
    } else {
      isUsed =
        (isPointing || !worksControl(event)) && (parts.pilot.press(event.code) || useKey(app, parts, event));
      if (isUsed && isPointing) app.stage.surface.focus({ preventScroll: true });
    }
    if (!isUsed) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("keydown", onKey, { capture: true });

  // After the box has seen the key. Leaving it commits what was typed.
  addEventListener("keydown", (event) => {
    const isDone =
      event.key === "Escape" || (event.key === "Enter" && (isPointing || event.target === element("tick")));
    if (
      isDone &&
      isTyping(event) &&
      event.target instanceof HTMLInputElement &&
      !event.target.closest("dialog")
    ) {
      app.stage.surface.focus({ preventScroll: true });
    }
  });
}
