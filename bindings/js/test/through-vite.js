// Usage: node through-vite.js CHROMIUM HASH, in a copy of game/ that has the package installed.
// Opens the game in Chromium: from Vite's dev server, from its build, and as a classic script from a server with
// awkward headers.
import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import http from "node:http";
import { chromium } from "playwright-core";
import { build, createServer, preview } from "vite";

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

/** Unlike a module, a classic script is read in the encoding of its page. */
async function classicScript() {
  const main = `import { play } from "./game.ts";
    try { document.body.textContent = play(); } catch (error) { document.body.textContent = error.code + error.message; }`;
  writeFileSync("classic.js", main);
  const lib = { entry: "classic.js", formats: ["iife"], name: "game" };
  const [{ output }] = await build({ ...quiet, build: { write: false, lib } });
  return output[0].code;
}

/** What the script shows on a page that is served with `headers`. */
async function shownWith(browser, script, headers) {
  const server = http.createServer(({ url }, response) => {
    if (url !== "/") return response.writeHead(200, { "Content-Type": "text/javascript" }).end(script);
    const html = '<!doctype html><link rel="icon" href="data:,"><body><script src="game.js"></script>';
    return response.writeHead(200, { "Content-Type": "text/html", ...headers }).end(html);
  });
  await once(server.listen(loopback), "listening");
  const page = await browser.newPage();
  try {
    await page.goto(`http://${loopback.host}:${server.address().port}/`, { timeout: 120000 });
    return await page.textContent("body");
  } finally {
    await page.close();
    server.close();
  }
}

async function visitWithAwkwardHeaders(browser) {
  const script = await classicScript();
  const shown = (headers) => shownWith(browser, script, headers);
  assert.equal(await shown({ "Content-Type": "text/html; charset=shift_jis" }), expectedHash);
  const refusal = await shown({ "Content-Security-Policy": "script-src 'self'" });
  assert.match(refusal, /^unsupportedWebAssembly: .* add 'wasm-unsafe-eval' to script-src/);
  // With no encoding declared, too.
  assert.equal(await shown({ "Content-Security-Policy": "script-src 'self' 'wasm-unsafe-eval'" }), expectedHash);
}

const browser = await chromium.launch({ executablePath });
try {
  await visit(browser, await (await createServer({ ...quiet, server: loopback })).listen());
  await build({ logLevel: "error" });
  await visit(browser, await preview({ ...quiet, preview: loopback }));
  await visitWithAwkwardHeaders(browser);
} finally {
  await browser.close();
}
