#include "features/crowd/wall_set.hpp"

#include "math/trig.hpp"
#include "spatial/views.hpp"

namespace veer::detail {
namespace {

/// Positive if `c` is to the left of the line from `a` through `b`.
double side_of(Vec2 a, Vec2 b, Vec2 c) {
    const auto origin = vector_cast<Vec2d>(a);
    return cross(vector_cast<Vec2d>(b) - origin, vector_cast<Vec2d>(c) - origin);
}

bool straddles(const WallSegment& wall, const WallSegment& line) {
    const double from = side_of(line.from, line.to, wall.from);
    const double to = side_of(line.from, line.to, wall.to);
    return min(from, to) <= 0 && max(from, to) >= 0;
}

bool touch(const WallSegment& a, const WallSegment& b) {
    const auto apart = [&](float Vec2::* axis) {
        return max(a.from.*axis, a.to.*axis) < min(b.from.*axis, b.to.*axis) ||
               max(b.from.*axis, b.to.*axis) < min(a.from.*axis, a.to.*axis);
    };
    return !apart(&Vec2::x) && !apart(&Vec2::y) && straddles(a, b) && straddles(b, a);
}

WallSegment edge_from(VectorsIn points, std::size_t index) {
    return {point_at(points, index), point_at(points, index + 1 == points.count ? 0 : index + 1)};
}

/// Positive if the points run anticlockwise.
double twice_area(VectorsIn points) {
    double sum = 0;
    for (std::size_t i = 2; i < points.count; ++i) {
        sum += side_of(point_at(points, 0), point_at(points, i - 1), point_at(points, i));
    }
    return sum;
}

Error bad_point(std::size_t index, std::initializer_list<std::string_view> cause) {
    return {ErrorCode::invalid_argument, {"points[", NumberText(index), "]"}, cause};
}

Status check_polygon(VectorsIn points) {
    const std::size_t count = points.count;
    if (point_at(points, 0) == point_at(points, count - 1)) {
        return bad_point(count - 1, {"must not repeat the first point; a polygon closes by itself"});
    }
    const WallSegment first = edge_from(points, 0);
    bool has_area = false;
    for (std::size_t i = 2; i < count; ++i) {
        has_area = has_area || side_of(first.from, first.to, point_at(points, i)) != 0;
    }
    if (!has_area) {
        return Error(ErrorCode::invalid_argument, "points", "must enclose an area, but lie on one line");
    }
    for (std::size_t i = 2; i < count; ++i) {
        for (std::size_t j = i + 1 == count ? 1 : 0; j + 1 < i; ++j) {
            if (!touch(edge_from(points, i), edge_from(points, j))) continue;
            return bad_point(
                i, {"the polygon must not cross itself, but the edge from here meets that from point ",
                    NumberText(j)});
        }
    }
    return {};
}

bool encloses(std::span<const WallSegment> edges, Vec2 point) {
    bool inside = false;
    for (const WallSegment& edge : edges) {
        const bool rises = edge.to.y > point.y;
        if (rises != (edge.from.y > point.y) && rises == (side_of(edge.from, edge.to, point) > 0))
            inside = !inside;
    }
    return inside;
}

/// More than the rounding of anything computed from `a` and `b`.
float slack_between(Vec2 a, Vec2 b) {
    return (largest_component(a) + largest_component(b)) * 1e-5F;
}

Shape box_between(Vec2 a, Vec2 b, Vec2 size, float angle) {
    const float slack = slack_between(a, b);
    return {.position = vector_cast<Vec3>((a + b) * 0.5F),
            .rotation = {0, 0, angle},
            .width = size.x + slack,
            .height = size.y + slack};
}

}  // namespace

Status check_outline(VectorsIn points, bool solid) noexcept {
    if (points.count < (solid ? 3U : 2U)) {
        return bad_value("points", solid ? "at least 3 for a polygon" : "at least 2",
                         NumberText(points.count));
    }
    for (std::size_t i = 0; i < points.count; ++i) {
        if (!crowd::in_bounds(point_at(points, i)))
            return bad_point(i, {"must be finite and within 1e15 of zero"});
        if (i > 0 && point_at(points, i) == point_at(points, i - 1))
            return bad_point(i, {"must differ from the point before"});
    }
    return solid ? check_polygon(points) : Status{};
}

void WallSet::clear() noexcept {
    segments_.clear();
    polygons_.clear();
    segment_boxes_.clear(Space::xy);
    polygon_boxes_.clear(Space::xy);
}

void WallSet::add(VectorsIn points, bool solid) {
    const auto first = static_cast<std::uint32_t>(segments_.size());
    const auto count = static_cast<std::uint32_t>(solid ? points.count : points.count - 1);
    const bool reversed = solid && twice_area(points) < 0;
    Vec2 low = point_at(points, 0);
    Vec2 high = low;
    for (std::uint32_t i = 0; i < count; ++i) {
        const auto [from, to] = edge_from(points, i);
        segments_.push_back(reversed ? WallSegment{to, from} : WallSegment{from, to});
        const Vec2 along = to - from;
        segment_boxes_.add(box_between(from, to, {length(along), 0}, atan2(along.y, along.x)), first + i,
                           first + i);
        low = {min(low.x, to.x), min(low.y, to.y)};
        high = {max(high.x, to.x), max(high.y, to.y)};
    }
    if (!solid) return;
    const auto index = static_cast<std::uint32_t>(polygons_.size());
    polygons_.push_back({first, count});
    polygon_boxes_.add(box_between(low, high, high - low, 0), index, index);
}

void WallSet::build() {
    segment_boxes_.build();
    polygon_boxes_.build();
}

std::span<const WallSegment> WallSet::edges_of(const Polygon& polygon) const noexcept {
    return std::span(segments_).subspan(polygon.first_segment, polygon.segment_count);
}

template <class Visit>
void WallSet::visit_polygons_around(Vec2 point, const Visit& visit) const noexcept {
    polygon_boxes_.visit_near(vector_cast<Vec3>(point), 0, ColliderSet::no_owner,
                              [&](const OwnedSolid& box, const Nearest& /*nearest*/) {
                                  const Polygon& polygon = polygons_[box.owner];
                                  if (encloses(edges_of(polygon), point)) visit(polygon);
                              });
}

bool WallSet::Exit::operator<(const Exit& other) const noexcept {
    if (blocked != other.blocked) return other.blocked;
    if (distance != other.distance) return distance < other.distance;
    return direction.x != other.direction.x ? direction.x < other.direction.x
                                            : direction.y < other.direction.y;
}

WallSet::Exit WallSet::exit_through(const WallSegment& edge, Vec2 position) const noexcept {
    const Vec2 point = crowd::nearest_on(edge, position);
    const Vec2 outward = -unit(perpendicular(edge.to - edge.from));
    const float slack = slack_between(edge.from, edge.to);
    const float way = distance(position, point);
    Exit exit{false, way, way > slack ? unit(point - position) : outward};
    visit_polygons_around(point + outward * slack, [&](const Polygon& /*other*/) { exit.blocked = true; });
    return exit;
}

void WallSet::find_near(Vec2 position, crowd::NearWalls<Vec2>& near) const noexcept {
    Exit best;
    visit_polygons_around(position, [&](const Polygon& polygon) {
        for (const WallSegment& edge : edges_of(polygon)) {
            best = min(best, exit_through(edge, position));
        }
    });
    if (is_finite(best.distance)) {
        near.add_surface(best.direction, -best.distance);
        return;
    }
    const float reach = near.reach() + slack_between(position, {near.reach(), 0});
    segment_boxes_.visit_near(
        vector_cast<Vec3>(position), reach, ColliderSet::no_owner,
        [&](const OwnedSolid& box, const Nearest& /*nearest*/) { near.add_segment(segments_[box.owner]); });
}

}  // namespace veer::detail
