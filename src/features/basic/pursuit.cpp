#include "features/basic/pursuit.hpp"

#include "motion/checks.hpp"

namespace veer {
namespace {

template <Vector V>
Result<ScalarOf<V>> read_max_prediction(const PursuitOptions& options) {
    return detail::read_limit<ScalarOf<V>>("options.max_prediction", options.max_prediction);
}

}  // namespace

template <Vector V>
Result<std::optional<ScalarOf<V>>> solve_intercept_time(V relative_position, Like<V> target_velocity,
                                                        ScalarOf<V> speed,
                                                        const PursuitOptions& options) noexcept {
    VEER_TRY(detail::check_finite("relative_position", relative_position));
    VEER_TRY(detail::check_finite("target_velocity", target_velocity));
    VEER_TRY(detail::check_non_negative("speed", speed));
    const auto latest = read_max_prediction<V>(options);
    VEER_TRY(latest);

    const auto found = detail::intercept_within(V{}, speed, relative_position, target_velocity, *latest);
    if (!found) return std::nullopt;
    if (!detail::is_finite(found->time)) return detail::unrepresentable("solve_intercept_time");
    return found->time;
}

template <Vector V>
Result<BasicSteering<V>> pursuit(const BasicAgent<V>& agent, const BasicAgent<V>& target,
                                 const PursuitOptions& options) noexcept {
    VEER_TRY(detail::check_agent(agent));
    VEER_TRY(detail::check_finite("target.position", target.position));
    VEER_TRY(detail::check_finite("target.velocity", target.velocity));
    const auto latest = read_max_prediction<V>(options);
    VEER_TRY(latest);
    return detail::steer_toward(agent,
                                detail::pursuit_velocity(agent, target.position, target.velocity, *latest));
}

template <Vector V>
Result<BasicSteering<V>> evade(const BasicAgent<V>& agent, const BasicAgent<V>& threat,
                               const PursuitOptions& options) noexcept {
    VEER_TRY(detail::check_agent(agent));
    VEER_TRY(detail::check_finite("threat.position", threat.position));
    VEER_TRY(detail::check_finite("threat.velocity", threat.velocity));
    const auto latest = read_max_prediction<V>(options);
    VEER_TRY(latest);
    return detail::steer_toward(agent,
                                detail::evade_velocity(agent, threat.position, threat.velocity, *latest));
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define VEER_INSTANTIATE(V)                                                                        \
    template VEER_API Result<std::optional<ScalarOf<V>>> solve_intercept_time(                     \
        V, V, ScalarOf<V>, const PursuitOptions&) noexcept;                                        \
    template VEER_API Result<BasicSteering<V>> pursuit(const BasicAgent<V>&, const BasicAgent<V>&, \
                                                       const PursuitOptions&) noexcept;            \
    template VEER_API Result<BasicSteering<V>> evade(const BasicAgent<V>&, const BasicAgent<V>&,   \
                                                     const PursuitOptions&) noexcept;
// NOLINTEND(bugprone-macro-parentheses)
VEER_FOR_EACH_VECTOR(VEER_INSTANTIATE)

}  // namespace veer
