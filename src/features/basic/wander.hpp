#pragma once

// Wander, unchecked. The state is a direction in world axes that takes a random walk, and the heading
// follows it smoothly. Were it relative to the heading, any offset would make the agent run in circles.

#include "math/random_direction.hpp"
#include "motion/seek.hpp"

namespace veer::detail {

/// The most that the angle may change in a step of `dt`, given the most in 1/60 s.
/// The spread of a random walk grows with the square root of the number of steps.
template <std::floating_point T>
T angle_change_per_step(T max_angle_change, T dt) noexcept {
    return min(max_angle_change * sqrt(dt * 60), largest<T>);
}

/// About how far a wanderer at full speed travels while it turns round. May be infinite.
template <Vector V>
ScalarOf<V> turning_room(const BasicAgent<V>& agent) noexcept {
    if (agent.max_speed == 0) return 0;
    return agent.max_speed * (agent.max_speed / agent.max_acceleration + 6 * agent.response_time);
}

/// The unit vector, at a right angle to the unit vector `direction`, toward which it turns.
template <Vector V>
V wander_side(V direction, [[maybe_unused]] double draw) noexcept {
    if constexpr (V::dimensions == 2) {
        return perpendicular(direction);
    } else {
        // The draw's size gives the angle; its scrambled bits give a second, unrelated number.
        const std::uint64_t bits = hash_combine(0, std::bit_cast<std::uint64_t>(draw));
        const auto roll = random_direction<BasicVec2<ScalarOf<V>>>(bits);
        const V level = unit(perpendicular(direction));
        return level * roll.x + cross(level, direction) * roll.y;
    }
}

/// The next state. A zero `direction` starts from the heading; `draw` is uniform from 0 to 1.
template <Vector V>
V next_wander_direction(const BasicAgent<V>& agent, V direction, double draw,
                        ScalarOf<V> max_angle_change) noexcept {
    const V from = is_zero(direction) ? heading_of(agent) : unit(direction);
    const auto turn = sin_cos(static_cast<ScalarOf<V>>(2 * draw - 1) * max_angle_change);
    return from * turn.cos + wander_side(from, draw) * turn.sin;
}

/// Full speed toward the point of the circle that the unit vector `direction` picks.
template <Vector V>
V wander_velocity(const BasicAgent<V>& agent, V direction, ScalarOf<V> circle_distance,
                  ScalarOf<V> circle_radius) noexcept {
    const V heading = is_zero(agent.velocity) ? direction : unit(agent.velocity);
    const auto size = max(circle_distance, circle_radius);
    if (size == 0) return heading * agent.max_speed;
    const V offset = heading * (circle_distance / size) + direction * (circle_radius / size);
    return (is_zero(offset) ? heading : unit(offset)) * agent.max_speed;
}

}  // namespace veer::detail
