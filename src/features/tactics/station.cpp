#include "features/tactics/station.hpp"

#include "motion/checks.hpp"

namespace veer {

template <Vector V>
Result<BasicSteering<V>> match_velocity(const BasicAgent<V>& agent, Like<V> velocity) noexcept {
    VEER_TRY(detail::check_agent(agent));
    VEER_TRY(detail::check_finite("velocity", velocity));
    return detail::steer_toward(agent, detail::limit(velocity, agent.max_speed));
}

template <Vector V>
Result<BasicSteering<V>> offset_pursuit(const BasicAgent<V>& agent, const LeaderMotion<V>& leader,
                                        Like<V> offset) noexcept {
    VEER_TRY(detail::check_agent(agent));
    VEER_TRY(detail::check_finite("leader.position", leader.position));
    VEER_TRY(detail::check_finite("leader.velocity", leader.velocity));
    VEER_TRY(detail::check_finite("leader.forward", leader.forward));
    VEER_TRY(detail::check_finite("leader.turning", leader.turning));
    VEER_TRY(detail::check_finite("offset", offset));
    const detail::Station<V> station = detail::station_beside(leader, offset);
    VEER_TRY(detail::representable("offset", station.position));
    return detail::finite_steering(agent, detail::station_velocity(agent, station));
}

template <Vector V>
Result<BasicSteering<V>> interpose(const BasicAgent<V>& agent, const BasicAgent<V>& first,
                                   const BasicAgent<V>& second, const InterposeOptions& options) noexcept {
    VEER_TRY(detail::check_agent(agent));
    VEER_TRY(detail::check_finite("first.position", first.position));
    VEER_TRY(detail::check_finite("first.velocity", first.velocity));
    VEER_TRY(detail::check_finite("second.position", second.position));
    VEER_TRY(detail::check_finite("second.velocity", second.velocity));
    VEER_TRY(detail::check_in_range("options.share", options.share, 0, 1));
    const detail::Station<V> station =
        detail::station_between<V>({first.position, first.velocity}, {second.position, second.velocity},
                                   static_cast<ScalarOf<V>>(options.share));
    return detail::finite_steering(agent, detail::station_velocity(agent, station));
}

template <Vector V>
Result<BasicSteering<V>> hide(const BasicAgent<V>& agent, Like<V> threat,
                              Like<std::span<const Zone<V>>> covers, const HideOptions& options) noexcept {
    using T = ScalarOf<V>;
    VEER_TRY(detail::check_agent(agent));
    VEER_TRY(detail::check_finite("threat", threat));
    VEER_TRY(detail::check_zones("covers", covers));
    VEER_TRY(detail::check_option<T>("options.distance", options.distance));
    const auto panic_distance = detail::read_limit<T>("options.panic_distance", options.panic_distance);
    VEER_TRY(panic_distance);

    std::optional<V> desired = detail::flee_velocity(agent, threat, *panic_distance);
    T least = detail::infinity<T>;
    for (const Zone<V>& cover : covers) {
        const Zone<V> zone{cover.center, cover.radius + static_cast<T>(options.distance)};
        const V place = detail::hiding_place(zone, threat);
        const T gap = detail::distance(agent.position, place);
        if (!desired || !(gap < least)) continue;
        least = gap;
        desired = detail::velocity_round(agent, zone, place);
    }
    return detail::finite_steering(agent, desired);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define VEER_INSTANTIATE(V)                                                                                  \
    template VEER_API Result<BasicSteering<V>> match_velocity(const BasicAgent<V>&, V) noexcept;             \
    template VEER_API Result<BasicSteering<V>> offset_pursuit(const BasicAgent<V>&, const LeaderMotion<V>&,  \
                                                              V) noexcept;                                   \
    template VEER_API Result<BasicSteering<V>> interpose(                                                    \
        const BasicAgent<V>&, const BasicAgent<V>&, const BasicAgent<V>&, const InterposeOptions&) noexcept; \
    template VEER_API Result<BasicSteering<V>> hide(const BasicAgent<V>&, V, std::span<const Zone<V>>,       \
                                                    const HideOptions&) noexcept;
// NOLINTEND(bugprone-macro-parentheses)
VEER_FOR_EACH_VECTOR(VEER_INSTANTIATE)
#undef VEER_INSTANTIATE

}  // namespace veer
