#pragma once

// What a world looks like and why its entities move, as plain data for any engine to draw. It is worked
// out on demand: a step does nothing for it, and it changes no state, event or warning.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "veer/api.h"
#include "veer/color.hpp"
#include "veer/entity.hpp"
#include "veer/result.hpp"
#include "veer/vec.hpp"

namespace veer {

class World;

/// How to draw a DebugShape.
enum class DebugKind : int {
    line,    ///< From `from` to `to`. `radius` is half the width of a corridor or of a cast.
    arrow,   ///< From `from` to `to`.
    circle,  ///< Round `from`, in the world's plane. `to` is a point of its rim.
    sphere,  ///< A circle's counterpart in three dimensions.
    box,     ///< Along the axes, from the lowest corner to the highest. Flat in a plane.
    label,   ///< Text alone.
};

/// What a DebugShape means. Later releases add topics.
enum class DebugTopic : int {
    contribution,  ///< One behavior's part of the acceleration, after weights, priorities and the limit.
    request,       ///< What a behavior asked for, if it got less.
    acceleration,  ///< The sum of the contributions.
    velocity,      ///< What that leads to; for an entity that nothing steers, its present one.
    radius,        ///< A size or a range.
    neighbor,      ///< An agent that a behavior takes into account.
    cast,          ///< As far as it got.
    hit,           ///< The normal at the end of a cast.
    target,        ///< An entity or a point that a component names or has chosen.
    state,         ///< A mode or a role.
    path,          ///< One leg of a FollowPath.
    boundary,      ///< A Boundary that pushes or contains, or a PlayArea.
    wrap,          ///< A Boundary that wraps.
    wall,          ///< One stretch of a Wall, or a box to fill where a flow field has walls.
    cost,          ///< A box to fill where a flow field's cells cost more than its cheapest.
    flow,          ///< A flow field's outline and directions.
};

/// One thing to draw, in world coordinates.
struct DebugShape {
    DebugKind kind = DebugKind::line;
    DebugTopic topic = DebugTopic::target;
    Vec3 from;
    Vec3 to;
    Vec3 value;  ///< The acceleration or velocity that the shape stands for, if any.
    float radius = 0;
    Color color;                 ///< A suggestion, for a dark background.
    std::string_view component;  ///< Where it comes from, if from one. It lives as long as the registry.
    std::string label;           ///< To be written at `to`. Often empty.
};

struct DebugOptions {
    /// A velocity's arrow is the way travelled in this many seconds. An acceleration of max_acceleration
    /// is drawn twice as long as a velocity of max_speed.
    float arrow_seconds = 1;
};

/// What the next step will make of one entity, found by trying it on a copy of the state that the world
/// keeps for the purpose. It calls the host's cast and executor, and the game's functions. Empty if that step
/// removes the entity by a command. Fails if the handle is stale or a prefab's, or `arrow_seconds` is not
/// from 0 to 1000.
VEER_API Result<std::vector<DebugShape>> debug_entity(World& world, Entity entity,
                                                      const DebugOptions& options = {}) noexcept;

/// The boundaries, play areas, flow fields, paths and walls, back to front. One that several entities
/// share comes once. It builds each flow field anew.
VEER_API std::vector<DebugShape> debug_scenery(const World& world);

/// In the order of drawing, back to front.
enum class FigureRole : int { scenery, goal, agent, ball, missile };

/// A MeshPrimitive's Primitive, or `none` without one.
enum class FigureShape : int { box, sphere, cylinder, capsule, none };

/// How an entity with a position looks. Fit to be one instance in a vertex buffer.
struct Figure {
    Entity entity;
    FigureRole role = FigureRole::scenery;
    FigureShape shape = FigureShape::none;
    Vec3 position;
    Vec3 forward;
    Vec3 rotation;  ///< As a Transform's.
    Vec3 size;      ///< Along its own axes. Without a mesh, its diameter; zero for a mere point.
    Color color;    ///< Its mesh's, or else one for its role; agents whose ids share a stem share one.
    bool has_mesh_color = false;
};

/// Figures in a row that have one role and shape.
struct FigureRun {
    FigureRole role = FigureRole::scenery;
    FigureShape shape = FigureShape::none;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// Nothing for an entity that is gone or has no position.
VEER_API std::optional<Figure> figure_of(const World& world, Entity entity) noexcept;

/// Writes every figure to the start of `figures`, by role, then shape, then slot, and returns their runs.
/// Fails if they do not fit; room for World::size() is always enough.
VEER_API Result<std::vector<FigureRun>> list_figures(const World& world, std::span<Figure> figures) noexcept;

}  // namespace veer
