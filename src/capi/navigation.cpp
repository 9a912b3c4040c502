#include "veer/c/navigation.h"

#include "capi/links.hpp"
#include "veer/navigation.hpp"

namespace veer::capi {

template <>
inline constexpr PathMode last_of<PathMode> = PathMode::back_and_forth;

template <class Io, Vector V>
void link(Io& io, veer_path_progress& c, BasicPathProgress<V>& cpp) {
    VEER_FIELD(point);
    VEER_FIELD(returning);
    VEER_FIELD(from);
    VEER_FIELD(to);
}

template <class Io>
void link(Io& io, veer_follow_path_options& c, FollowPathOptions& cpp) {
    VEER_FIELD(mode);
    VEER_FIELD(radius);
    VEER_FIELD(arrival);
}

template <class Io, Vector V>
void link(Io& io, veer_path_steering& c, PathSteering<V>& cpp) {
    VEER_FIELD(desired_velocity);
    VEER_FIELD(acceleration);
    VEER_FIELD(progress);
    VEER_FIELD(finished);
}

template <class Io>
void link(Io& io, veer_flow_options& c, FlowOptions& cpp) {
    VEER_FIELD(goal_radius);
}

template <class Io>
void link(Io& io, veer_flow_report& c, FlowReport& cpp) {
    VEER_FIELD(unreachable_cells);
}

namespace {

/// Floats taken two at a time.
template <class Pair, class Float>
Result<std::span<Pair>> as_pairs(std::string_view place, std::span<Float> floats) {
    if (floats.size() % 2 != 0)
        return Error(ErrorCode::invalid_argument, place, "must have two floats a cell");
    return std::span(reinterpret_cast<Pair*>(floats.data()), floats.size() / 2);
}

Result<Steering2d> follow_floats(const Agent2d& agent, const CellGrid& grid, std::span<const float> floats) {
    const auto directions = as_pairs<const Vec2>("directions", floats);
    if (!directions) return directions.error();
    return follow_flow_field(agent, grid, *directions);
}

Result<FlowReport> build_floats(const CellGrid& grid, std::span<const float> costs,
                                std::span<const Vec2> goals, const FlowOptions& options,
                                std::span<float> floats) {
    const auto directions = as_pairs<Vec2>("out_directions", floats);
    if (!directions) return directions.error();
    return build_flow_field(grid, costs, goals, *directions, options);
}

}  // namespace
}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

VEER_DEFAULTS(veer_path_progress, BasicPathProgress<Vec3d>{})
VEER_DEFAULTS(veer_follow_path_options, FollowPathOptions{})
VEER_DEFAULTS(veer_cell_grid, CellGrid{})
VEER_DEFAULTS(veer_flow_options, FlowOptions{})

veer_status veer_follow_path(int32_t dimensions, const veer_agent* agent, const veer_vec* points,
                             size_t points_count, const veer_path_progress* progress,
                             const veer_follow_path_options* options, veer_path_steering* out_steering) {
    return call_in(dimensions, VEER_2D_OR_3D(follow_path), VEER_OUT(out_steering), VEER_IN(agent),
                   VEER_IN_ARRAY(points), VEER_IN(progress), VEER_IN(options));
}

veer_status veer_follow_flow_field(int32_t dimensions, const veer_agent* agent, const veer_cell_grid* grid,
                                   const float* directions, size_t directions_count,
                                   veer_steering* out_steering) {
    if (dimensions != 2) return refuse_dimensions(dimensions, "2");
    return call_with(follow_floats, VEER_OUT(out_steering), VEER_IN(agent), VEER_IN(grid),
                     VEER_IN_ARRAY(directions));
}

veer_status veer_build_flow_field(const veer_cell_grid* grid, const float* costs, size_t costs_count,
                                  const veer_vec2* goals, size_t goals_count,
                                  const veer_flow_options* options, float* out_directions,
                                  size_t out_directions_count, veer_flow_report* out_report) {
    return call_with(build_floats, VEER_OUT(out_report), VEER_IN(grid), VEER_IN_ARRAY(costs),
                     VEER_IN_ARRAY(goals), VEER_IN(options), VEER_IN_ARRAY(out_directions));
}
