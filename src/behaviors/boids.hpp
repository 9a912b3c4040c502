// The boid forces. Offsets are taken between halved positions, which cannot overflow.
#pragma once

#include "behaviors/axes.hpp"
#include "veer/boids.hpp"

namespace veer::detail {

/// The push off a ray's hit. `avoid_dist` is positive.
template <Vector V>
V obstacle_repulsion(const ObstacleHit<V>& hit, ScalarOf<V> avoid_dist, ScalarOf<V> avoid_weight) noexcept {
    const auto urgency = 1 - hit.distance / avoid_dist;
    return unit(hit.normal) * (avoid_weight * urgency * urgency);
}

/// The size of the soft push at `distance` from the centre, when the edge is at `extent`.
template <class T>
T edge_push(T distance, T extent, T force) noexcept {
    constexpr T calm_share = static_cast<T>(0.7);
    const T excess = distance - calm_share * extent;
    if (excess <= 0 || extent == 0 || force == 0) return 0;
    return force * (excess / (extent - calm_share * extent));
}

template <Vector V>
V boundary_force(V position, const boids::Bounds<V>& bounds, ScalarOf<V> force) noexcept {
    constexpr ScalarOf<V> half = 0.5;
    V push;
    if (bounds.type == BoundaryType::sphere) {
        const V inward = bounds.center * half - position * half;
        const auto size = edge_push(length(inward), bounds.radius * half, force);
        if (size > 0) push = unit(inward) * size;
    } else if (bounds.type == BoundaryType::box) {
        for (const auto axis : axes_of<V>) {
            const auto low = bounds.min.*axis / 4;
            const auto high = bounds.max.*axis / 4;
            const auto inward = low + high - position.*axis * half;
            const auto size = edge_push(abs(inward), high - low, force);
            if (size > 0) push.*axis = inward < 0 ? -size : size;
        }
    }
    return push;
}

/// The push away from one predator.
template <Vector V>
V predator_repulsion(V position, V predator, ScalarOf<V> flee_distance, ScalarOf<V> flee_weight) noexcept {
    const V away = position - predator;
    if (!(largest_component(away) < flee_distance)) return {};
    const auto gap = length(away);
    if (gap >= flee_distance) return {};
    return (gap == 0 ? V{1, 0} : unit(away)) * (flee_weight * (1 - gap / flee_distance));
}

template <Vector V>
V leader_attraction(V position, V leader, ScalarOf<V> follow_distance, ScalarOf<V> follow_weight) noexcept {
    // Quarters keep the length in range as well as the offset.
    constexpr ScalarOf<V> quarter = 0.25;
    const V toward = leader * quarter - position * quarter;
    const auto excess = length(toward) - follow_distance * quarter;
    if (excess <= 0) return {};
    return unit(toward) * (follow_weight * excess) * 4;
}

}  // namespace veer::detail
