import assert from "node:assert/strict";
import { test } from "node:test";
import { emulates } from "../harness.js";

/** Redraws, and lists the labels with their boxes. */
async function readLabels() {
  const context = document.getElementById("marks").getContext("2d");
  const labels = [];
  context.fillText = (text, x, y) => labels.push({ text, x, y, width: context.measureText(text).width });
  document.getElementById("tab-tune").click();
  await new Promise(requestAnimationFrame);
  delete context.fillText;
  return labels;
}

/** Redraws, and says whether WebGL has painted on the picture's edge. */
async function touchesEdge() {
  const { width, height } = document.getElementById("figures");
  const gl = document.getElementById("figures").getContext("webgl2");
  document.getElementById("tab-tune").click();
  await new Promise(requestAnimationFrame);
  const pixels = new Uint32Array(width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(pixels.buffer));
  const isEdge = (at) => at < width || at >= width * (height - 1) || (at + 1) % width < 2;
  return pixels.some((pixel, at) => pixel !== 0 && isEdge(at));
}

export function watchingTests(playground) {
  const ground = () => playground.page.evaluate(() => document.getElementById("ground").toDataURL());

  test("the tick box never freezes, and a seek can be stopped or played on from", async () => {
    const { page } = playground;
    await playground.open("chase");
    await playground.goTo(12);
    await playground.goTo(12);
    await playground.click("#play");
    await playground.waitTicks(2);
    await page.click("#tick");
    await page.keyboard.type("5");
    await playground.press("Enter");
    assert.equal(await playground.tick(), 5);

    await page.click("#tick");
    await page.keyboard.type("99999999999");
    await page.keyboard.press("Enter");
    await page.waitForSelector("#stop");
    await playground.press("Escape");
    await playground.open("chase");
    await page.evaluate(() => {
      const scrubber = Object.assign(document.getElementById("scrubber"), { value: 300 });
      scrubber.dispatchEvent(new Event("input"));
      document.getElementById("play").click();
    });
    await playground.settle();
    assert.ok((await playground.tick()) >= 300);
    await playground.waitTicks(1);
    await playground.click("#play");
  });

  test("the trails and the camera are the same however a tick was reached", async () => {
    await playground.open("chase");
    await playground.goTo(400);
    const direct = await ground();
    await playground.press(".");
    await playground.press(",");
    assert.ok((await ground()) === direct, "after a step on and back");
    await playground.goTo(900);
    await playground.goTo(400);
    assert.ok((await ground()) === direct, "coming from later");
  });

  test("the camera holds a fast chase and the whole school", emulates, async () => {
    await playground.open("school");
    assert.equal(await playground.page.evaluate(touchesEdge), false);

    // With gliding, and all at once 30 s on.
    await playground.open("chase");
    await playground.page.emulateMedia({ reducedMotion: "no-preference" });
    await playground.goTo(1800);
    const names = (await playground.page.evaluate(readLabels)).map(({ text }) => text);
    await playground.page.emulateMedia({ reducedMotion: "reduce" });
    assert.deepEqual(names.toSorted(), ["Hound", "Hunter", "Prey"]);
  });

  test("a followed unit's arrows keep their names, and no label covers another", async () => {
    await playground.open("maze");
    await playground.goTo(1);
    await playground.select("Unit");
    await playground.click("#follow");
    const labels = await playground.page.evaluate(readLabels);
    for (const name of ["FollowFlowField", "sum"]) {
      assert.ok(
        labels.some(({ text }) => text === name),
        name,
      );
    }
    for (const [at, a] of labels.entries()) {
      const covers = (b) => Math.abs(a.y - b.y) < 18 && a.x < b.x + b.width && b.x < a.x + a.width;
      assert.deepEqual(labels.slice(at + 1).filter(covers), [], a.text);
    }
  });

  test("the list of events stands still under the pointer", async () => {
    const gun = { components: { MonsterAI: { shootInterval: 0.05 } } };
    await playground.load({ Gun: gun });
    await playground.goTo(10);
    await playground.click("#tab-events");
    await playground.page.check("#all-events");
    await playground.page.hover("#event-list button >> nth=0");
    const listed = await playground.text("#event-list");
    await playground.press("p");
    await playground.waitTicks(10);
    assert.equal(await playground.text("#event-list"), listed);
    await playground.click("#play");
    assert.notEqual(await playground.text("#event-list"), listed);
    await playground.page.uncheck("#all-events");
  });
}
