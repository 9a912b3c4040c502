import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "veer-steering";
import { assertNear } from "../harness.js";

const middle = [0.5, 0.5];

export function buildingTests(playground) {
  test("a level drawn with the pointer plays, and undo takes it all back", async () => {
    await playground.click("#new");
    const empty = await playground.export("level");
    await playground.useTool("tiles", [0.51, 0.3], [0.51, 0.7]);
    await playground.useTool("wall", [0.65, 0.4], [0.65, 0.6]);
    await playground.useTool("unit", [0.2, 0.4], [0.2, 0.5], [0.2, 0.6]);
    await playground.useTool("goal", [0.8, 0.5]);
    await playground.useTool("erase", [0.2, 0.4]);
    await playground.useTool("wall", [0.3, 0.8], [0.6, 0.8]);
    await playground.useTool("erase", [0.45, 0.8]);
    await playground.goTo(30);
    await playground.useTool("building", [0.35, 0.5]);
    await playground.useTool("tiles", [0.4, 0.7]);
    await playground.assertNativeAgrees();

    const text = await playground.export("level");
    const { entities } = JSON.parse(text);
    assert.deepEqual(Object.keys(entities), ["Ground", "Wall#1", "Unit#2", "Unit#3", "Goal#1", "Building#1"]);
    const column = entities.Ground.components.TileMap.map.map((row) => row[16]).join("");
    assert.match(column, /^#\.+#{9,}\.+#$/);
    const world = World.fromScene(text);
    const arrived = [];
    world.on("agent.arrived", ({ entityId }) => arrived.push(entityId));
    world.step(900);
    assert.deepEqual(arrived.toSorted(), ["Unit#2", "Unit#3"]);

    await playground.press(...Array(9).fill("Control+z"));
    assert.equal(await playground.export("level"), empty);
    await playground.press(...Array(9).fill("Control+y"));
    assert.equal(await playground.export("level"), text);
  });

  test("a building dropped into a run has the native hash, whatever the scene's prefabs are called", async () => {
    for (const name of ["wolf", "волк"]) {
      await playground.load({
        prefabs: { [name]: { components: { Agent: {} } } },
        entities: { A: { prefab: name } },
      });
      await playground.goTo(2);
      await playground.useTool("building", [0.2, 0.5]);
      await playground.goTo(4);
      assert.equal(await playground.text("#entities"), "2");
      await playground.assertNativeAgrees();
    }
  });

  test("in space, units find a goal too", async () => {
    await playground.load({ settings: { space: "xyz" } });
    await playground.useTool("goal", [0.6, 0.5]);
    await playground.useTool("unit", [0.4, 0.5]);
    const world = World.fromScene(await playground.export("level"));
    world.step(600);
    assertNear(world.position("Unit#1").x, world.position("Goal#1").x, 0.1);
  });

  test("tiles can be painted where there is no map, and on a flow field", async () => {
    await playground.load({
      Field: {
        components: { FlowField: { origin: [-1.5, -1.5], map: ["...", "...", "..."], goals: [[1, 1]] } },
      },
    });
    await playground.goTo(2);
    await playground.useTool("tiles", middle, [0.6, 0.5]);
    await playground.assertNativeAgrees();
    const level = JSON.parse(await playground.export("level"));
    assert.deepEqual(level.Field.components.FlowField.map, ["...", ".##", "..."]);
    assert.match(level["Tiles#1"].components.TileMap.map.at(-2), /^\.\.\.#+\.+$/);
  });

  test("components are added from a list with their help, and removed", async () => {
    await playground.load({
      entities: {
        Lone: { components: { Agent: {} } },
        Ant: { scatter: { count: 2 }, components: { Agent: {} } },
      },
    });
    await playground.goTo(3);
    await playground.select("Lone");
    await playground.click("#add-component");
    await playground.page.fill("#component-filter", "wander");
    assert.match(await playground.text("#component-list li >> nth=0"), /^WanderRoams/);
    await playground.press("Enter");
    await playground.click('[data-remove="Agent"] button');
    assert.match(await playground.text("#notice"), /Wander/);
    await playground.goTo(9);
    assert.ok(Math.hypot(...(await playground.field("Agent.velocity"))) > 0);
    await playground.assertNativeAgrees();
    await playground.click('[data-remove="Wander"] button');

    await playground.select("Ant");
    await playground.click("#add-component");
    await playground.click('[data-component="Separation"]');
    const { Lone, Ant } = await playground.entities();
    assert.deepEqual([Lone.components, Ant.components], [{ Agent: {} }, { Agent: {}, Separation: {} }]);
  });

  test("boxed units follow a right click, and their routes are drawn", async () => {
    await playground.open("siege");
    await playground.goTo(3);
    await playground.useTool("command", [0.02, 0.1], [0.4, 0.9]);
    assert.equal(await playground.text("#subject"), "100 selected");
    const routed = await playground.page.evaluate(() => document.getElementById("ground").toDataURL());
    await playground.stroke([middle], "right");
    assert.notEqual(
      await playground.page.evaluate(() => document.getElementById("ground").toDataURL()),
      routed,
    );
    await playground.goTo(400);
    const world = World.fromScene(await playground.assertNativeAgrees());
    world.step(400);
    for (const unit of world.entities({ component: "Agent" })) {
      const { x, z } = world.position(unit);
      assertNear(Math.hypot(x, z), 0, 10);
    }
  });

  test("a selected goal takes the drag from a unit that stands on it", async () => {
    const post = { components: { MeshPrimitive: { width: 3, depth: 3 }, Goal: {} } };
    await playground.load({ Post: post, Unit: { components: { Agent: {} } } });
    await playground.select("Post");
    await playground.stroke([middle, [0.7, 0.5]]);
    assert.ok((await playground.field("Transform.position"))[0] > 3);
    await playground.press("Delete");
    assert.deepEqual(JSON.parse(await playground.export("level")), { Unit: { components: { Agent: {} } } });
  });
}
