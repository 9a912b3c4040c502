// What the library can tell about itself.

import { basicsEngine } from "./generated/engines.js";
import type { BuiltinScene, RecordInfo } from "./generated/types.js";
import * as calls from "./generated/world-calls.js";
import type { Value } from "./host-types.js";
import { sharedWorldEngine } from "./runtime/world-engine.js";

/** The release, as "major.minor.patch". */
export function version(): string {
  return basicsEngine().textAt(basicsEngine().exports.veer_version());
}

/** Rises whenever a release changes the bits of any result. Peers of one game must agree on it. */
export function simulationVersion(): number {
  return basicsEngine().exports.veer_simulation_version();
}

/** Throws unless the library gives the known bits here. Call it before joining a lockstep or rollback game. */
export function selfTest(): void {
  calls.selfTest(sharedWorldEngine());
}

/** The scenes that come with the library, in order of name. */
export function builtinScenes(): BuiltinScene[] {
  return calls.builtinScenes(sharedWorldEngine());
}

/** The JSON Schema of scenes. */
export function sceneSchema(): Record<string, Value> {
  return calls.sceneSchema(sharedWorldEngine()) as Record<string, Value>;
}

/** Every component, with each field's type, unit, range, default and help. */
export function listComponents(): RecordInfo[] {
  return calls.listComponents(sharedWorldEngine());
}

/** Every command, with its fields. */
export function listCommands(): RecordInfo[] {
  return calls.listCommands(sharedWorldEngine());
}

/** Every event, with its fields. */
export function listEvents(): RecordInfo[] {
  return calls.listEvents(sharedWorldEngine());
}
