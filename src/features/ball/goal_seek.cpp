// Works in double in the ground plane, whatever the caller's vectors are.
#include "features/ball/goal_seek.hpp"

#include "math/check_each.hpp"
#include "motion/ground.hpp"

namespace veer {
namespace detail {
namespace {

/// How much the highest priority adds to a goal's score.
constexpr double priority_bonus = 0.1;

/// Half the width of the corridor behind the ball, as a share of the approach distance.
constexpr double corridor_share = 0.25;

/// The sidestep for each step forward, when the ball's line is a right angle off the goal.
constexpr double bend_gain = 3;

/// How hard a player that goes around backs off, when it is nearer the ball than it should be.
constexpr double back_off_gain = 3;

/// Leaves room to add distances without overflow.
constexpr double farthest = largest<double> / 4;

/// At this scale no distance is beyond `farthest`.
constexpr double reduced_scale = 1.0 / 16;

/// The player, the ball and the chosen goal.
struct Lineup {
    Vec2d to_ball;  ///< Unit: the way that a touch would send the ball.
    Vec2d to_goal;  ///< Unit, from the ball.
    double ball_distance = 0;
};

struct Choice {
    GoalSeekMode mode = GoalSeekMode::idle;
    Vec2d steering;  ///< As long as the way still to go.
};

template <Vector V>
std::size_t best_goal(std::span<const GoalCandidate<V>> goals, Vec2d ball, Vec2d to_ball) noexcept {
    double nearest = infinity<double>;
    double nearest_reduced = infinity<double>;
    double highest = 0;
    const auto reduced_way = [&](Vec2d goal) { return distance(ball * reduced_scale, goal * reduced_scale); };
    for (const GoalCandidate<V>& goal : goals) {
        nearest = min(nearest, distance(ball, on_ground(goal.position)));
        nearest_reduced = min(nearest_reduced, reduced_way(on_ground(goal.position)));
        highest = max(highest, goal.priority);
    }
    std::size_t best = 0;
    double best_score = -infinity<double>;
    for (std::size_t index = 0; index < goals.size(); ++index) {
        const Vec2d position = on_ground(goals[index].position);
        const double way = distance(ball, position);
        double nearness = way == nearest ? 1 : nearest / way;
        if (!is_finite(way)) nearness = nearest_reduced / reduced_way(position);
        const double score = dot(to_ball, direction_to(ball, position)) + nearness +
                             (highest > 0 ? priority_bonus * (goals[index].priority / highest) : 0);
        if (score > best_score) {
            best = index;
            best_score = score;
        }
    }
    return best;
}

/// The sidestep, to the left if positive, that turns the ball's line away from the avoided goals.
/// Stepping to one side sends the ball to the other.
template <Vector V>
double veer_from(std::span<const V> goals, Vec2d ball, const Lineup& lineup,
                 const GoalSeekOptions& options) noexcept {
    const double threshold = options.avoidance_alignment_threshold;
    double sidestep = 0;
    for (const V goal : goals) {
        const Vec2d to_avoided = direction_to(ball, on_ground(goal));
        const double alignment = min(dot(lineup.to_ball, to_avoided), 1);
        if (alignment <= threshold || is_zero(to_avoided)) continue;
        double side = cross(lineup.to_ball, to_avoided);
        if (side == 0) side = cross(lineup.to_goal, lineup.to_ball);
        const double urgency = (alignment - threshold) / (1 - threshold);
        sidestep += side < 0 ? -urgency : urgency;
    }
    return clamp(sidestep * options.avoidance_strength, -farthest, farthest);
}

/// At the ball, with the sidestep that bends its line toward the goal.
Vec2d drive(const Lineup& lineup, double extra_sidestep) noexcept {
    const double sidestep = extra_sidestep - bend_gain * cross(lineup.to_ball, lineup.to_goal);
    return unit(lineup.to_ball + perpendicular(lineup.to_ball) * sidestep) * lineup.ball_distance;
}

/// To the spot behind the ball: straight if that keeps `clearance`, else along the shorter way around.
Vec2d go_around(const Lineup& lineup, Vec2d to_spot, double clearance) noexcept {
    const double way = length(to_spot);
    const Vec2d straight = unit(to_spot);
    const double ahead = lineup.ball_distance * dot(straight, lineup.to_ball);
    const double miss = lineup.ball_distance * abs(cross(straight, lineup.to_ball));
    if (ahead <= 0 || ahead >= way || miss >= clearance) return to_spot;

    const Vec2d left = perpendicular(lineup.to_ball);
    const Vec2d aside = cross(lineup.to_ball, lineup.to_goal) > 0 ? -left : left;
    if (lineup.ball_distance < clearance) {
        const double too_near = 1 - lineup.ball_distance / clearance;
        return unit(aside - lineup.to_ball * (back_off_gain * too_near)) * way;
    }
    const double sine = clearance / lineup.ball_distance;  // Of the tangent to the circle kept clear.
    return (aside * sine + lineup.to_ball * sqrt(1 - sine * sine)) * way;
}

Choice choose(const Lineup& lineup, double avoiding_sidestep, const GoalSeekOptions& options) noexcept {
    const double alignment = dot(lineup.to_ball, lineup.to_goal);
    if (lineup.ball_distance <= options.push_distance && alignment >= options.push_alignment_threshold) {
        return {GoalSeekMode::push, drive(lineup, avoiding_sidestep)};
    }
    const double spot_distance = options.approach_distance;
    const Vec2d to_spot = lineup.to_ball * lineup.ball_distance - lineup.to_goal * spot_distance;
    const double behind = lineup.ball_distance * alignment;
    const double off_line = lineup.ball_distance * abs(cross(lineup.to_ball, lineup.to_goal));
    const double half_width = corridor_share * spot_distance;
    const bool in_corridor = behind > 0 && behind <= spot_distance && off_line <= half_width;
    if (in_corridor || length(to_spot) <= half_width) return {GoalSeekMode::approach, drive(lineup, 0)};
    return {GoalSeekMode::reposition, go_around(lineup, to_spot, min(options.push_distance, spot_distance))};
}

template <Vector V>
Status check_candidate(const GoalCandidate<V>& goal) noexcept {
    VEER_TRY(check_finite("position", goal.position));
    return check_non_negative("priority", goal.priority);
}

template <Vector V>
Status check_pitch(const Pitch<V>& pitch) noexcept {
    VEER_TRY(check_finite("pitch.player", pitch.player));
    if (pitch.ball) VEER_TRY(check_finite("pitch.ball", *pitch.ball));
    VEER_TRY(check_each("pitch.target_goals", pitch.target_goals, check_candidate<V>));
    return check_each("pitch.avoid_goals", pitch.avoid_goals, [](V goal) { return check_finite("", goal); });
}

}  // namespace

Status check_goal_options(const GoalSeekOptions& options) noexcept {
    VEER_TRY(check_non_negative("options.approach_distance", options.approach_distance));
    VEER_TRY(check_non_negative("options.push_distance", options.push_distance));
    VEER_TRY(check_in_range("options.push_alignment_threshold", options.push_alignment_threshold, -1, 1));
    VEER_TRY(check_non_negative("options.avoidance_strength", options.avoidance_strength));
    VEER_TRY(check_in_range("options.avoidance_alignment_threshold", options.avoidance_alignment_threshold,
                            -1, 1));
    return check_non_negative("options.min_force_length", options.min_force_length);
}

template <Vector V>
GoalSteering<V> steer_to_goal(const Pitch<V>& pitch, const GoalSeekOptions& options) noexcept {
    if (!pitch.ball || pitch.target_goals.empty()) return {};
    const Vec2d player = on_ground(pitch.player);
    const Vec2d ball = on_ground(*pitch.ball);
    const Vec2d to_ball = direction_to(player, ball);
    const std::size_t target = best_goal(pitch.target_goals, ball, to_ball);

    const double scale =
        max(distance(player, ball), options.approach_distance) > farthest ? reduced_scale : 1;
    GoalSeekOptions scaled = options;
    scaled.approach_distance *= scale;
    scaled.push_distance *= scale;
    scaled.min_force_length *= scale;
    const Lineup lineup{to_ball, direction_to(ball, on_ground(pitch.target_goals[target].position)),
                        distance(player * scale, ball * scale)};

    const Choice choice = choose(lineup, veer_from(pitch.avoid_goals, ball, lineup, scaled), scaled);
    if (is_zero(choice.steering) || length(choice.steering) < scaled.min_force_length) {
        return {GoalSeekMode::idle, {}, target};
    }
    return {choice.mode, from_ground<V>(unit(choice.steering)), target};
}

}  // namespace detail

template <Vector V>
Result<GoalSteering<V>> goal_seek(const Pitch<V>& pitch, const GoalSeekOptions& options) noexcept {
    VEER_TRY(detail::check_pitch(pitch));
    VEER_TRY(detail::check_goal_options(options));
    return detail::steer_to_goal(pitch, options);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define VEER_INSTANTIATE(V)                                                                           \
    template GoalSteering<V> detail::steer_to_goal(const Pitch<V>&, const GoalSeekOptions&) noexcept; \
    template VEER_API Result<GoalSteering<V>> goal_seek(const Pitch<V>&, const GoalSeekOptions&) noexcept;
VEER_FOR_EACH_VECTOR(VEER_INSTANTIATE)
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace veer
