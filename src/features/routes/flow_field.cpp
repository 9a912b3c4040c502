#include "features/routes/flow_field.hpp"

#include "math/check_each.hpp"
#include "math/memory.hpp"
#include "motion/checks.hpp"

namespace veer {
namespace detail {
namespace {

/// Bilinear, between the centers of the cells.
Vec2d interpolate(const CellGrid& grid, std::span<const Vec2> directions, Vec2d place) {
    const Vec2d among_centers = onto_grid(grid, place, 0.5) - Vec2d{0.5, 0.5};
    const auto column = static_cast<std::uint32_t>(among_centers.x);
    const auto row = static_cast<std::uint32_t>(among_centers.y);
    const auto mix = [](Vec2d a, Vec2d b, double share) { return a + (b - a) * share; };
    const auto in_row = [&](std::uint32_t y) {
        const Vec2 left = directions[y * grid.columns + column];
        const Vec2 right = directions[y * grid.columns + min(column + 1, grid.columns - 1)];
        return mix(vector_cast<Vec2d>(left), vector_cast<Vec2d>(right), among_centers.x - column);
    };
    return mix(in_row(row), in_row(min(row + 1, grid.rows - 1)), among_centers.y - row);
}

Status check_grid(const CellGrid& grid) {
    VEER_TRY(check_finite("grid.origin", grid.origin));
    VEER_TRY(check_positive("grid.cell_size", grid.cell_size));
    const std::uint64_t cells = std::uint64_t{grid.columns} * grid.rows;
    if (cells > 0 && cells <= CellGrid::max_cells) return {};
    return Error(
        ErrorCode::invalid_argument, {"grid"},
        {"must have from 1 to ", NumberText(CellGrid::max_cells), " cells, but has ", NumberText(cells)});
}

Status check_size(std::string_view place, const CellGrid& grid, std::uint64_t size) {
    if (size == std::uint64_t{grid.columns} * grid.rows) return {};
    return Error(ErrorCode::invalid_argument, {place},
                 {"must have one item for each of ", NumberText(grid.columns), " by ", NumberText(grid.rows),
                  " cells, but has ", NumberText(size)});
}

Status check_costs_and_goals(const CellGrid& grid, std::span<const float> costs,
                             std::span<const Vec2> goals) {
    VEER_TRY(check_size("costs", grid, costs.size()));
    VEER_TRY(check_each("costs", costs, [](float cost) { return check_non_negative("", cost); }));
    if (goals.empty()) return Error(ErrorCode::invalid_argument, "goals", "must not be empty");
    return check_each("goals", goals, [&](Vec2 goal) { return check_goal("", grid, costs, goal); });
}

}  // namespace

Vec2d flow_at(const CellGrid& grid, std::span<const Vec2> directions, Vec2d place) noexcept {
    if (place != onto_grid(grid, place)) return direction_to(place, onto_grid(grid, place, 0.5));
    Vec2d flow = interpolate(grid, directions, place);
    if (!is_finite(flow)) return flow;

    // Where two ways part, the directions cancel. Some of the cell's own is always kept, so nobody stalls.
    constexpr double least_share = 0.25;
    const auto own = vector_cast<Vec2d>(directions[cell_at(grid, place)]);
    const double share = is_zero(own) ? 1 : dot(flow, own) / squared_length(own);
    if (share < least_share) flow = flow + own * (least_share - share);
    return limit(flow, 1.0);
}

Status check_goal(std::string_view place, const CellGrid& grid, std::span<const float> costs,
                  Vec2 goal) noexcept {
    VEER_TRY(check_finite(place, goal));
    const Vec2d at = in_cells(grid, goal);
    if (at != onto_grid(grid, at)) return Error(ErrorCode::invalid_argument, place, "lies off the grid");
    if (costs[cell_at(grid, at)] != 0) return {};
    return Error(ErrorCode::invalid_argument, place, "lies in a wall, where nothing can reach it");
}

}  // namespace detail

template <Vector V>
    requires(V::dimensions == 2)
Result<BasicSteering<V>> follow_flow_field(const BasicAgent<V>& agent, const CellGrid& grid,
                                           std::span<const Vec2> directions) noexcept {
    VEER_TRY(detail::check_agent(agent));
    VEER_TRY(detail::check_grid(grid));
    VEER_TRY(detail::check_size("directions", grid, directions.size()));
    if (!detail::is_finite(detail::in_cells(grid, agent.position))) {
        return detail::unrepresentable("agent.position");
    }
    const V desired = detail::flow_velocity(agent, grid, directions);
    if (detail::is_finite(desired)) return detail::steer_toward(agent, desired);
    return Error(ErrorCode::invalid_argument, "directions",
                 "must be finite, but one beside the agent is not");
}

template VEER_API Result<Steering2> follow_flow_field(const Agent2&, const CellGrid&,
                                                      std::span<const Vec2>) noexcept;
template VEER_API Result<Steering2d> follow_flow_field(const Agent2d&, const CellGrid&,
                                                       std::span<const Vec2>) noexcept;

Result<FlowReport> build_flow_field(const CellGrid& grid, std::span<const float> costs,
                                    std::span<const Vec2> goals, std::span<Vec2> directions,
                                    const FlowOptions& options) noexcept {
    return detail::allocating("grid", [&]() -> Result<FlowReport> {
        VEER_TRY(detail::check_grid(grid));
        VEER_TRY(detail::check_costs_and_goals(grid, costs, goals));
        VEER_TRY(detail::check_size("directions", grid, directions.size()));
        VEER_TRY(detail::check_option<float>("options.goal_radius", options.goal_radius));
        std::vector<std::uint32_t> goal_cells;
        for (const Vec2 goal : goals) {
            detail::list_goal_cells(grid, costs, goal, options.goal_radius, goal_cells);
        }
        return detail::FlowBuilder().build(grid, costs, goal_cells, directions);
    });
}

}  // namespace veer
