#pragma once

// Trigonometry from + - * / and the square root alone, so that every platform gives the same bits.
// Angles are in radians, and arguments must be finite. Floats are computed in double and rounded once.

#include <concepts>

namespace veer::detail {

template <std::floating_point T>
struct SinCos {
    T sin;
    T cos;
};

SinCos<double> sin_cos(double angle) noexcept;

/// The angle of the point (x, y), in [-pi, pi]. The origin gives 0.
double atan2(double y, double x) noexcept;

/// In [0, pi]. `x` is clamped to [-1, 1] first, since dot products of unit vectors stray outside.
double acos(double x) noexcept;

inline SinCos<float> sin_cos(float angle) noexcept {
    const SinCos<double> wide = sin_cos(static_cast<double>(angle));
    return {static_cast<float>(wide.sin), static_cast<float>(wide.cos)};
}

inline float atan2(float y, float x) noexcept {
    return static_cast<float>(atan2(static_cast<double>(y), static_cast<double>(x)));
}

inline float acos(float x) noexcept {
    return static_cast<float>(acos(static_cast<double>(x)));
}

template <std::floating_point T>
T sin(T angle) noexcept {
    return sin_cos(angle).sin;
}

template <std::floating_point T>
T cos(T angle) noexcept {
    return sin_cos(angle).cos;
}

}  // namespace veer::detail
