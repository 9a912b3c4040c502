#pragma once

#include <concepts>

#include "veer/api.h"
#include "veer/result.hpp"

/// Trigonometry that gives the same bits on every platform, which the C library's does not.
/// For `float` and `double`. Angles are in radians. A call fails if an argument is not finite.
namespace veer::trig {

/// The sine, for an angle of any size.
template <std::floating_point T>
VEER_API Result<T> sin(T angle) noexcept;

/// The cosine, for an angle of any size.
template <std::floating_point T>
VEER_API Result<T> cos(T angle) noexcept;

/// The angle of the point (x, y), from -pi to pi. The origin gives 0.
template <std::floating_point T>
VEER_API Result<T> atan2(T y, T x) noexcept;

/// The angle, from 0 to pi, whose cosine is `x`. Also fails outside -1 to 1.
template <std::floating_point T>
VEER_API Result<T> acos(T x) noexcept;

}  // namespace veer::trig
