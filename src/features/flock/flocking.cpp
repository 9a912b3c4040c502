#include "features/flock/flocking.hpp"

#include "motion/checks.hpp"
#include "motion/closest_approach.hpp"

namespace veer {
namespace {

template <Vector V>
Status check_neighbor(const BasicAgent<V>& neighbor, bool repeats_own_id) {
    VEER_TRY(detail::check_finite("position", neighbor.position));
    VEER_TRY(detail::check_finite("velocity", neighbor.velocity));
    if (!repeats_own_id) return {};
    // Most likely no id was set, and every neighbor would be skipped as the agent itself.
    return Error(ErrorCode::invalid_argument, "id",
                 "is the second that equals agent.id; give each agent its own");
}

template <Vector V>
Status check_flock(const BasicAgent<V>& agent, Neighbors<V> neighbors, const NeighborOptions& options) {
    VEER_TRY(detail::check_agent(agent));
    VEER_TRY(detail::check_option<ScalarOf<V>>("options.radius", options.radius));
    // As a float, a full turn rounds up.
    constexpr double full_turn = 2 * detail::pi<float>;
    VEER_TRY(
        detail::check_in_range("options.field_of_view", options.field_of_view.value_or(0), 0, full_turn));

    bool seen_own_id = false;
    for (std::size_t index = 0; index < neighbors.size(); ++index) {
        const bool has_own_id = neighbors[index].id == agent.id;
        const Status status = check_neighbor(neighbors[index], has_own_id && seen_own_id);
        if (!status) return detail::in_element("neighbors", index, status.error());
        seen_own_id = seen_own_id || has_own_id;
    }
    return {};
}

}  // namespace

template <Vector V>
Result<BasicSteering<V>> separation(const BasicAgent<V>& agent, Neighbors<V> neighbors,
                                    const NeighborOptions& options) noexcept {
    VEER_TRY(check_flock(agent, neighbors, options));
    return detail::steer_toward(agent, detail::separation_velocity<V>({agent, neighbors, options}));
}

template <Vector V>
Result<BasicSteering<V>> alignment(const BasicAgent<V>& agent, Neighbors<V> neighbors,
                                   const NeighborOptions& options) noexcept {
    VEER_TRY(check_flock(agent, neighbors, options));
    return detail::steer_toward(agent, detail::alignment_velocity<V>({agent, neighbors, options}));
}

template <Vector V>
Result<BasicSteering<V>> cohesion(const BasicAgent<V>& agent, Neighbors<V> neighbors,
                                  const NeighborOptions& options) noexcept {
    VEER_TRY(check_flock(agent, neighbors, options));
    return detail::steer_toward(agent, detail::cohesion_velocity<V>({agent, neighbors, options}));
}

template <Vector V>
Result<AvoidSteering<V>> avoid_agents(const BasicAgent<V>& agent, Like<V> desired_velocity,
                                      Neighbors<V> neighbors, const AvoidAgentsOptions& options) noexcept {
    using T = ScalarOf<V>;
    VEER_TRY(check_flock(agent, neighbors, {}));
    VEER_TRY(detail::check_finite("desired_velocity", desired_velocity));
    VEER_TRY(detail::check_option<T>("options.clearance", options.clearance));
    VEER_TRY(detail::check_positive("options.time_horizon", options.time_horizon));
    const auto horizon = static_cast<T>(detail::min(options.time_horizon, detail::largest<T>));

    V velocity = desired_velocity;
    for (const BasicAgent<V>& other : neighbors) {
        if (other.id == agent.id) continue;
        const V change = detail::passing_change(agent, desired_velocity, other,
                                                static_cast<T>(options.clearance), horizon);
        velocity = detail::limited_sum(velocity, change, 1, detail::largest<T>);
    }
    if (velocity == desired_velocity) return AvoidSteering<V>{{desired_velocity, {}}, false};
    return AvoidSteering<V>{detail::steer_toward(agent, detail::limit(velocity, agent.max_speed)), true};
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define VEER_INSTANTIATE(V)                                                                        \
    template VEER_API Result<BasicSteering<V>> separation(const BasicAgent<V>&, Neighbors<V>,      \
                                                          const NeighborOptions&) noexcept;        \
    template VEER_API Result<BasicSteering<V>> alignment(const BasicAgent<V>&, Neighbors<V>,       \
                                                         const NeighborOptions&) noexcept;         \
    template VEER_API Result<BasicSteering<V>> cohesion(const BasicAgent<V>&, Neighbors<V>,        \
                                                        const NeighborOptions&) noexcept;          \
    template VEER_API Result<AvoidSteering<V>> avoid_agents(const BasicAgent<V>&, V, Neighbors<V>, \
                                                            const AvoidAgentsOptions&) noexcept;
// NOLINTEND(bugprone-macro-parentheses)
VEER_FOR_EACH_VECTOR(VEER_INSTANTIATE)

}  // namespace veer
