// Usage: node weigh.js, in a folder that has the package installed.
// Weighs what Vite's bundle gets of the package, for each kind of game, and checks which WebAssembly modules it keeps.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import * as veer from "veer-steering";
import { build } from "vite";

const everything = Object.keys(veer);
const isOfTheWorld = /^(load[A-Z]|list[A-Z]|builtinScenes|bulletmlScene|movingAiScene|sceneSchema|selfTest)/;
const basics = ["integrateBatch", "Random", "simulationVersion", "version"];
const functions = everything.filter((name) => /^[a-z]/.test(name) && !isOfTheWorld.test(name));

/** What each imports, the modules that it may have, and its limit in kilobytes. */
const games = {
  flocks: [["Flock", ...basics], "basics flock", 120],
  crowds: [["Crowd", "CrowdWalls", ...basics], "basics crowd", 120],
  "the grid": [["NeighborGrid"], "grid", 45],
  routes: [["RouteMap"], "routes", 130],
  functions: [[...functions, "Random"], "basics functions", 210],
  "the world": [["World", "Rollback", "Replica", "Replicator", "Recorder", "Registry", "loadScene"], "world", 950],
  everything: [everything, "basics crowd flock functions grid routes world", 1450],
};

async function bundle(names) {
  writeFileSync("weighed.js", `import { ${names} } from "veer-steering"; console.log(${names});`);
  const options = { write: false, chunkSizeWarningLimit: Infinity, rollupOptions: { input: "weighed.js" } };
  const { output } = await build({ logLevel: "warn", build: options });
  return output[0];
}

for (const [game, [names, expected, limit]] of Object.entries(games)) {
  const { code, modules } = await bundle(names);
  const kept = Object.keys(modules).filter((path) => modules[path].renderedLength > 0);
  const kilobytes = Math.round(gzipSync(code).length / 1000);
  console.log(`Gzipped, ${game}: ${kilobytes} KB`);
  assert.equal(kept.flatMap((path) => /(\w+)-wasm\.js$/.exec(path)?.[1] ?? []).sort().join(" "), expected, game);
  assert.ok(kilobytes <= limit, `${game}: over ${limit} KB`);
}
