import { packed } from "../generated/world-wasm.js";
import { engineMaker, shared } from "./engine.js";

/** A world speaks in a scene's names and quotes the host's ids, so only the places of C's own arguments change. */
function respell(message: string): string {
  return message.replace(/^(\w+\.)?tick_rate\b/, "$1tickRate").replace(/^(\w+\.)?max_distance\b/, "$1maxDistance");
}

/**
 * Each world gets an engine to itself. So its memory goes back to the system with it, one that runs out harms no
 * other, and the growth of one leaves the columns of the others in place.
 */
export const newWorldEngine = /* @__PURE__ */ engineMaker(packed, respell);

/** For what needs no world, such as the field tables. */
export const sharedWorldEngine = /* @__PURE__ */ shared(newWorldEngine);
