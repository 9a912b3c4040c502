#pragma once

#include <array>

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

}  // namespace veer::detail
