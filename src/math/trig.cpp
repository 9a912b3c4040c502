#include "math/trig.hpp"

#include <array>
#include <cstddef>

#include "math/scalar.hpp"

namespace veer::detail {
namespace {

/// An angle as a number of quarter turns plus a remainder in about [-pi/4, pi/4].
struct ReducedAngle {
    std::uint32_t quarter_turns;
    double remainder;
};

/// Cody and Waite's reduction, for angles in [0, 2^20). The first two parts of pi/2 have 33 bits each,
/// so their products are exact.
ReducedAngle reduce_moderate(double angle) {
    constexpr double half_pi_parts[] = {0x1.921fb54400000p+0, 0x1.0b4611a600000p-34, 0x1.3198a2e037073p-69};
    const double nearest = floor(0.5 + angle * (2 / pi<double>));
    double remainder = angle;
    for (const double part : half_pi_parts) {
        remainder -= nearest * part;
    }
    return {static_cast<std::uint32_t>(nearest), remainder};
}

/// The 64 binary digits of 2/pi that end at the digit worth 2^-last.
std::uint64_t two_over_pi_digits(int last) {
    static constexpr std::uint64_t words[] = {
        0xA2F9836E4E441529, 0xFC2757D1F534DDC0, 0xDB6295993C439041, 0xFE5163ABDEBBC561, 0xB7246E3A424DD2E0,
        0x06492EEA09D1921C, 0xFE1DEB1CB129A73E, 0xE88235F52EBB4484, 0xE99C7026B45F7E41, 0x3991D639835339F4,
        0x9C845F8BBDF9283B, 0x1FF897FFDE05980F, 0xEF2F118B5A0A6D1F, 0x6D367ECF27CB09B7, 0x4F463F669E5FEA2D,
        0x7527BAC7EBE5F17B, 0x3D0739F78A5292EA, 0x6BFB5FB11F8D5D08};
    std::uint64_t digits = 0;
    for (int index = max(last - 64, 0); index < last; ++index) {
        digits = (digits << 1) | ((words[index / 64] >> (63 - index % 64)) & 1);
    }
    return digits;
}

/// The upper half of the 128-bit product.
std::uint64_t multiply_high(std::uint64_t a, std::uint64_t b) {
    constexpr std::uint64_t low = 0xFFFFFFFF;
    const std::uint64_t first = (a >> 32) * (b & low) + (((a & low) * (b & low)) >> 32);
    const std::uint64_t second = (a & low) * (b >> 32) + (first & low);
    return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
}

/// Payne and Hanek's reduction, for large positive angles: the digits of 2/pi that would add only whole
/// turns are skipped.
ReducedAngle reduce_large(double angle) {
    constexpr std::uint64_t leading_one = std::uint64_t{1} << 52;
    const auto bits = std::bit_cast<std::uint64_t>(angle);
    const std::uint64_t significand = (bits & (leading_one - 1)) | leading_one;
    const int exponent = static_cast<int>(bits >> 52) - 1075;

    // In units of 2^-62 quarter turns, so that a whole turn wraps around.
    const std::uint64_t phase = significand * two_over_pi_digits(exponent + 62) +
                                multiply_high(significand, two_over_pi_digits(exponent + 126));
    const std::uint64_t quarter_turns = (phase + (std::uint64_t{1} << 61)) >> 62;
    const auto remainder = static_cast<std::int64_t>(phase - (quarter_turns << 62));
    return {static_cast<std::uint32_t>(quarter_turns),
            static_cast<double>(remainder) * (0x1p-63 * pi<double>)};
}

/// The Taylor coefficients -1/first!, 1/(first + 2)!, -1/(first + 4)! and so on.
constexpr std::array<double, 8> factorial_series(int first) {
    std::array<double, 8> coefficients{};
    double factorial = 1;
    int next_factor = 2;
    for (int term = 0; term < 8; ++term) {
        while (next_factor <= first + 2 * term) {
            factorial *= next_factor++;
        }
        coefficients[term] = (term % 2 == 0 ? -1 : 1) / factorial;
    }
    return coefficients;
}

/// The Taylor coefficients -1/3, 1/5, -1/7 and so on.
constexpr std::array<double, 20> arctangent_series() {
    std::array<double, 20> coefficients{};
    for (int term = 0; term < 20; ++term) {
        coefficients[term] = (term % 2 == 0 ? -1.0 : 1.0) / (2 * term + 3);
    }
    return coefficients;
}

/// c[0] x + c[1] x^2 + ..., by Horner's rule.
template <std::size_t Count>
double power_series(const std::array<double, Count>& coefficients, double x) {
    double sum = 0;
    for (std::size_t term = Count; term > 0; --term) {
        sum = (sum + coefficients[term - 1]) * x;
    }
    return sum;
}

SinCos<double> sin_cos_of_reduced(ReducedAngle angle) {
    static constexpr auto sine_terms = factorial_series(3);
    static constexpr auto cosine_terms = factorial_series(2);
    const double x = angle.remainder;
    const double sine = x + x * power_series(sine_terms, x * x);
    const double cosine = 1 + power_series(cosine_terms, x * x);
    switch (angle.quarter_turns % 4) {
        case 0:
            return {sine, cosine};
        case 1:
            return {cosine, -sine};
        case 2:
            return {-sine, -cosine};
        default:
            return {-cosine, sine};
    }
}

/// For a slope in [0, 1]. Above tan(pi/8) the series converges slowly, so it is taken about pi/4.
double arctangent(double slope) {
    static constexpr auto terms = arctangent_series();
    const bool steep = slope > 0.41421356237309503;
    const double x = steep ? (slope - 1) / (slope + 1) : slope;
    const double angle = x + x * power_series(terms, x * x);
    return steep ? pi<double> / 4 + angle : angle;
}

}  // namespace

SinCos<double> sin_cos(double angle) noexcept {
    const double size = abs(angle);
    const SinCos<double> result =
        sin_cos_of_reduced(size < 0x1p20 ? reduce_moderate(size) : reduce_large(size));
    return {sign_bit(angle) ? -result.sin : result.sin, result.cos};
}

double atan2(double y, double x) noexcept {
    if (x == 0 && y == 0) return 0;
    const double run = abs(x);
    const double rise = abs(y);
    const double acute = rise <= run ? arctangent(rise / run) : pi<double> / 2 - arctangent(run / rise);
    const double angle = x < 0 ? pi<double> - acute : acute;
    return sign_bit(y) ? -angle : angle;
}

double acos(double x) noexcept {
    const double cosine = clamp(x, -1, 1);
    return 2 * atan2(sqrt(1 - cosine), sqrt(1 + cosine));
}

}  // namespace veer::detail
