#include "motion/seek.hpp"

#include "motion/checks.hpp"

namespace veer {

template <Vector V>
Result<BasicSteering<V>> seek(const BasicAgent<V>& agent, Like<V> target) noexcept {
    VEER_TRY(detail::check_agent(agent));
    VEER_TRY(detail::check_finite("target", target));
    return detail::steer_toward(agent, detail::seek_velocity(agent, target));
}

template <Vector V>
Result<BasicSteering<V>> flee(const BasicAgent<V>& agent, Like<V> threat,
                              const FleeOptions& options) noexcept {
    VEER_TRY(detail::check_agent(agent));
    VEER_TRY(detail::check_finite("threat", threat));
    const auto panic_distance =
        detail::read_limit<ScalarOf<V>>("options.panic_distance", options.panic_distance);
    VEER_TRY(panic_distance);
    return detail::steer_toward(agent, detail::flee_velocity(agent, threat, *panic_distance));
}

template <Vector V>
Result<BasicSteering<V>> arrive(const BasicAgent<V>& agent, Like<V> target,
                                const ArriveOptions& options) noexcept {
    using T = ScalarOf<V>;
    VEER_TRY(detail::check_agent(agent));
    VEER_TRY(detail::check_finite("target", target));
    VEER_TRY(detail::check_option<T>("options.slow_radius", options.slow_radius));
    VEER_TRY(detail::check_option<T>("options.stop_radius", options.stop_radius));
    const V desired = detail::arrive_velocity(agent, target, static_cast<T>(options.slow_radius),
                                              static_cast<T>(options.stop_radius));
    return detail::steer_toward(agent, desired);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define VEER_INSTANTIATE(V)                                                                                \
    template VEER_API Result<BasicSteering<V>> seek(const BasicAgent<V>&, V) noexcept;                     \
    template VEER_API Result<BasicSteering<V>> flee(const BasicAgent<V>&, V, const FleeOptions&) noexcept; \
    template VEER_API Result<BasicSteering<V>> arrive(const BasicAgent<V>&, V, const ArriveOptions&) noexcept;
// NOLINTEND(bugprone-macro-parentheses)
VEER_FOR_EACH_VECTOR(VEER_INSTANTIATE)

}  // namespace veer
