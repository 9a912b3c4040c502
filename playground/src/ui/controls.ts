// One Tweakpane row for one field, chosen by the field's table.

import type { BindingParams, FolderApi } from "tweakpane";
import { isTriple } from "../scene/fields";
import { isRecord } from "../scene/json-text";
import type { FieldInfo } from "../scene/tables";
import { roundUp } from "../view/grid";
import { element, make, setText } from "./dom";
import { notify } from "./notice";

export interface Control {
  /** Shows the world's value. False if that needs another kind of row, or a longer slider. */
  show(value: unknown): boolean;
}

/** How a field's values appear in a row. */
interface Form {
  params: BindingParams;
  fits: (value: unknown) => boolean;
  toRow?: (value: unknown) => unknown;
  fromRow?: (value: unknown) => unknown;
}

/** Ranges up to here are limits of meaning, and make a slider's ends. Wider ones only guard the arithmetic. */
const widestRange = 100;
const longestSlider = 1e6;

function same(value: unknown): unknown {
  return value;
}

/** Lets a long name wrap between its words. */
function breakable(name: string): string {
  return name.replace(/[A-Z]/g, "\u200b$&");
}

function formatNumber(value: number): string {
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(5)));
}

/** Empty text is "none". Undefined if the text is no number. */
function parseNumber(text: string): number | null | undefined {
  const typed = text.trim().replace("\u2212", "-");
  if (["", "none"].includes(typed)) return null;
  return Number.isFinite(Number(typed)) ? Number(typed) : undefined;
}

/** A comma may mark thousands as well as decimals, so it is not guessed at. */
function complaintAbout(name: string, text: string): string {
  const fix = /^[-+\d\s.]*,[\d\s.,]*$/.test(text) ? "; write it with a decimal point, as in 1.5" : "";
  return `${name}: "${text}" is not a number${fix}`;
}

function sliderForm(field: FieldInfo, start: number): Form {
  const usual = typeof field.default === "number" ? Math.abs(field.default) : 0;
  const isWhole = field.type === "integer";
  const reach = roundUp(Math.max(3 * (Math.abs(start) || usual || 1), isWhole ? 5 : 0));
  const max = field.maximum <= widestRange ? field.maximum : Math.min(field.maximum, reach);
  const lowest = Math.max(field.minimum, -reach);
  const min = field.excludesMinimum ? Math.min(start, lowest + (max - lowest) / 100) : lowest;
  const keyScale = isWhole ? 1 : roundUp((max - min) / 100);
  return {
    params: { min, max, keyScale, format: formatNumber, ...(isWhole ? { step: 1 } : {}) },
    fits: (value) => typeof value === "number" && value >= min && value <= max * (1 + 1e-6),
    fromRow: (value) => (isWhole ? value : Math.min(Number((value as number).toPrecision(3)), max)),
  };
}

const pointForm: Form = {
  params: { format: (value: number) => String(Number(value.toFixed(2))), pointerScale: 0.05 },
  fits: isTriple,
  toRow: (value) => (isTriple(value) ? { x: value[0], y: value[1], z: value[2] } : value),
  fromRow: (value) =>
    Object.values(value as Record<string, number>).map((axis) => Number(axis.toPrecision(7))),
};

function isNumeric(field: FieldInfo): boolean {
  return field.type === "number" || field.type === "integer";
}

function textForm(field: FieldInfo): Form {
  const fitsSlider = (value: unknown): boolean =>
    typeof value === "number" && Math.abs(value) < longestSlider;
  return {
    params: { view: "text" },
    fits: (value) => field.type === "target" || (!isTriple(value) && !fitsSlider(value)),
    toRow: (value) => {
      if (isTriple(value)) return value.map(formatNumber).join(", ");
      return typeof value === "number" || typeof value === "string" ? String(value) : "";
    },
    fromRow: (value) => {
      const point = (value as string).split(",").map(parseNumber);
      if (field.type !== "text" && point.length > 1 && point.every((axis) => typeof axis === "number")) {
        return point;
      }
      return value === "" ? null : value;
    },
  };
}

