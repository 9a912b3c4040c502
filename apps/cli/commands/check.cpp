#include "commands/commands.hpp"
#include "io/console.hpp"
#include "run/scene_argument.hpp"
#include "wording.hpp"

namespace veer::cli {
namespace {

ExitCode check_scene(const Arguments& arguments) {
    const OpenedScene scene = inspect_scene(arguments);
    const std::size_t problems =
        count_diagnostics(scene, Severity::error) + count_diagnostics(scene, Severity::warning);
    if (problems > 0) throw bad_input(scene.name + " has " + counted(problems, "problem", "problems"));
    print(scene.name + " is valid: " + counted(scene.world.value().size(), "entity", "entities") + "\n");
    return ExitCode::success;
}

}  // namespace

Subcommand check_command() {
    return {"check", "List every problem of a scene; warnings count", scene_parameters(), check_scene};
}

}  // namespace veer::cli
