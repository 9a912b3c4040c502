#include "features/routes/routes_components.hpp"
#include "world/debug/colors.hpp"
#include "world/debug/sketch.hpp"
#include "world/plane.hpp"

namespace veer::detail {
namespace {

constexpr std::uint32_t most_arrows_across = 48;
constexpr std::uint32_t most_patches_across = 256;

Vec2 corner(std::uint32_t column, std::uint32_t row) {
    return {static_cast<float>(column), static_cast<float>(row)};
}

/// Takes places on a flow field's grid, in cells.
struct GridSketch {
    const CellGrid& grid;
    Sketch& sketch;

    Vec3 in_world(Vec2 place) const {
        return unproject(grid.origin + place * grid.cell_size, sketch.simulation().space());
    }

    DebugShape& add(DebugKind kind, DebugTopic topic, Vec2 from, Vec2 to) const {
        return sketch.add(kind, topic, in_world(from), in_world(to));
    }

    /// One cell in this many is drawn, along each axis.
    std::uint32_t stride_for(std::uint32_t most_across) const {
        return (max(grid.columns, grid.rows) - 1) / most_across + 1;
    }
};

/// A box for each stretch of a row that is a wall, or dearer than the cheapest cell.
void draw_patches(const FlowCells& cells, const GridSketch& plane) {
    float cheapest = infinity<float>;
    for (const float cost : cells.costs) {
        if (cost > 0) cheapest = min(cheapest, cost);
    }
    const CellGrid& grid = cells.grid;
    const std::uint32_t stride = plane.stride_for(most_patches_across);
    for (std::uint32_t row = 0; row < grid.rows; row += stride) {
        const float* costs = &cells.costs[std::size_t{row} * grid.columns];
        for (std::uint32_t start = 0, end = 0; start < grid.columns; start = end) {
            while (end < grid.columns && costs[end] == costs[start]) {
                end = min(end + stride, grid.columns);
            }
            if (costs[start] == cheapest) continue;
            const bool is_wall = costs[start] == 0;
            DebugShape& patch = plane.add(DebugKind::box, is_wall ? DebugTopic::wall : DebugTopic::cost,
                                          corner(start, row), corner(end, min(row + stride, grid.rows)));
            patch.color = is_wall ? colors::scenery : colors::costly;
        }
    }
}

void draw_directions(const FlowCells& cells, const GridSketch& plane) {
    constexpr float arrow_length = 0.6F;  // Of the space between arrows.
    const std::uint32_t stride = plane.stride_for(most_arrows_across);
    for (std::uint32_t row = 0; row < cells.grid.rows; row += stride) {
        for (std::uint32_t column = 0; column < cells.grid.columns; column += stride) {
            const std::size_t cell = std::size_t{row} * cells.grid.columns + column;
            const Vec2 direction = cells.directions[cell];
            if (is_zero(direction) || (!cells.costs.empty() && cells.costs[cell] == 0)) continue;
            const Vec2 middle = corner(column, row) + Vec2{0.5F, 0.5F};
            const Vec2 half = limit(direction, 1.0F) * (arrow_length / 2 * static_cast<float>(stride));
            plane.add(DebugKind::arrow, DebugTopic::flow, middle - half, middle + half);
        }
    }
}

}  // namespace

void draw_flow_field(const FlowField& field, Sketch& sketch) {
    const FlowCells cells = build_flow_cells(sketch.simulation(), field);
    if (cells.directions.empty()) return;
    const GridSketch plane{cells.grid, sketch};
    if (!cells.costs.empty()) draw_patches(cells, plane);
    plane.add(DebugKind::box, DebugTopic::flow, {}, corner(cells.grid.columns, cells.grid.rows));
    draw_directions(cells, plane);
}

}  // namespace veer::detail
