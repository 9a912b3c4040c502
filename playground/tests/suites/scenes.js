import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { builtinScenes } from "veer-steering";
import { runNative, runProgram } from "../harness.js";

/** The scene that the native program makes of a file. */
function importNative(name, text) {
  const folder = mkdtempSync(join(tmpdir(), "veer-"));
  try {
    writeFileSync(join(folder, name), text);
    return runProgram(["import", join(folder, name)]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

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
    await playground.load(bad);

    assert.match(await playground.text("#problems"), /error at line 3, column 39.*maxSpeed/);
    assert.equal(await playground.text(".cm-activeLine .cm-lintRange-error"), '"maxSped"');
    assert.match(await playground.text("#draft-state"), /has an error/);
    assert.equal(await playground.hash(), hash);

    // Whether the editor has the focus or not, a corrected scene is not spliced into the broken one.
    const good = bad.replace("maxSped", "maxSpeed");
    await playground.paste(good);
    assert.deepEqual([await playground.editorText(), await playground.text("#entities")], [good, "1"]);
    await playground.load(bad);
    await page.click("#problems button");
    await playground.paste(good);
    assert.deepEqual([await playground.editorText(), await playground.text("#problems")], [good, ""]);
  });

  test("a dropped UTF-16 file with comments and a bare map runs, and exports with its comments", async () => {
    const text =
      '\ufeff// the yard\r\n{\r\n  "name": "Yard",\r\n  // the runner\r\n  "Å": {\r\n    "components":\u00a0{ "Seek": { "target": "Nobody", }, },\r\n  }, // the end\r\n}';
    await playground.drop("my yard.json", Buffer.from(text, "utf16le"));
    await playground.shows("my yard");
    assert.match(await playground.text("#problems"), /warning at line 6/);
    assert.match(await playground.text(".cm-line:has(.cm-lintRange-warning)"), /Nobody/);
    await playground.click("#tab-tune");
    await playground.goTo(5);
    await playground.setField("Agent.maxSpeed", 2);
    await playground.goTo(30);
    assert.match(await playground.assertNativeAgrees(), /the yard.*the runner.*the end/s);
  });

  test("a dropped map opens as the program imports it, and a wrong one names its line", async () => {
    const map = "type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.G@T\r\nSOW.\r\n";
    await playground.drop("cave.map", map);
    await playground.shows("cave");
    const imported = importNative("cave.map", map);
    assert.equal(await playground.hash(), runNative(imported, 0).hash);
    assert.deepEqual((await playground.entities()).Map.components.TileMap.map, ["..##", ".##."]);

    await playground.drop("short.map", map.replace("SOW.", "SOW"));
    await playground.page.waitForSelector("#notice:text('short.map cannot be opened: line 6: the width is 4, but this row has 3')");
  });

  test("each of several dropped files becomes a level, and the notice names those that cannot", async () => {
    await playground.dropAll({ "north.json": "{}", "torn.map": "type octile\n", "south.json": "{}" });
    await playground.shows("south");
    assert.match(await playground.text("#notice"), /2 of these 3 files.\ntorn.map cannot be opened: line 2/);
    assert.match(await playground.text("#kept"), /south.*north|north.*south/);
  });

  test("a dropped BulletML file plays as the program imports it, and a wrong one says why", async () => {
    const xml = `<?xml version="1.0" ?>
      <bulletml xmlns="http://www.asahi-net.or.jp/~cs8k-cyu/bulletml"><action label="top">
        <repeat><times>8</times><action><fire><direction type="sequence">45</direction><bullet/></fire></action></repeat>
      </action></bulletml>`;
    await playground.drop("ring.xml", xml);
    await playground.shows("ring");
    await playground.goTo(20);
    assert.equal(await playground.text("#entities"), "10");
    assert.equal(await playground.hash(), runNative(importNative("ring.xml", xml), 20).hash);

    await playground.drop("wrong.xml", xml.replaceAll("repeat", "again"));
    await playground.page.waitForSelector("#notice:text-matches('wrong.xml cannot be opened: .*again')");
  });

  test("the editor completes from the schema, and indents", async () => {
    const { keyboard } = playground.page;
    const complete = async (typed, offered) => {
      await keyboard.type(typed);
      await playground.page.locator(".cm-completionLabel", { hasText: new RegExp(`^${offered}$`) }).click();
    };
    await playground.load('{ "Home": { "components": { "Transform": {} } } }');
    await playground.write('{ "Home": { "components": { "Transform": {} } }, "A": {} }');
    await playground.press("ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter");
    await complete('"comp', "components");
    await complete("Nav", "Navigate");
    await complete('"ta', "target");
    await complete("H", "Home");
    assert.match(
      await playground.editorText(),
      /"A": \{\n +"components": \{ "Navigate": \{ "target": "Home" \} \}\n *\} \}$/,
    );
    await playground.press("Control+Enter");
    assert.equal(await playground.text("#entities"), "2");
  });

  test("an empty scene is no trouble", async () => {
    await playground.load("{}");
    await playground.goTo(3);
    await playground.assertNativeAgrees();
  });

  test("markup in a scene stays text", async () => {
    const { page } = playground;
    const markup = '<img class="injected" src="missing.png">';
    const entities = { [markup]: { components: { Arrive: { target: [1, 0] }, Face: { target: markup } } } };
    await playground.load(JSON.stringify({ description: markup, entities }));
    await playground.select(markup);
    await playground.goTo(200);
    await playground.click("#tab-events");
    await playground.load(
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
  });
}
