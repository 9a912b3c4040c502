#include "features/basic/avoidance.hpp"

#include "motion/checks.hpp"

namespace veer {
namespace {

template <std::floating_point T>
Status check_options(const AvoidObstaclesOptions& options) {
    VEER_TRY(detail::check_option<T>("options.look_ahead", options.look_ahead));
    VEER_TRY(detail::check_option<T>("options.radius", options.radius));
    if (options.side_preference == 1 || options.side_preference == -1) return {};
    return detail::bad_value("options.side_preference", "1 or -1",
                             detail::NumberText(options.side_preference));
}

}  // namespace

template <Vector V>
Result<AvoidSteering<V>> avoid_obstacles(const BasicAgent<V>& agent, Like<V> desired_velocity,
                                         Like<ObstacleQuery<V>> query,
                                         const AvoidObstaclesOptions& options) noexcept {
    using T = ScalarOf<V>;
    VEER_TRY(detail::check_agent(agent));
    VEER_TRY(detail::check_finite("desired_velocity", desired_velocity));
    VEER_TRY(check_options<T>(options));
    if (!query) return Error(ErrorCode::invalid_argument, "query", "must not be empty");

    const AvoidSteering<V> clear{{desired_velocity, {}}, false};
    const auto cast = detail::avoidance_cast(agent, desired_velocity, static_cast<T>(options.look_ahead),
                                             static_cast<T>(options.radius));
    if (!cast) return clear;
    const std::optional<ObstacleHit<V>> hit = query(*cast);
    if (!hit) return clear;
    VEER_TRY(detail::check_hit(*hit, cast->max_distance));

    const auto deflected =
        detail::avoidance_velocity(agent, desired_velocity, *cast, *hit, options.side_preference);
    if (!deflected) return clear;
    return AvoidSteering<V>{detail::steer_toward(agent, *deflected), true};
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define VEER_INSTANTIATE(V)                                                                               \
    template VEER_API Result<AvoidSteering<V>> avoid_obstacles(const BasicAgent<V>&, V, ObstacleQuery<V>, \
                                                               const AvoidObstaclesOptions&) noexcept;
// NOLINTEND(bugprone-macro-parentheses)
VEER_FOR_EACH_VECTOR(VEER_INSTANTIATE)

}  // namespace veer
