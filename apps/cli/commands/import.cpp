#include <fmt/format.h>

#include "commands/commands.hpp"
#include "io/console.hpp"
#include "io/input.hpp"
#include "run/route_ground.hpp"

namespace veer::cli {
namespace {

std::string scene_of(const MovingAiMap& map) {
    std::string text = R"({
  "entities": {
    "Map": {
      "components": {
        "TileMap": {
          "origin": [0, 0, 0],
          "cellSize": 1,
          "map": [
)";
    for (std::size_t row = map.grid.rows; row-- > 0;) {
        text += "            \"";
        for (const std::uint8_t tile :
             std::span(map.tiles).subspan(row * map.grid.columns, map.grid.columns)) {
            text += tile == 0 ? '#' : '.';
        }
        text += row > 0 ? "\",\n" : "\"\n";
    }
    // Beyond a TileMap all is open, and beyond a map of this format nothing.
    const std::string edge =
        fmt::format(R"(        "Wall": {{ "points": [[0, 0], [{0}, 0], [{0}, {1}], [0, {1}], [0, 0]] }})",
                    map.grid.columns, map.grid.rows);
    return text + "          ]\n        },\n" + edge + "\n      }\n    }\n  }\n}\n";
}

ExitCode import_file(const Arguments& arguments) {
    const std::string path = arguments.text("FILE").value();
    print(scene_of(parse_map(path, read_input(path))));
    return ExitCode::success;
}

}  // namespace

Subcommand import_command() {
    const Parameters parameters = {
        {"FILE", "", "A Moving AI .map, or - for standard input", Parameter::Use::required}};
    return {"import", "Print a scene made from a file of another format", parameters, import_file};
}

}  // namespace veer::cli
