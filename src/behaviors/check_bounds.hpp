#pragma once

#include "behaviors/axes.hpp"
#include "math/check.hpp"
#include "veer/boids.hpp"

namespace veer::detail {

/// The error's place starts with "boundary".
template <Vector V>
Status check_bounds(const boids::Bounds<V>& boundary) noexcept {
    if (boundary.type == BoundaryType::sphere) {
        VEER_TRY(check_finite("boundary.center", boundary.center));
        return check_positive("boundary.radius", boundary.radius);
    }
    if (boundary.type != BoundaryType::box) return {};
    VEER_TRY(check_finite("boundary.min", boundary.min));
    VEER_TRY(check_finite("boundary.max", boundary.max));
    for (const auto axis : axes_of<V>) {
        if (boundary.max.*axis < boundary.min.*axis) {
            return Error(ErrorCode::invalid_argument, "boundary.max", "must not be below min on any axis");
        }
    }
    return {};
}

}  // namespace veer::detail
