#include "features/routes/path.hpp"

#include "math/check_each.hpp"
#include "motion/checks.hpp"

namespace veer {
namespace detail {
namespace {

template <Vector V>
Status check_path(std::span<const V> points, const FollowPathOptions& options) {
    using T = ScalarOf<V>;
    constexpr std::size_t most_points = std::size_t{1} << 22U;
    if (points.size() > most_points) {
        return Error(ErrorCode::limit_exceeded, {"points"}, {"may be at most ", NumberText(most_points)});
    }
    VEER_TRY(check_each("points", points, [](V point) { return check_finite("", point); }));
    if (options.mode < PathMode::open || options.mode > PathMode::back_and_forth) {
        return Error(ErrorCode::invalid_argument, "options.mode", "must be open, loop or back_and_forth");
    }
    VEER_TRY(check_positive_option<T>("options.radius", options.radius));
    VEER_TRY(check_option<T>("options.arrival.slow_radius", options.arrival.slow_radius));
    return check_option<T>("options.arrival.stop_radius", options.arrival.stop_radius);
}

}  // namespace
}  // namespace detail

template <Vector V>
Result<PathSteering<V>> follow_path(const BasicAgent<V>& agent, Like<std::span<const V>> points,
                                    const BasicPathProgress<V>& progress,
                                    const FollowPathOptions& options) noexcept {
    VEER_TRY(detail::check_agent(agent));
    VEER_TRY(detail::check_path(points, options));
    if (points.empty()) return PathSteering<V>{{agent.velocity, {}}, {}, false};

    const detail::PathCourse<V> course = detail::path_course(agent, points, progress, options);
    const Result<BasicSteering<V>> steering = detail::finite_steering(agent, course.velocity);
    VEER_TRY(steering);
    const auto stop_radius = static_cast<ScalarOf<V>>(options.arrival.stop_radius);
    const bool finished = course.is_last_leg && detail::is_at_target(agent, course.progress.to, stop_radius);
    return PathSteering<V>{*steering, course.progress, finished};
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define VEER_INSTANTIATE(V)                                                                         \
    template VEER_API Result<PathSteering<V>> follow_path(const BasicAgent<V>&, std::span<const V>, \
                                                          const BasicPathProgress<V>&,              \
                                                          const FollowPathOptions&) noexcept;
// NOLINTEND(bugprone-macro-parentheses)
VEER_FOR_EACH_VECTOR(VEER_INSTANTIATE)
#undef VEER_INSTANTIATE

}  // namespace veer
