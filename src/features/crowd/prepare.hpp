#pragma once

// Limits on the public description of an agent, and the numbers that follow from it one agent at a time.

#include <bit>

#include "features/crowd/records.hpp"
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
    const V angles = V{memory.turn, memory.detour} * (max_coordinate / max_angle);
    return in_bounds(memory.held, memory.slide, memory.anchor, memory.goal, angles,
                     V{memory.waited, memory.queued});
}

/// How many neighbors are watched for contact.
inline std::uint32_t watched_count(std::uint32_t planned_count) noexcept {
    return max(planned_count, min_watched);
}

/// Neighbors are watched if their `edge_distance` is below this.
template <std::floating_point T>
T watched_range(T radius, T max_speed, T neighbor_distance, T step) noexcept {
    return radius + max(neighbor_distance, max(2 * max_speed * step, radius));
}

/// The share of the distance between centers below which `edge_distance` does not fall.
inline constexpr float least_edge_share = 0x1p-10F;

/// From an agent's center to another's edge. Inside the other it stays positive and falls with the distance.
template <std::floating_point T>
T edge_distance(T center_distance, T other_radius) noexcept {
    return max(center_distance - other_radius, center_distance * least_edge_share);
}

/// Neighbors are ordered by the upper bits of `edge_distance`, then by scrambled id. A kernel keeps its
/// place in a list of candidates in the lower ones.
inline constexpr std::uint32_t place_mask = 0xFF;

template <std::floating_point T>
std::uint32_t nearness_key(T distance) noexcept {
    return std::bit_cast<std::uint32_t>(static_cast<float>(distance)) & ~place_mask;
}

inline float lot_of(std::uint64_t scrambled_id) noexcept {
    return to_unit_interval<float>(scrambled_id);
}

template <PlaneVector V>
inline Kind<V> numbers_of(const BasicCrowdKind<ScalarOf<V>>& kind) noexcept {
    using T = ScalarOf<V>;
    return {.radius = kind.radius,
            .max_speed = kind.max_speed,
            .max_acceleration = kind.max_acceleration,
            .response_time = kind.response_time,
            .neighbor_distance = kind.neighbor_distance,
            .time_horizon = kind.time_horizon,
            .right_of_way = kind.right_of_way,
            .max_neighbors = static_cast<T>(static_cast<std::int32_t>(kind.max_neighbors)),
            .immovable = kind.immovable ? T{1} : 0};
}

}  // namespace veer::detail::crowd
