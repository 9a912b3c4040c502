#pragma once

#include <optional>

#include "behaviors/basic.hpp"
#include "behaviors/check_agent.hpp"

namespace veer::detail {

/// `steer_toward`, for formulas whose intermediate results may have overflowed.
template <Vector V>
Result<BasicSteering<V>> finite_steering(const BasicAgent<V>& agent,
                                         const Like<std::optional<V>>& desired) noexcept {
    if (desired && !is_finite(*desired)) return unrepresentable("desired_velocity");
    return steer_toward(agent, desired);
}

/// `check_option`, and more than 0 as a T.
template <std::floating_point T>
Status check_positive_option(std::string_view place, double value) noexcept {
    VEER_TRY(check_option<T>(place, value));
    return check_positive(place, static_cast<T>(value));
}

}  // namespace veer::detail
