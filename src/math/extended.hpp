#pragma once

// More range and more precision than a double has, for the few places that need them.

#include "math/vector.hpp"

namespace veer::detail {

/// The `e` with 2^e <= |x| < 2^(e + 1), for a finite `x`. Zero gives less than any other number.
inline int exponent_of(double x) noexcept {
    const bool subnormal = abs(x) < 0x1p-1022;
    const auto bits = std::bit_cast<std::uint64_t>(abs(subnormal ? x * 0x1p64 : x));
    return static_cast<int>(bits >> 52) - 1023 - (subnormal ? 64 : 0);
}

/// `value * 2^exponent` for a double or a vector of doubles. Exact unless it overflows or underflows.
template <class T>
T times_power_of_two(T value, int exponent) noexcept {
    while (exponent != 0) {
        const int step = clamp(exponent, -1000, 1000);
        value = value * std::bit_cast<double>(static_cast<std::uint64_t>(step + 1023) << 52);
        exponent -= step;
    }
    return value;
}

/// The sum `high + low`, left unevaluated: about 106 bits, after Dekker, "A floating-point technique for
/// extending the available precision" (1971). `high` is the sum rounded to a double.
struct DoubleDouble {
    double high = 0;
    double low = 0;
};

inline DoubleDouble exact_sum(double a, double b) noexcept {
    const double sum = a + b;
    const double b_part = sum - a;
    return {sum, (a - (sum - b_part)) + (b - b_part)};
}

/// Two halves of 26 bits, whose products with other such halves are exact.
inline DoubleDouble split_in_halves(double x) noexcept {
    const double spread = x * (0x1p27 + 1);
    const double high = spread - (spread - x);
    return {high, x - high};
}

/// Exact, without a fused multiply-add, for factors below 2^996 whose product does not underflow.
inline DoubleDouble exact_product(double a, double b) noexcept {
    const double product = a * b;
    const DoubleDouble x = split_in_halves(a);
    const DoubleDouble y = split_in_halves(b);
    return {product, x.high * y.high - product + x.high * y.low + x.low * y.high + x.low * y.low};
}

inline DoubleDouble plus(DoubleDouble a, DoubleDouble b) noexcept {
    const DoubleDouble highs = exact_sum(a.high, b.high);
    const DoubleDouble lows = exact_sum(a.low, b.low);
    const DoubleDouble partial = exact_sum(highs.high, highs.low + lows.high);
    return exact_sum(partial.high, partial.low + lows.low);
}

inline DoubleDouble minus(DoubleDouble a, DoubleDouble b) noexcept {
    return plus(a, {-b.high, -b.low});
}

inline DoubleDouble times(DoubleDouble a, DoubleDouble b) noexcept {
    const DoubleDouble highs = exact_product(a.high, b.high);
    return exact_sum(highs.high, highs.low + (a.high * b.low + a.low * b.high));
}

/// `start + dot(a, b)`. Inlined, so that several of them share the halves of their factors.
[[gnu::always_inline]] inline DoubleDouble precise_dot(Vec3d a, Vec3d b, DoubleDouble start = {}) noexcept {
    const DoubleDouble in_plane = plus(plus(start, exact_product(a.x, b.x)), exact_product(a.y, b.y));
    return a.z == 0 ? in_plane : plus(in_plane, exact_product(a.z, b.z));
}

}  // namespace veer::detail
