#include <fmt/format.h>

#include <chrono>

#include "commands/commands.hpp"
#include "io/input.hpp"
#include "picture/formats.hpp"
#include "picture/route_plan.hpp"
#include "wording.hpp"

namespace veer::cli {
namespace {

/// Throws unless the options name either the two ends or a file of queries.
void check_ends(const Arguments& arguments) {
    for (const std::string end : {"--from", "--to"}) {
        if (arguments.has(end) != arguments.has("--queries")) continue;
        throw bad_input(end + (arguments.has(end) ? ": cannot be given with --queries"
                                                  : ": is required, unless there are --queries"));
    }
}

std::vector<MovingAiQuery> chosen_queries(const Arguments& arguments, const RouteGround& ground) {
    if (const auto path = arguments.text("--queries")) return open_queries(*path, ground.grid);
    return {{arguments.point("--from").value(), arguments.point("--to").value()}};
}

std::string route_as_json(const Route& route, Space space, double seconds) {
    std::string text = fmt::format(R"({{"reached":{},"length":{},"points":[)",
                                   route.status == RouteStatus::reached, route.length);
    std::string_view separator;
    for (const Vec2 point : route.points) {
        const Vec3 placed = space == Space::xy ? Vec3{point.x, point.y, 0} : Vec3{point.x, 0, point.y};
        text += fmt::format("{}[{},{},{}]", std::exchange(separator, ","), placed.x, placed.y, placed.z);
    }
    return text + fmt::format("],\"seconds\":{:.9f}}}\n", seconds);
}

std::string route_as_text(const Route& route) {
    const std::string_view outcome = route.status == RouteStatus::reached   ? "Reached"
                                     : route.status == RouteStatus::no_room ? "No room for the radius"
                                                                            : "Unreachable";
    std::string text = fmt::format("{}, length {:.7g}:", outcome, route.length);
    for (const Vec2 point : route.points) {
        text += fmt::format(" {:.7g},{:.7g}", point.x, point.y);
    }
    return text + "\n";
}

/// The finder's arguments have the names of the options.
[[noreturn]] void blame_option(const Error& error) {
    if (error.code() == ErrorCode::out_of_memory) throw run_failed("out of memory");
    const std::string_view place = error.place();
    throw bad_input(fmt::format("--{}: {}", place == "options.radius" ? "radius" : place, error.cause()));
}

ExitCode find_routes(const Arguments& arguments) {
    check_ends(arguments);
    const RouteOptions options{.radius =
                                   static_cast<float>(arguments.number("--radius", 0, 1e9).value_or(0.5))};
    const std::optional<std::string> picture = arguments.text("--output");
    const Format format = picture ? chosen_format(arguments, *picture) : Format::svg;
    if (format == Format::gif) throw bad_input("--output: a route is drawn as .svg or .png");
    PictureOptions size = chosen_size(arguments, format);
    const std::string path = arguments.text("SCENE").value();
    RouteGround ground = open_ground(arguments);
    const std::vector<MovingAiQuery> queries = chosen_queries(arguments, ground);

    Outputs outputs(path);
    Output* const json = arguments.has("--json") ? &outputs.open("--json", "-") : nullptr;
    Output* const canvas = picture ? &outputs.open("--output", *picture) : nullptr;
    RouteFinder finder;
    Route route;
    std::vector<Route> drawn;
    for (const MovingAiQuery& query : queries) {
        const auto start = std::chrono::steady_clock::now();
        const Status found = finder.find(ground.map, query.from, query.to, options, route);
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
        if (!found) blame_option(found.error());
        if (json != nullptr) json->write(route_as_json(route, ground.space, took.count()));
        if (canvas != nullptr) drawn.push_back(route);
        if (json == nullptr && canvas == nullptr) outputs.tell(route_as_text(route));
    }
    size.title = input_name(path.substr(path.find_last_of("/\\") + 1));
    if (canvas != nullptr && ground.tiles.empty()) sample_tiles(ground, drawn);
    if (canvas != nullptr) write_still(draw_route_plan(ground, drawn, options.radius, size), format, *canvas);
    outputs.commit();
    if (picture)
        outputs.tell(fmt::format("Drew {} ({} x {}, {})\n", printable(*picture), size.width, size.height,
                                 counted(drawn.size(), "route", "routes")));
    return ExitCode::success;
}

}  // namespace

Subcommand route_command() {
    const Parameters parameters = {
        {"SCENE", "", "A scene, a save, a built-in scene's name, or a Moving AI .map",
         Parameter::Use::required},
        {"--from", "X,Z", "The start, or X,Y in the plane xy. A .map's bottom left corner is 0,0"},
        {"--to", "X,Z", "The target"},
        {"--queries", "FILE", "In place of those two: a Moving AI .scen, with a route for each line"},
        {"--radius", "R", "How far the route keeps from all that is solid (default 0.5; 0 is allowed)"},
        {"--json", "", "Print each route as a line of JSON"},
        {"--output", "FILE", "Draw the routes: .svg or .png", Parameter::Use::optional, 'o'},
        {"--format", "NAME", "svg or png, whatever FILE ends in"},
        {"--width", "PIXELS", "128 to 8192 (default 1280)"},
        {"--height", "PIXELS", "The same limits (default: 9/16 of the width)"},
    };
    return {"route", "Find a short route for a radius across a scene or a map", parameters, find_routes};
}

}  // namespace veer::cli
