#pragma once

// The costs of several maps on one grid, which is all that the planner holds.

#include <span>

#include "spatial/tile_grid.hpp"

namespace veer::detail {

/// False if no map but `main` has costs. Otherwise `merged` gets the cells of `main`, and more round them to
/// cover those maps, each with the highest cost at its center. Only the walls of `main` are in it.
bool merge_costs(const TileGrid& main, std::span<const TileGrid> all, TileGrid& merged);

}  // namespace veer::detail
