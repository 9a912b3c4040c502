import { packed } from "../generated/core-wasm.js";
import { compile } from "./compile.js";
import { camelCase, Engine } from "./engine.js";

let engine: Engine | undefined;

/** The one engine of the functions and the batch calls. It is compiled on first use. */
export function core(): Engine {
  return (engine ??= new Engine(compile(packed), camelCase));
}
