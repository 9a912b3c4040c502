#include "commands/commands.hpp"
#include "failure.hpp"
#include "io/console.hpp"
#include "io/input.hpp"
#include "io/xml.hpp"
#include "veer/bulletml.hpp"
#include "veer/moving_ai.hpp"
#include "veer/scene.hpp"

namespace veer::cli {
namespace {

/// By its name, or else by how it begins.
bool is_bulletml(const std::string& path, std::string_view text) {
    if (path.ends_with(".map") || path.ends_with(".MAP")) return false;
    return path.ends_with(".xml") || path.ends_with(".XML") ||
           text.substr(0, 64).find('<') != std::string_view::npos;
}

ExitCode import_file(const Arguments& arguments) {
    const std::string path = arguments.text("FILE").value();
    const std::optional<double> rank = arguments.number("--rank", 0, 1);
    const std::string text = read_input(path);
    if (is_bulletml(path, text)) {
        const Value document = value_or_blame_file(read_xml(text), path);
        print(to_json(value_or_blame_file(bulletml_scene(document, rank.value_or(0.5)), path),
                      {.indent = 2, .exact_doubles = true}) +
              "\n");
        return ExitCode::success;
    }
    if (rank) throw bad_input("--rank: is for BulletML, but " + input_name(path) + " is read as a map");
    print(value_or_blame_file(moving_ai_scene(text), path));
    return ExitCode::success;
}

}  // namespace

Subcommand import_command() {
    const Parameters parameters = {
        {"FILE", "", "A Moving AI .map, a BulletML .xml, or - for standard input", Parameter::Use::required},
        {"--rank", "R", "A BulletML pattern's difficulty, from 0 to 1 (default 0.5)"}};
    return {"import", "Print a scene made from a file of another format", parameters, import_file};
}

}  // namespace veer::cli
