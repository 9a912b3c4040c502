#pragma once

// Checks that the public steering functions share.

#include <optional>
#include "math/check.hpp"
#include "math/check_each.hpp"
#include "math/vector.hpp"
#include "motion/seek.hpp"
#include "veer/boids.hpp"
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

/// The error's place starts with "boundary".
template <Vector V>
Status check_bounds(const boids::Bounds<V>& boundary) noexcept {
    if (boundary.type == BoundaryType::sphere) {
        VEER_TRY(check_finite("boundary.center", boundary.center));
        return check_positive("boundary.radius", boundary.radius);
    }
    if (boundary.type != BoundaryType::box) return {};
    VEER_TRY(check_finite("boundary.min", boundary.min));
    VEER_TRY(check_finite("boundary.max", boundary.max));
    for (const auto axis : axes_of<V>) {
        if (boundary.max.*axis < boundary.min.*axis) {
            return Error(ErrorCode::invalid_argument, "boundary.max", "must not be below min on any axis");
        }
    }
    return {};
}

/// `steer_toward`, for formulas whose intermediate results may have overflowed.
template <Vector V>
Result<BasicSteering<V>> finite_steering(const BasicAgent<V>& agent,
                                         const Like<std::optional<V>>& desired) noexcept {
    if (desired && !is_finite(*desired)) return unrepresentable("desired_velocity");
    return steer_toward(agent, desired);
}

/// `check_option`, and more than 0 as a T.
template <std::floating_point T>
Status check_positive_option(std::string_view place, double value) noexcept {
    VEER_TRY(check_option<T>(place, value));
    return check_positive(place, static_cast<T>(value));
}

}  // namespace veer::detail
