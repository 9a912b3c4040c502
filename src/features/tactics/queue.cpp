#include "features/tactics/queue.hpp"

#include "math/check_each.hpp"
#include "motion/checks.hpp"

namespace veer {

template <Vector V>
Result<BasicSteering<V>> queue(const BasicAgent<V>& agent, Like<V> desired_velocity,
                               Like<std::span<const Queuer<V>>> others,
                               const QueueOptions& options) noexcept {
    using T = ScalarOf<V>;
    VEER_TRY(detail::check_agent(agent));
    VEER_TRY(detail::check_finite("desired_velocity", desired_velocity));
    VEER_TRY(detail::check_option<T>("options.spacing", options.spacing));
    VEER_TRY(detail::check_option<T>("options.clearance", options.clearance));
    int namesakes = 0;
    const auto check_other = [&](const Queuer<V>& other) -> Status {
        if (other.id == agent.id && ++namesakes > 1) {
            return Error(ErrorCode::invalid_argument, "id", "is the agent's own again; give each its own");
        }
        VEER_TRY(detail::check_finite("position", other.position));
        VEER_TRY(detail::check_finite("velocity", other.velocity));
        return detail::check_finite("heading", other.heading);
    };
    VEER_TRY(detail::check_each("others", others, check_other));

    const V direction = detail::unit(desired_velocity);
    T speed = agent.max_speed;
    for (const Queuer<V>& other : others) {
        speed =
            detail::min(speed, detail::speed_behind(agent, direction, other, static_cast<T>(options.spacing),
                                                    static_cast<T>(options.clearance)));
    }
    return detail::steer_toward(agent, detail::limit(desired_velocity, speed));
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define VEER_INSTANTIATE(V)                                                                               \
    template VEER_API Result<BasicSteering<V>> queue(const BasicAgent<V>&, V, std::span<const Queuer<V>>, \
                                                     const QueueOptions&) noexcept;
// NOLINTEND(bugprone-macro-parentheses)
VEER_FOR_EACH_VECTOR(VEER_INSTANTIATE)
#undef VEER_INSTANTIATE

}  // namespace veer
