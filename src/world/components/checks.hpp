#pragma once

// Rules that depend on the world's space, for ComponentSpec::check.

#include <string_view>

#include "veer/result.hpp"
#include "world/plane.hpp"

namespace veer::detail {

inline Status check_direction(std::string_view place, Vec3 direction, Space space) {
    if (!is_zero(in_space(direction, space))) return {};
    return Error(ErrorCode::invalid_argument, place, "must not be zero in the world's space");
}

/// `place` names the field `min`.
inline Status check_corners(std::string_view place, Vec3 min, Vec3 max, Space space) {
    const Vec3 size = in_space(max - min, space);
    if (size.x >= 0 && size.y >= 0 && size.z >= 0) return {};
    const std::string_view axis = size.x < 0 ? "x" : (size.y < 0 ? "y" : "z");
    return Error(ErrorCode::invalid_argument, {place}, {"is above max along ", axis, "; swap them"});
}

}  // namespace veer::detail
