// Scene text or a save in, a world out.

import { invalid, VeerError } from "./errors.js";
import type { Diagnostic, SceneOptions } from "./generated/types.js";
import * as calls from "./generated/world-calls.js";
import type { Bytes } from "./host-types.js";
import { additionsOf, type Registry, registryIn } from "./registry.js";
import { takeBytes } from "./runtime/arrays.js";
import { takeRecord } from "./runtime/checks.js";
import { Tenant } from "./runtime/resource.js";
import { plainForm } from "./runtime/values.js";
import { newWorldEngine, sharedWorldEngine } from "./runtime/world-engine.js";
import { type World, worldAround } from "./world.js";

/** What loading a scene gave. */
export interface Scene {
  /** At tick 0. Null exactly when a diagnostic is an error. */
  world: World | null;
  /** Every problem, in the order of the text. */
  diagnostics: Diagnostic[];
  description: string;
  /** How long the scene is meant to run. */
  seconds: number | null;
}

/** Unlike JSON's own rule, a number that is not finite does not turn into null, which would mean the default. */
function toPlainData(key: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) throw invalid(key, "must be finite");
  return typeof value === "object" && value !== null ? plainForm(value) : value;
}

function textOf(scene: unknown): string {
  if (typeof scene === "string") return scene;
  if (scene instanceof Uint8Array) return new TextDecoder().decode(scene);
  try {
    return JSON.stringify(takeRecord(scene, "scene"), toPlainData, 2);
  } catch (error) {
    throw error instanceof TypeError ? invalid("scene", `must be plain data (${error.message})`) : error;
  }
}

/** Reads a scene from JSON text, or from the same as an object. What is wrong with it is listed, not thrown. */
export function loadScene(scene: string | object, options?: SceneOptions, registry?: Registry): Scene {
  const text = textOf(scene);
  const engine = newWorldEngine();
  const rules = additionsOf(registry);
  const handle = registryIn(engine, rules);
  try {
    const loaded = calls.loadSceneWith(engine, text, handle, options);
    return { ...loaded, world: worldAround(new Tenant("world", engine, loaded.world), rules) };
  } catch (error) {
    if (!(error instanceof VeerError) || engine.interrupted) throw error;
    const diagnostics = calls.checkSceneWith(engine, text, handle, options);
    return { world: null, diagnostics, description: "", seconds: null };
  }
}

/** Turns the text of a Moving AI `.map` file into that of a scene. An error's place is a line and perhaps a column. */
export function movingAiScene(text: string): string {
  return calls.movingAiScene(sharedWorldEngine(), text);
}

/** What loading a save gave. */
export interface LoadedWorld {
  world: World;
  /** Of the release that saved it. If that is not this one's, the world may go on differently. */
  simulationVersion: number;
}

/** Like `World.fromSave`, and also gives the save's simulation version. */
export function loadWorld(bytes: Bytes, registry?: Registry): LoadedWorld {
  const checked = takeBytes(bytes, "bytes");
  const engine = newWorldEngine();
  const rules = additionsOf(registry);
  const loaded = calls.loadWorldWith(engine, checked, registryIn(engine, rules));
  return { ...loaded, world: worldAround(new Tenant("world", engine, loaded.world), rules) };
}
