// A browser on the built site, and the things that a user does in it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, afterEach, before } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { preview } from "vite";

const veer = fileURLToPath(new URL("../../build/release/bin/veer", import.meta.url));

function findChromium() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const program = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(program, "There is no chromium on the PATH. Set CHROMIUM to a browser's program.");
  return program;
}

/** Serves the site from a folder that it was not built for. */
export async function startBrowser() {
  const root = fileURLToPath(new URL("..", import.meta.url));
  const server = await preview({ root, base: "/some/folder/", logLevel: "silent", preview: { port: 0 } });
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic", "--enable-unsafe-swiftshader"],
  });
  const url = `http://127.0.0.1:${server.httpServer.address().port}/some/folder/`;
  return { browser, url, close: () => Promise.all([browser.close(), server.close()]) };
}

/** What the native program gives for a scene's text. */
export function runNative(text, ticks) {
  return JSON.parse(
    execFileSync(veer, ["run", "-", "--ticks", String(ticks), "--json"], {
      input: text,
      encoding: "utf8",
      stdio: "pipe",
    }),
  );
}

export class Playground {
  /** Whatever the page has logged as an error, thrown, or asked of another server. */
  problems = [];

  /** With reduced motion a scene waits at tick 0. */
  async visit({ browser, url }, options = {}) {
    this.page = await browser.newPage({
      viewport: { width: 1130, height: 600 },
      reducedMotion: "reduce",
      ...options,
    });
    this.page.setDefaultTimeout(90_000); // Software rendering on a busy machine is slow.
    this.page.on("console", (message) => message.type() === "error" && this.problems.push(message.text()));
    this.page.on("pageerror", (error) => this.problems.push(error.stack));
    this.page.on("request", (request) => request.url().startsWith(url) || this.problems.push(request.url()));
    await this.page.goto(`${url}#chase`);
    await this.settle();
    return this;
  }

  /** Waits until the page shows what it was last asked for. */
  async settle() {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await this.page.waitForSelector('#transport[aria-busy="false"]');
  }

  async click(selector) {
    await this.page.click(selector);
    await this.settle();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settle();
  }

  async type(selector, text) {
    await this.page.fill(selector, String(text));
    await this.press("Enter");
  }

  async open(name) {
    await this.click(`#gallery a[href="#${name}"]`);
    await this.page.waitForFunction(
      (wanted) => document.getElementById("scene-name").textContent === wanted,
      name,
    );
  }

  async paste(text) {
    await this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
    await this.settle();
  }

  async select(group) {
    await this.page.selectOption("#entity", group);
    await this.settle();
  }

  goTo(tick) {
    return this.type("#tick", tick);
  }

  setField(name, value) {
    return this.type(`[data-field="${name}"] input >> nth=0`, value);
  }

  /** One number for each of the row's boxes. */
  field(name) {
    return this.page.$$eval(`[data-field="${name}"] input`, (inputs) =>
      inputs.map((input) => Number(input.value)),
    );
  }

  text(selector) {
    return this.page.textContent(selector);
  }

  hash() {
    return this.text("#hash");
  }

  async tick() {
    return Number(await this.page.inputValue("#tick"));
  }

  /** Lets the scene play until it has run at least so many ticks more. */
  async waitTicks(ticks) {
    const goal = (await this.tick()) + ticks;
    await this.page.waitForFunction((tick) => document.getElementById("tick").valueAsNumber >= tick, goal);
  }

  /** From a share of the element's width, half way down it, by so many pixels. */
  async drag(selector, share, right, down) {
    const { mouse } = this.page;
    await this.page.locator(selector).scrollIntoViewIfNeeded();
    const box = await this.page.locator(selector).boundingBox();
    const [x, y] = [box.x + box.width * share, box.y + box.height / 2];
    await mouse.move(x, y);
    await mouse.down();
    await mouse.move(x + right, y + down, { steps: 3 });
    await mouse.up();
    await this.settle();
  }

  /** `kind` is "run" or "tuned". */
  async export(kind = "run") {
    await this.click("#export");
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.page.click(`#export-${kind}`),
    ]);
    await this.press("Escape");
    return readFileSync(await download.path(), "utf8");
  }

  /** Returns the exported text. */
  async assertNativeAgrees() {
    const text = await this.export();
    const ticks = /--ticks (\d+)$/.exec(await this.text("#export-command"))[1];
    assert.equal(Number(ticks), await this.tick());
    assert.equal(runNative(text, ticks).hash, await this.hash());
    return text;
  }
}

/** One page for a file's tests, each of which fails if the page has had a problem. */
export function usePlayground() {
  const playground = new Playground();
  before(async () => {
    playground.site = await startBrowser();
    await playground.visit(playground.site);
  });
  afterEach(() => assert.deepEqual(playground.problems.splice(0), []));
  after(() => playground.site?.close());
  return playground;
}
