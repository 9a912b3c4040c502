#include "math/number_text.hpp"

#include "math/decimal.hpp"
#include "math/scalar.hpp"

namespace veer::detail {

void NumberText::append(std::string_view piece) noexcept {
    length_ += piece.copy(text_ + length_, sizeof(text_) - length_);
}

void NumberText::append_whole(std::uint64_t value) noexcept {
    if (value >= 10) append_whole(value / 10);
    const auto digit = static_cast<char>('0' + value % 10);
    append({&digit, 1});
}

void NumberText::append_real(double value, int precision, int least_exponent) noexcept {
    if (!is_finite(value) && abs(value) != infinity<double>) return append("NaN");
    if (value == 0) return append("0");
    if (value < 0) append("-");
    if (!is_finite(value)) return append("infinity");

    const Decimal decimal = to_decimal(abs(value), precision, least_exponent);
    const NumberText digits(decimal.digits);
    const int longest_plain = max(12, static_cast<int>(digits.view().size()) + 4);
    if (decimal.exponent >= -4 && decimal.exponent < longest_plain)
        return append_with_point(digits, decimal.exponent);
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
