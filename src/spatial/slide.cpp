#include "spatial/slide.hpp"

#include "spatial/shape.hpp"

namespace veer::detail {
namespace {

/// Radians. A motion that goes into a surface by less than this runs along it.
constexpr float parallel_slope = 1e-6F;

/// Radians. Well above the rounding of a direction and too small to see.
constexpr float lift_slope = 1e-4F;

// The projections are in double, so that what is left of a nearly head-on motion is still parallel.
Vec3 along_surface(Vec3d motion, Vec3d normal) noexcept {
    return to_float(motion - normal * (dot(motion, normal) / dot(normal, normal)));
}

Vec3 along_crease(Vec3d motion, Vec3d first_normal, Vec3d second_normal) noexcept {
    const Vec3d crease = unit(cross(first_normal, second_normal));
    return to_float(crease * dot(motion, crease));
}

}  // namespace

bool Contacts::allows(Vec3 motion, float slack) const noexcept {
    for (int i = 0; i < count_; ++i) {
        if (dot(motion, normals_[i]) < -slack) return false;
    }
    return true;
}

Vec3 Contacts::clip(Vec3 motion) const noexcept {
    if (allows(motion, 0)) return motion;
    const float slack = parallel_slope * length(motion);
    for (int i = 0; i < count_; ++i) {
        if (dot(motion, normals_[i]) >= 0) continue;
        const Vec3 along = along_surface(to_double(motion), to_double(normals_[i]));
        if (allows(along, slack)) return along;
    }
    Vec3 longest;
    for (int i = 0; i < count_; ++i) {
        for (int j = 0; j < i; ++j) {
            const Vec3 along =
                along_crease(to_double(motion), to_double(normals_[i]), to_double(normals_[j]));
            if (allows(along, slack) && dot(along, along) > dot(longest, longest)) longest = along;
        }
    }
    return longest;
}

Vec3 Contacts::lift(Vec3 motion) const noexcept {
    Vec3 away;
    for (int i = 0; i < count_; ++i) {
        away = away + normals_[i];
    }
    return motion + away * (lift_slope * length(motion));
}

}  // namespace veer::detail
