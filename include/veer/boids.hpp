#pragma once

// Forces to add to a boid's steering. Each is an acceleration, in world units a second squared.
// A call fails, naming the argument, if an input is not finite or a distance or weight is negative.

#include <optional>
#include <span>

#include "veer/api.h"
#include "veer/result.hpp"
#include "veer/steering.hpp"
#include "veer/vec.hpp"

namespace veer {

/// The shape of a region that agents are kept in.
enum class BoundaryType : int { sphere, box };

namespace boids {

/// A sphere (in 2D, a disc) or a box along the axes. Only the fields of its type are read.
template <Vector V>
struct Bounds {
    BoundaryType type = BoundaryType::sphere;
    V center;
    ScalarOf<V> radius = 50;  ///< More than 0.
    V min;
    V max;  ///< Not below `min`. An axis on which the two are equal gets no force.
};

/// A predator. Leave the position empty if it is gone.
template <Vector V>
struct Threat {
    std::optional<V> position;
    ScalarOf<V> flee_distance = 10;
    ScalarOf<V> flee_weight = 20;
};

/// The one to follow. Leave the position empty if it is gone.
template <Vector V>
struct Leader {
    std::optional<V> position;
    ScalarOf<V> follow_distance = 5;
    ScalarOf<V> follow_weight = 1;
};

/// Casts a ray of length `avoid_dist` along the velocity, and gives
/// `normal * avoid_weight * (1 - distance / avoid_dist)^2`. Zero at rest, without a hit or without a raycast.
/// Also fails if the hit is not finite, has a zero normal or lies outside the ray.
template <Vector V>
VEER_API Result<V> obstacle_avoidance(V position, Like<V> velocity, ScalarOf<V> avoid_dist,
                                      ScalarOf<V> avoid_weight, Like<ObstacleQuery<V>> raycast = {}) noexcept;

/// Inward: 0 at 70% of the radius, or of each half extent, `force` at the edge, and rising on beyond it.
/// Zero for an unknown type of boundary.
template <Vector V>
VEER_API Result<V> boundary_force(V position, const Bounds<V>& boundary, ScalarOf<V> force) noexcept;

/// The sum, over the predators in range, of `flee_weight * (1 - distance / flee_distance)` away from each.
/// From a predator on the very same point it flees along +x.
template <Vector V>
VEER_API Result<V> predator_flee(V position, Like<std::span<const Threat<V>>> predators) noexcept;

/// `follow_weight * (distance - follow_distance)` toward the leader, beyond that distance.
template <Vector V>
VEER_API Result<V> leader_follow(V position, const Leader<V>& leader) noexcept;

}  // namespace boids
}  // namespace veer
