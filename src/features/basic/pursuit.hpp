#pragma once

// Interception, pursuit and evasion, unchecked. `max_prediction` may be infinite.

#include "motion/intercept.hpp"
#include "motion/seek.hpp"

namespace veer::detail {

/// `find_interception` at any precision, within an inclusive time limit.
template <Vector V>
std::optional<Interception<V>> intercept_within(V origin, ScalarOf<V> speed, V target_position,
                                                V target_velocity, ScalarOf<V> max_prediction) noexcept {
    const auto found =
        find_interception(vector_cast<Vec3d>(origin), speed, vector_cast<Vec3d>(target_position),
                          vector_cast<Vec3d>(target_velocity));
    if (!found) return std::nullopt;
    const auto time = static_cast<ScalarOf<V>>(found->time);
    if (time > max_prediction) return std::nullopt;
    return Interception<V>{time, vector_cast<V>(found->direction)};
}

/// The unit direction to the interception point or, without one, to the target. Zero on the target.
template <Vector V>
V lead_direction(V origin, ScalarOf<V> speed, V target_position, V target_velocity,
                 ScalarOf<V> max_prediction) noexcept {
    const auto found = intercept_within(origin, speed, target_position, target_velocity, max_prediction);
    return found ? found->direction : direction_to(origin, target_position);
}

template <Vector V>
V pursuit_velocity(const BasicAgent<V>& agent, V target_position, V target_velocity,
                   ScalarOf<V> max_prediction) noexcept {
    return lead_direction(agent.position, agent.max_speed, target_position, target_velocity, max_prediction) *
           agent.max_speed;
}

template <Vector V>
V evade_velocity(const BasicAgent<V>& agent, V threat_position, V threat_velocity,
                 ScalarOf<V> max_prediction) noexcept {
    return escape_velocity(agent, lead_direction(agent.position, agent.max_speed, threat_position,
                                                 threat_velocity, max_prediction));
}

}  // namespace veer::detail
