#pragma once

// The arithmetic of bullet scripts, as in "180 - $rank * 20".

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "veer/function_ref.hpp"
#include "veer/result.hpp"

namespace veer::detail {

/// `$1` to this.
inline constexpr std::uint32_t most_parameters = 32;

/// One item of an expression in postfix order.
struct Term {
    /// Those with no operand, then those with one from `negate` on, and with two from `add` on.
    enum class Kind : std::uint8_t {
        number,
        parameter,
        random,
        rank,
        index,
        negate,
        sine,
        cosine,
        add,
        subtract,
        multiply,
        divide,
        remainder,
        least,
        greatest,
    };

    Kind kind = Kind::number;
    std::uint32_t parameter = 0;  ///< From 0.
    double number = 0;
};

/// Appends the terms of `text`. The error has no place, and its cause names the character.
Status parse_expression(std::string_view text, std::vector<Term>& terms);

struct Variables {
    std::span<const double> parameters;  ///< One that is missing counts as 0.
    double rank = 0;
    double index = 0;
    FunctionRef<double()> random;  ///< Called for each `$rand`, from left to right.
};

/// `number`, kept within 10^9 of zero; 0 if it is not a number.
inline double tamed(double number) noexcept {
    constexpr double edge = 1e9;
    if (number >= -edge) return number < edge ? number : edge;
    return number < 0 ? -edge : 0;
}

/// The tamed() value of one parsed expression.
double evaluate(std::span<const Term> terms, const Variables& variables);

}  // namespace veer::detail
