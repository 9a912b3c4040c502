#include "features/basic/wander.hpp"

#include "motion/checks.hpp"

namespace veer {

template <Vector V>
Result<WanderSteering<V>> wander(const BasicAgent<V>& agent, const BasicWanderState<V>& state,
                                 RandomSource random, const WanderOptions& options) noexcept {
    using T = ScalarOf<V>;
    VEER_TRY(detail::check_agent(agent));
    VEER_TRY(detail::check_finite("state.direction", state.direction));
    VEER_TRY(detail::check_option<T>("options.circle_distance", options.circle_distance));
    VEER_TRY(detail::check_option<T>("options.circle_radius", options.circle_radius));
    VEER_TRY(detail::check_option<T>("options.max_angle_change", options.max_angle_change));
    if (!random) return Error(ErrorCode::invalid_argument, "random", "must not be empty");

    const double draw = random();
    VEER_TRY(detail::check_in_range("random()", draw, 0, 1));
    const V direction =
        detail::next_wander_direction(agent, state.direction, draw, static_cast<T>(options.max_angle_change));
    const V desired = detail::wander_velocity(agent, direction, static_cast<T>(options.circle_distance),
                                              static_cast<T>(options.circle_radius));
    return WanderSteering<V>{detail::steer_toward(agent, desired), {direction}};
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define VEER_INSTANTIATE(V)                                                                              \
    template VEER_API Result<WanderSteering<V>> wander(const BasicAgent<V>&, const BasicWanderState<V>&, \
                                                       RandomSource, const WanderOptions&) noexcept;
// NOLINTEND(bugprone-macro-parentheses)
VEER_FOR_EACH_VECTOR(VEER_INSTANTIATE)

}  // namespace veer
