import { packed } from "../generated/core-wasm.js";
import { compile } from "./compile.js";
import { Engine } from "./engine.js";

let engine: Engine | undefined;

/** No message of the core quotes the host's text, so all that looks like a C name is one. */
function camelCase(message: string): string {
  return message
    .replace(/\b(?:in)?out_/g, "")
    .replace(/(?<=[a-z])_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

/** The one engine of the functions and the batch calls. It is compiled on first use. */
export function core(): Engine {
  return (engine ??= new Engine(compile(packed), camelCase));
}
