#include "commands/commands.hpp"
#include "io/console.hpp"
#include "run/runner.hpp"
#include "run/saves.hpp"
#include "run/summary.hpp"
#include "wording.hpp"

namespace veer::cli {
namespace {

ExitCode sync_test(const Arguments& arguments) {
    const Runner runner(arguments);
    OpenedScene scene = open_scene(arguments);
    const std::uint64_t ticks = runner.ticks_for(scene);

    SyncTest test;
    std::optional<Difference> difference;
    runner.run(*scene.world, ticks, {}, [&](World& world) -> Result<bool> {
        Result<std::optional<Difference>> stepped = test.step(world);
        if (!stepped) return stepped.error();
        difference = std::move(*stepped);
        return !difference;
    });

    if (difference) {
        print(scene.name + " differs after a rewind at tick " + std::to_string(scene.world->tick()) +
              ", first in " + difference_text(*difference, "first run", "second run"));
        return ExitCode::failure;
    }
    print(scene.name + " is in sync: " + counted(ticks, "tick", "ticks") +
          " ran twice alike, ending on hash " + hash_text(scene.world->hash()) + "\n");
    return ExitCode::success;
}

}  // namespace

Subcommand sync_test_command() {
    return {"sync-test", "Rewind and run again every tick, and name the first difference",
            scene_parameters() + runner_parameters(), sync_test};
}

}  // namespace veer::cli
