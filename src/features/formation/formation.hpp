#pragma once

// Formations, unchecked. What is not inline is compiled for the four vector types.

#include "math/trig.hpp"
#include "motion/ground.hpp"
#include "motion/motion.hpp"
#include "motion/seek.hpp"
#include "veer/formation.hpp"

namespace veer::detail {

template <Vector V>
void lay_out_slots(const FormationAnchor<V>& anchor, const FormationLayout<V>& layout,
                   std::span<V> slots) noexcept;

/// How many stand in a rank of a grid. `columns` is as in FormationLayout.
inline std::size_t grid_columns(std::size_t count, std::size_t columns) noexcept {
    return columns != 0 ? columns : static_cast<std::size_t>(-floor(-sqrt(static_cast<double>(count))));
}

/// There are at least as many slots as members.
template <Vector V>
void match_to_slots(std::span<const BasicAgent<V>> members, std::span<const V> slots,
                    std::span<std::uint32_t> assignment, SlotWorkspace& workspace);

template <Vector V>
V slot_velocity(const FormationAnchor<V>& anchor, V slot) noexcept {
    const Vec2d arm = on_ground(slot) - on_ground(anchor.position);
    return anchor.velocity + from_ground<V>(perpendicular(arm) * static_cast<double>(anchor.turn_rate));
}

/// Arrival, as seen from the moving slot.
template <Vector V>
V velocity_to_keep(const BasicAgent<V>& agent, V slot, V velocity_of_slot) noexcept {
    // Catching up comes on top of the slot's speed, so the sum may be too fast.
    return limited_sum(velocity_of_slot, arrive_velocity(agent, slot, 0, 0), 1, agent.max_speed);
}

/// The rate at which a formation turns from the unit vector `heading` to `aim`. Its outermost slot, `arm`
/// from the anchor, gets at most half of the slowest member's speed.
inline double wheeling_rate(Vec2d heading, Vec2d aim, double arm, double slowest, double dt) noexcept {
    // Easing into the new heading also keeps a leader's jitter from the ranks.
    constexpr double easing_seconds = 0.25;
    constexpr double negligible_angle = 1e-5;
    const double gap = atan2(cross(heading, aim), dot(heading, aim));
    const double most = slowest / 2 / arm;
    return abs(gap) < negligible_angle ? 0 : clamp(gap / max(easing_seconds, dt), -most, most);
}

/// What a leader must allow for.
template <class T>
struct Stragglers {
    T slowest = infinity<T>;  ///< The lowest top speed among the members.
    T farthest = 0;           ///< The greatest distance from a slot.

    template <Vector V>
    void add(const BasicAgent<V>& member, V slot) noexcept {
        slowest = min(slowest, member.max_speed);
        farthest = max(farthest, distance(member.position, slot));
    }
};

template <class T>
T speed_for_leader(T max_speed, const Stragglers<T>& stragglers, T slack, T min_pace) noexcept {
    constexpr auto reserve = static_cast<T>(0.85);  // Leaves the slowest member speed to catch up with.
    const T marching = min(max_speed, stragglers.slowest * reserve);
    const T share = stragglers.farthest <= slack ? 1 : max(2 - stragglers.farthest / slack, 0);
    return max(marching * share, max_speed * min_pace);
}

}  // namespace veer::detail
