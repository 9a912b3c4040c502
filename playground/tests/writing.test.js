// Writing edits into a scene's text. It needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { builtinScenes, loadScene, World } from "veer-steering";
import { runnerImport } from "vite";

async function source(name) {
  const path = fileURLToPath(new URL(`../src/scene/${name}.ts`, import.meta.url));
  return (await runnerImport(path, { ssr: { noExternal: ["jsonc-parser"] } })).module;
}
const [{ JsonText }, { SceneText }, { written }] = await Promise.all(
  ["json-text", "scene-text", "writing"].map(source),
);

test("members come and go, and comments stay with theirs", () => {
  const json = new JsonText(
    '{\n  // first\n  "a": 1, // one\n  "b": [1, 2, 3],\n  "c": { /* none */ } // three\n}',
  );
  assert.equal(
    json.without([["a"], ["b", 1]]).text,
    '{\n  // first\n   // one\n  "b": [1, 3],\n  "c": { /* none */ } // three\n}',
  );
  assert.equal(json.without([["b"], ["c"]]).text, '{\n  // first\n  "a": 1 // one\n   // three\n}');
  assert.equal(
    json.with([
      [["b", 0], 7],
      [["c", "x"], true],
      [["__proto__"], { e: [] }],
    ]).text,
    '{\n  // first\n  "a": 1, // one\n  "b": [7, 2, 3],\n  "c": { /* none */\n    "x": true\n  }, // three\n  "__proto__": { "e": [] }\n}',
  );
});

test("a command for every copy is written once, and one for some goes in the timeline", () => {
  const scene = new SceneText('{ "Ant": { "scatter": { "count": 2 }, "components": { "Agent": {} } } }');
  const order = (entityId) => ({
    command: "addComponent",
    entityId,
    component: "Navigate",
    value: { target: [1, 0, 2] },
  });
  assert.deepEqual(JSON.parse(written(scene, ["Ant#0", "Ant#1"].map(order)).text).Ant.components.Navigate, {
    target: [1, 0, 2],
  });
  const twice = written(written(scene, [order("Ant#1")]), [order("Ant#1")]);
  assert.deepEqual(JSON.parse(twice.text).timeline, [{ tick: 1, ...order("Ant#1") }]);
  assert.deepEqual(
    JSON.parse(
      written(
        scene,
        ["Ant#0", "Ant#1"].map((entityId) => ({ command: "despawn", entityId })),
      ).text,
    ),
    {},
  );
});

test("a written scene starts as the commands leave the world", () => {
  let state = 1;
  const pick = (items) => items[(state = (state * 48271) % 2147483647) % items.length];
  for (const { name, text } of builtinScenes()) {
    const expected = World.fromScene(text);
    let scene = new SceneText(text);
    const ids = expected.entities({ component: "Agent" }).map((entity) => expected.id(entity));
    const touched = new Set();
    for (let round = 0; round < 12 && ids.length > 0; round++) {
      const entityId = pick(ids);
      const value = pick([11, 12, 13]);
      const command = pick([
        { command: "set", entityId, component: "Agent", field: "maxAcceleration", value },
        { command: "set", entityId, component: "Transform", field: "position", value: [value, 0, 0] },
        { command: "addComponent", entityId, component: "Wander", value: { weight: value } },
        { command: "despawn", entityId },
      ]);
      if (command.command === "despawn") expected.destroy(...ids.splice(ids.indexOf(entityId), 1));
      else if (command.field) expected.set(entityId, command.component, command.field, command.value);
      else expected.add(entityId, command.component, command.value);
      scene = written(scene, [command]);
      touched.add(entityId);
    }

    const { world, diagnostics } = loadScene(scene.text);
    assert.ok(world, diagnostics[0]?.message);
    for (const each of [world, expected]) each.step();
    for (const id of touched) {
      const stateOf = (each) =>
        each.find(id) && each.components(id).map((component) => each.get(id, component));
      assert.deepEqual(stateOf(world), stateOf(expected), `${name}: ${id}`);
    }
  }
});
