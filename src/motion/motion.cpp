#include "motion/motion.hpp"

#include "motion/checks.hpp"

namespace veer {
namespace {

template <Vector V>
using Terms = std::span<const Weighted<V>>;

template <Vector V>
Status check_term(const Weighted<V>& term) {
    VEER_TRY(detail::check_finite("acceleration", term.acceleration));
    return detail::check_non_negative("weight", term.weight);
}

template <Vector V>
Status check_terms(Terms<V> terms, ScalarOf<V> max_acceleration) {
    VEER_TRY(detail::check_each("terms", terms, check_term<V>));
    return detail::check_non_negative("max_acceleration", max_acceleration);
}

/// The limited weighted sum, for terms whose plain sum overflows.
template <Vector V>
V limit_huge_sum(Terms<V> terms, ScalarOf<V> max_acceleration) {
    using T = ScalarOf<V>;
    constexpr T headroom = 0x1p32;
    T heaviest = 1;
    for (const Weighted<V>& term : terms) {
        heaviest = detail::max(heaviest, term.weight);
    }
    V shrunk;
    for (const Weighted<V>& term : terms) {
        shrunk = shrunk + detail::divide(term.acceleration * (term.weight / heaviest), headroom);
    }
    return detail::unit(shrunk) * detail::min(detail::length(shrunk) * heaviest * headroom, max_acceleration);
}

/// `position + velocity * dt`, also where only the product overflows.
template <Vector V>
V moved(V position, V velocity, ScalarOf<V> dt) {
    const V plain = position + velocity * dt;
    if (detail::is_finite(plain)) return plain;
    return (detail::divide(position, 2) + velocity * (dt / 2)) * 2;
}

/// Braking toward zero only shrinks the velocity by a factor each step, and would never end by itself.
template <Vector V>
bool has_come_to_rest(const BasicAgent<V>& before, const BasicAgent<V>& after) {
    if (after.position != before.position) return false;
    const auto speed = detail::length(after.velocity);
    return speed < detail::length(before.velocity) && speed < after.max_speed * detail::epsilon<ScalarOf<V>>;
}

}  // namespace

template <Vector V>
Result<V> combine_weighted(Like<std::span<const Weighted<V>>> terms, ScalarOf<V> max_acceleration) noexcept {
    VEER_TRY(check_terms(terms, max_acceleration));
    V sum;
    for (const Weighted<V>& term : terms) {
        sum = sum + term.acceleration * term.weight;
    }
    return detail::is_finite(sum) ? detail::limit(sum, max_acceleration)
                                  : limit_huge_sum(terms, max_acceleration);
}

template <Vector V>
Result<V> combine_prioritized(Like<std::span<const Weighted<V>>> terms,
                              ScalarOf<V> max_acceleration) noexcept {
    VEER_TRY(check_terms(terms, max_acceleration));
    detail::AccelerationBudget<V> budget(max_acceleration);
    for (const Weighted<V>& term : terms) {
        budget.spend(term.acceleration, term.weight);
    }
    // With the largest possible limit, rounding alone can carry a component to infinity.
    V total = budget.total();
    for (int axis = 0; axis < V::dimensions; ++axis) {
        const auto part = detail::clamp(detail::component(total, axis), -max_acceleration, max_acceleration);
        detail::set_component(total, axis, part);
    }
    return total;
}

template <Vector V>
Result<BasicAgent<V>> integrate(const BasicAgent<V>& agent, Like<V> acceleration, ScalarOf<V> dt) noexcept {
    VEER_TRY(detail::check_agent(agent));
    VEER_TRY(detail::check_finite("acceleration", acceleration));
    VEER_TRY(detail::check_non_negative("dt", dt));

    BasicAgent<V> next = agent;
    next.velocity = detail::next_velocity(agent.velocity, acceleration, agent.max_speed, dt);
    next.position = moved(agent.position, next.velocity, dt);
    if (!detail::is_finite(next.position)) return detail::unrepresentable("agent.position");
    if (has_come_to_rest(agent, next)) next.velocity = {};
    return next;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define VEER_INSTANTIATE(V)                                                             \
    template VEER_API Result<V> combine_weighted<V>(Terms<V>, ScalarOf<V>) noexcept;    \
    template VEER_API Result<V> combine_prioritized<V>(Terms<V>, ScalarOf<V>) noexcept; \
    template VEER_API Result<BasicAgent<V>> integrate(const BasicAgent<V>&, V, ScalarOf<V>) noexcept;
// NOLINTEND(bugprone-macro-parentheses)
VEER_FOR_EACH_VECTOR(VEER_INSTANTIATE)

}  // namespace veer
