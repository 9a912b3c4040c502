#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <type_traits>

#include "veer/vec.hpp"

namespace veer::test {

template <Vector V>
Vec3d widened(V v) {
    if constexpr (V::dimensions == 3) {
        return {v.x, v.y, v.z};
    } else {
        return {v.x, v.y, 0};
    }
}

/// The length by the C library, as a reference that shares no code with ours.
template <Vector V>
double norm(V v) {
    const Vec3d wide = widened(v);
    return std::hypot(std::hypot(wide.x, wide.y), wide.z);
}

/// For EXPECT_TRUE: the two are at most `tolerance` apart.
template <Vector V>
testing::AssertionResult is_near(V actual, std::type_identity_t<V> expected, double tolerance = 1e-5) {
    if (norm(actual - expected) <= tolerance) return testing::AssertionSuccess();
    const Vec3d wide = widened(actual);
    return testing::AssertionFailure() << "it is (" << wide.x << ", " << wide.y << ", " << wide.z << ")";
}

}  // namespace veer::test
