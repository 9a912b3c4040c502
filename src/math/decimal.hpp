#pragma once

#include <cstdint>

namespace veer::detail {

/// A number whose first digit is worth 10^exponent. `digits` ends in no zero.
struct Decimal {
    std::uint64_t digits;
    int exponent;
};

/// The nearest of the shortest decimals that read back as `value`, which is positive and finite. It is of a
/// type with `precision` bits whose smallest number is 2^`least_exponent`.
Decimal to_decimal(double value, int precision, int least_exponent);

inline Decimal to_decimal(float value) {
    return to_decimal(value, 24, -149);
}

inline Decimal to_decimal(double value) {
    return to_decimal(value, 53, -1074);
}

}  // namespace veer::detail
