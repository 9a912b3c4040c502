#pragma once

// Path following, unchecked. `Points` has size() and operator[], and at least one point.

#include "motion/seek.hpp"
#include "veer/navigation.hpp"

namespace veer::detail {

/// One segment, in the direction of travel.
template <Vector V>
struct Leg {
    using T = ScalarOf<V>;

    Leg(V start, V end) noexcept
        : from(start), to(end), direction(direction_to(start, end)), span(distance(start, end)) {}

    T along(V point) const noexcept { return dot(point - from, direction); }
    V nearest(V point) const noexcept { return from + direction * clamp(along(point), 0, span); }

    V from;
    V to;
    V direction;
    T span;
};

/// The order in which a path's segments are travelled. Those of no length are left out.
template <Vector V, class Points>
class Route {
public:
    using Progress = BasicPathProgress<V>;
    using T = ScalarOf<V>;

    Route(const Points& points, PathMode mode) noexcept
        : points_(points), count_(static_cast<int>(points.size())), mode_(mode) {}

    /// No walk along the route needs more segments than this to come round.
    int most_legs() const noexcept { return 2 * count_; }

    /// Nothing at the end of the route.
    std::optional<Progress> after(Progress at) const noexcept {
        for (int tried = 0; tried < most_legs() && count_ > 1; ++tried) {
            const bool is_at_end = at.point == (at.returning ? 0 : count_ - 1);
            if (is_at_end && mode_ == PathMode::open) break;
            const bool returning = at.returning != (is_at_end && mode_ == PathMode::back_and_forth);
            at = heading_for(returning ? at.point - 1 : (at.point + 1) % count_, returning);
            if (at.from != at.to) return at;
        }
        return std::nullopt;
    }

    /// Whether `at` is still a segment of this route.
    bool holds(const Progress& at) const noexcept {
        if (at.returning && mode_ != PathMode::back_and_forth) return false;
        const int first = at.returning || mode_ == PathMode::loop ? 0 : 1;
        if (at.point < first || at.point >= count_ - (at.returning ? 1 : 0)) return false;
        const Progress now = heading_for(at.point, at.returning);
        return now.from == at.from && now.to == at.to && at.from != at.to;
    }

    /// The first segment that is within `slack` of being the nearest, so that a path which ends near its
    /// start is begun and not finished. If no segment has a length, the first point.
    Progress join(V position, T slack) const noexcept {
        const int last = mode_ == PathMode::loop ? count_ : count_ - 1;
        const auto gap_to = [&](const Progress& at) {
            return distance(position, Leg<V>(at.from, at.to).nearest(position));
        };
        T least = infinity<T>;
        for (int point = 1; point <= last; ++point) {
            least = min(least, gap_to(heading_for(point % count_, false)));
        }
        for (int point = 1; point <= last; ++point) {
            const Progress at = heading_for(point % count_, false);
            if (at.from != at.to && !(gap_to(at) > least + slack)) return at;
        }
        return {.point = 0, .from = point_at(0), .to = point_at(0)};
    }

    /// The segment after `at` that is nearest, if it is within `reach`; of several within `slack` of that,
    /// the first. It looks no farther than one lap, or the next turning point.
    std::optional<Progress> later_near(const Progress& at, V position, T reach, T slack) const noexcept {
        const auto visit_later = [&](const auto& is_done) -> std::optional<Progress> {
            std::optional<Progress> later = after(at);
            for (int seen = 1; seen < count_ && later && later->returning == at.returning; ++seen) {
                if (is_done(distance(position, Leg<V>(later->from, later->to).nearest(position))))
                    return later;
                later = after(*later);
            }
            return std::nullopt;
        };
        T least = infinity<T>;
        visit_later([&](T gap) {
            least = min(least, gap);
            return false;
        });
        if (!(least <= reach)) return std::nullopt;
        return visit_later([&](T gap) { return gap <= least + slack; });
    }

private:
    V point_at(int index) const noexcept { return points_[static_cast<std::size_t>(index)]; }

    Progress heading_for(int point, bool returning) const noexcept {
        const int previous = returning ? point + 1 : (point + count_ - 1) % count_;
        return {point, returning, point_at(previous), point_at(point)};
    }

