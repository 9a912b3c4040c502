import assert from "node:assert/strict";
import { test } from "node:test";

export function playingTests(playground) {
  const hold = async (keys, ticks) => {
    for (const key of keys) await playground.page.keyboard.down(key);
    await playground.waitTicks(ticks);
    for (const key of keys) await playground.page.keyboard.up(key);
    await playground.press("p");
  };

  test("the ball is dragged, and the native program agrees", async () => {
    await playground.open("pitch");
    await playground.goTo(10);
    await playground.select("Ball");
    await playground.click("#follow"); // This puts it in the middle.
    await playground.drag("#stage", 0.5, 80, 60);
    const [x, y, z] = await playground.field("Transform.position");
    assert.ok(x > -3 && y === 0.5 && z < 2, `the ball is at ${[x, y, z]}`);
    await playground.goTo(200);
    assert.match(await playground.assertNativeAgrees(), /"tick": 11, .*"Ball", "component": "Transform"/);
  });

  test("a dragged target leads the whole group", async () => {
    // The target is the middle of the boundary, and so of the picture.
    const components = { Arrive: { target: [0, 0] }, Boundary: { radius: 20 } };
    await playground.paste(
      JSON.stringify({ entities: { Ant: { scatter: { count: 9, pattern: "ring" }, components } } }),
    );
    await playground.goTo(2);
    await playground.drag("#stage", 0.5, 60, 0);
    const [x, , z] = await playground.field("Arrive.target");
    assert.ok(x > 2 && Math.abs(z) < 0.2, `the target is at ${[x, z]}`);
    await playground.goTo(900);
    await playground.click("#previous");
    await playground.click("#previous");
    assert.equal(await playground.text("#why-id"), "Ant#8");
    assert.ok(Math.abs((await playground.field("Transform.position"))[0] - x) < 0.05);
    await playground.assertNativeAgrees();
  });

  test("a click selects what is under it, or nothing", async () => {
    await playground.paste('{"Lone": {"components": {"Agent": {}}}}');
    await playground.click("#stage");
    assert.equal(await playground.text("#why-id"), "Lone");
    await playground.drag("#stage", 0.1, 0, 0);
    assert.equal(await playground.page.isVisible("#why"), false);
  });

  test("the keys run against the striker, and the native program agrees", async () => {
    await playground.open("pitch");
    await playground.click("#join");
    assert.equal(await playground.text("#score"), "You 0 : 0 Striker");
    const [startX, , startZ] = await playground.field("Transform.position");
    await hold(["ArrowUp"], 20);
    const [x, , z] = await playground.field("Transform.position");
    assert.ok(z > startZ + 0.5 && x === startX, `the player is at ${[x, z]}`);
    await playground.assertNativeAgrees();
  });

  test("the keys fly the ship and fire, and the native program agrees", async () => {
    await playground.open("shooter");
    await playground.click("#join");
    await hold(["KeyD", "Space"], 25);
    const [x] = await playground.field("Transform.position");
    assert.ok(x > 120, `the ship is at ${x}`);
    const { timeline } = JSON.parse(await playground.assertNativeAgrees());
    assert.ok(timeline.some(({ command, tick }) => command === "fire" && tick < 100));

    const [tick, hash] = [await playground.tick(), await playground.hash()];
    await playground.goTo(0);
    await playground.goTo(tick);
    assert.equal(await playground.hash(), hash);
  });
}
