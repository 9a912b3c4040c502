import assert from "node:assert/strict";
import { parseArgs } from "node:util";

/** Reads [--agents N] [--repeats N] [--json]. */
export function readOptions(defaults) {
  const { values } = parseArgs({
    options: {
      agents: { type: "string", default: String(defaults.agents) },
      repeats: { type: "string", default: String(defaults.repeats) },
      json: { type: "boolean", default: false },
    },
  });
  const [agents, repeats] = [values.agents, values.repeats].map(Number);
  assert.ok(
    [agents, repeats].every((count) => Number.isInteger(count) && count > 0),
    "counts must be positive",
  );
  return { agents, repeats, json: values.json };
}
