import assert from "node:assert/strict";
import { test } from "node:test";
import { Playground } from "../harness.js";

const runner = { components: { Agent: { maxSpeed: 5 }, Seek: { target: [9, 0] } } };

export function keepingTests(playground) {
  const speed = async () => (await playground.field("Agent.maxSpeed"))[0];

  test("a tuned scene gets an address of its own, and outlasts another card, Back and a reload", async () => {
    await playground.open("chase");
    await playground.goTo(9);
    await playground.setField("Agent.maxSpeed", 7);
    await playground.type("#scene-name", "Погоня 2");
    const [address, hash] = [playground.address(), await playground.hash()];
    assert.match(address, /^#level=/);

    await playground.open("chase");
    assert.equal(await speed(), 5);
    await playground.page.goBack();
    await playground.shows("Погоня 2");
    await playground.reload();
    assert.deepEqual([await speed(), await playground.tick(), await playground.hash()], [7, 9, hash]);
    assert.equal(await playground.page.getAttribute("#kept [aria-current]", "href"), address);
    await playground.export();
    assert.equal(playground.fileName, "Погоня_2-run.json");

    playground.page.once("dialog", (dialog) => dialog.accept());
    await playground.click("#kept li:has([aria-current]) button");
    assert.doesNotMatch(await playground.text("#kept"), /Погоня/);
    assert.equal(playground.address(), "#school");
  });

  test("two tabs that change one level lose neither version, and an empty address is the first scene", async () => {
    await playground.load({ Runner: runner });
    await playground.type("#scene-name", "Both");
    const other = await new Playground().enter(
      playground.page.context(),
      playground.site.url,
      playground.address(),
    );
    await other.type("#scene-name", "Theirs");
    await other.page.evaluate(() => (location.hash = ""));
    await other.shows("school");
    await other.page.close();
    await playground.type("#scene-name", "Mine");
    await playground.page.waitForSelector("#kept :text('Theirs')");
    assert.match(await playground.text("#kept"), /Mine/);
  });

  test("a tab opens what another has stored, and its undo deletes none of that", async () => {
    await playground.open("chase");
    await playground.type("#scene-name", "Stale");
    const stale = playground.address();
    await playground.open("chase");
    await playground.setField("Agent.maxSpeed", 7);
    const { page, site } = playground;
    const other = await new Playground().enter(page.context(), site.url, playground.address());
    await other.type("#scene-name", "Built on");
    await other.page.evaluate((hash) => (location.hash = hash), stale);
    await other.shows("Stale");
    await other.type("#scene-name", "Fresh");
    await other.page.goBack(); // It opens only once the writing is done.
    await other.shows("Built on");
    await other.page.close();

    await playground.click("#undo");
    await page.waitForSelector("#kept :text('Built on')");
    await page.evaluate((hash) => (location.hash = hash), stale);
    await playground.shows("Fresh");
    await playground.reload();
    assert.match(await playground.text("#kept"), /Built on/);
  });

  test("a bare map that is pasted into the editor replaces a broken one", async () => {
    await playground.load('{ "Runner": { "components": } }');
    await playground.click(".cm-content");
    await playground.paste(JSON.stringify({ Runner: runner }));
    assert.equal(await playground.editorText(), JSON.stringify({ Runner: runner }));
  });

  test("text, sliders and undo work on one level", async () => {
    await playground.load({ Runner: runner });
    await playground.goTo(5);
    await playground.setField("Agent.maxSpeed", 7);
    await playground.click("#tab-scene");
    const tuned = await playground.editorText();
    assert.match(tuned, /"maxSpeed":7/);
    await playground.write(tuned.replace("[9,0]", "[3,4]"));
    await playground.click("#tab-tune");
    assert.deepEqual(
      [await speed(), await playground.field("Seek.target"), await playground.tick()],
      [7, [3, 0, 4], 0],
    );

    await playground.press("Control+z");
    assert.deepEqual(
      [await speed(), await playground.field("Seek.target"), await playground.tick()],
      [7, [9, 0, 0], 5],
    );
    await playground.press("Control+z");
    assert.deepEqual([await speed(), await playground.page.isDisabled("#undo")], [5, true]);
    await playground.press("Control+Shift+z", "Control+y");
    assert.deepEqual([await speed(), await playground.field("Seek.target")], [7, [3, 0, 4]]);
  });

  test("while storage is full a warning stays, and leads to the export", async () => {
    const { page } = playground;
    await playground.open("chase");
    await page.evaluate(() => {
      window.realPut = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("It is full.", "QuotaExceededError");
      };
    });
    await playground.setField("Agent.maxSpeed", 7);
    await page.waitForSelector("#unkept");
    await page.waitForTimeout(6500); // Longer than a notice lasts.
    await playground.click("#unkept");
    assert.ok(await page.isVisible("#export-level"));
    await playground.press("Escape");

    await page.evaluate(() => void (IDBObjectStore.prototype.put = window.realPut));
    await playground.setField("Agent.maxSpeed", 8);
    await page.waitForSelector("#unkept", { state: "hidden" });
    await playground.reload();
    assert.equal(await speed(), 8);
  });

  test("a drag is one step, and undoing all gives the built-in scene its address back", async () => {
    await playground.open("chase");
    await playground.drag('[data-field="Agent.maxSpeed"] [role=slider]', 0.25, 30, 0);
    assert.ok((await speed()) > 5);
    await playground.click("#undo");
    assert.deepEqual([await speed(), playground.address()], [5, "#chase"]);
  });

  test("a text with an error stays with its level, and is neither pasted over nor left out", async () => {
    await playground.load({ Runner: runner });
    await playground.write('{ "half": ');
    await playground.click("#stage");
    await playground.paste("word");
    await playground.open("pitch");
    assert.match(await playground.editorText(), /striker/);
    await playground.page.goBack();
    await playground.shows("pasted");
    assert.equal(await playground.editorText(), '{ "half": ');

    await playground.click("#export");
    assert.ok(await playground.page.isVisible("#export-dialog .draft-note"));
    await playground.press("Escape");
    assert.equal(await playground.export("level"), '{ "half": ');
    await playground.click("#tab-tune");
    await playground.setField("Agent.maxSpeed", 7);
    assert.deepEqual(
      [await speed(), await playground.text("#notice")],
      [5, "The text has an error. Correct it or undo it first."],
    );
  });

  test("a restart keeps all tuning and building, and the old timeline gives way", async () => {
    await playground.load({
      prefabs: { guest: runner },
      entities: {
        Runner: runner,
        Rock: { components: { MeshPrimitive: { position: [0, 9] }, Collider: {} } },
      },
      timeline: [
        { tick: 3, command: "spawn", prefab: "guest", entityId: "Late" },
        { tick: 40, command: "set", entityId: "Runner", component: "Agent", field: "maxSpeed", value: 1 },
      ],
    });
    await playground.goTo(20);
    await playground.select("Runner");
    await playground.setField("Agent.maxSpeed", 8);
    assert.match(await playground.text("#notice"), /timeline set this again at tick 40/);
    await playground.select("Late");
    await playground.setField("Agent.maxSpeed", 2);
    await playground.select("Rock");
    await playground.setField("Transform.position", 6);
    await playground.setField("Transform.rotation", 0.5);
    await playground.goTo(50);
    await playground.select("Runner");
    assert.equal(await speed(), 8);
    await playground.assertNativeAgrees();

    await playground.goTo(10);
    await playground.click("#restart");
    await playground.goTo(50);
    assert.equal(await speed(), 8);
    await playground.select("Late");
    assert.equal(await speed(), 2);
    await playground.select("Rock");
    assert.deepEqual(
      [await playground.field("Transform.position"), await playground.field("Transform.rotation")],
      [
        [6, 0, 9],
        [0.5, 0, 0],
      ],
    );
  });
}
