#pragma once

// Following a route that something else has found: a path, or a flow field. The conventions are those of
// veer/steering.hpp. Lengths so large that their squares overflow may give a range error.

#include <cstdint>
#include <span>

#include "veer/api.h"
#include "veer/cell_grid.hpp"
#include "veer/steering.hpp"

namespace veer {

/// What an agent does at the last point of a path.
enum class PathMode : int {
    open,            ///< It comes to rest there.
    loop,            ///< It goes on to the first point.
    back_and_forth,  ///< It turns back, there and at the first point.
};

/// What `follow_path` carries from one call to the next. The default joins the path where it is nearest,
/// and so does a progress whose segment an edit of the path has moved or removed.
template <Vector V>
struct BasicPathProgress {
    int point = -1;          ///< The index of the point that it is heading for.
    bool returning = false;  ///< Whether it is on the way back.
    V from;                  ///< The ends of the segment that it is on.
    V to;
};

using PathProgress2 = BasicPathProgress<Vec2>;
using PathProgress3 = BasicPathProgress<Vec3>;
using PathProgress2d = BasicPathProgress<Vec2d>;
using PathProgress3d = BasicPathProgress<Vec3d>;

struct FollowPathOptions {
    PathMode mode = PathMode::open;
    /// Half the corridor's width; more than 0. The agent slows for corners so as to stay inside.
    double radius = 0.5;
    /// How it comes to rest at the end of an open path.
    ArriveOptions arrival;
};

/// Steering, and the progress to pass to the next call.
template <Vector V>
struct PathSteering : BasicSteering<V> {
    BasicPathProgress<V> progress;
    bool finished = false;  ///< It is inside the stop radius of the path's end.
};

/// Follows the segments between `points` in their order, also where they cross. Repeated points are skipped.
/// A path of one point is arrived at, and an empty one is nothing to react to.
template <Vector V>
VEER_API Result<PathSteering<V>> follow_path(const BasicAgent<V>& agent, Like<std::span<const V>> points,
                                             const BasicPathProgress<V>& progress,
                                             const FollowPathOptions& options = {}) noexcept;

/// Steers along `directions`, one a cell, interpolated between the cells' centers. A direction's length, up
/// to 1, is the share of `max_speed`: where it is zero the agent stops. Outside the grid it heads back in.
/// Only the cells that are read are checked for being finite.
template <Vector V>
    requires(V::dimensions == 2)
VEER_API Result<BasicSteering<V>> follow_flow_field(const BasicAgent<V>& agent, const CellGrid& grid,
                                                    std::span<const Vec2> directions) noexcept;

struct FlowOptions {
    /// The open cells whose center is this near to a goal are goals too.
    double goal_radius = 0;
};

struct FlowReport {
    /// The open cells from which no goal can be reached.
    std::uint32_t unreachable_cells = 0;
};

/// Fills `directions` with the cheapest way to a goal from each cell, by fast marching (Sethian, 1996).
/// `costs` gives the price of crossing each cell, and 0 for a wall. Goals and cells that reach none get a
/// zero direction; walls point outward. Fails if there is no goal, or one lies off the grid or in a wall.
/// Allocates working memory.
VEER_API Result<FlowReport> build_flow_field(const CellGrid& grid, std::span<const float> costs,
                                             std::span<const Vec2> goals, std::span<Vec2> directions,
                                             const FlowOptions& options = {}) noexcept;

}  // namespace veer
