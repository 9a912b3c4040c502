#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "math/vector.hpp"
#include "spatial/solid_tree.hpp"
#include "veer/cell_grid.hpp"

namespace veer::detail {

/// A map's lines, without a final line break.
inline std::string_view map_lines(std::string_view text) {
    if (text.ends_with('\n')) text.remove_suffix(1);
    return text;
}

/// The grid of a map whose lines are equally long.
inline CellGrid grid_of(std::string_view lines, Vec2 origin, float cell_size) {
    const std::size_t columns = min(lines.find('\n'), lines.size());
    return {origin, cell_size, static_cast<std::uint32_t>(columns),
            static_cast<std::uint32_t>(lines.empty() ? 0 : (lines.size() + 1) / (columns + 1))};
}

/// Where a cell's letter is in a map's lines, of which the last lies at the origin.
inline std::size_t letter_index(const CellGrid& grid, std::uint32_t column, std::uint32_t row) {
    return std::size_t{grid.rows - 1 - row} * (grid.columns + 1) + column;
}

/// 0 for a wall, and negative for a letter that has no meaning.
inline int cost_of_letter(char letter) {
    if (letter == '#') return 0;
    if (letter == '.') return 1;
    return letter >= '1' && letter <= '9' ? letter - '0' : -1;
}

/// A map whose `#` are solid squares. It needs no index: a query looks at the cells that it covers.
struct TileGrid {
    CellGrid grid;
    std::string lines;
    std::uint32_t owner = 0;
    std::uint64_t key = 0;
    std::uint64_t digest = 0;  ///< Of the grid and the lines.

    bool is_solid(std::uint32_t column, std::uint32_t row) const {
        return lines[letter_index(grid, column, row)] == '#';
    }

    /// Calls `visit(column, row)` for each solid cell that touches the box, until it returns false.
    template <class Visit>
    bool visit_cells(Vec2 low, Vec2 high, const Visit& visit) const {
        const auto in_cells = [&](Vec2 point) {
            return divide(to_double(point) - to_double(grid.origin), double{grid.cell_size});
        };
        const Vec2d first = in_cells(low);
        const Vec2d last = in_cells(high);
        if (!(last.x >= 0 && last.y >= 0 && first.x <= grid.columns && first.y <= grid.rows)) return true;
        const auto cell = [](double place, std::uint32_t count) {
            return static_cast<std::uint32_t>(clamp(place, 0.0, count - 1.0));
        };
        for (std::uint32_t row = cell(first.y, grid.rows); row <= cell(last.y, grid.rows); ++row) {
            for (std::uint32_t column = cell(first.x, grid.columns); column <= cell(last.x, grid.columns);
                 ++column) {
                if (is_solid(column, row) && !visit(column, row)) return false;
            }
        }
        return true;
    }

    OwnedSolid solid_at(std::uint32_t column, std::uint32_t row, Space space) const {
        const Vec2d center = to_double(grid.origin) + Vec2d{column + 0.5, row + 0.5} * double{grid.cell_size};
        return {.solid = Solid::square(center, grid.cell_size, space),
                .owner = owner,
                .key = key + std::uint64_t{row} * grid.columns + column,
                .kind = SolidKind::tile};
    }
};

}  // namespace veer::detail
