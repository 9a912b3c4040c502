import { describe } from "node:test";
import { usePlayground } from "./harness.js";
import { accessTests } from "./suites/access.js";
import { playingTests } from "./suites/playing.js";
import { sceneTests } from "./suites/scenes.js";
import { tuningTests } from "./suites/tuning.js";

// One browser serves all, since starting one costs more than most tests.
describe("the playground", () => {
  const playground = usePlayground();
  for (const suite of [sceneTests, tuningTests, playingTests, accessTests]) suite(playground);
});
