#pragma once

// Queueing, unchecked.

#include "motion/seek.hpp"
#include "veer/tactics.hpp"

namespace veer::detail {

/// Whether the agent, which wants to go along the unit vector `direction`, has to wait for `other`.
template <Vector V>
bool is_ahead(const BasicAgent<V>& agent, V direction, const Queuer<V>& other,
              ScalarOf<V> clearance) noexcept {
    using T = ScalarOf<V>;
    const V offset = other.position - agent.position;
    const T along = dot(offset, direction);
    if (along < 0 || !(distance(offset, direction * along) < clearance)) return false;

    const V heading = unit(is_zero(other.heading) ? other.velocity : other.heading);
    if (dot(heading, direction) < T{-0.5}) return false;
    // Both measure along the same line, so only one waits: with one goal, the one farther from it.
    const T lead = dot(offset, direction + heading);
    return lead != 0 ? lead > 0 : other.id < agent.id;
}

/// The highest speed along `direction` that keeps the agent `spacing` behind `other`. It may be infinite.
template <Vector V>
ScalarOf<V> speed_behind(const BasicAgent<V>& agent, V direction, const Queuer<V>& other, ScalarOf<V> spacing,
                         ScalarOf<V> clearance) noexcept {
    using T = ScalarOf<V>;
    if (other.id == agent.id || !is_ahead(agent, direction, other, clearance)) return infinity<T>;
    const T room = distance(agent.position, other.position) - spacing;
    const T closing = stoppable_speed(agent, abs(room));
    // Counting on half the other's speed opens the gaps of a moving line, so that a stop does not bunch it.
    return max(max(dot(other.velocity, direction), 0) / 2 + (room < 0 ? -closing : closing), 0);
}

/// How far beyond the spacing someone at rest can slow the agent: the inverse of `stoppable_speed`.
template <Vector V>
ScalarOf<V> queue_horizon(const BasicAgent<V>& agent) noexcept {
    if (agent.max_acceleration == 0) return 0;
    const auto braking = agent.max_acceleration * static_cast<ScalarOf<V>>(1.8);
    return agent.max_speed * (agent.max_speed / braking + 4 * agent.response_time);
}

}  // namespace veer::detail
