// The signed distance to each form of solid. Inputs are floats, so no square overflows a double.
#include "math/vector.hpp"
#include "spatial/solid.hpp"

namespace veer::detail {
namespace {

/// The face at `half` from the center along `axis`, on the side of `offset`.
Nearest nearest_on_slab(Vec3d offset, Vec3d axis, double half) noexcept {
    const double along = dot(offset, axis);
    return {abs(along) - half, along < 0 ? -axis : axis};
}

/// The round side about `axis`. On the axis itself the normal is `fallback`.
Nearest nearest_on_tube(Vec3d from_axis, double radius, Vec3d fallback) noexcept {
    const double distance = sqrt(dot(from_axis, from_axis));
    return {distance - radius, distance > 0 ? from_axis * (1 / distance) : fallback};
}

/// What lies behind both of two surfaces that meet at a right angle.
Nearest intersect(const Nearest& a, const Nearest& b) noexcept {
    if (a.distance <= 0 || b.distance <= 0) return a.distance >= b.distance ? a : b;
    return nearest_on_tube(a.normal * a.distance + b.normal * b.distance, 0, a.normal);
}

/// The point of the unit circle's first quarter for `share` from 0 to 1.
Vec2d on_quarter_circle(double share) noexcept {
    return Vec2d{1 - share * share, 2 * share} * (1 / (1 + share * share));
}

/// The unit normal of the ellipse with half axes `half` where it is nearest to `point`, which lies
/// in the first quarter. Bisects on the sign of the distance's derivative.
Vec2d ellipse_normal(Vec2d half, Vec2d point) noexcept {
    double low = 0;
    double high = 1;
    for (int step = 0; step < 52; ++step) {
        const double middle = 0.5 * (low + high);
        const Vec2d circle = on_quarter_circle(middle);
        const Vec2d to_point = point - Vec2d{half.x * circle.x, half.y * circle.y};
        const Vec2d tangent{-half.x * circle.y, half.y * circle.x};
        (dot(to_point, tangent) > 0 ? low : high) = middle;
    }
    const Vec2d circle = on_quarter_circle(low);
    return unit(Vec2d{half.y * circle.x, half.x * circle.y});
}

}  // namespace

/// `direction` turned a quarter in the plane.
Vec3d Solid::across(Vec3d direction) const noexcept {
    return space_ == Space::xz ? Vec3d{-direction.z, 0, direction.x} : Vec3d{-direction.y, direction.x, 0};
}

Nearest Solid::nearest(Vec3 point) const noexcept {
    return nearest_to_offset(in_space(to_double(point), space_) - center_);
}

Nearest Solid::nearest_to_offset(Vec3d offset) const noexcept {
    switch (form_) {
        case Form::box:
            return nearest_on_box(offset);
        case Form::cylinder:
            return nearest_on_cylinder(offset);
        case Form::box_footprint:
            return nearest_on_box_footprint(offset);
        case Form::cylinder_footprint:
            return nearest_on_cylinder_footprint(offset);
        case Form::capsule:
            break;
    }
    return nearest_on_capsule(offset);
}

Nearest Solid::nearest_on_capsule(Vec3d offset) const noexcept {
    const double along = clamp(dot(offset, axes_[1]), -half_[1], half_[1]);
    return nearest_on_tube(offset - axes_[1] * along, radius_, axes_[0]);
}

Nearest Solid::nearest_on_box(Vec3d offset) const noexcept {
    const Nearest width = nearest_on_slab(offset, axes_[0], half_[0]);
    const Nearest height = nearest_on_slab(offset, axes_[1], half_[1]);
    const Nearest depth = nearest_on_slab(offset, axes_[2], half_[2]);
    return intersect(intersect(width, depth), height);
}

Nearest Solid::nearest_on_cylinder(Vec3d offset) const noexcept {
    const Vec3d from_axis = axes_[0] * dot(offset, axes_[0]) + axes_[2] * dot(offset, axes_[2]);
    return intersect(nearest_on_tube(from_axis, radius_, axes_[0]),
                     nearest_on_slab(offset, axes_[1], half_[1]));
}

// The footprint has up to six sides: a pair parallel to each of the box's flattened axes.
Nearest Solid::nearest_on_box_footprint(Vec3d offset) const noexcept {
    Nearest inside{-infinity<double>, {}};
    Nearest outside{infinity<double>, {}};
    for (int i = 0; i < 3; ++i) {
        if (half_[i] == 0) continue;
        const Vec3d normal = nearest_on_slab(offset, across(axes_[i]), 0).normal;
        Vec3d middle;
        double half_length = 0;
        for (int j = 0; j < 3; ++j) {
            const double lean = dot(normal, axes_[j]);
            if (lean == 0) {
                half_length += half_[j];
            } else {
                middle = middle + axes_[j] * (lean > 0 ? half_[j] : -half_[j]);
            }
        }
        const Nearest line{dot(offset - middle, normal), normal};
        if (line.distance > inside.distance) inside = line;
        if (line.distance <= 0) continue;
        const Nearest side = intersect(line, nearest_on_slab(offset - middle, axes_[i], half_length));
        if (side.distance < outside.distance) outside = side;
    }
    return inside.distance <= 0 ? inside : outside;
}

// The footprint is a rectangle with half an ellipse at each end.
Nearest Solid::nearest_on_cylinder_footprint(Vec3d offset) const noexcept {
    const Nearest side = nearest_on_slab(offset, axes_[0], 0);
    const Nearest end = nearest_on_slab(offset, axes_[1], half_[1]);
    if (end.distance < 0) {
        const Nearest to_side{side.distance - radius_, side.normal};
        const Nearest to_tip{end.distance - half_[2], end.normal};
        return intersect(to_side, to_tip);
    }
    const Vec2d point{side.distance, end.distance};
    const Vec2d normal = ellipse_normal({radius_, half_[2]}, point);
    const double extent = length(Vec2d{radius_ * normal.x, half_[2] * normal.y});
    return {dot(normal, point) - extent, side.normal * normal.x + end.normal * normal.y};
}

}  // namespace veer::detail
