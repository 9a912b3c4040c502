#pragma once

// From the public description of an agent to the records that the rules read, and back.

#include <bit>

#include "behaviors/crowd/records.hpp"
#include "math/check.hpp"
#include "math/hash.hpp"
#include "veer/crowd_avoidance.hpp"

namespace veer::detail::crowd {

/// The error's place is the field's name.
template <std::floating_point T>
Status check_kind(const BasicCrowdKind<T>& kind) noexcept;

template <std::floating_point T>
Timing<T> timing_of(T step) noexcept {
    return {step,
            1 / step,
            1 / max(step, parting_time),
            1 / max(step, wall_time),
            min(step / turn_time, 1),
            max(1 - step / detour_fade_time, 0)};
}

/// Stands for the id wherever ties are broken, so that they do not favour the first in a list.
constexpr std::uint64_t scrambled(std::uint64_t id) noexcept {
    return mix64(id + golden_step);
}

/// Whether no coordinate is NaN or beyond `max_coordinate`. Magnitudes order as their bits do, so one that is
/// too large borrows into the sign.
template <PlaneVector V, std::same_as<V>... More>
inline bool in_bounds(V first, More... more) noexcept {
    using T = ScalarOf<V>;
    const auto borrow = [](V v) {
        constexpr auto limit = std::bit_cast<BitsOf<T>>(T{max_coordinate});
        return (limit - std::bit_cast<BitsOf<T>>(abs(v.x))) | (limit - std::bit_cast<BitsOf<T>>(abs(v.y)));
    };
    return ((borrow(first) | ... | borrow(more)) & sign_mask<T>) == 0;
}

template <PlaneVector V>
inline bool in_bounds(const BasicCrowdMemory<V>& memory) noexcept {
    const V angles = V{memory.turn, memory.detour} * (max_coordinate / 4);
    return in_bounds(memory.held, memory.slide, memory.anchor, memory.goal, angles,
                     V{memory.waited, memory.queued});
}

/// How many neighbours are watched for contact.
inline std::uint32_t watched_count(std::uint32_t planned_count) noexcept {
    return max(planned_count, min_watched);
}

/// Neighbours are watched if their `edge_distance` is below this.
template <std::floating_point T>
T watched_range(T radius, T max_speed, T neighbor_distance, T step) noexcept {
    return radius + max(neighbor_distance, max(2 * max_speed * step, radius));
}

/// The share of the distance between centres below which `edge_distance` does not fall.
inline constexpr float least_edge_share = 0x1p-10F;

/// From an agent's centre to another's edge. Inside the other it stays positive and falls with the distance.
template <std::floating_point T>
T edge_distance(T center_distance, T other_radius) noexcept {
    return max(center_distance - other_radius, center_distance * least_edge_share);
}

/// Neighbours are ordered by the upper bits of `edge_distance`, then by scrambled id. A kernel keeps its
/// place in a list of candidates in the lower ones.
inline constexpr std::uint32_t place_mask = 0xFF;

template <std::floating_point T>
std::uint32_t nearness_key(T distance) noexcept {
    return std::bit_cast<std::uint32_t>(static_cast<float>(distance)) & ~place_mask;
}

/// The motion of an agent as the host gives it.
template <PlaneVector V>
struct Motion {
    V position;
    V velocity;
    V preferred;
    V goal;  ///< Zero without one.
    bool has_goal;
};

/// Forgets what it had achieved if the goal has moved by more than its radius, or is gone.
template <PlaneVector V>
inline void note_goal(BasicCrowdMemory<V>& memory, const Motion<V>& motion, ScalarOf<V> radius) noexcept {
    if (motion.has_goal && squared_length(motion.goal - memory.goal) <= radius * radius) return;
    memory.goal = motion.goal;
    memory.queued = 0;
    memory.flags &= BasicCrowdMemory<V>::stuck_flag;
}

/// `memory` has been through `note_goal`.
template <PlaneVector V>
inline void prepare(const Motion<V>& motion, const BasicCrowdKind<ScalarOf<V>>& kind,
                    const BasicCrowdMemory<V>& memory, std::uint64_t scrambled_id, ScalarOf<V> step,
                    Body<V>& body, Mind<V>& mind) noexcept {
    using T = ScalarOf<V>;
    const bool reached = (memory.flags & BasicCrowdMemory<V>::reached_flag) != 0;
    const bool content = is_zero(motion.preferred);
    const V asked = memory.settled() ? V{} : motion.preferred;
    const T asked_speed = sqrt(squared_length(asked));
    const T speed = min(asked_speed, kind.max_speed);
    const V preferred = asked_speed > speed ? asked * (speed / asked_speed) : asked;
    const V course = preferred + memory.slide;
    const T course_speed = is_zero(memory.slide) ? speed : sqrt(squared_length(course));
    // An immovable agent at rest holds its place as if it had settled there.
    const bool fixture = kind.immovable && content;

    body.position = motion.position;
    body.radius = kind.radius;
    body.right_of_way = kind.immovable ? immovable_right : kind.right_of_way;
    body.wish = motion.velocity + memory.held;
    body.heading = reached || speed == 0 ? V{} : course * (1 / (course_speed + tiny));
    body.goal = fixture ? motion.position : motion.goal;
    body.goal_distance = fixture || motion.has_goal ? sqrt(squared_length(body.goal - motion.position)) : -1;
    body.settled = fixture || memory.settled() ? 1 : 0;
    body.quirk = {to_unit_interval<float>(scrambled_id), to_unit_interval<float>(scrambled_id << 24)};

    mind.velocity = motion.velocity;
    mind.preferred = preferred;
    mind.preferred_speed = speed;
    mind.content = content ? 1 : 0;
    mind.max_speed = kind.max_speed;
    mind.max_change = kind.max_acceleration * step;
    mind.response = step / max(kind.response_time, step);
    mind.neighbor_distance = kind.neighbor_distance;
    mind.inverse_horizon = 1 / max(kind.time_horizon, step);
    mind.max_neighbors = static_cast<T>(static_cast<std::int32_t>(kind.max_neighbors));
    mind.progress = {memory.anchor,
                     memory.turn,
                     memory.detour,
                     memory.waited,
                     memory.queued,
                     reached ? T{1} : 0,
                     memory.stuck() ? T{1} : 0};
}

/// Writes all of `memory` but its goal.
template <PlaneVector V>
inline void remember(const Outcome<V>& outcome, V slide, BasicCrowdMemory<V>& memory) noexcept {
    using Memory = BasicCrowdMemory<V>;
    const Progress<V>& progress = outcome.progress;
    memory.held = outcome.wish - outcome.velocity;
    memory.slide = slide;
    memory.anchor = progress.anchor;
    memory.turn = progress.turn;
    memory.detour = progress.detour;
    memory.waited = progress.waited;
    memory.queued = progress.queued;
    memory.flags = (progress.reached > 0 ? Memory::reached_flag : 0) |
                   (outcome.settled > 0 ? Memory::settled_flag : 0) |
                   (progress.stuck > 0 ? Memory::stuck_flag : 0);
}

}  // namespace veer::detail::crowd
