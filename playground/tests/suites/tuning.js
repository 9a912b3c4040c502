import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../harness.js";

export function tuningTests(playground) {
  const speed = async () => Math.hypot(...(await playground.field("Agent.velocity")));

  test("a slider has its unit and help, and acts on the next tick", async () => {
    await playground.open("chase");
    await playground.select("Hound");
    await playground.goTo(60);
    await playground.drag('[data-field="Agent.maxSpeed"] [role=slider]', 0.25, -12, 0);
    const [limit] = await playground.field("Agent.maxSpeed");
    assert.ok(limit > 0 && limit < 4, `the slider is at ${limit}`);
    assert.equal(await playground.text('[data-field="Agent.maxSpeed"] .unit'), "units/s");
    assert.match(await playground.text("#help"), /never goes faster/);
    assertNear(await speed(), 5);
    await playground.assertNativeAgrees();

    await playground.click("#forward");
    assert.equal(await playground.tick(), 61);
    assertNear(await speed(), limit);
    const { timeline } = JSON.parse(await playground.assertNativeAgrees());
    assert.deepEqual(timeline, [
      { tick: 61, command: "set", entityId: "Hound", component: "Agent", field: "maxSpeed", value: limit },
    ]);
  });

  test("a typed value may lie beyond the slider, and a refused one changes nothing", async () => {
    await playground.open("chase");
    await playground.goTo(5);
    await playground.setField("Agent.maxSpeed", 123.5);
    assert.deepEqual(await playground.field("Agent.maxSpeed"), [123.5]);
    const hash = await playground.hash();
    for (const [field, value] of [
      ["maxSpeed", -1],
      ["maxAcceleration", "fast"],
      ["minSpeed", 200],
    ]) {
      await playground.setField(`Agent.${field}`, value);
      assert.match(await playground.text("#notice"), new RegExp(field));
      assert.equal(await playground.hash(), hash);
    }
    assert.deepEqual(await playground.field("Agent.minSpeed"), [0]);
  });

  test("scrubbing returns to earlier hashes, and an edit there starts another future", async () => {
    const scrub = async (tick) => {
      await playground.page.fill("#scrubber", String(tick));
      await playground.settle();
      return playground.hash();
    };
    await playground.open("squad");
    const early = await scrub(37);
    await scrub(50);
    await playground.setField("Agent.maxSpeed", 2);
    const [middle, late] = [await scrub(53), await scrub(1250)];
    assert.equal(new Set([early, middle, late]).size, 3);
    // Far enough for the keyframes to be thinned.
    await playground.goTo(5000);

    assert.equal(await scrub(37), early);
    assert.deepEqual(await playground.field("Agent.maxSpeed"), [4.5]);
    assert.equal(await scrub(1250), late);
    assert.equal(await scrub(53), middle);
    await playground.assertNativeAgrees();

    await scrub(37);
    await playground.setField("Agent.maxAcceleration", 3);
    assert.notEqual(await scrub(1250), late);
    // The tuning of the old future is brought forward.
    await scrub(38);
    assert.deepEqual(await playground.field("Agent.maxSpeed"), [2]);
    await playground.assertNativeAgrees();
  });

  test("tuning at tick 0, and a restart, write into the scene itself", async () => {
    await playground.open("school");
    await playground.setField("Separation.radius", 3);
    await playground.goTo(3);
    await playground.setField("PredatorFlee.predators.0.fleeWeight", 55);
    await playground.setField("Agent.maxTurnRate", 4);
    await playground.goTo(5);
    const tuned = await playground.export("level");
    await playground.click("#restart");
    assert.equal(await playground.assertNativeAgrees(), tuned);

    assert.match(
      tuned,
      /"Agent": \{ "minSpeed": 2, "maxSpeed": 6, "maxTurnRate": 4 \},\n +"Separation": \{ "radius": 3, "weight": 2 \}/,
    );
    const { entities, timeline } = JSON.parse(tuned);
    assert.deepEqual(
      entities.Fish.components.PredatorFlee.predators.map((each) => each.fleeWeight),
      [55, 80, 80, 80],
    );
    assert.equal(timeline, undefined);
  });

  test("values that depend on each other are taken in the order given", async () => {
    await playground.open("chase");
    await playground.goTo(5);
    for (const [field, value] of [
      ["maxSpeed", 12],
      ["minSpeed", 8],
      ["maxSpeed", 15],
    ]) {
      await playground.setField(`Agent.${field}`, value);
    }
    await playground.goTo(6);
    assert.equal(await playground.text("#notice"), "");
    assert.deepEqual(
      [await playground.field("Agent.minSpeed"), await playground.field("Agent.maxSpeed")],
      [[8], [15]],
    );
  });

  test("a count keeps to the group that was chosen", async () => {
    await playground.open("school");
    await playground.select("Shark");
    await playground.page.focus("#count");
    await playground.press("ArrowUp");
    await playground.press("ArrowUp");
    assert.deepEqual(
      [await playground.text("#subject"), await playground.text("#entities")],
      ["Tuning every Shark", "1,027"],
    );
  });

  test("boxes take ids, points and color names, and say what is wrong with the rest", async () => {
    const components = { MeshPrimitive: { color: "#123456" }, Seek: { target: [1, 2] } };
    await playground.load({
      Bee: { scatter: { count: 3, speed: 1 }, components },
      Hive: { components: { Transform: {} } },
    });
    await playground.setField("Seek.target", "Hvie");
    assert.match(await playground.text("#notice"), /no entity has the id "Hvie"/);
    await playground.setField("Seek.target", "Hive");
    for (const field of ["Agent.maxSpeed", "Agent.velocity"]) {
      await playground.setField(field, "1,5");
      assert.equal(
        await playground.text("#notice"),
        `${field}: "1,5" is not a number; write it with a decimal point, as in 1.5`,
      );
    }
    await playground.setField("Agent.velocity", 4);
    const velocity = await playground.field("Agent.velocity");
    await playground.click("#sliders :text-is('MeshPrimitive')");
    await playground.setField("MeshPrimitive.color", "Red");
    assert.equal(
      await playground.page.inputValue('[data-field="MeshPrimitive.color"] input >> nth=0'),
      "#ff0000",
    );

    await playground.click("#previous");
    await playground.click("#next");
    assert.equal(await playground.text("#why-id"), "Bee#1");
    assert.deepEqual([velocity[0], await playground.field("Agent.velocity")], [4, velocity]);
    const { Bee } = JSON.parse(await playground.export("level"));
    assert.deepEqual([Bee.components.Seek.target, Bee.components.MeshPrimitive.color], ["Hive", "red"]);
  });

  test("a selected entity shows its behaviors and its mode, and that changes no hash", async () => {
    await playground.open("school");
    await playground.goTo(4);
    const hash = await playground.hash();
    await playground.select("Fish");
    assert.match(await playground.text("#contributions"), /Separation.*Alignment.*Cohesion/);
    assert.equal(await playground.hash(), hash);

    await playground.open("pitch");
    await playground.select("Striker");
    assert.match(await playground.text("#why-state"), /reposition/);
  });

  test("the log lists a goal, and a click on it goes to its tick and keeps the later events", async () => {
    await playground.open("pitch");
    await playground.goTo(720);
    await playground.click("#tab-events");
    const goal = "#event-list button:has-text('goal.scored') >> nth=0";
    assert.match(await playground.text(goal), /GoalRight/);
    const tick = Number(await playground.text(`${goal} >> .when`));
    await playground.click(goal);
    assert.equal(await playground.tick(), tick);
    await playground.click("#back");
    assert.match(await playground.text("#event-list .later >> nth=-1"), /goal\.scored/);
  });
}
