import assert from "node:assert/strict";
import { test } from "node:test";
import { builtinScenes } from "veer-steering";
import { runNative } from "../harness.js";

/** Redraws, and counts the pixels that WebGL has painted and the instances of each draw call. */
function inspectFrame() {
  const canvas = document.getElementById("figures");
  const gl = canvas.getContext("webgl2");
  const calls = [];
  for (const name of ["drawArraysInstanced", "drawElementsInstanced"]) {
    gl[name] = (...args) => {
      calls.push(args.at(-1));
      WebGL2RenderingContext.prototype[name].apply(gl, args);
    };
  }
  document.getElementById("fit").click();
  return new Promise((resolve) => {
    requestAnimationFrame(() => {
      const pixels = new Uint8Array(canvas.width * canvas.height * 4);
      gl.readPixels(0, 0, canvas.width, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      resolve({ calls: [...calls], painted: new Uint32Array(pixels.buffer).filter(Boolean).length });
    });
  });
}

export function sceneTests(playground) {
  for (const { name, text } of builtinScenes()) {
    test(`${name} loads, is drawn and runs to the native hash`, async () => {
      await playground.open(name);
      await playground.goTo(12);
      assert.equal(await playground.hash(), runNative(text, 12).hash);
      const { painted } = await playground.page.evaluate(inspectFrame);
      assert.ok(painted > 100, `only ${painted} pixels are painted`);
    });
  }

  test("20,000 fish are one draw call, and one command tunes them all", async () => {
    await playground.open("school");
    await playground.type("#count", 20_000);
    assert.equal(await playground.text("#entities"), "20,025");
    const { calls } = await playground.page.evaluate(inspectFrame);
    assert.deepEqual(
      calls.toSorted((a, b) => a - b),
      [20, 20_005],
    );

    await playground.goTo(1);
    await playground.setField("Agent.maxSpeed", 9);
    await playground.goTo(2);
    const { timeline } = JSON.parse(await playground.assertNativeAgrees());
    assert.deepEqual(timeline, [
      { tick: 2, command: "setAll", group: "Fish", component: "Agent", field: "maxSpeed", value: 9 },
    ]);
  });

  test("a bad scene shows its error at its line, and the running scene is kept", async () => {
    const { page } = playground;
    await playground.open("chase");
    await playground.goTo(20);
    const hash = await playground.hash();
    const bad = '{\n  "entities": {\n    "A": { "components": { "Agent": { "maxSped": 3 } } }\n  }\n}';
    await playground.paste(bad);

    assert.match(await playground.text("#problems"), /error at line 3, column 39.*maxSpeed/);
    assert.equal(await page.$eval("#scene-text", (area) => area.selectionStart), bad.indexOf('"maxSped"'));
    const [band, area] = [
      await page.locator("#bands .error").boundingBox(),
      await page.locator("#scene-text").boundingBox(),
    ];
    assert.equal((band.y - area.y) / band.height, 2);
    assert.deepEqual([await playground.text("#scene-name"), await playground.hash()], ["chase", hash]);

    await page.fill("#scene-text", bad.replace("maxSped", "maxSpeed"));
    await playground.click("#apply");
    assert.deepEqual([await playground.text("#problems"), await playground.text("#entities")], ["", "1"]);
    await playground.click("#tab-tune");
  });

  test("a dropped UTF-16 file with comments and a bare map runs, and exports with its comments", async () => {
    const text =
      '\ufeff{\r\n  "name": "Yard",\r\n  "Å": { // the runner\r\n    "components":\u00a0{ "Seek": { "target": [9, 0], }, },\r\n  },\r\n}';
    await playground.page.evaluate(
      (bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "my yard.json"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      [...Buffer.from(text, "utf16le")],
    );
    await playground.page.waitForSelector("#scene-name:text('my yard')");
    await playground.click("#tab-tune");
    await playground.goTo(5);
    await playground.setField("Agent.maxSpeed", 2);
    await playground.goTo(30);
    assert.match(await playground.assertNativeAgrees(), /\/\/ the runner/);
  });

  test("an empty scene is no trouble", async () => {
    await playground.paste("{}");
    await playground.goTo(3);
    await playground.assertNativeAgrees();
  });

  test("markup in a scene stays text", async () => {
    const { page } = playground;
    const markup = '<img class="injected" src="missing.png">';
    const entities = { [markup]: { components: { Arrive: { target: [1, 0] }, Face: { target: markup } } } };
    await playground.paste(JSON.stringify({ description: markup, entities }));
    await playground.select(markup);
    await playground.goTo(200);
    await playground.click("#tab-events");
    await playground.paste(
      JSON.stringify({ entities: { [markup]: { components: { Agent: { [markup]: 1 } } } } }),
    );

    for (const place of [
      "#scene-description",
      "#entity",
      "#subject",
      "#why-id",
      "#event-list",
      "#problems",
    ]) {
      assert.ok((await playground.text(place)).includes(markup), place);
    }
    assert.equal(await page.locator(".injected").count(), 0);
    await playground.click("#revert");
    await playground.click("#tab-tune");
  });
}
