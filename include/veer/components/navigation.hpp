#pragma once

// Finding a way, and following paths and flow fields. For `enabled`, `weight` and `priority` see Agent.

#include <string_view>
#include <vector>

#include "veer/api.h"
#include "veer/entity.hpp"
#include "veer/list.hpp"
#include "veer/navigation.hpp"
#include "veer/route_map.hpp"

namespace veer {

class World;

/// Goes to the target by a short way that fits its radius, round all that is solid, and rests there. Emits
/// AgentArrived or AgentUnreachable. For a world in a plane.
struct Navigate {
    static constexpr std::string_view type_name = "Navigate";
    Target target;
    float stop_radius = 0;  ///< It rests this near to the target, once nothing solid is between.
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

/// Follows a path inside a corridor, from where the path is nearest. Emits AgentArrived at an open path's
/// end. An edit keeps its progress unless it moves the segment that the agent is on.
struct FollowPath {
    static constexpr std::string_view type_name = "FollowPath";
    List<Vec3> points;
    PathMode mode = PathMode::open;
    float radius = 0.5F;  ///< Half the corridor's width.
    float slow_radius = 2;
    float stop_radius = 0.01F;
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

/// A grid of directions that any number of agents follow. It lies in the world's plane, or in space on xz.
/// Give one of `map`, `costs` and `directions`; the first two lead to `goals`. With none of them, its
/// followers find their way to the goals round the world's solids, as with Navigate.
struct FlowField {
    static constexpr std::string_view type_name = "FlowField";
    Vec3 origin;  ///< The corner with the lowest coordinates.
    float cell_size = 1;
    /// A line a row, as seen in a picture: the last line is at `origin`. '#' is a wall, '.' costs 1, and a
    /// digit from 1 to 9 costs that much.
    List<char> map;
    int columns = 0;        ///< For `costs` and `directions`, which run row by row from `origin`.
    List<float> costs;      ///< 0 is a wall.
    List<Vec3> directions;  ///< The length, up to 1, is the share of a follower's speed.
    List<Target> goals;
    float goal_radius = 0;
    bool solid = true;  ///< In a plane, its walls stop everyone, as those of a TileMap do.
};

/// Goes where the FlowField of another entity points.
struct FollowFlowField {
    static constexpr std::string_view type_name = "FollowFlowField";
    EntityRef field;
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

/// A FlowField as its followers see it.
struct FlowCells {
    CellGrid grid;
    std::vector<float> costs;  ///< Empty if the directions were given.
    std::vector<Vec2> directions;
};

/// Builds the entity's FlowField as it stands, for drawing. Fails if the entity has none.
VEER_API Result<FlowCells> flow_cells(const World& world, Entity entity) noexcept;

/// The solids that Navigate plans round, as they are now. In the plane xz, those that something at `height`
/// would pass over or under are left out.
VEER_API Result<RouteMap> route_map(World& world, float height = 0) noexcept;

}  // namespace veer
