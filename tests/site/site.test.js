// The built site in a browser: opened as files, and served from a folder that it was not built for.

import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { preview } from "vite";
import { launch } from "../../playground/tests/harness.js";

const site = new URL("../../build/site/", import.meta.url);
const server = await preview({
  configFile: false,
  base: "/some/folder/",
  appType: "mpa",
  logLevel: "silent",
  build: { outDir: fileURLToPath(site) },
  preview: { host: "127.0.0.1", port: 0 },
});
const browser = await launch();
after(() => Promise.all([browser.close(), server.close()]));

/** Runs `use` on a page, which must log no error and ask for nothing outside `root`. */
async function visit(root, path, use) {
  const problems = [];
  const page = await browser.newPage({ reducedMotion: "reduce" });
  page.setDefaultTimeout(90_000);
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("request", (request) => {
    const url = request.url();
    if (!url.startsWith(root) && !/^(blob|data):/.test(url)) problems.push(url);
  });
  await page.goto(root + path);
  await use(page);
  await page.close();
  assert.deepEqual(problems, []);
}

/** The link of the result that has this title. */
async function search(page, query, title) {
  await page.getByRole("textbox", { name: "Search" }).fill(query);
  await page.keyboard.press("End"); // The theme reads the box when a key is released.
  const result = page.locator(".md-search-result__link", { has: page.getByText(title, { exact: true }) }).first();
  await result.waitFor();
  return result;
}

for (const root of [site.href, `http://127.0.0.1:${server.httpServer.address().port}/some/folder/`]) {
  describe(new URL(root).protocol, () => {
    test("the search finds the manual, and functions of C++ and C with their comments", () =>
      visit(root, "index.html", async (page) => {
        await search(page, "unity builds", "Unity builds");
        await search(page, "World::snapshot_size()", "veer::World::snapshot_size");
        const result = await search(page, "veer_last_error", "veer_last_error");
        await result.click();
        await page.waitForURL(/reference\/base_8h\.html#/);
        const text = await page.locator(".contents").innerText();
        assert.match(text, /Why the latest call that failed/);
        assert.match(text, /What all of the C interface shares/);
      }));

    test("a linked example can be read", () =>
      visit(root, "source/examples/rts.html", async (page) => {
        await page.getByRole("link", { name: "main.cpp" }).click();
        await page.locator("pre", { hasText: "int main(" }).waitFor();
      }));

    test("the playground runs a scene, and links to the manual", () =>
      visit(root, "playground/index.html#chase", async (page) => {
        await page.waitForSelector('#transport[aria-busy="false"]');
        await page.goto(await page.getByRole("link", { name: "Manual" }).evaluate((link) => link.href));
        await page.getByRole("heading", { name: "The playground" }).waitFor();
      }));
  });
}
