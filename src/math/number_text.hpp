#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

namespace veer::detail {

/// A number as text for an error message, with no allocation and no locale. It has the fewest digits
/// that tell it from every other number of its type. A temporary lives long enough to be a piece of an Error.
class NumberText {
public:
    explicit NumberText(float value) noexcept { append_real(value, 24, -149); }
    explicit NumberText(double value) noexcept { append_real(value, 53, -1074); }

    template <std::integral T>
    explicit NumberText(T value) noexcept {
        auto magnitude = static_cast<std::uint64_t>(value);
        if constexpr (std::is_signed_v<T>) {
            if (value < 0) {
                append("-");
                magnitude = 0 - magnitude;
            }
        }
        append_whole(magnitude);
    }

    std::string_view view() const noexcept { return {text_, length_}; }
    operator std::string_view() const noexcept { return view(); }

private:
    void append(std::string_view piece) noexcept;
    void append_whole(std::uint64_t value) noexcept;
    /// For a type with `precision` bits whose smallest number is 2^`least_exponent`.
    void append_real(double value, int precision, int least_exponent) noexcept;
    void append_with_point(std::string_view digits, int exponent) noexcept;

    char text_[32] = {};
    std::size_t length_ = 0;
};

}  // namespace veer::detail
