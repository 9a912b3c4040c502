#pragma once

// Reads the plain kinds of field from Values, in each form that people write them.

#include <string_view>

#include "reflect/field.hpp"
#include "veer/color.hpp"
#include "veer/result.hpp"
#include "veer/value.hpp"

namespace veer::detail {

/// "must be a number, but is a list".
Error wrong_kind(std::string_view place, std::string_view expected, const Value& value);

Result<bool> read_boolean(const Value& value, std::string_view place);

/// Within the field's bounds, and whole if the field's type is.
Result<double> read_number(const Field& field, const Value& value, std::string_view place);

Result<std::int32_t> read_choice(const Field& field, const Value& value, std::string_view place);

/// [x, y, z] or {x, y, z}. In a plane two numbers are its axes, and the third is taken from `before`.
Result<Vec3> read_vector(const Field& field, const Value& value, Space space, Vec3 before,
                         std::string_view place);

/// Three angles or, in a plane, one angle about its normal.
Result<Vec3> read_rotation(const Field& field, const Value& value, Space space, std::string_view place);

/// "#rgb", "#rrggbb", a basic color's name, or [r, g, b] or {r, g, b} in 0 to 1, perhaps with an alpha.
Result<Color> read_color(const Value& value, std::string_view place);

}  // namespace veer::detail
