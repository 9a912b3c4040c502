import type { App } from "../app";
import { positionOf } from "../scene/fields";
import { element, isTyping } from "../ui/dom";
import type { Heading } from "../ui/heading";
import type { Inspector } from "../ui/inspector";
import type { Pilot } from "./pilot";
import { placeEntity } from "./pointer";

const arrows = new Map<string, [number, number]>([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, 1]],
  ["ArrowDown", [0, -1]],
]);

/** Shift moves the selected entity, or pans without one. Alone they pan the plan and orbit in 3D. */
function useArrow(app: App, [right, ahead]: [number, number], isShifted: boolean): void {
  const { rig, framing } = app.stage;
  const { selected, run } = app.session;
  const step = rig.alongGround(right, ahead).multiplyScalar(rig.span / 25);
  const position = isShifted && selected !== undefined && positionOf(run.world, selected);
  if (position) {
    placeEntity(app, selected, step.add(position));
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

/** Whether the element that has the focus has its own use for the key. */
function isTaken(event: KeyboardEvent): boolean {
  if (
    isTyping(event) ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    document.querySelector("dialog[open]")
  ) {
    return true;
  }
  const target = event.target instanceof Element ? event.target : document.body;
  if (event.key === " ") return target.matches("button, input[type=checkbox]");
  return arrows.has(event.key) && target.matches("input, [role=slider], [role=tab], #panel *");
}

export function listenToKeys(app: App, heading: Heading, inspector: Inspector, pilot: Pilot): void {
  const togglePlaying = (): void => {
    app.setPlaying(!app.playback.isPlaying);
  };
  const actions = new Map<string, () => void>([
    [" ", togglePlaying],
    ["p", togglePlaying],
    [
      ".",
      () => {
        app.stepBy(1);
      },
    ],
    [
      ",",
      () => {
        app.stepBy(-1);
      },
    ],
    [
      "r",
      () => {
        app.restart();
      },
    ],
    [
      "n",
      () => {
        inspector.selectNext(1);
      },
    ],
    [
      "b",
      () => {
        inspector.selectNext(-1);
      },
    ],
    [
      "escape",
      () => {
        app.select(undefined);
      },
    ],
    [
      "c",
      () => {
        heading.toggleFollowing();
      },
    ],
    [
      "f",
      () => {
        heading.fit();
      },
    ],
    [
      "v",
      () => {
        heading.setView(!app.stage.rig.isPlan);
      },
    ],
    [
      "+",
      () => {
        zoom(app, 0.8);
      },
    ],
    [
      "=",
      () => {
        zoom(app, 0.8);
      },
    ],
    [
      "-",
      () => {
        zoom(app, 1.25);
      },
    ],
    [
      "?",
      () => {
        element("keys", HTMLDialogElement).showModal();
      },
    ],
  ]);

  // A button that kept the focus after a click would take Space for itself.
  for (const id of ["transport", "camera"]) {
    element(id).addEventListener("click", ({ target, detail }) => {
      const isByPointer = detail > 0 && target instanceof Element && target.closest("button") !== null;
      if (isByPointer && !document.querySelector("dialog[open]")) {
        app.stage.surface.focus({ preventScroll: true });
      }
    });
  }

  addEventListener("keydown", (event) => {
    if (isTaken(event)) return;
    const arrow = arrows.get(event.key);
    const action = arrow
      ? () => {
          useArrow(app, arrow, event.shiftKey);
        }
      : actions.get(event.key.toLowerCase());
    const isForGame = pilot.press(event.code);
    if (!isForGame) action?.();
    if (isForGame || action) event.preventDefault();
  });
}
