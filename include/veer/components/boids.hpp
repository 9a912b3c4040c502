#pragma once

// Forces on a boid, which count as accelerations. For `enabled`, `weight` and `priority` see Agent.

#include <optional>

#include "veer/boids.hpp"
#include "veer/entity.hpp"
#include "veer/list.hpp"

namespace veer {

/// Casts a ray along the velocity, and is pushed off what it hits.
struct ObstacleRepulsion {
    float avoid_dist = 3;
    float avoid_weight = 5;
    bool enabled = true;
    float weight = 1;
    int priority = 1;
};

enum class BoundaryMode : int {
    soft,     ///< Pushed inward in the outer 30%; a fast agent may overshoot.
    contain,  ///< Brakes in time and never leaves.
    wrap,     ///< Leaves on one side and enters on the other.
};

/// Keeps the entity in a sphere or a box. A Ball bounces off its edge, unless the mode is `wrap`.
struct Boundary {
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

struct Predator {
    EntityRef entity_id;
    float flee_distance = 10;
    float flee_weight = 20;
};

/// Is pushed away from each predator within its `flee_distance`. A missing one adds nothing.
struct PredatorFlee {
    List<Predator> predators;
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

/// Is pulled toward a leader when farther than `follow_distance`. A missing leader adds nothing.
struct LeaderFollow {
    EntityRef entity_id;
    float follow_distance = 5;
    float follow_weight = 1;
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

}  // namespace veer
