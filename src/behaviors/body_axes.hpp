#pragma once

#include "math/vector.hpp"

namespace veer::detail {

/// `local`, whose x is ahead, in the world's axes, for a body that faces the unit vector `forward`.
template <class T>
BasicVec2<T> from_body_axes(BasicVec2<T> local, BasicVec2<T> forward) noexcept {
    return forward * local.x + perpendicular(forward) * local.y;
}

/// The same in space, where the body's z stays level.
template <class T>
BasicVec3<T> from_body_axes(BasicVec3<T> local, BasicVec3<T> forward) noexcept {
    const BasicVec3<T> side = unit(perpendicular(forward));
    return forward * local.x + cross(side, forward) * local.y + side * local.z;
}

}  // namespace veer::detail
