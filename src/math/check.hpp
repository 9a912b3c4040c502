#pragma once

// Checks of arguments, for use with VEER_TRY. `place` names the argument, and the error quotes the value.
// Every check also refuses NaN and infinity.

#include <string_view>

#include "math/number_text.hpp"
#include "math/try.hpp"
#include "math/vector.hpp"
#include "veer/result.hpp"

namespace veer::detail {

/// "`place`: must be `requirement`, but is `value`".
Error bad_value(std::string_view place, std::string_view requirement, const NumberText& value) noexcept;

/// "`place`: the result is too large to represent", with the code `out_of_range`.
Error unrepresentable(std::string_view place) noexcept;

/// Names the first component of `v` that is not finite, as in "target.y".
Error non_finite_component(std::string_view place, Vec3d v) noexcept;

template <std::floating_point T>
Status check_finite(std::string_view place, T value) noexcept {
    if (is_finite(value)) return {};
    return bad_value(place, "finite", NumberText(value));
}

template <Vector V>
Status check_finite(std::string_view place, V v) noexcept {
    if (is_finite(v)) return {};
    return non_finite_component(place, vector_cast<Vec3d>(v));
}

/// Any length but zero.
template <Vector V>
Status check_direction(std::string_view place, V direction) noexcept {
    if (is_zero(direction)) return Error(ErrorCode::invalid_argument, place, "must not be zero");
    return check_finite(place, direction);
}

template <std::floating_point T>
Status check_non_negative(std::string_view place, T value) noexcept {
    if (is_finite(value) && value >= 0) return {};
    return bad_value(place, is_finite(value) ? "0 or more" : "finite", NumberText(value));
}

template <std::floating_point T>
Status check_positive(std::string_view place, T value) noexcept {
    if (is_finite(value) && value > 0) return {};
    return bad_value(place, is_finite(value) ? "more than 0" : "finite", NumberText(value));
}

/// Both ends are allowed.
template <std::floating_point T>
Status check_in_range(std::string_view place, T value, std::type_identity_t<T> low,
                      std::type_identity_t<T> high) noexcept {
    if (is_finite(value) && value >= low && value <= high) return {};
    return Error(
        ErrorCode::invalid_argument, {place},
        {"must be from ", NumberText(low), " to ", NumberText(high), ", but is ", NumberText(value)});
}

/// For an option, which is a double at either precision: not negative, and small enough for a T.
template <std::floating_point T>
Status check_option(std::string_view place, double value) noexcept {
    VEER_TRY(check_non_negative(place, value));
    return check_in_range(place, value, 0, largest<T>);
}

/// `value`, or a range error if the scalar or vector has overflowed.
template <class T>
Result<T> representable(std::string_view place, T value) noexcept {
    if (is_finite(value)) return value;
    return unrepresentable(place);
}

}  // namespace veer::detail
