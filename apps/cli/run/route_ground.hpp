#pragma once

// The one place where an argument becomes ground to find routes on.

#include <span>
#include <string>
#include <vector>

#include "command_line.hpp"
#include "veer/entity.hpp"
#include "veer/moving_ai.hpp"
#include "veer/route_map.hpp"

namespace veer::cli {

struct RouteGround {
    RouteMap map;
    Space space = Space::xz;  ///< The plane in which the map lies.
    CellGrid grid;            ///< With `tiles`, what a picture shows and what queries count cells of.
    std::vector<std::uint8_t> tiles;
};

// Each of these throws bad input that names the file and the place in it.

/// SCENE is a Moving AI map if it ends in .map or there are --queries.
RouteGround open_ground(const Arguments& arguments);

/// For a picture of a scene, which need have no tiles: gives the ground those of the solids round the routes.
void sample_tiles(RouteGround& ground, std::span<const Route> routes);

std::vector<MovingAiQuery> open_queries(const std::string& path, const CellGrid& grid);

}  // namespace veer::cli
