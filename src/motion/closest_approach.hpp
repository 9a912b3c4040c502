#pragma once

// Avoiding moving agents by their closest approach, after the "unaligned collision avoidance" of Reynolds,
// "Steering Behaviors for Autonomous Characters" (1999). Unchecked.

#include "math/vector.hpp"
#include "motion/coincident.hpp"
#include "veer/steering.hpp"

namespace veer::detail {

/// It aims to pass this many times further away than it must, since its velocity lags.
inline constexpr float passing_margin = 1.5F;

/// What to add to `intended` so that `other`, going on as it does, passes at more than `clearance` between
/// centers. Zero if it does so anyway within `horizon`.
template <Vector V>
V passing_change(const BasicAgent<V>& agent, V intended, const BasicAgent<V>& other, ScalarOf<V> clearance,
                 ScalarOf<V> horizon) noexcept {
    using T = ScalarOf<V>;
    const V offset = other.position - agent.position;
    const V closing = intended - other.velocity;
    const T speed = length(closing);
    const V course = unit(closing);
    const T ahead = max(dot(offset, course), 0);
    const T time = ahead == 0 ? 0 : ahead / speed;
    const V miss = offset - course * ahead;
    const T shortfall = clearance * passing_margin - length(miss);
    // One that is only near, and not coming nearer, is left alone.
    const bool harmless = ahead == 0 && length(offset) >= clearance;
    if (harmless || !(shortfall > 0 && time <= horizon)) return {};

    // Head-on, rounding must not pick the side. The ids do, which also breaks the symmetry of a group.
    V away = -unit(miss);
    if (length(miss) <= clearance / 1024) {
        const V by_ids = coincident_direction<V>(agent.id, other.id);
        const V aside = by_ids - course * dot(by_ids, course);
        away = unit(squared_length(aside) > T{0.01F} ? aside : perpendicular(course));
    }
    return away * min(shortfall / max(time, agent.response_time), agent.max_speed);
}

}  // namespace veer::detail
