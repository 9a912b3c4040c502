// The free-format method of Steele and White, "How to print floating-point numbers accurately" (1990).
// std::to_chars has no floats before macOS 13.3 and iOS 16.3, and its tables would swell the WebAssembly.

#include "math/decimal.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace veer::detail {
namespace {

/// A whole number with room for 2^1100.
class Wide {
public:
    explicit Wide(std::uint64_t value) {
        words_[size - 1] = static_cast<std::uint32_t>(value);
        words_[size - 2] = static_cast<std::uint32_t>(value >> 32U);
    }

    Wide operator+(const Wide& other) const { return combined(1, other, 1); }
    Wide operator-(const Wide& other) const { return combined(1, other, -1); }
    Wide operator*(std::uint32_t factor) const { return combined(factor, *this, 0); }

    Wide operator<<(int bits) const {
        Wide shifted = *this;
        for (; bits > 0; bits -= 30) {
            shifted = shifted * (1U << std::min(bits, 30));
        }
        return shifted;
    }

    bool operator<(const Wide& other) const { return words_ < other.words_; }

private:
    /// This times `factor`, plus `other` times `other_factor`. The sum must not be negative.
    Wide combined(std::int64_t factor, const Wide& other, std::int64_t other_factor) const {
        Wide sum(0);
        sum.top_ = std::max<std::size_t>(std::min(top_, other.top_), 1) - 1;
        std::int64_t carry = 0;
        for (std::size_t index = size; index-- > sum.top_; carry >>= 32) {
            carry += words_[index] * factor + other.words_[index] * other_factor;
            sum.words_[index] = static_cast<std::uint32_t>(carry);
        }
        if (sum.words_[sum.top_] == 0) ++sum.top_;
        return sum;
    }

    static constexpr std::size_t size = 35;
    std::array<std::uint32_t, size> words_ = {};  // The highest first.
    std::size_t top_ = size - 2;                  // The words before this are zero.
};

/// Of `whole` * 2^`power`. At a step, the neighbor below is half as far as the one above.
template <class Whole>
Decimal shortest(std::uint64_t whole, int power, bool is_at_a_step) {
    // The value is rest / unit. The marks halfway to its neighbors are below / unit and above / unit away.
    const int up = std::max(power, 0);
    Whole rest = Whole{4 * whole} << up;
    Whole below = Whole{is_at_a_step ? 1U : 2U} << up;
    Whole above = Whole{2} << up;
    Whole unit = Whole{4} << (up - power);

    // A text that is exactly halfway reads as the even neighbor.
    const auto is_within = [whole](const Whole& gap, const Whole& mark) {
        return whole % 2 == 0 ? !(mark < gap) : gap < mark;
    };
    Decimal decimal{0, -1};
    for (; is_within(unit, rest + above); ++decimal.exponent) {
        unit = unit * 10;
    }
    while (true) {
        rest = rest * 10;
        below = below * 10;
        above = above * 10;
        decimal.digits *= 10;
        for (; !(rest < unit); ++decimal.digits) {
            rest = rest - unit;
        }
        const bool may_round_down = is_within(rest, below);
        if (is_within(unit, rest + above)) {
            const bool is_lower_better = decimal.digits % 2 == 0 ? !(unit < rest * 2) : rest * 2 < unit;
            if (!may_round_down || !is_lower_better) ++decimal.digits;
            return decimal;
        }
        if (may_round_down) return decimal;
        if (decimal.digits == 0) --decimal.exponent;
    }
}

}  // namespace

Decimal to_decimal(double value, int precision, int least_exponent) {
    constexpr std::uint64_t top_bit = std::uint64_t{1} << 52U;
    const auto bits = std::bit_cast<std::uint64_t>(value);
    const int wide_power = std::max(static_cast<int>(bits >> 52U), 1) - 1075;
    const int power = std::max(wide_power + 53 - precision, least_exponent);
    const std::uint64_t whole = (bits % top_bit + (bits >= top_bit ? top_bit : 0)) >> (power - wide_power);
    const bool is_at_a_step = whole == std::uint64_t{1} << (precision - 1) && power > least_exponent;

    // Nothing grows past 20 units, and a unit is 4 * 2^-power or at most 40 times the value.
    const bool fits_a_word = power >= -57 && power + precision <= 53;
    return fits_a_word ? shortest<std::uint64_t>(whole, power, is_at_a_step)
                       : shortest<Wide>(whole, power, is_at_a_step);
}

}  // namespace veer::detail
