#include "features/routes/planner/clearance.hpp"

#include <algorithm>

namespace veer::detail::planner {
namespace {

bool contains(const Indices& indices, Index index) {
    return std::find(indices.begin(), indices.end(), index) != indices.end();
}

bool holds(const Triangulation& triangles, Index triangle, Point p) {
    const auto is_inside = [&](Index edge) {
        return side_of(triangles.from(edge), triangles.to(edge), p) >= 0;
    };
    return is_inside(triangle * 3) && is_inside(triangle * 3 + 1) && is_inside(triangle * 3 + 2);
}

/// Whether squared_gap() is below `limit`, without its division.
bool is_within(Point a, Point b, Point p, double limit) {
    const double along = dot(p - a, b - a);
    const double whole = squared_length(b - a);
    if (along <= 0) return squared_length(p - a) < limit;
    if (along >= whole) return squared_length(p - b) < limit;
    const double aside = cross(b - a, p - a);
    return aside * aside < limit * whole;
}

}  // namespace

Index first_edge(const Triangulation& triangles, Index triangle) {
    Index first = triangle * 3;
    for (const Index edge : {first + 1, first + 2}) {
        if (precedes(triangles.from(edge), triangles.from(first))) first = edge;
    }
    return first;
}

void triangles_at(const Triangulation& triangles, Point p, Indices& out, Index near) {
    out.clear();
    out.push(near == none ? triangles.locate(p) : triangles.locate(p, near));
    for (std::size_t i = 0; i < out.size(); ++i) {
        for (Index edge = out[i] * 3; edge < out[i] * 3 + 3; ++edge) {
            if (side_of(triangles.from(edge), triangles.to(edge), p) != 0) continue;
            if (const Index beyond = triangle_of(triangles.twin(edge)); !contains(out, beyond))
                out.push(beyond);
        }
    }
    if (out.size() == 1) return;
    std::sort(out.begin(), out.end(), [&](Index a, Index b) {
        const Index one = first_edge(triangles, a);
        const Index two = first_edge(triangles, b);
        if (triangles.origin(one) != triangles.origin(two))
            return precedes(triangles.from(one), triangles.from(two));
        return precedes(triangles.to(one), triangles.to(two));
    });
}

void free_triangles_at(const Mesh& mesh, Point p, Indices& out, Index near) {
    triangles_at(mesh.triangles(), p, out, near);
    const auto is_solid = [&](Index triangle) { return !mesh.is_free(triangle); };
    out.keep(static_cast<std::size_t>(std::remove_if(out.begin(), out.end(), is_solid) - out.begin()));
}

std::optional<Place> Sweeper::place_of(const Mesh& mesh, Point p, Radius radius) {
    free_triangles_at(mesh, p, found_);
    if (found_.empty()) return {};
    const Place place{p, found_[0]};
    if (radius.is_point() || is_clear(mesh.triangles(), place.triangle, p, p, radius.cells() - overlap))
        return place;
    return {};
}

bool Sweeper::sees(const Mesh& mesh, Point from, Point to) {
    const Triangulation& triangles = mesh.triangles();
    Indices first;
    free_triangles_at(mesh, from, first);
    pending_.clear();
    // A line through a vertex may pass it on either side. Only such edges can be met twice, and are noted.
    found_.clear();
    const auto meet = [&](Index edge) {
        if (!triangles.is_open(edge)) return;
        const Point a = triangles.from(edge);
        const Point b = triangles.to(edge);
        const int across_line = side_of(from, to, a) * side_of(from, to, b);
        if (across_line > 0 || side_of(a, b, to) > 0 || side_of(a, b, from) < 0) return;
        if (across_line == 0) {
            if (!Box::of(a, b).meets(Box::of(from, to)) || contains(found_, edge)) return;
            found_.push(edge);
        }
        pending_.push(triangles.twin(edge));
    };
    for (const Index triangle : first) {
        if (holds(triangles, triangle, to)) return true;
        for (Index edge = triangle * 3; edge < triangle * 3 + 3; ++edge) {
            meet(edge);
        }
    }
    while (!pending_.empty()) {
        const Index entry = pending_.pop();
        if (holds(triangles, triangle_of(entry), to)) return true;
        meet(next(entry));
        meet(previous(entry));
    }
    return false;
}

const Indices& Sweeper::sweep(const Triangulation& triangles, Index triangle, Point from, Point to,
                              double reach, bool is_one_enough) {
    const double limit = reach * reach;
    const Point way = to - from;
    const double band = limit * squared_length(way);
    found_.clear();
    pending_.clear();
    const auto meet = [&](Index edge) {
        const Point a = triangles.from(edge);
        const Point b = triangles.to(edge);
        const double a_aside = cross(way, a - from);
        const double b_aside = cross(way, b - from);
        const bool is_a_near = a_aside * a_aside <= band;
        const bool is_b_near = b_aside * b_aside <= band;
        const bool straddles = a_aside * b_aside < 0;
        if (!straddles && !is_a_near && !is_b_near) return;
        if ((is_a_near && is_within(from, to, a, limit)) || (is_b_near && is_within(from, to, b, limit)))
            return found_.push(edge);
        const bool crosses = straddles && cross(b - a, from - a) * cross(b - a, to - a) < 0;
        if (!crosses && !is_within(a, b, from, limit) && !is_within(a, b, to, limit)) return;
        if (!triangles.is_open(edge)) return found_.push(edge);
        pending_.push(triangles.twin(edge));
    };
    for (Index edge = triangle * 3; edge < triangle * 3 + 3; ++edge) {
        meet(edge);
    }
    // No vertex is gone round, so no triangle is met twice.
    while (!pending_.empty() && (found_.empty() || !is_one_enough)) {
        const Index entry = pending_.pop();
        meet(next(entry));
        meet(previous(entry));
    }
    return found_;
}

std::optional<Place> reachable_place(const Map& map, Sweeper& sweeper, const Place& start, Point target,
                                     Radius radius) {
    const auto place = sweeper.place_of(map.mesh, target, radius);
    if (!place) return {};
    const Index region = map.region(start.triangle, radius);
    if (map.region(place->triangle, radius) == region) return place;
    // A point on a wall without thickness is on both its sides.
    Indices others;
    free_triangles_at(map.mesh, target, others);
    for (std::size_t i = 1; i < others.size(); ++i) {
        if (map.region(others[i], radius) == region) return Place{target, others[i]};
    }
    return {};
}

}  // namespace veer::detail::planner
