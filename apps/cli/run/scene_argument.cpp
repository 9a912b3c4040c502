#include "run/scene_argument.hpp"

#include "io/console.hpp"
#include "io/input.hpp"
#include "run/saves.hpp"
#include "wording.hpp"

namespace veer::cli {
namespace {

constexpr std::uint64_t largest_seed = (std::uint64_t{1} << 53U) - 1;

/// A file comes before a built-in scene of the same name.
bool names_file(const std::string& argument) {
    return is_input(argument) || argument.find_first_of("./\\") != std::string::npos;
}

std::string_view builtin_text(const std::string& name) {
    const std::string blame = "\"" + printable(name) + "\" is not a file";
    return value_or_blame(find_builtin_scene(name), blame).text;
}

}  // namespace

Parameters scene_parameters() {
    return {
        {"SCENE", "", "A scene or save file, - for standard input, or a built-in scene's name",
         Parameter::Use::required},
        {"--seed", "K", "In place of the scene's random seed"},
        {"--set", "Entity.Component.field=VALUE", "Change a field; may be repeated",
         Parameter::Use::repeated},
    };
}

OpenedScene inspect_scene(const Arguments& arguments) {
    const std::string argument = arguments.text("SCENE").value();
    const SceneOptions options{
        .file = input_name(argument),
        .seed = arguments.whole("--seed", 0, largest_seed),
        .overrides = arguments.texts("--set"),
    };
    const bool is_file = names_file(argument);
    const std::string input = is_file ? read_input(argument) : std::string(builtin_text(argument));
    // No text begins with this byte and every stored file does, even one that is cut short. One that was
    // taken for text has another character there.
    const bool is_save =
        input.starts_with('\x89') || input.substr(0, 10).find("VEERSAV") != std::string::npos;
    OpenedScene scene{is_save ? resume_save(input, options) : load_scene(input, options), options.file,
                      is_file ? argument : "", is_save};
    for (const Diagnostic& diagnostic : scene.diagnostics) {
        print_error(printable(to_string(diagnostic), 2000) + "\n");
    }
    return scene;
}

OpenedScene open_scene(const Arguments& arguments) {
    OpenedScene scene = inspect_scene(arguments);
    if (scene.world) return scene;
    const std::size_t errors = count_diagnostics(scene, Severity::error);
    throw bad_input(scene.name + " was not run: " + counted(errors, "error", "errors"));
}

std::size_t count_diagnostics(const Scene& scene, Severity severity) {
    std::size_t count = 0;
    for (const Diagnostic& diagnostic : scene.diagnostics) {
        if (diagnostic.severity == severity) ++count;
    }
    return count;
}

}  // namespace veer::cli
