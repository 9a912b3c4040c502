// A browser on the built site, and the things that a user does in it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, afterEach, before, beforeEach } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";
import { preview } from "vite";

const veer = fileURLToPath(new URL("../../build/release/bin/veer", import.meta.url));

const isFirefox = Boolean(process.env.FIREFOX);

/** The options of a test that changes the user's settings or the kind of device. */
export const emulates = { skip: isFirefox && "Firefox cannot emulate it" };

function findChromium() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const program = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(program, "There is no chromium on the PATH. Set CHROMIUM to a browser's program.");
  return program;
}

/** An ordinary Firefox is driven by WebDriver BiDi. It is given a display, for WebGL. */
export function launch(downloadsPath) {
  if (isFirefox) {
    const firefoxUserPrefs = {
      "ui.prefersReducedMotion": 1,
      "webgl.force-enabled": true,
      "focusmanager.testmode": true,
      "browser.download.alwaysOpenPanel": false,
    };
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX,
      headless: false,
      firefoxUserPrefs,
      downloadsPath,
    });
  }
  return chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic", "--enable-unsafe-swiftshader"],
  });
}

/** Serves the site from a folder that it was not built for. */
export async function startBrowser() {
  const root = fileURLToPath(new URL("..", import.meta.url));
  const server = await preview({ root, base: "/some/folder/", logLevel: "silent", preview: { port: 0 } });
  const downloads = mkdtempSync(join(tmpdir(), "veer-downloads-"));
  const browser = await launch(downloads);
  const url = `http://127.0.0.1:${server.httpServer.address().port}/some/folder/`;
  const close = async () => {
    await Promise.all([browser.close(), server.close()]);
    rmSync(downloads, { recursive: true, force: true });
  };
  return { browser, url, downloads, close };
}

/** Firefox tells the driver of no download, so its folder is watched. */
async function takeFile(folder) {
  for (let tries = 0; tries < 1000; tries++) {
    const [name, unfinished] = readdirSync(folder);
    const text = name?.endsWith(".json") && !unfinished ? readFileSync(join(folder, name), "utf8") : "";
    if (text !== "") {
      rmSync(join(folder, name));
      return { name, text };
    }
    await setTimeout(30);
  }
  assert.fail("Nothing was downloaded.");
}

export function runProgram(args, input) {
  return execFileSync(veer, args, { input, encoding: "utf8", stdio: "pipe" });
}

/** What the native program gives for a scene's text. */
export function runNative(text, ticks) {
  return JSON.parse(runProgram(["run", "-", "--ticks", String(ticks), "--json"], text));
}

export function assertNear(actual, expected, tolerance = 0.02) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not near ${expected}`);
}

export class Playground {
  /** Whatever the page has logged as an error, thrown, or asked of another server. */
  problems = [];

  /** With reduced motion a scene waits at tick 0. */
  async visit({ browser, url }, options = {}, address = "#chase") {
    const usual = {
      viewport: { width: 1130, height: 600 },
      ...(isFirefox ? {} : { reducedMotion: "reduce" }),
    };
    return this.enter(await browser.newContext({ ...usual, ...options }), url, address);
  }

  /** Tabs of one context share their storage. */
  async enter(context, url, address) {
    this.page = await context.newPage();
    this.page.setDefaultTimeout(90_000); // Software rendering on a busy machine is slow.
    this.page.on("console", (message) => message.type() === "error" && this.problems.push(message.text()));
    this.page.on("pageerror", (error) => this.problems.push(error.stack));
    this.page.on("request", (request) => request.url().startsWith(url) || this.problems.push(request.url()));
    await this.page.bringToFront();
    await this.page.goto(url + address);
    await this.settle();
    return this;
  }

  /** Waits until the page shows what it was last asked for. */
  async settle() {
    await this.page.evaluate(async () => {
      do await new Promise(requestAnimationFrame);
      while (document.getElementById("transport").ariaBusy !== "false");
    });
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
    await this.page.locator(selector).selectText();
    await this.page.keyboard.type(String(text));
    await this.press("Enter");
  }

  /** Waits until the level of that name is open. */
  async shows(name) {
    await this.page.waitForFunction((wanted) => document.getElementById("scene-name").value === wanted, name);
    await this.settle();
  }

  async open(name) {
    await this.page.evaluate((hash) => {
      const opened = new Promise((resolve) => {
        if (location.hash === hash) resolve();
        addEventListener("hashchange", resolve, { once: true });
      });
      document.activeElement.blur();
      document.querySelector(`#gallery a[href="${hash}"]`).click();
      return opened;
    }, `#${name}`);
    await this.shows(name);
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  address() {
    return new URL(this.page.url()).hash;
  }

  /** Into whatever has the focus. */
  async paste(text) {
    await this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      const event = Object.assign(new Event("paste", { bubbles: true, cancelable: true }), { clipboardData });
      document.activeElement.dispatchEvent(event);
    }, text);
    await this.settle();
  }

  /** Opens a scene, given as text or as an object, as a new level. */
  async load(scene) {
    await this.page.focus("#stage");
    await this.paste(typeof scene === "string" ? scene : JSON.stringify(scene));
  }

  drop(name, content) {
    return this.dropAll({ [name]: content });
  }

  /** `files` has the content of each by its name. */
  async dropAll(files) {
    await this.page.evaluate(
      (entries) => {
        const dataTransfer = new DataTransfer();
        for (const [name, bytes] of entries) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
    );
  }

  /** Replaces the editor's text by typing, and leaves the focus there. */
  async write(text) {
    await this.click("#tab-scene");
    await this.page.focus(".cm-content");
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.insertText(text);
    await this.settle();
  }

  /** The lines that the editor has drawn, which for a short text are all. */
  async editorText() {
    return (await this.page.locator(".cm-line").allTextContents()).join("\n");
  }

  /** The page's pixel at shares of the picture's width and height. */
  async pixelAt([x, y]) {
    const box = await this.page.locator("#stage").boundingBox();
    return [box.x + box.width * x, box.y + box.height * y];
  }

  /** Presses at the first place in the picture, drags through any others, and lets go. */
  async stroke(places, button = "left") {
    const { mouse } = this.page;
    for (const [at, place] of places.entries()) {
      await mouse.move(...(await this.pixelAt(place)));
      if (at === 0) await mouse.down({ button });
    }
    await mouse.up({ button });
    await this.settle();
  }

  async useTool(name, ...places) {
    await this.click(`#tool-${name}`);
    await this.stroke(places);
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

  /** The numbers in the row's boxes. */
  field(name) {
    return this.page.$$eval(`[data-field="${name}"] input`, (inputs) =>
      inputs.flatMap((input) => input.value.split(",").map(Number)),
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

  /** Clicks, and gives the name and the text of the file that is saved. */
  async download(selector) {
    if (isFirefox) return this.page.click(selector).then(() => takeFile(this.site.downloads));
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.click(selector)]);
    return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
  }

  /** `kind` is "run" or "level". */
  async export(kind = "run") {
    await this.click("#export");
    const { name, text } = await this.download(`#export-${kind}`);
    await this.press("Escape");
    this.fileName = name;
    return text;
  }

  async entities() {
    return JSON.parse(await this.export("level")).entities;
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
  beforeEach(() =>
    playground.page.evaluate(() => {
      document.querySelector("dialog[open]")?.close();
      document.getElementById("tab-tune").click();
    }),
  );
  afterEach(() => assert.deepEqual(playground.problems.splice(0), []));
  after(() => playground.site?.close());
  return playground;
}
