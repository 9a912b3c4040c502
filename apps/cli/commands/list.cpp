#include <fmt/format.h>

#include "commands/commands.hpp"
#include "io/console.hpp"
#include "veer/scene.hpp"

namespace veer::cli {
namespace {

ExitCode list_scenes(const Arguments& /*arguments*/) {
    const std::span<const BuiltinScene> scenes = builtin_scenes();
    if (scenes.empty()) throw std::bad_alloc();
    for (const BuiltinScene& scene : scenes) {
        print(fmt::format("{:<10} {}\n", scene.name, scene.description));
    }
    return ExitCode::success;
}

}  // namespace

Subcommand list_command() {
    return {"list", "List the built-in scenes", {}, list_scenes};
}

}  // namespace veer::cli
