#pragma once

// Keeping station on a moving point, unchecked: offset pursuit, interposing and hiding.

#include "math/check_each.hpp"
#include "motion/seek.hpp"
#include "motion/turning.hpp"
#include "veer/tactics.hpp"

namespace veer::detail {

/// A place to be, and how it moves.
template <Vector V>
struct Station {
    V position;
    V velocity;
};

/// An agent this near to its station is on it: what it covers in 2 ms, so that any scale of world will do.
template <Vector V>
ScalarOf<V> station_tolerance(const BasicAgent<V>& agent) noexcept {
    return agent.max_speed / 500;
}

/// Arrives at the station as seen from the station itself.
template <Vector V>
V station_velocity(const BasicAgent<V>& agent, const Station<V>& station) noexcept {
    const V closing = arrive_velocity(agent, station.position, ScalarOf<V>{0}, station_tolerance(agent));
    return limit(station.velocity + closing, agent.max_speed);
}

template <Vector V>
Station<V> station_beside(const LeaderMotion<V>& leader, V offset) noexcept {
    const V forward = is_zero(leader.forward) ? heading_of(BasicAgent<V>{.velocity = leader.velocity})
                                              : unit(leader.forward);
    const V arm = from_body_axes(offset, forward);
    if (is_zero(leader.turning)) return {leader.position + arm, leader.velocity};

    // The arm's swing, by where it was a moment ago.
    constexpr ScalarOf<V> moments_a_second = 64;
    const V earlier = from_body_axes(offset, unit(forward - divide(leader.turning, moments_a_second)));
    return {leader.position + arm, leader.velocity + (arm - earlier) * moments_a_second};
}

template <Vector V>
Station<V> station_between(const Station<V>& first, const Station<V>& second, ScalarOf<V> share) noexcept {
    return {first.position * (1 - share) + second.position * share,
            first.velocity * (1 - share) + second.velocity * share};
}

/// The point on the edge of `zone` that is farthest from `threat`.
template <Vector V>
V hiding_place(const Zone<V>& zone, V threat) noexcept {
    const V away = direction_to(threat, zone.center);
    return zone.center + (is_zero(away) ? V{1, 0} : away) * zone.radius;
}

/// Arrives at `place`, which is on the edge of `zone`, along a tangent and then round the edge.
template <Vector V>
V velocity_round(const BasicAgent<V>& agent, const Zone<V>& zone, V place) noexcept {
    using T = ScalarOf<V>;
    const V straight = station_velocity(agent, {place, {}});
    const V inward = direction_to(agent.position, zone.center);
    const T gap = distance(agent.position, zone.center);
    // From a little beyond its tangent's foot the place is in plain view.
    const bool is_in_view = dot(agent.position - zone.center, unit(place - zone.center)) >=
                            min(zone.radius, gap) * static_cast<T>(0.9);
    if (is_in_view || gap == 0) return straight;

    const V side = side_toward(inward, place - zone.center).value_or(unit(perpendicular(inward)));
    const T sine = min(zone.radius / gap, 1);
    return (inward * sqrt(1 - sine * sine) + side * sine) * length(straight);
}

template <Vector V>
Status check_zones(std::string_view place, std::span<const Zone<V>> zones) noexcept {
    return check_each(place, zones, [](const Zone<V>& zone) -> Status {
        VEER_TRY(check_finite("center", zone.center));
        return check_non_negative("radius", zone.radius);
    });
}

}  // namespace veer::detail
