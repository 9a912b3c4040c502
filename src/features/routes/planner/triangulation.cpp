#include "features/routes/planner/triangulation.hpp"

#include <utility>

namespace veer::detail::planner {
namespace {

constexpr Index hint_levels = 3;
constexpr Index hint_columns = 128;
constexpr std::size_t least_hinted = 256;  // Among fewer vertices, every walk is short.

/// The squares are 8, 64 and 512 cells wide, and the tables wrap around.
Index hint_slot(Point p, Index level) {
    const auto line = [&](double x) {
        return (static_cast<Index>(x + frame_reach) >> (3 + 3 * level)) % hint_columns;
    };
    return (level * hint_columns + line(p.y)) * hint_columns + line(p.x);
}

}  // namespace

Triangulation::Triangulation()
    : points_{{-frame_reach, -frame_reach},
              {frame_reach, -frame_reach},
              {frame_reach, frame_reach},
              {-frame_reach, frame_reach}},
      spokes_(4) {
    add_triangle();
    add_triangle();
    set_triangle(0, {{{0, none, frame_wall}, {1, none, frame_wall}, {2, none, none}}});
    set_triangle(1, {{{2, none, frame_wall}, {3, none, frame_wall}, {0, 2, none}}});
    doubtful_.push_back(2);
    settle();
}

Index Triangulation::locate(Point p) const {
    Index start = 0;
    for (Index level = 0; level < hint_levels && !hints_.empty(); ++level) {
        const Index hint = hints_[hint_slot(p, level)];
        if (spokes_[hint] != none && squared_length(point(hint) - p) < squared_length(point(start) - p))
            start = hint;
    }
    return locate(p, triangle_of(spokes_[start]));
}

Index Triangulation::locate(Point p, Index near) const {
    // A walk that always tried the edges in one order could circle (Devillers, Pion and Teillaud, 2002).
    Index edge = near * 3;
    if (side_of(from(edge), to(edge), p) < 0) edge = twin(edge);
    for (std::uint32_t dice = 1;;) {
        dice = dice * 1664525 + 1013904223;
        Index first = next(edge);
        Index second = previous(edge);
        if (dice >> 31U != 0) std::swap(first, second);
        if (side_of(from(first), to(first), p) < 0) {
            edge = twin(first);
        } else if (side_of(from(second), to(second), p) < 0) {
            edge = twin(second);
        } else {
            return triangle_of(edge);
        }
    }
}

void Triangulation::add_hint(Index vertex) {
    if (points_.size() < least_hinted) return;
    const bool is_first = hints_.empty();
    hints_.resize(std::size_t{hint_levels} * hint_columns * hint_columns);
    for (Index each = is_first ? 0 : vertex; each <= vertex; ++each) {
        for (Index level = 0; level < hint_levels; ++level) {
            hints_[hint_slot(points_[each], level)] = each;
        }
    }
}

Index Triangulation::vertex_at(Point p) const {
    const Index first = locate(p) * 3;
    for (Index edge = first; edge < first + 3; ++edge) {
        if (from(edge) == p) return origin(edge);
    }
    return none;
}

Index Triangulation::insert_vertex(Point p) {
    const Index first = locate(p) * 3;
    Index split = none;
    for (Index edge = first; edge < first + 3; ++edge) {
        if (from(edge) == p) return origin(edge);
        if (side_of(from(edge), to(edge), p) == 0) split = edge;
    }
    const Index vertex = take_slot(points_, unused_vertices_);
    points_[vertex] = p;
    spokes_.resize(points_.size());
    add_hint(vertex);
    if (split == none) {
        fan_out(vertex, {first, first + 1, first + 2}, 3);
    } else {
        const Edge was = edges_[split];
        const Index far = end(split);
        fan_out(vertex, {next(split), previous(split), next(was.twin), previous(was.twin)}, 4);
        for (const Index tip : {was.origin, far}) {
            const Index half = edge_between(vertex, tip);
            edges_[half].wall = edges_[twin(half)].wall = was.wall;
        }
    }
    settle();
    return vertex;
}

/// Replaces the triangles inside the loop of edges `rim` by one from each of them to `vertex`.
void Triangulation::fan_out(Index vertex, const std::array<Index, 4>& rim, Index count) {
    std::array<Edge, 4> outer;
    for (Index i = 0; i < count; ++i) {
        outer[i] = edges_[rim[i]];
    }
    const std::array<Index, 4> fan{triangle_of(rim[0]), add_triangle(), add_triangle(),
                                   triangle_of(rim[count - 1])};
    for (Index i = 0; i < count; ++i) {
        const Index after = (i + 1) % count;
        const Index before = (i + count - 1) % count;
        set_triangle(fan[i], {{outer[i],
                               {outer[after].origin, fan[after] * 3 + 2, none},
                               {vertex, fan[before] * 3 + 1, none}}});
        doubtful_.push_back(fan[i] * 3);
    }
}

void Triangulation::remove_vertex(Index vertex) {
    // Flip spokes away until three are left. A flat triangle may appear at the vertex, and goes with it.
    Index spoke = spokes_[vertex];
    while (twin(previous(twin(previous(twin(previous(spoke)))))) != spoke) {
        const Point left = from(previous(spoke));
        const Point right = from(previous(twin(spoke)));
        if (side_of(right, to(spoke), left) > 0 && side_of(right, left, point(vertex)) >= 0) {
            const Index outside = twin(previous(spoke));
            flip(spoke);
            spoke = outside;
        } else {
            spoke = twin(previous(spoke));
        }
    }
    const Index second = twin(previous(spoke));
    const Index third = twin(previous(second));
    const Index kept = triangle_of(spoke);
    set_triangle(kept, {edges_[next(spoke)], edges_[next(second)], edges_[next(third)]});
    drop_triangle(triangle_of(second));
    drop_triangle(triangle_of(third));
    spokes_[vertex] = none;
    unused_vertices_.push_back(vertex);
    doubtful_.insert(doubtful_.end(), {kept * 3, kept * 3 + 1, kept * 3 + 2});
    settle();
}

Index Triangulation::edge_between(Index a, Index b) const {
    return find_spoke(a, [&](Index edge) { return end(edge) == b; });
}

/// Flips the edges that cross the line from `a` to `b` until none does (Sloan, 1993).
void Triangulation::clear_way(Index a, Index b) {
    const auto side = [&](Index vertex) { return side_of(point(a), point(b), point(vertex)); };
    std::vector<std::pair<Index, Index>> crossing;
    Index edge = next(find_spoke(
        a, [&](Index spoke) { return side(end(spoke)) < 0 && side(origin(previous(spoke))) > 0; }));
    for (;;) {
        crossing.emplace_back(origin(edge), end(edge));
        edge = twin(edge);
        const Index beyond = origin(previous(edge));
        if (beyond == b) break;
        edge = side(beyond) > 0 ? next(edge) : previous(edge);
    }
    for (std::size_t i = 0; i < crossing.size(); ++i) {
        auto [u, v] = crossing[i];
        if (is_on_frame(u)) std::swap(u, v);
        edge = edge_between(u, v);
        const Index left = origin(previous(edge));
        const Index right = origin(previous(twin(edge)));
        if (side_of(point(right), point(left), point(u)) <= 0 ||
            side_of(point(right), point(left), point(v)) >= 0) {
            crossing.emplace_back(u, v);
            continue;
        }
        flip(edge);
        if (side(left) * side(right) < 0) crossing.emplace_back(left, right);
    }
}

void Triangulation::insert_wall(Index a, Index b, Index wall) {
    Index edge = edge_between(a, b);
    if (edge == none) {
        clear_way(a, b);
        edge = edge_between(a, b);
    }
    for (const Index side : {edge, twin(edge)}) {
        edges_[side].wall = wall;
        mark_changed(triangle_of(side));
    }
    settle();
}

void Triangulation::remove_wall(Index edge) {
    for (const Index side : {edge, twin(edge)}) {
        edges_[side].wall = none;
        mark_changed(triangle_of(side));
    }
    doubtful_.push_back(edge);
}

void Triangulation::settle() {
    while (!doubtful_.empty()) {
        const Index edge = doubtful_.back();
        doubtful_.pop_back();
        if (origin(edge) == none || !is_open(edge)) continue;
        if (in_circle(from(edge), to(edge), from(previous(edge)), from(previous(twin(edge))))) flip(edge);
    }
}

void Triangulation::flip(Index edge) {
    const Index other = twin(edge);
    const Index one = triangle_of(edge);
    const Index two = triangle_of(other);
    const std::array<Edge, 4> rim{edges_[next(edge)], edges_[previous(edge)], edges_[next(other)],
                                  edges_[previous(other)]};
    set_triangle(one, {{rim[1], rim[2], {rim[3].origin, two * 3 + 2, none}}});
    set_triangle(two, {{rim[3], rim[0], {rim[1].origin, one * 3 + 2, none}}});
    // The new diagonal too, as not every flip is made for the circle's sake.
    doubtful_.insert(doubtful_.end(), {one * 3 + 2, one * 3, one * 3 + 1, two * 3, two * 3 + 1});
}

void Triangulation::set_triangle(Index triangle, const std::array<Edge, 3>& edges) {
    for (Index i = 0; i < 3; ++i) {
        const Index edge = triangle * 3 + i;
        edges_[edge] = edges[i];
        spokes_[edges[i].origin] = edge;
        if (edges[i].twin != none) edges_[edges[i].twin].twin = edge;
    }
    mark_changed(triangle);
}

Index Triangulation::add_triangle() {
    if (unused_triangles_.empty()) {
        edges_.resize(edges_.size() + 3);
        is_changed_.push_back(0);
        return triangle_slots() - 1;
    }
    const Index triangle = unused_triangles_.back();
    unused_triangles_.pop_back();
    return triangle;
}

void Triangulation::drop_triangle(Index triangle) {
    for (Index edge = triangle * 3; edge < triangle * 3 + 3; ++edge) {
        edges_[edge] = {};
    }
    unused_triangles_.push_back(triangle);
    mark_changed(triangle);
}

void Triangulation::mark_changed(Index triangle) {
    if (std::exchange(is_changed_[triangle], 1) == 0) changed_.push_back(triangle);
}

void Triangulation::forget_changes() {
    for (const Index triangle : changed_) {
        is_changed_[triangle] = 0;
    }
    changed_ = {};
}

std::size_t Triangulation::memory_used() const {
    return bytes_of(points_, spokes_, edges_, unused_vertices_, unused_triangles_, doubtful_, changed_,
                    is_changed_, hints_);
}

}  // namespace veer::detail::planner
