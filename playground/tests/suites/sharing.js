import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { deflateSync } from "node:zlib";

function linkTo(level) {
  const whole = { name: "sent", scene: "{}", moves: [], tick: 0, ...level };
  return `#link=${deflateSync(JSON.stringify(whole)).toString("base64url")}`;
}

export function sharingTests(playground) {
  const follow = (address) => playground.page.evaluate((hash) => (location.hash = hash), address);

  test("a link holds the scene, its changes and the tick", async () => {
    await playground.open("chase");
    await playground.goTo(20);
    await playground.setField("Agent.maxSpeed", 7);
    await playground.goTo(45);
    const hash = await playground.hash();
    await playground.click("#share");
    await playground.page.waitForSelector("#share-fits");
    const link = await playground.page.inputValue("#share-link");
    await playground.press("Escape");

    await playground.open("pitch");
    await playground.page.goto(link);
    await playground.shows("chase");
    assert.deepEqual(
      [await playground.tick(), await playground.hash(), playground.page.url()],
      [45, hash, link],
    );
    await playground.click("#restart");
    assert.deepEqual(await playground.field("Agent.maxSpeed"), [7]);
  });

  test("a level that is too large for a link says so, and offers the file", async () => {
    const noise = createHash("shake256", { outputLength: 15_000 }).update("noise").digest("hex");
    await playground.load(`// ${noise}\n{}`);
    await playground.click("#share");
    await playground.page.waitForSelector("#share-too-large");
    assert.equal(await playground.page.isVisible("#share-link"), false);
    assert.equal((await playground.download("#share-level")).name, "pasted.json");
    await playground.press("Escape");
  });

  test("a wrong link is refused with its cause, and the address names what is shown", async () => {
    await playground.open("chase");
    const scatter = (count) => JSON.stringify({ A: { scatter: { count }, components: { Agent: {} } } });
    const move = (command) => ({ moves: [{ tick: 1, lasts: false, command }] });
    for (const [address, cause] of [
      ["#nowhere", "no built-in scene"],
      ["#level=elsewhere", "not kept in this browser"],
      [linkTo({}).slice(0, -6), "cut short or damaged"],
      [linkTo({ tick: -1 }), "cut short or damaged"],
      [linkTo({ scene: " ".repeat(20 * 2 ** 20) }), "longer than any"],
      [linkTo({ scene: scatter(2_000_000) }), "more than 250,000 entities"],
      [linkTo({ scene: scatter(250_001).replaceAll(":", ":\u200b\u202f") }), "more than 250,000 entities"],
      [linkTo({ start: "[".repeat(100_000) }), "nest"],
      [linkTo(move({ command: "explode" })), "explode"],
    ]) {
      await playground.page.evaluate(() => (document.getElementById("notice").textContent = ""));
      await follow(address);
      const notice = await playground.page.waitForFunction(
        () => document.getElementById("notice").textContent,
      );
      assert.match(await notice.jsonValue(), new RegExp(cause, "i"));
      assert.equal(await playground.page.evaluate(() => location.hash), "#chase");
    }
  });

  test("a link's name stays text, and the way to its distant tick can be left", async () => {
    const name = '<img class="injected" src="missing.png">';
    await follow(linkTo({ name, tick: 9e15 }));
    await playground.click("#stop");
    assert.equal(await playground.page.inputValue("#scene-name"), name);
    await playground.useTool("unit", [0.5, 0.5]);
    assert.ok((await playground.text("#kept")).includes(name));
    assert.equal(await playground.page.locator(".injected").count(), 0);
  });
}
