#include "commands/commands.hpp"
#include "io/console.hpp"
#include "run/logs.hpp"
#include "run/summary.hpp"

namespace veer::cli {
namespace {

ExitCode run_scene(const Arguments& arguments) {
    const Runner runner(arguments);
    const std::uint64_t every = arguments.whole("--every", 1, most_ticks).value_or(1);
    OpenedScene scene = open_scene(arguments);
    const std::uint64_t ticks = runner.ticks_for(scene);

    Outputs outputs(scene.path);
    Summary summary;
    std::optional<EventLog> events;
    std::optional<TraceLog> trace;
    std::vector<Observer*> observers = {&summary};
    if (const auto path = arguments.text("--events")) {
        observers.push_back(&events.emplace(outputs.open("--events", *path)));
    }
    if (const auto path = arguments.text("--trace")) {
        observers.push_back(&trace.emplace(outputs.open("--trace", *path), every));
    }

    const double step_seconds = runner.run(*scene.world, ticks, observers);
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
    const Parameters own = {
        {"--trace", "FILE", "Write positions, velocities and headings, a JSON line a tick"},
        {"--every", "K", "Trace every K-th tick, besides the first and the last"},
        {"--events", "FILE", "Write a JSON line an event"},
        {"--json", "", "Print the summary as JSON"},
    };
    return {"run", "Run a scene and say what happened", scene_parameters() + runner_parameters() + own,
            run_scene};
}

}  // namespace veer::cli
