#include "features/routes/planner/mesh.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "math/hash.hpp"

namespace veer::detail::planner {
namespace {

/// Whether the triangle's circumcircle may meet `box`. It errs towards yes.
bool circle_meets(const Triangulation& triangles, Index triangle, const Box& box) {
    // The corner opposite the longest edge has the short edges, which round least.
    Index edge = triangle * 3;
    for (const Index other : {edge + 1, edge + 2}) {
        if (triangles.squared_width(other) > triangles.squared_width(edge)) edge = other;
    }
    const Point corner = triangles.from(previous(edge));
    const Point u = triangles.from(edge) - corner;
    const Point v = triangles.to(edge) - corner;
    const double area = cross(u, v);
    if (area < (abs(u.x * v.y) + abs(u.y * v.x)) * 1e-6 || area == 0) return true;
    const Point to_center = perpendicular(u * squared_length(v) - v * squared_length(u)) * (0.5 / area);
    const Point center = corner + to_center;
    return span_of(center, box.nearest(center)) <= length(to_center) * (1 + 1e-8) + 1e-2;
}

/// An order in which insertion is quick whatever the layout: rounds of growing size, each along a Z curve
/// (Amenta, Choi and Rote, 2003).
std::uint64_t insertion_key(Point p) {
    const auto x = static_cast<std::uint64_t>(p.x + frame_reach);
    const auto y = static_cast<std::uint64_t>(p.y + frame_reach);
    const auto spread = [](std::uint64_t bits) {
        bits = (bits | bits << 16U) & 0x0000FFFF0000FFFF;
        bits = (bits | bits << 8U) & 0x00FF00FF00FF00FF;
        bits = (bits | bits << 4U) & 0x0F0F0F0F0F0F0F0F;
        bits = (bits | bits << 2U) & 0x3333333333333333;
        return (bits | bits << 1U) & 0x5555555555555555;
    };
    const std::uint64_t curve = spread(x) | spread(y) << 1U;
    return static_cast<std::uint64_t>(64 - std::countr_zero(mix64(curve))) / 3 << 48U | curve;
}

void sort_unique(std::vector<Point>& points) {
    std::sort(points.begin(), points.end(), [](Point a, Point b) { return precedes(a, b); });
    points.erase(std::unique(points.begin(), points.end()), points.end());
}

}  // namespace

Mesh::Mesh(bool enclosed)
    : outer_winding_(enclosed ? 1 : 0),
      windings_(2, outer_winding_),
      walls_(1),
      vertices_(4),
      changed_{0, 1} {
    triangles_.forget_changes();
}

void Mesh::apply(std::span<const Segment> changes) {
    if (changes.empty()) return;
    Box box;
    for (const Segment& change : changes) {
        box.add(change.a.point());
        box.add(change.b.point());
    }
    std::vector<Point> corners = lift_feet(box);
    take_walls_away(changes);
    add_walls(changes, corners);
    for (const Point corner : corners) {
        if (const Index vertex = triangles_.vertex_at(corner);
            vertex != none && vertices_[vertex].corners == 0)
            plant_feet(vertex);
    }
    rewind(box);
    changed_.insert(changed_.end(), triangles_.changed().begin(), triangles_.changed().end());
    triangles_.forget_changes();
}

std::vector<Index> Mesh::take_changed() {
    return std::exchange(changed_, {});
}

/// The triangles whose circumcircle meets `box`.
std::vector<Index> Mesh::triangles_around(const Box& box) {
    marks_.resize(triangles_.triangle_slots());
    std::vector<Index> found{triangles_.locate(box.low)};
    marks_[found[0]] = 1;
    for (std::size_t i = 0; i < found.size(); ++i) {
        for (Index edge = found[i] * 3; edge < found[i] * 3 + 3; ++edge) {
            if (triangles_.twin(edge) == none) continue;
            const Index beyond = triangle_of(triangles_.twin(edge));
            if (marks_[beyond] != 0 || !circle_meets(triangles_, beyond, box)) continue;
            marks_[beyond] = 1;
            found.push_back(beyond);
        }
    }
    for (const Index triangle : found) {
        marks_[triangle] = 0;
    }
    return found;
}

/// Takes the feet from each corner whose narrowings a change in `box` could make or end, and returns those
/// corners. An empty disc at a corner lies within the circumcircles of that corner's triangles.
std::vector<Point> Mesh::lift_feet(const Box& box) {
    std::vector<Index> lifted;
    for (const Index triangle : triangles_around(box)) {
        for (Index edge = triangle * 3; edge < triangle * 3 + 3; ++edge) {
            const Index vertex = triangles_.origin(edge);
            if (!Triangulation::is_on_frame(vertex) && vertices_[vertex].corners == 0)
                lifted.push_back(vertex);
        }
    }
    std::sort(lifted.begin(), lifted.end());
    lifted.erase(std::unique(lifted.begin(), lifted.end()), lifted.end());
    std::vector<Point> corners;
    for (const Index corner : lifted) {
        corners.push_back(triangles_.point(corner));
        for (Index foot = std::exchange(vertices_[corner].first_foot, none); foot != none;
             foot = feet_[foot].next) {
            release_foot(feet_[foot].vertex);
            unused_feet_.push_back(foot);
        }
    }
    return corners;
}

void Mesh::release_foot(Index vertex) {
    if (--vertices_[vertex].corners > 0) return;
    std::array<Index, 2> ends{};
    Index wall = none;
    for (Index& end : ends) {
        const Index edge =
            triangles_.find_spoke(vertex, [&](Index spoke) { return !triangles_.is_open(spoke); });
        end = triangles_.end(edge);
        wall = triangles_.wall(edge);
        triangles_.remove_wall(edge);
    }
    triangles_.remove_vertex(vertex);
    triangles_.insert_wall(ends[0], ends[1], wall);
}

/// The edge of the wall with the segment's ends, which has no feet; or none.
Index Mesh::edge_of(const Segment& segment) const {
    const Index vertex = triangles_.vertex_at(segment.a.point());
    if (vertex == none) return none;
    return triangles_.find_spoke(vertex, [&](Index edge) {
        return !triangles_.is_open(edge) && triangles_.to(edge) == segment.b.point();
    });
}

void Mesh::take_walls_away(std::span<const Segment> changes) {
    for (const Segment& change : changes) {
        if (change.count > 0) continue;
        const Index edge = edge_of(change);
        Wall& wall = walls_[triangles_.wall(edge)];
        wall.winding += change.winding;
        wall.count += change.count;
        if (wall.count > 0) continue;
        unused_walls_.push_back(triangles_.wall(edge));
        triangles_.remove_wall(edge);
        for (const Index vertex : {wall.a, wall.b}) {
            const auto is_wall = [&](Index spoke) { return !triangles_.is_open(spoke); };
            if (triangles_.find_spoke(vertex, is_wall) == none) triangles_.remove_vertex(vertex);
        }
        triangles_.settle();
    }
}

/// Also adds the walls' ends to `corners`.
void Mesh::add_walls(std::span<const Segment> changes, std::vector<Point>& corners) {
    std::vector<Point> ends;
    for (const Segment& change : changes) {
        if (change.count > 0) ends.insert(ends.end(), {change.a.point(), change.b.point()});
    }
    sort_unique(ends);
    std::vector<std::pair<std::uint64_t, Index>> order;
    order.reserve(ends.size());
    for (Index i = 0; i < ends.size(); ++i) {
        order.emplace_back(insertion_key(ends[i]), i);
    }
    std::sort(order.begin(), order.end());
    for (const auto& entry : order) {
        triangles_.insert_vertex(ends[entry.second]);
    }
    vertices_.resize(triangles_.vertex_slots());

    for (const Segment& change : changes) {
        if (change.count <= 0) continue;
        if (const Index edge = edge_of(change); edge != none) {
            walls_[triangles_.wall(edge)].winding += change.winding;
            walls_[triangles_.wall(edge)].count += change.count;
            continue;
        }
        const Index wall = take_slot(walls_, unused_walls_);
        walls_[wall] = {triangles_.vertex_at(change.a.point()), triangles_.vertex_at(change.b.point()),
                        change.winding, change.count};
        triangles_.insert_wall(walls_[wall].a, walls_[wall].b, wall);
    }
    corners.insert(corners.end(), ends.begin(), ends.end());
    sort_unique(corners);
}

/// How many more solids cover the edge's own triangle than the one across it.
std::int32_t Mesh::winding_across(Index edge) const {
    if (triangles_.is_open(edge)) return 0;
    const std::int32_t winding = walls_[triangles_.wall(edge)].winding;
    return precedes(triangles_.from(edge), triangles_.to(edge)) ? winding : -winding;
}

/// Counts the solids anew over the changed triangles and those in `box`, inwards from the ones around them.
void Mesh::rewind(const Box& box) {
    for (const Index triangle : triangles_around(box)) {
        triangles_.mark_changed(triangle);
    }
    windings_.resize(triangles_.triangle_slots());
    std::vector<Index> known;
    const auto settle = [&](Index edge, std::int32_t beyond) {
        const Index triangle = triangle_of(edge);
        if (std::exchange(marks_[triangle], 1) != 0) return;
        windings_[triangle] = beyond + winding_across(edge);
        known.push_back(triangle);
    };
    for (const Index triangle : triangles_.changed()) {
        for (Index edge = triangle * 3; edge < triangle * 3 + 3 && triangles_.exists(triangle); ++edge) {
            const Index twin = triangles_.twin(edge);
            if (twin == none) {
                settle(edge, outer_winding_);
            } else if (!triangles_.has_changed(triangle_of(twin))) {
                settle(edge, windings_[triangle_of(twin)]);
            }
        }
    }
    for (std::size_t i = 0; i < known.size(); ++i) {
        for (Index edge = known[i] * 3; edge < known[i] * 3 + 3; ++edge) {
            const Index twin = triangles_.twin(edge);
            if (twin != none && triangles_.has_changed(triangle_of(twin))) settle(twin, windings_[known[i]]);
        }
    }
    for (const Index triangle : known) {
        marks_[triangle] = 0;
    }
}

void Mesh::plant_feet(Index corner) {
    std::vector<Point> feet;
    triangles_.find_spoke(corner, [&](Index spoke) {
        find_feet(corner, next(spoke), feet);
        return false;
    });
    sort_unique(feet);
    for (const Point at : feet) {
        const Index vertex = triangles_.insert_vertex(at);
        vertices_.resize(triangles_.vertex_slots());
        ++vertices_[vertex].corners;
        const Index foot = take_slot(feet_, unused_feet_);
        feet_[foot] = {vertex, std::exchange(vertices_[corner].first_foot, foot)};
    }
}

/// Looks from `corner` through `first_edge`, which has the corner on its left, for walls that it faces
/// squarely.
void Mesh::find_feet(Index corner, Index first_edge, std::vector<Point>& feet) {
    const Point at = triangles_.point(corner);
    pending_.assign(1, first_edge);
    while (!pending_.empty()) {
        const Index edge = pending_.back();
        pending_.pop_back();
        const Point from = triangles_.from(edge);
        const Point to = triangles_.to(edge);
        const double leeway = squared_length(to - from) * -1e-9;
        if (dot(at - from, to - from) < leeway || dot(at - to, from - to) < leeway ||
            side_of(from, to, at) <= 0)
            continue;
        if (triangles_.is_open(edge)) {
            pending_.insert(pending_.end(), {next(triangles_.twin(edge)), previous(triangles_.twin(edge))});
            continue;
        }
        const Index wall = triangles_.wall(edge);
        if (wall == Triangulation::frame_wall || winding_across(edge) > 0) continue;

        // The foot is the nearest of the fine lattice's points that lie exactly on the wall.
        const Point a = triangles_.point(walls_[wall].a);
        const Point along = triangles_.point(walls_[wall].b) - a;
        const auto whole = [](double x) { return static_cast<std::int64_t>(x * fine_steps); };
        const auto steps = static_cast<double>(std::gcd(whole(along.x), whole(along.y)));
        const double step = floor(dot(at - a, along) / squared_length(along) * steps + 0.5);
        const Point foot = a + divide(along, steps) * step;
        if (step > 0 && step < steps && is_narrowing(corner, wall)) feet.push_back(foot);
    }
}

/// Whether the disc that has `corner` and its foot on `wall` as a diameter is well clear of all else. If it
/// is not, other narrowings are at least as tight. The answer depends on the walls alone, not on other feet.
bool Mesh::is_narrowing(Index corner, Index wall) const {
    const Point at = triangles_.point(corner);
    const auto ends_of = [&](Index index) {
        return std::pair(triangles_.point(walls_[index].a), triangles_.point(walls_[index].b));
    };
    const auto [a, b] = ends_of(wall);
    const Point towards = perpendicular(side_of(a, b, at) > 0 ? a - b : b - a);
    const Point square = at + towards * (dot(a - at, towards) / squared_length(towards));
    const Point center = (at + square) * 0.5;
    const double radius = span_of(at, center) + 1e-7;
    const double searched = (radius + 1e-7) * (radius + 1e-7);
    if (min(span_of(a, center), span_of(b, center)) < radius) return false;

    std::vector<Index> edges;
    const Index blocker = triangles_.find_spoke(corner, [&](Index spoke) {
        if (triangles_.is_open(spoke)) return false;
        const auto [p, q] = ends_of(triangles_.wall(spoke));
        return dot((p == at ? q : p) - at, towards) > 0;
    });
    if (blocker != none) return false;
    triangles_.find_spoke(corner, [&](Index spoke) {
        edges.push_back(next(spoke));
        return false;
    });
    const auto intrudes = [&](Index other) {
        if (other == wall || other == Triangulation::frame_wall || walls_[other].a == corner ||
            walls_[other].b == corner)
            return false;
        const auto [p, q] = ends_of(other);
        return squared_gap(p, q, center) < radius * radius;
    };
    while (!edges.empty()) {
        const Index edge = edges.back();
        edges.pop_back();
        const Point from = triangles_.from(edge);
        const Point to = triangles_.to(edge);
        if (squared_gap(from, to, center) > searched) continue;
        for (const Index vertex : {triangles_.origin(edge), triangles_.end(edge)}) {
            if (squared_length(triangles_.point(vertex) - center) > searched) continue;
            const auto bars = [&](Index spoke) {
                return !triangles_.is_open(spoke) && intrudes(triangles_.wall(spoke));
            };
            if (!Triangulation::is_on_frame(vertex) && triangles_.find_spoke(vertex, bars) != none)
                return false;
        }
        if (!triangles_.is_open(edge)) {
            if (intrudes(triangles_.wall(edge))) return false;
        } else if (side_of(from, to, at) > 0) {
            edges.insert(edges.end(), {next(triangles_.twin(edge)), previous(triangles_.twin(edge))});
        }
    }
    return true;
}

std::size_t Mesh::memory_used() const {
    return triangles_.memory_used() + bytes_of(windings_, walls_, vertices_, feet_, unused_walls_,
                                               unused_feet_, changed_, marks_, pending_);
}

}  // namespace veer::detail::planner
