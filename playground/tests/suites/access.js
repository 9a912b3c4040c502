import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, emulates, Playground } from "../harness.js";

export function accessTests(playground) {
  const tabTo = async (selector) => {
    for (let presses = 0; presses < 60; presses++) {
      if (await playground.page.evaluate((wanted) => document.activeElement.matches(wanted), selector)) {
        return;
      }
      await playground.page.keyboard.press("Tab");
    }
    assert.fail(`Tab does not reach ${selector}`);
  };

  test("the keyboard alone opens, steps, selects, moves and tunes", async () => {
    await playground.page.focus("#builtins a");
    await tabTo('a[href="#pitch"]');
    await playground.press("Enter");
    await playground.shows("pitch");
    await playground.press(".", ".", ".", ",");
    assert.equal(await playground.tick(), 2);

    await playground.press("n");
    assert.equal(await playground.text("#why-id"), "Striker");
    const [before] = await playground.field("Transform.position");
    await playground.press("Shift+ArrowRight", "v");
    assert.ok((await playground.field("Transform.position"))[0] > before + 0.2);
    assert.equal(await playground.page.getAttribute("#view-plan", "aria-pressed"), "true");

    await tabTo('[role=slider][aria-label="AIGoalSeek.speed"]');
    await playground.press("ArrowRight", "ArrowRight");
    assert.deepEqual(await playground.field("AIGoalSeek.speed"), [3.2]);
    await playground.press("Space");
    await playground.waitTicks(2);
    await playground.press("Space", "r");
    assert.deepEqual([await playground.tick(), await playground.field("AIGoalSeek.speed")], [0, [3.2]]);
  });

  test("keys are shortcuts again after a list, a tab or the tick box was used", async () => {
    const { page } = playground;
    await playground.open("chase");
    await page.click("#entity");
    await playground.press("Escape");
    await playground.select("Hound");
    await page.focus("#entity");
    await playground.press("p");
    await playground.waitTicks(1);
    assert.equal(await playground.text("#why-id"), "Hound");
    await playground.click("#tab-tune");
    await playground.press("Space");
    assert.equal(await page.getAttribute("#play", "aria-label"), "Play");
    await playground.goTo(7);
    await playground.press(".");
    assert.equal(await playground.tick(), 8);
  });

  test("a scene plays by itself unless the user asks for reduced motion", emulates, async () => {
    await playground.page.emulateMedia({ reducedMotion: "no-preference" });
    await playground.open("squad");
    await playground.waitTicks(10);
    await playground.page.emulateMedia({ reducedMotion: "reduce" });
    await playground.click("#play");
    await playground.assertNativeAgrees();
  });

  test("the pointer pans, zooms and orbits", async () => {
    const isAt = async (share) => {
      await playground.drag("#stage", share, 0, 0);
      return playground.page.isVisible("#why");
    };
    const entities = {
      Lone: { components: { MeshPrimitive: { position: [8, 0] }, Agent: {}, Boundary: { radius: 10 } } },
    };
    await playground.load(JSON.stringify({ entities }));
    const { x, y, width, height } = await playground.page.locator("#stage").boundingBox();
    const clip = { x, y: y + height / 4, width, height: height / 2 };
    await playground.click("#view-3d");
    await playground.drag("#stage", 0.1, -height / 4, 0);
    const turned = await playground.page.screenshot({ clip });
    await playground.click("#view-3d");
    assert.notDeepEqual(await playground.page.screenshot({ clip }), turned);

    await playground.click("#view-plan");
    await playground.select("Lone");
    await playground.click("#follow");
    await playground.drag("#stage", 0.1, width / 4, 0);
    assert.deepEqual([await isAt(0.5), await isAt(0.75)], [false, true]);

    const scale = await playground.text("#scale");
    await playground.page.mouse.wheel(0, 3000);
    await playground.page.waitForFunction(
      (before) => document.getElementById("scale").textContent !== before,
      scale,
    );
  });

  test("a paused page draws nothing", async () => {
    await playground.open("chase");
    const frames = await playground.page.evaluate(async () => {
      const original = window.requestAnimationFrame;
      let count = 0;
      window.requestAnimationFrame = (callback) => ++count && original(callback);
      await new Promise((resolve) => setTimeout(resolve, 400));
      window.requestAnimationFrame = original;
      return count;
    });
    assert.equal(frames, 0);
  });

  test("on a phone everything fits, a tap orders, and the stick flies the ship", emulates, async () => {
    const phone = await new Playground().visit(playground.site, {
      viewport: { width: 360, height: 720 },
      hasTouch: true,
      isMobile: true,
    });
    const box = (selector) => phone.page.locator(selector).boundingBox();
    const first = await box("#sliders [role=slider] >> nth=0");
    assert.ok(first.y + first.height <= 720, `the first slider ends at ${first.y + first.height}`);
    await phone.open("school");
    await phone.select("Fish");
    const slider = '[data-field="Separation.weight"] [role=slider]';
    await phone.page.locator(slider).scrollIntoViewIfNeeded();
    const [track, picture] = [await box(slider), await box("#stage")];
    assert.ok(
      track.height >= 24 && picture.y >= 0 && track.y >= picture.y + picture.height,
      "both are in sight",
    );
    assert.ok((await box("#scrubber")).width > 300);

    await phone.open("siege");
    await phone.click("#tool-command");
    await phone.page.evaluate(() => scrollTo(0, 0));
    await phone.stroke([
      [0.02, 0.1],
      [0.4, 0.9],
    ]);
    await phone.page.touchscreen.tap(...(await phone.pixelAt([0.5, 0.5])));
    await phone.settle();
    assertNear(Math.hypot(...(await phone.field("Navigate.target"))), 0, 0.5);

    await phone.open("shooter");
    await phone.click("#join");
    assert.equal(await phone.page.evaluate(() => document.documentElement.scrollWidth), 360);
    for (const part of [
      "#scene-name",
      "#stage",
      "#play",
      "#scrubber",
      "#hash",
      "#fit",
      "#export",
      "#entity",
      "#fire",
      "#sliders",
    ]) {
      const { x, width } = await phone.page.locator(part).boundingBox();
      assert.ok(x >= 0 && x + width <= 360 && width >= 28, `${part} is at ${x} and ${width} wide`);
    }

    await phone.page.evaluate(() => scrollTo(0, 0));
    const stage = await box("#stage");
    for (const part of ["#title", "#caption", "#tools", "#pad"]) {
      const { y, height } = await box(part);
      assert.ok(y + height <= stage.y + 1 || y >= stage.y + stage.height - 1, `${part} covers the picture`);
    }

    const stick = await phone.page.locator("#stick").boundingBox();
    await phone.page.mouse.move(stick.x + stick.width - 5, stick.y + stick.height / 2);
    await phone.page.mouse.down();
    await phone.waitTicks(10);
    await phone.page.mouse.up();
    assert.match(
      await phone.assertNativeAgrees(),
      /"MatchVelocity", "field": "velocity", "value": \[220, 0, 0\]/,
    );
    assert.deepEqual(phone.problems, []);
    await phone.page.context().close();
  });
}
