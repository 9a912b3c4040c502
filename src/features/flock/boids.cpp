#include "features/flock/boids.hpp"

#include "features/basic/avoidance.hpp"
#include "math/check_each.hpp"
#include "math/headroom.hpp"
#include "motion/checks.hpp"

namespace veer::boids {
namespace {

using detail::check_bounds;
using detail::check_finite;
using detail::check_non_negative;

template <Vector V>
Status check_threat(const Threat<V>& threat) noexcept {
    if (threat.position) VEER_TRY(check_finite("position", *threat.position));
    VEER_TRY(check_non_negative("flee_distance", threat.flee_distance));
    return check_non_negative("flee_weight", threat.flee_weight);
}

}  // namespace

template <Vector V>
Result<V> obstacle_avoidance(V position, Like<V> velocity, ScalarOf<V> avoid_dist, ScalarOf<V> avoid_weight,
                             Like<ObstacleQuery<V>> raycast) noexcept {
    VEER_TRY(check_finite("position", position));
    VEER_TRY(check_finite("velocity", velocity));
    VEER_TRY(check_non_negative("avoid_dist", avoid_dist));
    VEER_TRY(check_non_negative("avoid_weight", avoid_weight));
    if (!raycast || velocity == V{} || avoid_dist == 0) return V{};
    const std::optional<ObstacleHit<V>> hit = raycast({position, detail::unit(velocity), avoid_dist, 0});
    if (!hit) return V{};
    VEER_TRY(detail::check_hit(*hit, avoid_dist));
    return detail::obstacle_repulsion(*hit, avoid_dist, avoid_weight);
}

template <Vector V>
Result<V> boundary_force(V position, const Bounds<V>& boundary, ScalarOf<V> force) noexcept {
    VEER_TRY(check_finite("position", position));
    VEER_TRY(check_bounds(boundary));
    VEER_TRY(check_non_negative("force", force));
    return detail::with_headroom("force", ScalarOf<V>{0.25}, [&](ScalarOf<V> scale) {
        return detail::boundary_force(position, boundary, force * scale);
    });
}

template <Vector V>
Result<V> predator_flee(V position, Like<std::span<const Threat<V>>> predators) noexcept {
    VEER_TRY(check_finite("position", position));
    VEER_TRY(detail::check_each("predators", predators, check_threat<V>));
    return detail::with_headroom("predators", ScalarOf<V>{0x1p-32}, [&](ScalarOf<V> scale) {
        V sum;
        for (const Threat<V>& predator : predators) {
            if (!predator.position) continue;
            sum = sum + detail::predator_repulsion(position, *predator.position, predator.flee_distance,
                                                   predator.flee_weight * scale);
        }
        return sum;
    });
}

template <Vector V>
Result<V> leader_follow(V position, const Leader<V>& leader) noexcept {
    VEER_TRY(check_finite("position", position));
    VEER_TRY(check_non_negative("leader.follow_distance", leader.follow_distance));
    VEER_TRY(check_non_negative("leader.follow_weight", leader.follow_weight));
    if (!leader.position) return V{};
    VEER_TRY(check_finite("leader.position", *leader.position));
    return detail::representable(
        "leader",
        detail::leader_attraction(position, *leader.position, leader.follow_distance, leader.follow_weight));
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define VEER_INSTANTIATE(V)                                                                   \
    template VEER_API Result<V> obstacle_avoidance<V>(V, V, ScalarOf<V>, ScalarOf<V>,         \
                                                      ObstacleQuery<V>) noexcept;             \
    template VEER_API Result<V> boundary_force<V>(V, const Bounds<V>&, ScalarOf<V>) noexcept; \
    template VEER_API Result<V> predator_flee<V>(V, std::span<const Threat<V>>) noexcept;     \
    template VEER_API Result<V> leader_follow<V>(V, const Leader<V>&) noexcept;
VEER_FOR_EACH_VECTOR(VEER_INSTANTIATE)
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace veer::boids
