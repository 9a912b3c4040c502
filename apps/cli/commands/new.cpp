#include "commands/commands.hpp"
#include "io/console.hpp"
#include "veer/scene.hpp"

namespace veer::cli {
namespace {

ExitCode print_scene(const Arguments& arguments) {
    print(value_or_blame(find_builtin_scene(arguments.text("NAME").value()), "NAME").text);
    return ExitCode::success;
}

}  // namespace

Subcommand new_command() {
    const Parameters parameters = {{"NAME", "", "One of \"veer list\"", Parameter::Use::required}};
    return {"new", "Print a built-in scene, as a start for your own", parameters, print_scene};
}

}  // namespace veer::cli
