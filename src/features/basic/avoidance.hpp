#pragma once

// Obstacle avoidance, unchecked, in two halves so that the caller can make the cast between them.

#include "motion/seek.hpp"

namespace veer::detail {

/// The cast along `desired`; none if the agent wants to stand still.
template <Vector V>
std::optional<ObstacleCast<V>> avoidance_cast(const BasicAgent<V>& agent, V desired, ScalarOf<V> look_ahead,
                                              ScalarOf<V> radius) noexcept {
    if (is_zero(desired)) return std::nullopt;
    return ObstacleCast<V>{agent.position, unit(desired), look_ahead, radius};
}

/// The unit vector along the surface that is nearest to `direction`, or head-on the preferred one.
template <Vector V>
V way_along_surface(V direction, V normal, int side_preference) noexcept {
    // Within about half a degree counts as head-on, so that rounding never picks the side.
    constexpr auto head_on_squared = static_cast<ScalarOf<V>>(1e-4);
    const V along = direction - normal * dot(direction, normal);
    if (squared_length(along) > head_on_squared) return unit(along);
    return unit(perpendicular(side_preference < 0 ? normal : -normal));
}

/// `desired`, deflected around `hit`; nothing if it already leads away from the surface.
///
/// The speed is kept and the direction turns with nearness: not at all at the far end of the cast, along the
/// surface a third of the way in, and outward beyond. It has to lean outward because the behavior that
/// wanted `desired` may still be pulling inward with what acceleration is left.
template <Vector V>
std::optional<V> avoidance_velocity(const BasicAgent<V>& agent, V desired, const ObstacleCast<V>& cast,
                                    const ObstacleHit<V>& hit, int side_preference) noexcept {
    using T = ScalarOf<V>;
    const V normal = unit(hit.normal);
    const T approach = min(-dot(cast.direction, normal), 1);
    if (approach <= 0) return std::nullopt;

    // Some speed always stays along the surface, or the two pulls could balance in front of it.
    constexpr auto most_outward = static_cast<T>(0.9);
    const T nearness = cast.max_distance > 0 ? 1 - hit.distance / cast.max_distance : 1;
    const T outward = min(approach * (3 * nearness - 1), most_outward);
    // The way that it already goes counts too, the more the steeper it meets the surface. Otherwise a flat
    // face would always lead it back to the spot opposite its target.
    const V lean = cast.direction + unit(agent.velocity) * (2 * approach);
    const V along = way_along_surface(unit(lean), normal, side_preference);
    const V direction = unit(normal * outward + along * sqrt(1 - outward * outward));
    return direction * min(length(desired), agent.max_speed);
}

/// The push off a ray's hit. `avoid_dist` is positive.
template <Vector V>
V obstacle_repulsion(const ObstacleHit<V>& hit, ScalarOf<V> avoid_dist, ScalarOf<V> avoid_weight) noexcept {
    const auto urgency = 1 - hit.distance / avoid_dist;
    return unit(hit.normal) * (avoid_weight * urgency * urgency);
}

}  // namespace veer::detail
