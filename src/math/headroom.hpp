#pragma once

#include "math/check.hpp"

namespace veer::detail {

/// `formula(1)`, or a range error only if its true value is too large. `formula(scale)` gives the vector
/// times `scale`. If that overflows on the way it is worked out again at `reduced`, a power of two below 1.
template <class T, class Formula>
auto with_headroom(std::string_view place, T reduced, const Formula& formula) noexcept {
    const auto value = formula(T{1});
    return representable(place, is_finite(value) ? value : divide(formula(reduced), reduced));
}

}  // namespace veer::detail
