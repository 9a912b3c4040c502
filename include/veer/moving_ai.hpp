#pragma once

// The maps and queries of the Moving AI pathfinding benchmarks (Sturtevant, 2012). Part of the scene loader.
// An error's place is a line and perhaps a column of the text, counted from 1: "12:40".

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "veer/api.h"
#include "veer/navigation.hpp"
#include "veer/result.hpp"
#include "veer/vec.hpp"

namespace veer {

/// The arguments of RouteMap::make, for an enclosed map.
struct MovingAiMap {
    CellGrid grid;                    ///< Cells of size 1, with the file's last row at the origin.
    std::vector<std::uint8_t> tiles;  ///< 1 for ground and swamp (". G S"), 0 for all else ("@ O T W").
};

/// From the center of one cell to that of another, in the coordinates of the map's grid.
struct MovingAiQuery {
    Vec2 from;
    Vec2 to;
    double grid_length = 0;  ///< The shortest way in eight directions, as the file states it.
};

/// Reads the text of a `.map` file.
VEER_API Result<MovingAiMap> read_moving_ai_map(std::string_view text) noexcept;

/// Turns the text of a `.map` file into that of a scene, with one TileMap and a Wall around it.
VEER_API Result<std::string> moving_ai_scene(std::string_view text) noexcept;

/// Reads the text of a `.scen` file, which must be for a map of the size of `grid`.
VEER_API Result<std::vector<MovingAiQuery>> read_moving_ai_queries(std::string_view text,
                                                                   const CellGrid& grid) noexcept;

}  // namespace veer
