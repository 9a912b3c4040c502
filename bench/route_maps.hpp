#pragma once

// The maps of the route benchmark, and the true lengths on them.

#include <optional>
#include <string>
#include <vector>

#include "veer/moving_ai.hpp"

namespace veer::bench {

struct RouteWorkload {
    std::string name;
    MovingAiMap map;
    std::vector<MovingAiQuery> queries;  ///< Each has a way.

    /// All beyond the grid is solid.
    bool is_solid(int column, int row) const {
        const auto x = static_cast<std::uint32_t>(column);
        const auto y = static_cast<std::uint32_t>(row);
        return x >= map.grid.columns || y >= map.grid.rows ||
               map.tiles[std::size_t{y} * map.grid.columns + x] == 0;
    }
};

/// Caves, rooms and a town, each `side` cells square.
std::vector<RouteWorkload> generated_maps(int side);

/// Each NAME.map of the folder that has a NAME.map.scen, with at most 1,000 of its queries, evenly spread.
std::vector<RouteWorkload> maps_in(const std::string& folder);

/// Whether a point can go straight, touching solid tiles but not passing between two that touch. The
/// coordinates must be multiples of a half.
bool is_straight_way(const RouteWorkload& workload, Vec2 from, Vec2 to);

/// The shortest length of each query, by A* on the graph of the corners that see each other. None if the map
/// has too many corners for that.
std::optional<std::vector<double>> true_lengths(const RouteWorkload& workload);

}  // namespace veer::bench
