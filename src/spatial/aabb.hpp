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
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.z <= b.high.z && b.low.z <= a.high.z &&
           a.low.y <= b.high.y && b.low.y <= a.high.y;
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
