// Usage: node through-vite.js CHROMIUM HASH, in a copy of game/ that has the package installed.
// Opens the game in Chromium, from Vite's dev server and from its build, and weighs what a bundle gets of the package.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { build, createServer, preview } from "vite";

const coreLimit = 300000;
const quiet = { logLevel: "warn" };
const loopback = { host: "127.0.0.1", port: 0 };
const [executablePath, expectedHash] = process.argv.slice(2);

async function visit(browser, server) {
  try {
    const page = await browser.newPage();
    const failure = new Promise((_, reject) => page.on("pageerror", reject));
    await page.goto(server.resolvedUrls.local[0], { waitUntil: "commit" });
    assert.equal(await Promise.race([page.textContent("output", { timeout: 120000 }), failure]), expectedHash);
    await page.close();
  } finally {
    await server.close();
  }
}

/** The gzipped bytes of a bundle that uses all of `names`. */
async function weigh(names) {
  writeFileSync("weighed.js", `import { ${names} } from "veer-steering"; console.log(${names});`);
  const options = { write: false, chunkSizeWarningLimit: Infinity, rollupOptions: { input: "weighed.js" } };
  const { output } = await build({ ...quiet, build: options });
  return gzipSync(output[0].code).length;
}

const browser = await chromium.launch({ executablePath });
try {
  await visit(browser, await (await createServer({ ...quiet, server: loopback })).listen());
  await build({ logLevel: "error" });
  await visit(browser, await preview({ ...quiet, preview: loopback }));
} finally {
  await browser.close();
}

const worldNames = /^(World|Rollback|Replica|loadScene|loadWorld|builtinScenes|sceneSchema|list[A-Z]|selfTest)/;
const names = Object.keys(await import("veer-steering"));
const [core, all] = [await weigh(names.filter((name) => !worldNames.test(name))), await weigh(names)];
console.log(`Gzipped: the functions and batch calls ${core} bytes; with the world ${all}`);
assert.ok(core < coreLimit, `the core is over ${coreLimit} bytes`);
