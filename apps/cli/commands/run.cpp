#include "commands/commands.hpp"
#include "io/console.hpp"
#include "run/logs.hpp"
#include "run/stored.hpp"
#include "run/summary.hpp"

namespace veer::cli {
namespace {

ExitCode run_scene(const Arguments& arguments) {
    const Runner runner(arguments);
    OpenedScene scene = open_scene(arguments);
    const std::uint64_t ticks = runner.ticks_for(scene);

    Outputs outputs(scene.path);
    Summary summary;
    Logs logs(arguments, outputs);
    StoredOutputs stored(arguments, outputs, scene.is_save);
    const std::array<Observer*, 3> observers = {&summary, &logs, &stored};

    const double step_seconds = runner.run(*scene.world, ticks, observers);
    stored.finish(*scene.world);
    outputs.commit();
    if (arguments.has("--json")) {
        print(summary.as_json(*scene.world, runner, step_seconds));
    } else {
        outputs.tell(summary.as_text(scene, runner, step_seconds));
    }
    return ExitCode::success;
}

}  // namespace

Subcommand run_command() {
    const Parameters own = log_parameters() + stored_parameters();
    return {"run", "Run a scene and say what happened", scene_parameters() + runner_parameters() + own,
            run_scene};
}

}  // namespace veer::cli