function formOf(field: FieldInfo, value: unknown): Form {
  // A target is text, so that a point can be typed over with an id.
  if (isTriple(value) && field.type !== "target") return pointForm;
  if (field.type === "boolean") return { params: {}, fits: () => true };
  if (field.type === "choice") {
    return {
      params: { options: field.choices.map((choice) => ({ text: choice, value: choice })) },
      fits: () => true,
    };
  }
  if (field.type === "color" && value !== null) {
    return { params: { view: "color" }, fits: (color) => color !== null };
  }
  const text = textForm(field);
  return text.fits(value) ? text : sliderForm(field, value as number);
}

/** Adds the unit and the help, and names the row's parts for the keyboard and for screen readers. */
function annotate(row: HTMLElement, name: string, field: FieldInfo, { min, max }: BindingParams): void {
  row.dataset.field = name;
  row.title = field.help;
  if (field.unit !== "") row.firstElementChild?.append(make("small", "unit", field.unit));
  for (const part of row.querySelectorAll<HTMLElement>("input, select, [tabindex]")) {
    part.ariaLabel = name;
    if (part instanceof HTMLInputElement) part.placeholder = "none";
  }
  const track = row.querySelector(".tp-sldv_t");
  if (track) Object.assign(track, { role: "slider", ariaValueMin: String(min), ariaValueMax: String(max) });
  for (const type of ["pointerenter", "focusin"]) {
    row.addEventListener(type, () => {
      setText(element("help"), `${field.name}: ${field.help}`);
    });
  }
}

/**
 * `name` is the field's whole path. `commit` gets each new value as a scene writes it.
 * Its `gesture` is the same all through a drag.
 */
export function addControl(
  folder: FolderApi,
  name: string,
  field: FieldInfo,
  start: unknown,
  commit: (value: unknown, gesture?: unknown) => void,
): Control {
  const { params, fits, toRow = same, fromRow = same } = formOf(field, start);
  const holder = { value: toRow(start) };
  const binding = folder.addBinding(holder, "value", { ...params, label: breakable(field.name) });
  const row = binding.element;
  annotate(row, name, field, params);

  let isShowing = false;
  /** While the user types in a box, what it held before. */
  let untyped: string | undefined;
  let gesture: unknown;
  for (const type of ["pointerdown", "focusin"]) {
    row.addEventListener(
      type,
      (event) => {
        gesture = event;
      },
      { capture: true },
    );
  }
  binding.on("change", ({ value }) => {
    if (!isShowing) commit(fromRow(value), gesture);
  });
  row.addEventListener(
    "change",
    (event) => {
      const input = event.target;
      if (!(input instanceof HTMLInputElement) || input.type !== "text") return;
      const typed = input.value;
      const isColor = field.type === "color" && !input.closest(".tp-popv");
      const isAxis = isRecord(holder.value);
      if (!isNumeric(field) && !isColor && !(isAxis && parseNumber(typed) === undefined)) return;

      // What is typed goes to the world as it is. Tweakpane would clamp a number, and knows no color by name.
      event.stopPropagation();
      input.value = untyped ?? "";
      const value = isColor ? typed.trim().toLowerCase() || null : parseNumber(typed);
      if (value === undefined) notify(complaintAbout(name, typed));
      else commit(value);
    },
    { capture: true },
  );

  row.addEventListener("beforeinput", ({ target }) => {
    if (target instanceof HTMLInputElement) untyped ??= target.value;
  });
  for (const type of ["change", "focusout"]) {
    row.addEventListener(
      type,
      () => {
        untyped = undefined;
      },
      { capture: true },
    );
  }

  return {
    show(value) {
      if (untyped !== undefined) return true;
      if (!fits(value)) return false;
      holder.value = toRow(value);
      isShowing = true;
      binding.refresh();
      isShowing = false;
      row.querySelector("[role=slider]")?.setAttribute("aria-valuenow", String(value));
      return true;
    },
  };
}
