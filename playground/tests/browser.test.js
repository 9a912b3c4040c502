import { describe } from "node:test";
import { usePlayground } from "./harness.js";
import { accessTests } from "./suites/access.js";
import { buildingTests } from "./suites/building.js";
import { keepingTests } from "./suites/keeping.js";
import { playingTests } from "./suites/playing.js";
import { sceneTests } from "./suites/scenes.js";
import { sharingTests } from "./suites/sharing.js";
import { tuningTests } from "./suites/tuning.js";
import { watchingTests } from "./suites/watching.js";

// One browser serves all, since starting one costs more than most tests.
describe("the playground", () => {
  const playground = usePlayground();
  const suites = [
    sceneTests,
    tuningTests,
    keepingTests,
    buildingTests,
    sharingTests,
    watchingTests,
    playingTests,
    accessTests,
  ];
  for (const suite of suites) suite(playground);
});
