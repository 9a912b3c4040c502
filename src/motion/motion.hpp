#pragma once

// Combining accelerations and applying them, unchecked.

#include "math/vector.hpp"

namespace veer::detail {

/// `limit(base + change * factor, max_length)`, also where the sum overflows. `factor` is not negative.
template <Vector V>
inline V limited_sum(V base, V change, ScalarOf<V> factor, ScalarOf<V> max_length) noexcept {
    using T = ScalarOf<V>;
    const V sum = base + change * factor;
    if (squared_length(sum) <= largest<T> || is_finite(sum)) [[likely]] {
        return limit(sum, max_length);
    }
    const T shrink = max(factor, 1);
    const V half = divide(base, shrink) * T{0.5} + change * (factor / shrink / 2);
    return unit(half) * min(length(half) * shrink * 2, max_length);
}

/// The velocity after a step of `dt`.
template <Vector V>
inline V next_velocity(V velocity, V acceleration, ScalarOf<V> max_speed, ScalarOf<V> dt) noexcept {
    return limited_sum(velocity, acceleration, dt, max_speed);
}

/// Spends a limited acceleration on requests, the most important first.
template <Vector V>
class AccelerationBudget {
public:
    explicit AccelerationBudget(ScalarOf<V> max_acceleration) noexcept : remaining_(max_acceleration) {}

    /// Grants as much of `acceleration * weight` as is left.
    void spend(V acceleration, ScalarOf<V> weight = 1) noexcept {
        const V granted = limited_sum(V{}, acceleration, weight, remaining_);
        total_ = total_ + granted;
        remaining_ = max(remaining_ - length(granted), 0);
    }

    V total() const noexcept { return total_; }

private:
    V total_;
    ScalarOf<V> remaining_;
};

}  // namespace veer::detail