    const Points& points_;
    int count_;
    PathMode mode_;
};

/// `at`, unless the agent is farther from it than it can have skidded, and much nearer to a later segment: it
/// has then been moved there.
template <Vector V, class Points>
BasicPathProgress<V> catch_up(const Route<V, Points>& route, const BasicPathProgress<V>& at,
                              const BasicAgent<V>& agent, ScalarOf<V> radius) noexcept {
    const auto astray = distance(agent.position, Leg<V>(at.from, at.to).nearest(agent.position));
    if (!(astray > 4 * radius) || !route.holds(at)) return at;
    const auto speed = length(agent.velocity);
    if (speed > 0 && (astray - 4 * radius) * 2 * agent.max_acceleration <= speed * speed) return at;
    return route.later_near(at, agent.position, astray / 4, radius).value_or(at);
}

/// Moves on from each segment whose end the agent has reached or passed.
template <Vector V, class Points>
BasicPathProgress<V> advance(const Route<V, Points>& route, BasicPathProgress<V> at, V position,
                             ScalarOf<V> radius) noexcept {
    if (!route.holds(at)) at = route.join(position, radius);
    const BasicPathProgress<V> start = at;
    for (int passed = 0; passed < route.most_legs(); ++passed) {
        const Leg<V> leg(at.from, at.to);
        if (distance(position, leg.to) > radius && leg.along(position) < leg.span) return at;
        const auto next = route.after(at);
        if (!next) return at;
        at = *next;
    }
    // All of an endless route lies within reach: it goes from point to point exactly.
    const Leg<V> leg(start.from, start.to);
    return leg.along(position) < leg.span ? start : route.after(start).value_or(start);
}

/// The speed at which the agent can change its velocity by as much as that speed within `room`.
/// It solves room = speed^2 / (0.8 max_acceleration) + speed response_time.
template <Vector V>
ScalarOf<V> cornering_speed(const BasicAgent<V>& agent, ScalarOf<V> room) noexcept {
    const auto lag = agent.response_time;
    return 2 * room / (lag + sqrt(lag * lag + 5 * room / agent.max_acceleration));
}

/// The speed that leaves time for each bend ahead, and for the route's end.
template <Vector V, class Points>
ScalarOf<V> speed_on_route(const BasicAgent<V>& agent, const Route<V, Points>& route, BasicPathProgress<V> at,
                           ScalarOf<V> radius) noexcept {
    using T = ScalarOf<V>;
    T speed = agent.max_speed;
    if (agent.max_acceleration == 0) return speed;
    const T horizon = speed * (3 * speed / agent.max_acceleration + 4 * agent.response_time);
    const Leg<V> leg(at.from, at.to);
    T ahead = max(leg.span - leg.along(agent.position), 0);
    for (int seen = 0; seen < route.most_legs() && ahead < horizon; ++seen) {
        const auto next = route.after(at);
        if (!next) return min(speed, stoppable_speed(agent, max(ahead, radius)));
        at = *next;
        const Leg<V> later(at.from, at.to);
        const T bend = distance(leg.direction, later.direction);
        if (bend > epsilon<T>) speed = min(speed, cornering_speed(agent, (ahead + radius / 2) / bend));
        ahead += later.span;
    }
    return speed;
}

/// Runs along the leg. The inner half of the corridor is free; from beyond it the agent is led back.
template <Vector V>
V velocity_on_leg(const BasicAgent<V>& agent, const Leg<V>& leg, ScalarOf<V> speed,
                  ScalarOf<V> radius) noexcept {
    using T = ScalarOf<V>;
    const V inward = leg.nearest(agent.position) - agent.position;
    const T back = min(stoppable_speed(agent, max(length(inward) - radius / 2, 0)), speed);
    const V direction = unit(unit(inward) * back + leg.direction * sqrt((speed - back) * (speed + back)));

    // Speeding up shares the acceleration with turning, so it waits while the agent still skids.
    const T onward = dot(agent.velocity, direction);
    const T skid = distance(agent.velocity, direction * onward);
    if (skid > 0) speed = min(speed, max(onward, 0) + agent.max_acceleration * radius / (2 * skid));
    return direction * speed;
}

template <Vector V>
struct PathCourse {
    V velocity;
    BasicPathProgress<V> progress;
    bool is_last_leg = false;  ///< The route ends at `progress.to`.
    bool is_corner = false;    ///< It ends or turns sharply there, so what lies beyond is not in the way.
    bool is_led_back = false;  ///< The velocity slants toward the path.
};

/// A caller that knows that the agent has walked to where it is clears `may_have_jumped`. A wide detour is
/// then never taken for a move to a later segment.
template <Vector V, class Points>
PathCourse<V> path_course(const BasicAgent<V>& agent, const Points& points,
                          const BasicPathProgress<V>& progress, const FollowPathOptions& options,
                          bool may_have_jumped = true) noexcept {
    using T = ScalarOf<V>;
    const auto radius = static_cast<T>(options.radius);
    const Route<V, Points> route(points, options.mode);
    const BasicPathProgress<V> at = advance(
        route, may_have_jumped ? catch_up(route, progress, agent, radius) : progress, agent.position, radius);
    const Leg<V> leg(at.from, at.to);
    const std::optional<BasicPathProgress<V>> next = route.after(at);
    const bool is_last_leg = !next;
    const bool is_corner = !next || distance(leg.direction, direction_to(next->from, next->to)) > T{0.25};

    const bool has_passed = leg.along(agent.position) >= leg.span;
    const T astray = distance(agent.position, leg.nearest(agent.position));
    if (is_last_leg && (has_passed || astray <= radius)) {
        const V velocity = arrive_velocity(agent, leg.to, static_cast<T>(options.arrival.slow_radius),
                                           static_cast<T>(options.arrival.stop_radius));
        return {.velocity = velocity, .progress = at, .is_last_leg = true, .is_corner = true};
    }
    return {.velocity = velocity_on_leg(agent, leg, speed_on_route(agent, route, at, radius), radius),
            .progress = at,
            .is_last_leg = is_last_leg,
            .is_corner = is_corner,
            .is_led_back = astray > radius / 2};
}

}  // namespace veer::detail
