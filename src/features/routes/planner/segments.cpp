#include "features/routes/planner/segments.hpp"

#include <algorithm>

#include "math/trig.hpp"

namespace veer::detail::planner {
namespace {

Spot nearest_spot(Point p) {
    return {static_cast<std::int64_t>(floor(p.x * coarse_steps + 0.5)),
            static_cast<std::int64_t>(floor(p.y * coarse_steps + 0.5))};
}

void add_piece(Spot a, Spot b, std::int32_t winding, std::vector<Segment>& out) {
    if (a != b) out.push_back(a < b ? Segment{a, b, winding} : Segment{b, a, -winding});
}

void add_line(Point a, Point b, std::int32_t winding, std::vector<Segment>& out) {
    // Two solids that share an edge must cut it alike.
    if (precedes(b, a)) return add_line(b, a, -winding, out);
    const int pieces = 1 + static_cast<int>(largest_component(b - a) / longest_segment);
    Spot last = nearest_spot(a);
    for (int piece = 1; piece <= pieces; ++piece) {
        const Spot spot =
            nearest_spot(piece == pieces ? b : a + (b - a) * (static_cast<double>(piece) / pieces));
        add_piece(last, spot, winding, out);
        last = spot;
    }
}

void add_loop(std::span<const Point> points, std::int32_t winding, std::vector<Segment>& out) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        add_line(points[i], points[(i + 1) % points.size()], winding, out);
    }
}

/// The polygon's sides touch the round ends from outside, and its corners stand off by at most 0.01 cells or,
/// for large ones, 0.03% of the radius.
void add_capsule(Point a, Point b, double radius, std::vector<Segment>& out) {
    int sides = 16;
    while (sides < 128 && radius * 5 > 0.01 * sides * sides) {
        sides *= 2;
    }
    const Point along = a == b ? Point{1, 0} : unit(b - a);
    const double reach = radius / cos(pi<double> / sides);
    std::vector<Point> corners;
    for (int corner = 0; corner < sides; ++corner) {
        const SinCos<double> turn = sin_cos((2 * corner + 1) * pi<double> / sides);
        corners.push_back((turn.cos > 0 ? b : a) +
                          (along * turn.cos + perpendicular(along) * turn.sin) * reach);
    }
    add_loop(corners, 1, out);
}

/// 1 if the polygon runs anticlockwise, -1 if clockwise, and 0 if it has no area or crosses itself.
std::int32_t winding_of(std::span<const Point> points) {
    double area = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Point a = points[i];
        const Point b = points[(i + 1) % points.size()];
        area += cross(a - points[0], b - points[0]);
        for (std::size_t j = 1; j < i; ++j) {
            const Point c = points[j - 1];
            const Point d = points[j];
            if (side_of(a, b, c) * side_of(a, b, d) < 0 && side_of(c, d, a) * side_of(c, d, b) < 0) return 0;
        }
    }
    return static_cast<int>(area > 0) - static_cast<int>(area < 0);
}

/// Twice the signed area of the triangle.
std::int64_t area_of(Spot a, Spot b, Spot p) {
    return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

/// Halves round up.
std::int64_t rounded_ratio(std::int64_t above, std::int64_t below) {
    if (below < 0) return rounded_ratio(-above, -below);
    const std::int64_t shifted = 2 * above + below;
    return shifted / (2 * below) - static_cast<std::int64_t>(shifted % (2 * below) < 0);
}

/// Whether the segment meets the square of the points that round to `spot`, which lacks its upper edges.
bool passes(const Segment& segment, Spot spot) {
    const auto& [a, b, winding, count] = segment;
    if (spot.x < a.x || spot.x > b.x || spot.y < min(a.y, b.y) || spot.y > max(a.y, b.y)) return false;
    const std::int64_t area = 2 * area_of(a, b, spot);
    const std::int64_t reach = b.x - a.x + max(b.y - a.y, a.y - b.y);
    return (area < reach && area > -reach) || (area == reach && b.y < a.y);
}

void add_crossing(const Segment& one, const Segment& two, std::vector<Spot>& spots) {
    const auto are_opposite = [](std::int64_t p, std::int64_t q) {
        return (p < 0 && q > 0) || (p > 0 && q < 0);
    };
    const std::int64_t from = area_of(two.a, two.b, one.a);
    const std::int64_t to = area_of(two.a, two.b, one.b);
    if (!are_opposite(from, to) || !are_opposite(area_of(one.a, one.b, two.a), area_of(one.a, one.b, two.b)))
        return;
    spots.push_back({one.a.x + rounded_ratio((one.b.x - one.a.x) * from, from - to),
                     one.a.y + rounded_ratio((one.b.y - one.a.y) * from, from - to)});
}

}  // namespace

void trace_outline(std::span<const Point> points, double radius, bool closed, std::vector<Segment>& out) {
    const std::size_t first = out.size();
    const bool is_polygon = closed && points.size() > 2;
    if (is_polygon) add_loop(points, winding_of(points), out);
    const std::size_t lines = is_polygon ? points.size() : max(points.size() - 1, 1);
    for (std::size_t i = 0; i < lines; ++i) {
        const Point b = points[(i + 1) % points.size()];
        if (radius * coarse_steps >= 16) {
            add_capsule(points[i], b, radius, out);
        } else if (!is_polygon) {
            add_line(points[i], b, 0, out);
        }
    }
    if (out.size() > first) return;
    // A point still keeps off whatever has a radius.
    const Spot spot = nearest_spot(points[0]);
    add_piece(spot, {spot.x + 1, spot.y}, 0, out);
}

void snap_round(const Segment& segment, std::vector<Segment>& near, std::vector<Segment>& out) {
    const std::int64_t margin =
        2 * (segment.b.x - segment.a.x + max(segment.b.y - segment.a.y, segment.a.y - segment.b.y));
    std::erase_if(near, [&](const Segment& other) {
        const std::int64_t from = area_of(segment.a, segment.b, other.a);
        const std::int64_t to = area_of(segment.a, segment.b, other.b);
        return min(from, to) > margin || max(from, to) < -margin;
    });
    sum_up(near);
    std::vector<Spot> spots{segment.a, segment.b};
    for (std::size_t i = 0; i < near.size(); ++i) {
        spots.insert(spots.end(), {near[i].a, near[i].b});
        for (std::size_t j = 0; j < i; ++j) {
            add_crossing(near[i], near[j], spots);
        }
    }
    std::erase_if(spots, [&](Spot spot) { return !passes(segment, spot); });
    const bool falls = segment.b.y < segment.a.y;
    std::sort(spots.begin(), spots.end(),
              [&](Spot p, Spot q) { return falls && p.x == q.x ? q < p : p < q; });
    for (std::size_t i = 1; i < spots.size(); ++i) {
        add_piece(spots[i - 1], spots[i], segment.winding, out);
    }
}

void sum_up(std::vector<Segment>& segments) {
    std::sort(segments.begin(), segments.end());
    std::size_t kept = 0;
    for (const Segment segment : segments) {
        if (kept > 0 && segments[kept - 1].a == segment.a && segments[kept - 1].b == segment.b) {
            segments[kept - 1].winding += segment.winding;
            segments[kept - 1].count += segment.count;
        } else {
            segments[kept++] = segment;
        }
    }
    segments.resize(kept);
    std::erase_if(segments,
                  [](const Segment& segment) { return segment.count == 0 && segment.winding == 0; });
}

}  // namespace veer::detail::planner
