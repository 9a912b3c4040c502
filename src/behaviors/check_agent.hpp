#pragma once

// Checks that the public steering functions share.

#include "math/check.hpp"
#include "math/check_each.hpp"
#include "veer/steering.hpp"

namespace veer::detail {

template <Vector V>
Status check_agent(const BasicAgent<V>& agent) noexcept {
    VEER_TRY(check_finite("agent.position", agent.position));
    VEER_TRY(check_finite("agent.velocity", agent.velocity));
    VEER_TRY(check_non_negative("agent.max_speed", agent.max_speed));
    VEER_TRY(check_non_negative("agent.max_acceleration", agent.max_acceleration));
    return check_positive("agent.response_time", agent.response_time);
}

/// An optional upper limit as a T: infinite when it is absent or beyond every T.
template <std::floating_point T>
Result<T> read_limit(std::string_view place, const std::optional<double>& option) noexcept {
    if (!option) return infinity<T>;
    VEER_TRY(check_non_negative(place, *option));
    return *option > largest<T> ? infinity<T> : static_cast<T>(*option);
}

/// What a host's cast of length `max_distance` has returned.
template <Vector V>
Status check_hit(const ObstacleHit<V>& hit, ScalarOf<V> max_distance) noexcept {
    VEER_TRY(check_in_range("hit.distance", hit.distance, 0, max_distance));
    return check_direction("hit.normal", hit.normal);
}

}  // namespace veer::detail
