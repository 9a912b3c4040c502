#pragma once

#include <array>
#include <type_traits>

#include "math/vector.hpp"

namespace veer::detail {

/// The coordinates of V as pointers to members: `for (const auto axis : axes_of<V>) point.*axis = 0`.
template <Vector V>
inline constexpr auto axes_of = [] {
    if constexpr (V::dimensions == 2) {
        return std::array{&V::x, &V::y};
    } else {
        return std::array{&V::x, &V::y, &V::z};
    }
}();

/// `v` in double, with as many dimensions.
template <Vector V>
constexpr auto in_double(V v) noexcept {
    return vector_cast<std::conditional_t<V::dimensions == 2, Vec2d, Vec3d>>(v);
}

}  // namespace veer::detail
