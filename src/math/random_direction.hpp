#pragma once

#include "math/hash.hpp"
#include "math/trig.hpp"
#include "math/vector.hpp"

namespace veer::detail {

/// A unit vector that is uniform over the circle or the sphere when `bits` is uniform.
template <Vector V>
V random_direction(std::uint64_t bits) noexcept {
    const SinCos<double> around = sin_cos(2 * pi<double> * to_unit_interval<double>(bits >> 32 << 32));
    if constexpr (V::dimensions == 2) {
        return vector_cast<V>(Vec2d{around.cos, around.sin});
    } else {
        // Slices of a sphere that are equally thick have equal areas.
        const double height = 2 * to_unit_interval<double>(bits << 32) - 1;
        const double ring = sqrt(1 - height * height);
        return vector_cast<V>(Vec3d{ring * around.cos, height, ring * around.sin});
    }
}

}  // namespace veer::detail
