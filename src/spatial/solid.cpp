// Building a solid, and the queries that need only its distance function.
#include "spatial/solid.hpp"

#include "math/vector.hpp"

namespace veer::detail {
namespace {

/// A cylinder tilted by less than this, in radians, counts as upright or as lying flat.
constexpr double negligible_tilt = 1e-6;

/// A cast is in contact when this near, as a share of the lengths involved.
constexpr double contact_tolerance = 1e-10;

/// The rounding error of a direction in float, with room to spare.
constexpr double grazing_slope = 1e-6;

constexpr int max_cast_steps = 64;

float to_finite_float(double value) noexcept {
    return static_cast<float>(clamp(value, -largest<float>, largest<float>));
}

Vec3d magnitudes(Vec3d vector) noexcept {
    return {abs(vector.x), abs(vector.y), abs(vector.z)};
}

}  // namespace

Solid::Solid(const Shape& shape, Space space) noexcept
    : space_(space),
      center_(in_space(to_double(shape.position), space)),
      axes_{rotate_euler({1, 0, 0}, shape.rotation), rotate_euler({0, 1, 0}, shape.rotation),
            rotate_euler({0, 0, 1}, shape.rotation)},
      radius_(shape.radius) {
    const double half_height = 0.5 * shape.height;
    if (shape.primitive == Primitive::sphere) {
        make_capsule({}, 0);
    } else if (shape.primitive == Primitive::capsule) {
        make_capsule(axes_[1], max(half_height - radius_, 0.0));
    } else if (shape.primitive == Primitive::cylinder) {
        form_ = Form::cylinder;
        half_[1] = half_height;
        if (space != Space::xyz) make_cylinder_footprint();
    } else {
        form_ = Form::box;
        radius_ = 0;
        half_[0] = 0.5 * shape.width;
        half_[1] = half_height;
        half_[2] = 0.5 * shape.depth;
        if (space != Space::xyz) make_box_footprint();
    }
}

Solid Solid::segment(Vec3 from, Vec3 to, Space space) noexcept {
    Solid solid;
    const Vec3d along = to_double(to) - to_double(from);
    solid.space_ = space;
    solid.center_ = to_double(from) + along * 0.5;
    solid.make_capsule(unit(along), length(along) / 2);
    return solid;
}

Solid Solid::square(Vec2d center, double side, Space space) noexcept {
    const bool is_upright = space == Space::xy;
    Solid solid;
    solid.form_ = Form::box_footprint;
    solid.space_ = space;
    solid.center_ = {center.x, is_upright ? center.y : 0, is_upright ? 0 : center.y};
    solid.axes_[0] = {1, 0, 0};
    solid.axes_[1] = is_upright ? Vec3d{0, 1, 0} : Vec3d{0, 0, 1};
    solid.half_[0] = solid.half_[1] = side / 2;
    return solid;
}

void Solid::make_capsule(Vec3d axis, double half_length) noexcept {
    form_ = Form::capsule;
    const Vec3d flat = in_space(axis, space_);
    half_[1] = half_length * length(flat);
    if (half_[1] == 0) {
        axes_[0] = {1, 0, 0};
        axes_[1] = {};
        return;
    }
    axes_[1] = unit(flat);
    if (space_ != Space::xyz) axes_[0] = across(axes_[1]);
}

void Solid::make_box_footprint() noexcept {
    form_ = Form::box_footprint;
    // A box without thickness keeps a trace of it, so that its footprint has ends as well as sides.
    const double thinnest = 1e-12 * (half_[0] + half_[1] + half_[2]) + 1e-60;
    for (int i = 0; i < 3; ++i) {
        const Vec3d flat = in_space(axes_[i], space_);
        half_[i] = max(half_[i], thinnest) * length(flat);
        axes_[i] = unit(flat);
    }
}

void Solid::make_cylinder_footprint() noexcept {
    const Vec3d flat = in_space(axes_[1], space_);
    const double lying = length(flat);
    const double standing = length(axes_[1] - flat);
    if (lying < negligible_tilt) {
        make_capsule({}, 0);
        return;
    }
    axes_[1] = unit(flat);
    axes_[0] = across(axes_[1]);
    axes_[2] = {};
    half_[1] *= lying;
    if (standing < negligible_tilt || radius_ == 0) {
        half_[0] = radius_;
        radius_ = 0;
        make_box_footprint();
        return;
    }
    form_ = Form::cylinder_footprint;
    half_[2] = radius_ * standing;
}

bool Solid::is_entered(Vec3 from, Vec3 to) const noexcept {
    if (contains(from)) return false;
    const Nearest end = nearest(to);
    if (end.distance <= 0) return true;
    const Vec3d path = in_space(to_double(to) - to_double(from), space_);
    // A path that still closes in at its end has not passed through a convex shape.
    if (dot(end.normal, path) <= 0) return false;
    return cast({from, to_float(unit(path)), to_finite_float(length(path)), 0}).has_value();
}

// The distance to a convex shape is a convex function along a line, so Newton's method closes in on
// the first contact from outside and never steps past it. A flat face takes one step.
std::optional<CastHit> Solid::cast(const CastRequest& request, Grazing grazing) const noexcept {
    const Vec3d start = in_space(to_double(request.origin), space_) - center_;
    const Vec3d direction = in_space(to_double(request.direction), space_);
    Nearest surface = nearest_to_offset(start);
    const double tolerance = contact_tolerance * (abs(surface.distance) + half_[0] + half_[1] + half_[2] +
                                                  radius_ + request.radius);
    if (surface.distance - request.radius <= tolerance) {
        const double steepest_hit = grazing == Grazing::hits ? 0 : -grazing_slope;
        if (dot(surface.normal, direction) > steepest_hit) return std::nullopt;
        return CastHit{0, to_float(surface.normal)};
    }

    double travelled = 0;
    for (int step = 0; step < max_cast_steps; ++step) {
        const double closing = -dot(surface.normal, direction);
        const double gap = surface.distance - request.radius;
        if (gap > closing * (request.max_distance - travelled) + tolerance || closing <= 0)
            return std::nullopt;
        travelled = min(travelled + gap / closing, static_cast<double>(request.max_distance));
        const Nearest next = nearest_to_offset(start + direction * travelled);
        const bool touches = next.distance - request.radius <= tolerance;
        // On an edge the face that was not struck may answer; the last normal faces the cast.
        if (!touches || dot(next.normal, direction) < 0) surface = next;
        if (touches) break;
    }
    return CastHit{static_cast<float>(travelled), to_float(surface.normal)};
}

Aabb Solid::bounds() const noexcept {
    Vec3d reach{radius_, radius_, radius_};
    for (int i = 0; i < 3; ++i) {
        reach = reach + magnitudes(axes_[i]) * half_[i];
    }
    reach = in_space(reach + (reach + magnitudes(center_)) * 1e-6, space_);
    const Vec3d low = center_ - reach;
    const Vec3d high = center_ + reach;
    return {{to_finite_float(low.x), to_finite_float(low.y), to_finite_float(low.z)},
            {to_finite_float(high.x), to_finite_float(high.y), to_finite_float(high.z)}};
}

}  // namespace veer::detail
