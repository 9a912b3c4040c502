// The boid forces. Offsets are taken between halved positions, which cannot overflow.
#pragma once

#include "motion/boundary.hpp"
#include "veer/boids.hpp"

namespace veer::detail {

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
