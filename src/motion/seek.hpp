#pragma once

// Seek, flee and arrive, unchecked. Each steering formula gives a desired velocity, or nothing when
// there is nothing to react to, and `steer_toward` turns that into steering.

#include <optional>

#include "math/vector.hpp"
#include "veer/steering.hpp"

namespace veer::detail {

/// `limit((desired - velocity) / response_time, max_acceleration)`.
template <Vector V>
inline V acceleration_toward(const BasicAgent<V>& agent, V desired) noexcept {
    using T = ScalarOf<V>;
    const V wanted = divide(desired - agent.velocity, agent.response_time);
    if (squared_length(wanted) <= largest<T> || is_finite(wanted)) [[likely]] {
        return limit(wanted, agent.max_acceleration);
    }
    const T quarter_change = distance(agent.velocity * T{0.25}, desired * T{0.25});
    const T size = min(quarter_change / agent.response_time * 4, agent.max_acceleration);
    return direction_to(agent.velocity, desired) * size;
}

template <Vector V>
inline BasicSteering<V> steer_toward(const BasicAgent<V>& agent, V desired) noexcept {
    return {desired, acceleration_toward(agent, desired)};
}

/// With no desire the agent coasts.
template <Vector V>
inline BasicSteering<V> steer_toward(const BasicAgent<V>& agent, const std::optional<V>& desired) noexcept {
    return desired ? steer_toward(agent, *desired) : BasicSteering<V>{agent.velocity, {}};
}

/// The direction of travel; at rest +x, which lies in every plane.
template <Vector V>
inline V heading_of(const BasicAgent<V>& agent) noexcept {
    return is_zero(agent.velocity) ? V{1, 0} : unit(agent.velocity);
}

template <Vector V>
inline V seek_velocity(const BasicAgent<V>& agent, V target) noexcept {
    return direction_to(agent.position, target) * agent.max_speed;
}

/// Full speed against the unit vector `toward_threat`, or straight on if that is zero.
template <Vector V>
inline V escape_velocity(const BasicAgent<V>& agent, V toward_threat) noexcept {
    return (is_zero(toward_threat) ? heading_of(agent) : V{} - toward_threat) * agent.max_speed;
}

/// `panic_distance` may be infinite.
template <Vector V>
inline std::optional<V> flee_velocity(const BasicAgent<V>& agent, V threat,
                                      ScalarOf<V> panic_distance) noexcept {
    if (distance(agent.position, threat) > panic_distance) return std::nullopt;
    return escape_velocity(agent, direction_to(agent.position, threat));
}

/// The shortest distance that can be steered over near `target`: a few units in the last place.
template <Vector V>
inline ScalarOf<V> resolution_near(V target) noexcept {
    return largest_component(target) * (8 * epsilon<ScalarOf<V>>);
}

/// Whether the agent is inside `stop_radius`, which is widened to what the coordinates can resolve.
template <Vector V>
inline bool is_at_target(const BasicAgent<V>& agent, V target, ScalarOf<V> stop_radius) noexcept {
    return distance(agent.position, target) <= max(stop_radius, resolution_near(target));
}

/// Whether the agent is at the target and can stop within `dt`, so that its speed may be set to zero.
template <Vector V>
inline bool can_rest_at(const BasicAgent<V>& agent, V target, ScalarOf<V> stop_radius,
                        ScalarOf<V> dt) noexcept {
    return is_at_target(agent, target, stop_radius) && length(agent.velocity) <= agent.max_acceleration * dt;
}

/// The speed to ask for with `gap` still to go, so that the agent stops in time although its velocity lags.
///
/// It solves gap = speed^2 / (2 braking) + 4 response_time speed. The second term damps the end of the
/// approach critically; a tenth of the acceleration is kept back for cancelling sideways motion.
template <Vector V>
inline ScalarOf<V> stoppable_speed(const BasicAgent<V>& agent, ScalarOf<V> gap) noexcept {
    using T = ScalarOf<V>;
    const T by_lag = gap / 4 / agent.response_time;
    const T by_braking = sqrt(gap) * sqrt(agent.max_acceleration) * sqrt(static_cast<T>(1.8));

    // The root in terms of the two limits' ratio, which cannot overflow.
    const T lower = min(by_lag, by_braking);
    if (lower == 0 || !is_finite(lower)) return lower;
    const T lag_share = lower / by_lag / 2;
    const T braking_share = lower / by_braking;
    return lower / (lag_share + sqrt(lag_share * lag_share + braking_share * braking_share));
}

template <Vector V>
inline V arrive_velocity(const BasicAgent<V>& agent, V target, ScalarOf<V> slow_radius,
                         ScalarOf<V> stop_radius) noexcept {
    using T = ScalarOf<V>;
    if (is_at_target(agent, target, stop_radius)) return {};
    const T gap = min(distance(agent.position, target), largest<T>);

    // The square root slows at a constant rate and so ends; a linear ramp would crawl.
    const T ramp = gap < slow_radius ? agent.max_speed * sqrt(gap / slow_radius) : agent.max_speed;
    // Far from the origin, steps at a lower speed than this would be rounded away.
    const T least = min(resolution_near(target) * T{1.5} / agent.response_time,
                        agent.max_acceleration * agent.response_time);
    const T speed = min(max(min(ramp, stoppable_speed(agent, gap)), least), agent.max_speed);
    return direction_to(agent.position, target) * speed;
}

/// Beyond this distance `arrive_velocity` is `seek_velocity`.
template <Vector V>
inline ScalarOf<V> cruising_distance(const BasicAgent<V>& agent, V target, ScalarOf<V> slow_radius,
                                     ScalarOf<V> stop_radius) noexcept {
    // Here both limits in `stoppable_speed` are twice the top speed, and its result is above 0.6 of the
    // lower.
    const auto by_lag = 8 * agent.response_time * agent.max_speed;
    const auto by_braking = agent.max_speed / agent.max_acceleration * agent.max_speed * ScalarOf<V>{2.25};
    return max(max(max(slow_radius, stop_radius), max(resolution_near(target), by_lag)), by_braking);
}

}  // namespace veer::detail
