#include "features/tactics/context.hpp"

#include "features/tactics/station.hpp"
#include "motion/checks.hpp"

namespace veer {

template <Vector V>
Result<BasicSteering<V>> context_steering(const BasicAgent<V>& agent,
                                          Like<std::span<const Attraction<V>>> interests,
                                          Like<std::span<const Zone<V>>> dangers,
                                          const ContextOptions& options) noexcept {
    using T = ScalarOf<V>;
    VEER_TRY(detail::check_agent(agent));
    const auto check_interest = [](const Attraction<V>& interest) -> Status {
        VEER_TRY(detail::check_finite("position", interest.position));
        return detail::check_non_negative("weight", interest.weight);
    };
    VEER_TRY(detail::check_each("interests", interests, check_interest));
    VEER_TRY(detail::check_zones("dangers", dangers));
    VEER_TRY(detail::check_positive_option<T>("options.look_ahead", options.look_ahead));

    const detail::Context<V> context{agent.position, interests, dangers, static_cast<T>(options.look_ahead)};
    const auto all_the_way = [](V /*direction*/, T reach) { return reach; };
    return detail::finite_steering(agent, detail::context_velocity(agent, context, all_the_way));
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define VEER_INSTANTIATE(V)                                                             \
    template VEER_API Result<BasicSteering<V>> context_steering(                        \
        const BasicAgent<V>&, std::span<const Attraction<V>>, std::span<const Zone<V>>, \
        const ContextOptions&) noexcept;
// NOLINTEND(bugprone-macro-parentheses)
VEER_FOR_EACH_VECTOR(VEER_INSTANTIATE)
#undef VEER_INSTANTIATE

}  // namespace veer
