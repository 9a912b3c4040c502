#pragma once

// The ground plane: xy in 2D and xz in 3D. Formulas that work in it do so in double.

#include "math/vector.hpp"

namespace veer::detail {

template <Vector V>
Vec2d on_ground(V point) noexcept {
    return {point.x, component(point, V::dimensions - 1)};
}

/// In 3D the height is 0.
template <Vector V>
V from_ground(Vec2d point) noexcept {
    if constexpr (V::dimensions == 3) {
        return vector_cast<V>(Vec3d{point.x, 0, point.y});
    } else {
        return vector_cast<V>(point);
    }
}

/// `v`, turned by the angle from +x to the unit vector `turn`.
inline Vec2d turned(Vec2d v, Vec2d turn) noexcept {
    return turn * v.x + perpendicular(turn) * v.y;
}

}  // namespace veer::detail
