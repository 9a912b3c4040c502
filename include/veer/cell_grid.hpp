#pragma once

#include <cstdint>

#include "veer/vec.hpp"

namespace veer {

/// Square cells in the plane. Arrays of cells run row by row from `origin`: x first, then y.
struct CellGrid {
    /// The most cells in a grid.
    static constexpr std::uint32_t max_cells = 1U << 22U;

    Vec2 origin;  ///< The corner with the lowest coordinates.
    float cell_size = 1;
    std::uint32_t columns = 0;
    std::uint32_t rows = 0;
};

}  // namespace veer
