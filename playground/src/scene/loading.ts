import { loadScene, type Diagnostic } from "veer-steering";
import { SceneText } from "./scene-text";

/** More would stall the page. */
export const mostBytes = 16 * 2 ** 20;
const mostScattered = 250_000;
const defaultSeconds = 10;

export interface Loaded {
  /** The world at tick 0. Undefined exactly when there is an error. */
  snapshot: Uint8Array | undefined;
  /** The first. */
  error: Diagnostic | undefined;
  diagnostics: Diagnostic[];
  description: string;
  seconds: number;
}

/** A text is checked before it is run, and is loaded once for both. */
let latest: { text: string; loaded: Loaded } | undefined;

function countScattered(text: string): number {
  try {
    const scene = new SceneText(text);
    const entries = scene.json.members(scene.json.find(scene.entities));
    return entries.reduce((sum, { key }) => sum + Math.max(Number(scene.copiesOf(key)) || 0, 0), 0);
  } catch {
    return 0; // Its syntax is wrong, and the library will say where.
  }
}

/** The playground's limits are below the library's, and are checked before anything is made. */
function excessOf(text: string): string | undefined {
  if (text.length > mostBytes) return "the text is larger than 16 MiB";
  return countScattered(text) > mostScattered ? "it scatters more than 250,000 entities" : undefined;
}

function loadAnew(text: string): Loaded {
  const cause = excessOf(text);
  if (cause !== undefined) {
    const nowhere = { line: 0, column: 0, file: "", entity: "", field: "" };
    const fix = "the veer program can run it";
    const error: Diagnostic = { ...nowhere, severity: "error", cause, fix, message: cause };
    return { snapshot: undefined, error, diagnostics: [error], description: "", seconds: defaultSeconds };
  }
  const { world, diagnostics, description, seconds } = loadScene(text);
  const snapshot = world?.snapshot();
  world?.dispose();
  const error = diagnostics.find(({ severity }) => severity === "error");
  return { snapshot, error, diagnostics, description, seconds: seconds ?? defaultSeconds };
}

export function load(text: string): Loaded {
  if (latest?.text !== text) latest = { text, loaded: loadAnew(text) };
  return latest.loaded;
}

/** Without its line. */
export function describeProblem({ entity, field, cause, fix }: Diagnostic): string {
  const subject = [entity, field].filter(Boolean).join(".");
  return [subject, [cause, fix].filter(Boolean).join("; ")].filter(Boolean).join(": ");
}
