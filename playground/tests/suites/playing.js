import assert from "node:assert/strict";
import { test } from "node:test";
import { builtinScenes, World } from "veer-steering";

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
    await playground.load(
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
    await playground.load('{"Lone": {"components": {"Agent": {}}}}');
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

  for (const { name } of builtinScenes().filter(({ text }) => /"team": "player"/.test(text))) {
    test(`${name} can be played, and the native program agrees`, async () => {
      await playground.open(name);
      await playground.click("#join");
      assert.match(await playground.text("#score"), /^Health \d/);
      const [before] = await playground.field("Transform.position");
      await hold(["ArrowRight"], 6);
      assert.ok((await playground.field("Transform.position"))[0] > before);
      await playground.assertNativeAgrees();
    });
  }

  test("a game tells how it ended, and a watched match its score", async () => {
    const duel = (yours, theirs) => ({
      settings: { space: "xy" },
      entities: {
        Ship: { tags: ["you"], components: { Hitbox: { team: "player", health: yours }, MatchVelocity: {} } },
        Ally: {
          components: {
            Hitbox: { team: "player" },
            Transform: { position: [0, 50] },
            MonsterAI: { target: "Boss", shootInterval: 1 },
          },
        },
        Boss: {
          components: {
            Hitbox: { health: theirs, radius: 9 },
            Transform: { position: [90, 0] },
            MonsterAI: { target: "Ship", shootInterval: 1 },
          },
        },
      },
    });
    await playground.load(duel(100, 1));
    await playground.goTo(50);
    assert.equal(await playground.text("#score"), "You have won");

    await playground.load(duel(1, 100));
    await playground.select("Ship");
    await playground.click("#follow");
    await playground.goTo(50);
    assert.equal(await playground.text("#score"), "Shot down");
    assert.match(await playground.text("#hint"), /Scrub back/);
    assert.equal(await playground.page.getAttribute("#follow", "aria-pressed"), "false");

    const world = World.fromScene("match");
    let score;
    world.on("goal.scored", ({ goalId }) => (score = goalId === "GoalRight" ? "1 : 0" : "0 : 1"));
    while (score === undefined && world.tick < 10_800) world.step();
    await playground.open("match");
    await playground.goTo(world.tick);
    assert.equal(await playground.text("#score"), `Red ${score} Blue`);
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
