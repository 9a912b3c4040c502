#include "world/queries/region.hpp"

#include "math/trig.hpp"
#include "spatial/shape.hpp"

namespace veer::detail {

Region::Region(const Query& query, Space space) noexcept
    : center_(in_space(query.center, space)),
      radius_(query.radius.value_or(query.to ? 0 : infinity<float>)),
      is_cone_(query.direction && query.arc < 2 * pi<float>),
      is_cast_(query.to),
      as_points_(query.as_points) {
    if (query.min && query.max) box_ = {in_space(*query.min, space), in_space(*query.max, space)};
    if (query.to) {
        const Vec3 end = in_space(*query.to, space);
        way_ = unit(to_double(end) - to_double(center_));
        length_ = distance(to_double(center_), to_double(end));
    } else if (query.direction) {
        way_ = unit(to_double(in_space(*query.direction, space)));
        const SinCos<double> half = sin_cos(static_cast<double>(query.arc) / 2);
        side_ = {half.cos, half.sin};
    }
}

bool Region::touches_cone(Vec3 point, float radius) const noexcept {
    const Vec3d offset = to_double(point) - to_double(center_);
    const double along = dot(offset, way_);
    const Vec2d place{along, length(offset - way_ * along)};
    if (along >= length(place) * side_.x) return true;
    return distance(place, side_ * clamp(dot(place, side_), 0, radius_)) <= radius;
}

float Region::travel_to(Vec3 point, float radius) const noexcept {
    const double reach = static_cast<double>(radius_) + radius;
    const Vec3d offset = to_double(point) - to_double(center_);
    if (length(offset) <= reach) return 0;
    const double along = dot(offset, way_);
    const double miss = length(offset - way_ * along);
    if (along <= 0 || miss > reach) return -1;
    const double travel = max(along - sqrt((reach - miss) * (reach + miss)), 0);
    return travel <= length_ ? static_cast<float>(travel) : -1;
}

/// The slab test (Kay and Kajiya, "Ray Tracing Complex Scenes"), with room for rounding.
bool Region::may_cross(const Aabb& centers, float radius, float farthest) const noexcept {
    const double reach = (static_cast<double>(radius_) + radius) * 1.001 + 1e-6 * length_;
    double enters = 0;
    double leaves = min(length_, farthest * 1.001);
    for (int axis = 0; axis < 3; ++axis) {
        const double start = component(center_, axis);
        const double low = component(centers.low, axis) - start - reach;
        const double high = component(centers.high, axis) - start + reach;
        const double pace = component(way_, axis);
        if (pace == 0 && (low > 0 || high < 0)) return false;
        if (pace == 0) continue;
        enters = max(enters, min(low / pace, high / pace));
        leaves = min(leaves, max(low / pace, high / pace));
    }
    return enters <= leaves;
}

}  // namespace veer::detail
