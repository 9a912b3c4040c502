#pragma once

// Sampling and building flow fields, unchecked. A grid has at least one cell, and arrays one item a cell.

#include <cstdint>
#include <span>
#include <vector>

#include "motion/seek.hpp"
#include "veer/navigation.hpp"

namespace veer::detail {

/// `position` in cells from the grid's origin.
template <Vector V>
Vec2d in_cells(const CellGrid& grid, V position) noexcept {
    return divide(vector_cast<Vec2d>(position) - vector_cast<Vec2d>(grid.origin), double{grid.cell_size});
}

/// `place`, which is in cells, moved to within `margin` of the grid's edge.
inline Vec2d onto_grid(const CellGrid& grid, Vec2d place, double margin = 0) noexcept {
    return {clamp(place.x, margin, grid.columns - margin), clamp(place.y, margin, grid.rows - margin)};
}

/// The cell that holds `place`, or the nearest one.
inline std::uint32_t cell_at(const CellGrid& grid, Vec2d place) noexcept {
    const Vec2d inside = onto_grid(grid, place, 0.5);
    return static_cast<std::uint32_t>(inside.y) * grid.columns + static_cast<std::uint32_t>(inside.x);
}

/// The share of full speed, in each axis, that the field asks for at `place`, which is in cells.
/// Not finite if a direction that it reads is not.
Vec2d flow_at(const CellGrid& grid, std::span<const Vec2> directions, Vec2d place) noexcept;

template <Vector V>
V flow_velocity(const BasicAgent<V>& agent, const CellGrid& grid, std::span<const Vec2> directions) noexcept {
    return vector_cast<V>(flow_at(grid, directions, in_cells(grid, agent.position))) * agent.max_speed;
}

/// Appends the cell nearest to `goal`, and the open ones whose center is within `radius` of it.
void list_goal_cells(const CellGrid& grid, std::span<const float> costs, Vec2 goal, double radius,
                     std::vector<std::uint32_t>& cells);

/// Fails, naming `place`, if `goal` lies off the grid or in a wall.
Status check_goal(std::string_view place, const CellGrid& grid, std::span<const float> costs,
                  Vec2 goal) noexcept;

/// Builds flow fields, and keeps its working memory from one to the next.
class FlowBuilder {
public:
    /// `times`, if given, gets the cost of the way from each cell, in cells; infinite if there is none.
    FlowReport build(const CellGrid& grid, std::span<const float> costs,
                     std::span<const std::uint32_t> goal_cells, std::span<Vec2> directions,
                     std::span<float> times = {});

    /// After build() with costs in which tight cells are walls: gives those that are open in `costs` the way
    /// to the nearest cell that has a time, and within `width` cells of that its direction too.
    void lead_out_of_tight_cells(std::span<const float> costs, std::uint32_t width,
                                 std::span<Vec2> directions, std::span<float> times);

private:
    struct Arrival {
        double time = 0;
        std::uint32_t cell = 0;
    };

    /// The times of a cell's four neighbors; infinite off the grid and where the front has not been.
    struct Around {
        double left, right, below, above;
    };

    template <class CostOf>
    void march(const CostOf& cost_of);
    Around around(std::uint32_t cell) const;
    Vec2 downhill(std::uint32_t cell) const;
    Vec2 out_of_wall(std::uint32_t cell) const;

    CellGrid grid_;
    std::vector<double> times_;
    std::vector<Arrival> front_;  // A heap, with the earliest on top.
};

}  // namespace veer::detail
