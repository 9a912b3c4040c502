#include "features/routes/routes_components.hpp"
#include "world/debug/sketch.hpp"
#include "world/plane.hpp"
#include "world/solids/tile_map.hpp"

namespace veer::detail {
namespace {

constexpr std::uint32_t most_arrows_across = 48;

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

void draw_costs(const FlowCells& cells, Sketch& sketch) {
    float cheapest = infinity<float>;
    for (const float cost : cells.costs) {
        if (cost > 0) cheapest = min(cheapest, cost);
    }
    const auto cost_at = [&](std::uint32_t column, std::uint32_t row) {
        return cells.costs[std::size_t{row} * cells.grid.columns + column];
    };
    draw_patches(cells.grid, cost_at, cheapest, sketch);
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
    if (!cells.costs.empty()) draw_costs(cells, sketch);
    plane.add(DebugKind::box, DebugTopic::flow, {}, corner(cells.grid.columns, cells.grid.rows));
    draw_directions(cells, plane);
}

}  // namespace veer::detail
