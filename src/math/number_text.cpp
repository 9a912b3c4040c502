#include "math/number_text.hpp"

#include "math/scalar.hpp"

namespace veer::detail {
namespace {

/// A number whose first digit is worth 10^exponent. `digits` ends in no zero.
struct Decimal {
    std::uint64_t digits;
    int exponent;
};

/// For a positive, finite `value`.
Decimal to_decimal(double value, int precision) {
    int exponent = 0;
    for (; value >= 10; ++exponent) {
        value /= 10;
    }
    for (; value < 1; --exponent) {
        value *= 10;
    }
    double scale = 1;
    for (int digit = 1; digit < precision; ++digit) {
        scale *= 10;
    }
    const double rounded = floor(value * scale + 0.5);
    if (rounded >= 10 * scale) ++exponent;
    auto digits = static_cast<std::uint64_t>(rounded);
    while (digits % 10 == 0) {
        digits /= 10;
    }
    return {digits, exponent};
}

}  // namespace

void NumberText::append(std::string_view piece) noexcept {
    length_ += piece.copy(text_ + length_, sizeof(text_) - length_);
}

void NumberText::append_whole(std::uint64_t value) noexcept {
    if (value >= 10) append_whole(value / 10);
    const auto digit = static_cast<char>('0' + value % 10);
    append({&digit, 1});
}

void NumberText::append_real(double value, int precision) noexcept {
    if (!is_finite(value) && abs(value) != infinity<double>) return append("NaN");
    if (value == 0) return append("0");
    if (value < 0) append("-");
    if (!is_finite(value)) return append("infinity");

    const Decimal decimal = to_decimal(abs(value), precision);
    const NumberText digits(decimal.digits);
    if (decimal.exponent >= -4 && decimal.exponent < 12) return append_with_point(digits, decimal.exponent);
    append_with_point(digits, 0);
    append("e");
    append(NumberText(decimal.exponent));
}

void NumberText::append_with_point(std::string_view digits, int exponent) noexcept {
    const int count = static_cast<int>(digits.size());
    const int lowest_place = min(exponent - count + 1, 0);
    for (int place = max(exponent, 0); place >= lowest_place; --place) {
        if (place == -1) append(".");
        const int index = exponent - place;
        append(index >= 0 && index < count ? std::string_view(digits.data() + index, 1) : "0");
    }
}

}  // namespace veer::detail
