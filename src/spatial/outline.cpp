#include "spatial/outline.hpp"

#include "math/check.hpp"
#include "spatial/views.hpp"

namespace veer::detail {
namespace {

/// Positive if `c` is to the left of the line from `a` through `b`.
double side_of(Vec2 a, Vec2 b, Vec2 c) {
    const auto origin = vector_cast<Vec2d>(a);
    return cross(vector_cast<Vec2d>(b) - origin, vector_cast<Vec2d>(c) - origin);
}

bool straddles(const Edge& wall, const Edge& line) {
    const double from = side_of(line.from, line.to, wall.from);
    const double to = side_of(line.from, line.to, wall.to);
    return min(from, to) <= 0 && max(from, to) >= 0;
}

bool touch(const Edge& a, const Edge& b) {
    const auto apart = [&](float Vec2::* axis) {
        return max(a.from.*axis, a.to.*axis) < min(b.from.*axis, b.to.*axis) ||
               max(b.from.*axis, b.to.*axis) < min(a.from.*axis, a.to.*axis);
    };
    return !apart(&Vec2::x) && !apart(&Vec2::y) && straddles(a, b) && straddles(b, a);
}

Error bad_point(std::size_t index, std::initializer_list<std::string_view> cause) {
    return {ErrorCode::invalid_argument, {"points[", NumberText(index), "]"}, cause};
}

Status check_polygon(VectorsIn points) {
    const std::size_t count = points.count;
    if (point_at(points, 0) == point_at(points, count - 1)) {
        return bad_point(count - 1, {"must not repeat the first point; a polygon closes by itself"});
    }
    const Edge first = edge_from(points, 0);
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

}  // namespace

Edge edge_from(VectorsIn points, std::size_t index) noexcept {
    return {point_at(points, index), point_at(points, index + 1 == points.count ? 0 : index + 1)};
}

double twice_area(VectorsIn points) noexcept {
    double sum = 0;
    for (std::size_t i = 2; i < points.count; ++i) {
        sum += side_of(point_at(points, 0), point_at(points, i - 1), point_at(points, i));
    }
    return sum;
}

bool encloses(std::span<const Edge> edges, Vec2 point) noexcept {
    bool inside = false;
    for (const Edge& edge : edges) {
        const bool rises = edge.to.y > point.y;
        if (rises != (edge.from.y > point.y) && rises == (side_of(edge.from, edge.to, point) > 0))
            inside = !inside;
    }
    return inside;
}

bool encloses(VectorsIn points, Vec2 point) noexcept {
    bool inside = false;
    for (std::size_t i = 0; i < points.count; ++i) {
        const Edge edge = edge_from(points, i);
        inside = inside != encloses({&edge, 1}, point);
    }
    return inside;
}

Status check_outline(VectorsIn points, bool solid) noexcept {
    if (points.count < (solid ? 3U : 2U)) {
        return bad_value("points", solid ? "at least 3 for a polygon" : "at least 2",
                         NumberText(points.count));
    }
    for (std::size_t i = 0; i < points.count; ++i) {
        if (!(abs(point_at(points, i).x) <= 1e15F && abs(point_at(points, i).y) <= 1e15F))
            return bad_point(i, {"must be finite and within 1e15 of zero"});
        if (i > 0 && point_at(points, i) == point_at(points, i - 1))
            return bad_point(i, {"must differ from the point before"});
    }
    return solid ? check_polygon(points) : Status{};
}

}  // namespace veer::detail
