#pragma once

// Context steering, unchecked: Fray, "Context Steering: Behavior-Driven Steering at the Macro Scale" (2015).
// The maps' directions fan out from the line to the strongest interest, so a clear way is taken exactly.

#include <span>

#include "features/tactics/station.hpp"

namespace veer::detail {

/// Calls `visit` with unit vectors all round the unit vector `axis`, the nearest to it first: 31 in the
/// plane and 121 in space.
template <Vector V, class Visit>
void fan_out(V axis, const Visit& visit) noexcept {
    using T = ScalarOf<V>;
    using Turn = BasicVec2<T>;
    constexpr Turn sixteenth_of_a_half{static_cast<T>(0.9807852804032304),
                                       static_cast<T>(0.19509032201612825)};
    constexpr auto diagonal = static_cast<T>(0.7071067811865476);
    constexpr Turn sides[] = {{1, 0},
                              {-1, 0},
                              {0, 1},
                              {0, -1},
                              {diagonal, diagonal},
                              {-diagonal, diagonal},
                              {diagonal, -diagonal},
                              {-diagonal, -diagonal}};
    Turn turn{1, 0};
    for (int ring = 1; ring < 16; ++ring) {
        turn = from_body_axes(turn, sixteenth_of_a_half);
        for (const Turn side : std::span(sides).first(V::dimensions == 2 ? 2 : 8)) {
            if constexpr (V::dimensions == 2) {
                visit(from_body_axes(V{turn.x, turn.y * side.x}, axis));
            } else {
                visit(from_body_axes(V{turn.x, turn.y * side.y, turn.y * side.x}, axis));
            }
        }
    }
    visit(-axis);
}

/// What an agent wants and fears.
template <Vector V>
struct Context {
    using T = ScalarOf<V>;

    V position;
    std::span<const Attraction<V>> interests;
    std::span<const Zone<V>> dangers;
    T look_ahead = 0;

    T strength_of(const Attraction<V>& interest) const noexcept {
        return interest.weight / (1 + distance(position, interest.position) / look_ahead);
    }

    /// The first of the strongest; null if none has a weight.
    const Attraction<V>* strongest() const noexcept {
        const Attraction<V>* best = nullptr;
        for (const Attraction<V>& interest : interests) {
            if (interest.weight == 0) continue;
            if (best == nullptr || strength_of(interest) > strength_of(*best)) best = &interest;
        }
        return best;
    }

    /// `goal`; or, if that lies inside a danger, the point just short of where the line to it enters one.
    V safe_place_for(V goal) const noexcept {
        const V direction = direction_to(position, goal);
        T way = infinity<T>;
        for (const Zone<V>& danger : dangers) {
            if (!(distance(goal, danger.center) < danger.radius)) continue;
            const V offset = danger.center - position;
            const T along = dot(offset, direction);
            const T miss = min(distance(offset, direction * along), danger.radius);
            const T entry = along - sqrt(danger.radius - miss) * sqrt(danger.radius + miss);
            way = min(way, entry - danger.radius / 50);
        }
        const V place = position + direction * way;
        return is_finite(place) ? place : goal;
    }

    /// The interest map.
    T interest_along(V direction) const noexcept {
        T most = 0;
        for (const Attraction<V>& interest : interests) {
            const T agreement = (1 + dot(direction, direction_to(position, interest.position))) / 2;
            most = max(most, strength_of(interest) * agreement);
        }
        return most;
    }

    /// The danger map: 0 if `direction` is clear for `reach`, rising to 1 at a danger's edge.
    T danger_along(V direction, T reach) const noexcept {
        T most = 0;
        for (const Zone<V>& danger : dangers) {
            const V offset = danger.center - position;
            const T along = dot(offset, direction);
            const T miss = distance(offset, direction * along);
            if (along <= 0 || !(miss < danger.radius)) continue;
            const T entry = along - sqrt((danger.radius - miss) * (danger.radius + miss));
            most = max(most, 1 - entry / reach);
        }
        return most;
    }

    /// Out of the dangers that the agent is in, the more the deeper. Zero if it is in none.
    V way_out() const noexcept {
        V sum;
        for (const Zone<V>& danger : dangers) {
            const T gap = distance(position, danger.center);
            if (!(gap < danger.radius)) continue;
            const V away = gap == 0 ? V{1, 0} : direction_to(danger.center, position);
            sum = sum + away * (1 - gap / danger.radius);
        }
        return sum;
    }
};

/// The most interesting of the least dangerous directions. `danger_along(direction)` is the danger map.
template <Vector V, class DangerMap, class InterestMap>
V safest_direction(V wanted, const InterestMap& interest_along, const DangerMap& danger_along) noexcept {
    V best = wanted;
    auto least_danger = danger_along(wanted);
    if (least_danger == 0) return wanted;
    auto most_interest = interest_along(wanted);
    fan_out(wanted, [&](V direction) {
        const auto interest = interest_along(direction);
        if (least_danger == 0 && interest <= most_interest) return;  // Spares the casts.
        const auto danger = danger_along(direction);
        if (danger > least_danger || (danger == least_danger && interest <= most_interest)) return;
        best = direction;
        least_danger = danger;
        most_interest = interest;
    });
    return best;
}

/// `free_way(direction, reach)` is how far the agent gets among any further obstacles, at most `reach`.
/// Nothing if there is no interest and the agent is in no danger.
template <Vector V, class FreeWay>
std::optional<V> context_velocity(const BasicAgent<V>& agent, const Context<V>& context,
                                  const FreeWay& free_way) noexcept {
    using T = ScalarOf<V>;
    const Attraction<V>* goal = context.strongest();
    const V way_out = context.way_out();
    if (goal == nullptr && is_zero(way_out)) return std::nullopt;

    // A tenth of the way into a danger, leaving it is as urgent as any goal.
    const V place = goal == nullptr ? agent.position : context.safe_place_for(goal->position);
    const V to_goal = goal == nullptr ? V{} : station_velocity(agent, {place, {}});
    const V wanted = limit(to_goal + way_out * (10 * agent.max_speed), agent.max_speed);
    if (is_zero(wanted)) return wanted;

    const bool is_escaping = !is_zero(way_out);
    const T reach =
        is_escaping ? context.look_ahead : min(context.look_ahead, distance(agent.position, place));
    const auto danger_along = [&](V direction) {
        return max(context.danger_along(direction, reach), 1 - free_way(direction, reach) / reach);
    };
    // A liking for the present heading keeps it to the side that it has chosen.
    const V heading = unit(agent.velocity);
    const auto interest_along = [&](V direction) {
        const T interest = is_escaping ? 1 + dot(direction, unit(wanted)) : context.interest_along(direction);
        return interest * (2 + dot(direction, heading));
    };
    return safest_direction(unit(wanted), interest_along, danger_along) * length(wanted);
}

}  // namespace veer::detail
