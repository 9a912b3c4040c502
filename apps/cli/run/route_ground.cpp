#include "run/route_ground.hpp"

#include <algorithm>

#include "failure.hpp"
#include "io/input.hpp"
#include "run/scene_argument.hpp"
#include "veer/components/navigation.hpp"

namespace veer::cli {

RouteGround open_ground(const Arguments& arguments) {
    const std::string path = arguments.text("SCENE").value();
    if (arguments.has("--queries") || path.ends_with(".map") || path.ends_with(".MAP")) {
        MovingAiMap read = value_or_blame_file(read_moving_ai_map(read_input(path)), path);
        RouteMap map = value_or_blame_file(RouteMap::make(read.grid, read.tiles, true), path);
        return {.map = std::move(map), .grid = read.grid, .tiles = std::move(read.tiles)};
    }
    World world = std::move(open_scene(arguments).world).value();
    return {.map = value_or_blame_file(route_map(world), path), .space = world.settings().space};
}

void sample_tiles(RouteGround& ground, std::span<const Route> routes) {
    constexpr std::uint32_t side = 512;
    Vec2 low = routes.front().points.front();
    Vec2 high = low;
    for (const Route& route : routes) {
        for (const Vec2 point : route.points) {
            low = {std::min(low.x, point.x), std::min(low.y, point.y)};
            high = {std::max(high.x, point.x), std::max(high.y, point.y)};
        }
    }
    const float width = 1.5F * std::max({high.x - low.x, high.y - low.y, 1.0F});
    const float cell = width / side;
    ground.grid = {
        .origin = (low + high - Vec2{width, width}) * 0.5F, .cell_size = cell, .columns = side, .rows = side};
    ground.tiles.clear();
    for (std::uint32_t row = 0; row < side; ++row) {
        for (std::uint32_t column = 0; column < side; ++column) {
            const Vec2 place{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F};
            const bool is_free =
                ground.map.is_free(ground.grid.origin + place * cell, 0.71F * cell).value_or(false);
            ground.tiles.push_back(is_free ? 1 : 0);
        }
    }
}

std::vector<MovingAiQuery> open_queries(const std::string& path, const CellGrid& grid) {
    return value_or_blame_file(read_moving_ai_queries(read_input(path), grid), path);
}

}  // namespace veer::cli
