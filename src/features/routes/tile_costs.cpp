#include "features/routes/tile_costs.hpp"

#include <algorithm>

namespace veer::detail {
namespace {

bool has_costs(const TileGrid& tiles) {
    return tiles.lines.find_first_of("23456789") != std::string::npos;
}

/// Whole cells of one grid, from `low` to before `high`.
struct CellRange {
    Vec2d low;
    Vec2d high;
};

CellRange covered_by(const CellGrid& other, const CellGrid& grid) {
    const Vec2d low = divide(to_double(other.origin) - to_double(grid.origin), double{grid.cell_size});
    const Vec2d size{static_cast<double>(other.columns), static_cast<double>(other.rows)};
    const Vec2d high = low + size * (double{other.cell_size} / grid.cell_size);
    return {{floor(low.x), floor(low.y)}, {-floor(-high.x), -floor(-high.y)}};
}

void copy_costs(const TileGrid& from, bool with_walls, TileGrid& to) {
    const CellRange range = covered_by(from.grid, to.grid);
    const auto within = [](double cell, std::uint32_t count) {
        return static_cast<std::uint32_t>(clamp(cell, 0.0, static_cast<double>(count)));
    };
    for (std::uint32_t row = within(range.low.y, to.grid.rows); row < within(range.high.y, to.grid.rows);
         ++row) {
        for (std::uint32_t column = within(range.low.x, to.grid.columns);
             column < within(range.high.x, to.grid.columns); ++column) {
            const Vec2d center =
                to_double(to.grid.origin) + Vec2d{column + 0.5, row + 0.5} * double{to.grid.cell_size};
            const Vec2d cell = divide(center - to_double(from.grid.origin), double{from.grid.cell_size});
            if (cell.x < 0 || cell.y < 0 || cell.x >= from.grid.columns || cell.y >= from.grid.rows) continue;
            const char given = from.lines[letter_index(from.grid, static_cast<std::uint32_t>(cell.x),
                                                       static_cast<std::uint32_t>(cell.y))];
            char& letter = to.lines[letter_index(to.grid, column, row)];
            if (with_walls || (letter != '#' && cost_of_letter(given) > cost_of_letter(letter)))
                letter = given;
        }
    }
}

}  // namespace

bool merge_costs(const TileGrid& main, std::span<const TileGrid> all, TileGrid& merged) {
    const auto adds_costs = [&](const TileGrid& tiles) { return &tiles != &main && has_costs(tiles); };
    if (std::ranges::none_of(all, adds_costs)) return false;

    CellRange range = covered_by(main.grid, main.grid);
    for (const TileGrid& tiles : all) {
        if (!adds_costs(tiles)) continue;
        const CellRange own = covered_by(tiles.grid, main.grid);
        const CellRange both{{min(range.low.x, own.low.x), min(range.low.y, own.low.y)},
                             {max(range.high.x, own.high.x), max(range.high.y, own.high.y)}};
        if ((both.high.x - both.low.x) * (both.high.y - both.low.y) <= CellGrid::max_cells) range = both;
    }
    merged.grid = {.origin = main.grid.origin + vector_cast<Vec2>(range.low) * main.grid.cell_size,
                   .cell_size = main.grid.cell_size,
                   .columns = static_cast<std::uint32_t>(range.high.x - range.low.x),
                   .rows = static_cast<std::uint32_t>(range.high.y - range.low.y)};
    merged.lines.assign(std::size_t{merged.grid.columns + 1} * merged.grid.rows, '.');
    copy_costs(main, true, merged);
    for (const TileGrid& tiles : all) {
        if (adds_costs(tiles)) copy_costs(tiles, false, merged);
    }
    return true;
}

}  // namespace veer::detail
