import { figureRunSize, figureSize } from "./generated/layouts.js";
import { getFigureRun } from "./generated/structs.js";
import type { FigureRun } from "./generated/types.js";
import type { Engine } from "./runtime/engine.js";
import { getList, getUint32 } from "./runtime/memory.js";

/**
 * One row of 17 words for each entity that has a position, as three views of the same memory.
 *
 * | Words | Hold |
 * |---|---|
 * | 0, 1 | The entity's index and generation |
 * | 2, 3 | The numbers of its role and shape, which its run gives by name |
 * | 4 to 6, 7 to 9 | Floats: position, forward |
 * | 10 to 12 | Floats: radians about x, y and z, applied as z, then x, then y |
 * | 13 to 15 | Floats: its size along its own axes |
 * | 16 | Bytes: red, green, blue, and 1 if the color is its mesh's own |
 */
export interface Figures {
  floats: Float32Array;
  words: Uint32Array;
  bytes: Uint8Array;
  /** The rows are sorted by role and shape, so that each run is one instanced draw. */
  runs: FigureRun[];
}

/** @internal */
export function readFigures(engine: Engine, world: bigint): Figures {
  return engine.run((call) => {
    const figuresOut = call.allocate(8);
    const runsOut = call.allocate(8);
    call.begin();
    call.end(engine.exports.veer_world_figures(world, figuresOut, figuresOut + 4, runsOut, runsOut + 4));
    const { buffer } = engine.bytes;
    const at = getUint32(call, figuresOut);
    const size = getUint32(call, figuresOut + 4) * figureSize;
    return {
      floats: new Float32Array(buffer, at, size / 4),
      words: new Uint32Array(buffer, at, size / 4),
      bytes: new Uint8Array(buffer, at, size),
      runs: getList(call, runsOut, runsOut + 4, figureRunSize, getFigureRun),
    };
  });
}
