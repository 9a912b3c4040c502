#pragma once

#include "math/scalar.hpp"
#include "veer/vec.hpp"

namespace veer::detail {

/// A box along the axes, faces included.
struct Aabb {
    Vec3 low;
    Vec3 high;
};

inline bool overlap(const Aabb& a, const Aabb& b) noexcept {
    // One branch, where six would each be hard to predict.
    const auto gap = [&](float Vec3::* axis) {
        return max(a.low.*axis, b.low.*axis) - min(a.high.*axis, b.high.*axis);
    };
    return max(max(gap(&Vec3::x), gap(&Vec3::y)), gap(&Vec3::z)) <= 0;
}

inline Aabb merge(const Aabb& a, const Aabb& b) noexcept {
    return {{min(a.low.x, b.low.x), min(a.low.y, b.low.y), min(a.low.z, b.low.z)},
            {max(a.high.x, b.high.x), max(a.high.y, b.high.y), max(a.high.z, b.high.z)}};
}

inline Aabb box_around(Vec3 center, float reach) noexcept {
    const Vec3 half{reach, reach, reach};
    return {center - half, center + half};
}

}  // namespace veer::detail
