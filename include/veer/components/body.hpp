#pragma once

// What an entity is: where it stands, its shape, and how it may move.

#include <optional>
#include <string_view>

#include "veer/boids.hpp"
#include "veer/color.hpp"
#include "veer/components/solids.hpp"
#include "veer/entity.hpp"
#include "veer/shape.hpp"
#include "veer/vec.hpp"

namespace veer {

/// Gives the entity a position.
struct Transform {
    static constexpr std::string_view type_name = "Transform";
    Vec3 position;
    Vec3 rotation;  ///< Radians about x, y and z, applied as roll (z), pitch (x), then yaw (y).
};

/// Gives the entity a shape, centered on its position. Cylinders and capsules stand along y.
struct MeshPrimitive {
    static constexpr std::string_view type_name = "MeshPrimitive";
    Primitive primitive = Primitive::box;
    std::optional<Vec3> position;  ///< If given, moves the entity, as Transform's does.
    std::optional<Vec3> rotation;  ///< If given, turns the entity.
    float width = 1;               ///< A box's size along x.
    float height = 1;              ///< Along y; a capsule's includes its caps.
    float depth = 1;               ///< A box's size along z.
    float diameter = 1;            ///< Of a sphere or cylinder.
    float radius = 0.5F;           ///< Of a capsule.
    std::optional<Color> color;
};

/// Lets behaviors move the entity. With none it keeps its velocity.
///
/// Every behavior has `enabled`, `weight` and `priority`. Those of one priority are summed by weight;
/// a higher priority spends `max_acceleration` first.
struct Agent {
    static constexpr std::string_view type_name = "Agent";
    Vec3 velocity;
    float max_speed = 5;
    float min_speed = 0;
    float max_acceleration = 20;
    float response_time = 0.1F;          ///< Seconds in which to reach a desired velocity; at least a tick.
    std::optional<float> max_turn_rate;  ///< Radians a second.
    std::optional<float> radius;         ///< None: that of its shape, else 0.5.
    float impulse_time = 0.2F;           ///< An impulse carries it as far as its velocity goes in this time.
};

/// Turns the entity's forward and rotation toward a target or along its motion, and leaves its motion alone.
struct Face {
    static constexpr std::string_view type_name = "Face";
    Target target;            ///< None, or gone: along the motion.
    float turn_rate = 6;      ///< Radians a second.
    float dead_zone = 0.05F;  ///< It holds still at a lower speed, or this near to its target.
    float max_bank = 0.8F;    ///< Radians. It banks only in a world of three dimensions.
    bool enabled = true;
};

enum class BoundaryMode : int {
    soft,     ///< Pushed inward in the outer 30%; a fast agent may overshoot.
    contain,  ///< Brakes in time and never leaves.
    wrap,     ///< Leaves on one side and enters on the other.
};

/// Keeps the entity in a sphere or a box. A Ball bounces off its edge, unless the mode is `wrap`.
struct Boundary {
    static constexpr std::string_view type_name = "Boundary";
    BoundaryType type = BoundaryType::sphere;
    Vec3 center;  ///< Of a sphere.
    float radius = 50;
    Vec3 min = {-50, -50, -50};  ///< A box's corners.
    Vec3 max = {50, 50, 50};
    float force = 20;  ///< The soft push at the edge.
    BoundaryMode mode = BoundaryMode::soft;
    bool enabled = true;
    float weight = 1;
    int priority = 1;
};

}  // namespace veer
