#include "features/routes/planner/clearance.hpp"

#include <algorithm>

namespace veer::detail::planner {
namespace {

bool contains(const std::vector<Index>& indices, Index index) {
    return std::find(indices.begin(), indices.end(), index) != indices.end();
}

bool holds(const Triangulation& triangles, Index triangle, Point p) {
    const auto is_inside = [&](Index edge) {
        return side_of(triangles.from(edge), triangles.to(edge), p) >= 0;
    };
    return is_inside(triangle * 3) && is_inside(triangle * 3 + 1) && is_inside(triangle * 3 + 2);
}

}  // namespace

Index first_edge(const Triangulation& triangles, Index triangle) {
    Index first = triangle * 3;
    for (const Index edge : {first + 1, first + 2}) {
        if (precedes(triangles.from(edge), triangles.from(first))) first = edge;
    }
    return first;
}

void triangles_at(const Triangulation& triangles, Point p, std::vector<Index>& out) {
    out.assign(1, triangles.locate(p));
    for (std::size_t i = 0; i < out.size(); ++i) {
        for (Index edge = out[i] * 3; edge < out[i] * 3 + 3; ++edge) {
            if (side_of(triangles.from(edge), triangles.to(edge), p) != 0) continue;
            if (const Index beyond = triangle_of(triangles.twin(edge)); !contains(out, beyond))
                out.push_back(beyond);
        }
    }
    std::sort(out.begin(), out.end(), [&](Index a, Index b) {
        const Index one = first_edge(triangles, a);
        const Index two = first_edge(triangles, b);
        if (triangles.origin(one) != triangles.origin(two))
            return precedes(triangles.from(one), triangles.from(two));
        return precedes(triangles.to(one), triangles.to(two));
    });
}

void free_triangles_at(const Mesh& mesh, Point p, std::vector<Index>& out) {
    triangles_at(mesh.triangles(), p, out);
    std::erase_if(out, [&](Index triangle) { return !mesh.is_free(triangle); });
}

std::optional<Place> Sweeper::place_of(const Mesh& mesh, Point p, Radius radius) {
    free_triangles_at(mesh, p, found_);
    if (found_.empty()) return {};
    const Place place{p, found_[0]};
    if (radius.is_point() ||
        obstacles(mesh.triangles(), place.triangle, p, p, radius.cells() - overlap).empty())
        return place;
    return {};
}

bool Sweeper::sees(const Mesh& mesh, Point from, Point to) {
    const Triangulation& triangles = mesh.triangles();
    free_triangles_at(mesh, from, found_);
    pending_.clear();
    for (const Index triangle : found_) {
        if (holds(triangles, triangle, to)) return true;
        pending_.insert(pending_.end(), {triangle * 3, triangle * 3 + 1, triangle * 3 + 2});
    }
    // A line through a vertex may pass it on either side. Only such edges can be met twice, and are noted.
    found_.clear();
    while (!pending_.empty()) {
        const Index edge = pending_.back();
        pending_.pop_back();
        if (!triangles.is_open(edge)) continue;
        const Point a = triangles.from(edge);
        const Point b = triangles.to(edge);
        const int across_line = side_of(from, to, a) * side_of(from, to, b);
        if (across_line > 0 || side_of(a, b, to) > 0 || side_of(a, b, from) < 0) continue;
        if (across_line == 0) {
            if (!Box::of(a, b).meets(Box::of(from, to)) || contains(found_, edge)) continue;
            found_.push_back(edge);
        }
        const Index entry = triangles.twin(edge);
        if (holds(triangles, triangle_of(entry), to)) return true;
        pending_.insert(pending_.end(), {next(entry), previous(entry)});
    }
    return false;
}

const std::vector<Index>& Sweeper::obstacles(const Triangulation& triangles, Index triangle, Point from,
                                             Point to, double reach) {
    const double limit = reach * reach;
    found_.clear();
    pending_.assign({triangle * 3, triangle * 3 + 1, triangle * 3 + 2});
    // No vertex is gone round, so no triangle is met twice.
    while (!pending_.empty()) {
        const Index edge = pending_.back();
        pending_.pop_back();
        const Point a = triangles.from(edge);
        const Point b = triangles.to(edge);
        if (squared_gap(from, to, a) < limit || squared_gap(from, to, b) < limit) {
            found_.push_back(edge);
            continue;
        }
        const bool crosses = cross(to - from, a - from) * cross(to - from, b - from) < 0 &&
                             cross(b - a, from - a) * cross(b - a, to - a) < 0;
        if (!crosses && squared_gap(a, b, from) >= limit && squared_gap(a, b, to) >= limit) continue;
        if (triangles.is_open(edge)) {
            pending_.push_back(next(triangles.twin(edge)));
            pending_.push_back(previous(triangles.twin(edge)));
        } else {
            found_.push_back(edge);
        }
    }
    return found_;
}

std::optional<Place> starting_place(const Map& map, Sweeper& sweeper, Point p, Radius radius) {
    if (const auto place = sweeper.place_of(map.mesh, p, radius)) return place;
    const auto centre = sweeper.place_of(map.mesh, p, Radius());
    return nearest_place(map, p, radius, centre ? centre->triangle : none);
}

std::optional<Place> reachable_place(const Map& map, Sweeper& sweeper, const Place& start, Point target,
                                     Radius radius) {
    const auto place = sweeper.place_of(map.mesh, target, radius);
    if (!place) return {};
    const Index region = map.region(start.triangle, radius);
    if (map.region(place->triangle, radius) == region) return place;
    // A point on a wall without thickness is on both its sides.
    std::vector<Index> others;
    free_triangles_at(map.mesh, target, others);
    for (std::size_t i = 1; i < others.size(); ++i) {
        if (map.region(others[i], radius) == region) return Place{target, others[i]};
    }
    return {};
}

}  // namespace veer::detail::planner
