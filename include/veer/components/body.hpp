#pragma once

// What an entity is: where it stands, its shape, and how it may move.

#include <optional>

#include "veer/color.hpp"
#include "veer/shape.hpp"
#include "veer/vec.hpp"

namespace veer {

/// Gives the entity a position.
struct Transform {
    Vec3 position;
    Vec3 rotation;  ///< Radians about x, y and z, applied as roll (z), pitch (x), then yaw (y).
};

/// Gives the entity a shape, centred on its position. Cylinders and capsules stand along y.
struct MeshPrimitive {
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

/// Makes the entity's shape solid: casts hit it, agents slide along it and balls bounce off it.
struct Collider {
    bool enabled = true;
};

/// Lets behaviours move the entity. With none it keeps its velocity.
///
/// Every behaviour has `enabled`, `weight` and `priority`. Those of one priority are summed by weight;
/// a higher priority spends `max_acceleration` first.
struct Agent {
    Vec3 velocity;
    float max_speed = 5;
    float min_speed = 0;
    float max_acceleration = 20;
    float response_time = 0.1F;          ///< Seconds in which to reach a desired velocity; at least a tick.
    std::optional<float> max_turn_rate;  ///< Radians a second.
    std::optional<float> radius;         ///< None: that of its shape, else 0.5.
};

}  // namespace veer
