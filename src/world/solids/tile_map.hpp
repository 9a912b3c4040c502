#pragma once

// What components with a map of letters share.

#include <string_view>

#include "spatial/tile_grid.hpp"
#include "veer/function_ref.hpp"
#include "veer/list.hpp"
#include "veer/result.hpp"

namespace veer::detail {

class Sketch;

inline std::string_view lines_of(const List<char>& map) {
    return map_lines({map.data(), map.size()});
}

/// `place` is such as "TileMap.map".
Status check_map(std::string_view place, std::string_view lines);

/// A box for each stretch of a row that is a wall, whose cost is 0, or dearer than `cheapest`. A large grid
/// is thinned to what a picture can show.
void draw_patches(const CellGrid& grid, FunctionRef<float(std::uint32_t column, std::uint32_t row)> cost_at,
                  float cheapest, Sketch& sketch);

}  // namespace veer::detail
