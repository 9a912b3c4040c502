#pragma once

#include <array>
#include <vector>

#include "features/routes/planner/predicates.hpp"

namespace veer::detail::planner {

/// Triangle t has the edges 3t, 3t + 1 and 3t + 2, anticlockwise. Each has the triangle on its left.
inline Index triangle_of(Index edge) {
    return edge / 3;
}
inline Index next(Index edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}
inline Index previous(Index edge) {
    return edge % 3 == 0 ? edge + 2 : edge - 1;
}

/// Hands out the slots of `items`, those in `unused` first.
template <class Item>
Index take_slot(std::vector<Item>& items, std::vector<Index>& unused) {
    if (unused.empty()) {
        items.emplace_back();
        return static_cast<Index>(items.size() - 1);
    }
    const Index slot = unused.back();
    unused.pop_back();
    items[slot] = {};
    return slot;
}

/// A constrained Delaunay triangulation of a square frame, edited by flips. Its triangles depend on its
/// vertices and walls alone. Their numbers depend on the order of edits, so no result may depend on those.
class Triangulation {
public:
    /// The number of the wall that the frame's own edges have.
    static constexpr Index frame_wall = 0;

    Triangulation();

    Index vertex_slots() const { return static_cast<Index>(points_.size()); }
    Index triangle_slots() const { return static_cast<Index>(edges_.size() / 3); }
    bool exists(Index triangle) const { return edges_[Index{triangle * 3}].origin != none; }

    const Point& point(Index vertex) const { return points_[vertex]; }
    Index origin(Index edge) const { return edges_[edge].origin; }
    Index end(Index edge) const { return origin(next(edge)); }
    const Point& from(Index edge) const { return point(origin(edge)); }
    const Point& to(Index edge) const { return point(end(edge)); }
    double squared_width(Index edge) const { return squared_length(to(edge) - from(edge)); }
    /// The same edge in the triangle across it; none on the frame.
    Index twin(Index edge) const { return edges_[edge].twin; }
    Index wall(Index edge) const { return edges_[edge].wall; }
    bool is_open(Index edge) const { return wall(edge) == none; }
    static bool is_on_frame(Index vertex) { return vertex < 4; }

    /// The first edge out of `vertex`, which is not on the frame, that `wanted` accepts; or none.
    template <class Wanted>
    Index find_spoke(Index vertex, const Wanted& wanted) const {
        Index edge = spokes_[vertex];
        do {
            if (wanted(edge)) return edge;
            edge = twin(previous(edge));
        } while (edge != spokes_[vertex]);
        return none;
    }

    /// A triangle that holds `p`, perhaps on its rim. `p` is on the lattice and inside the frame.
    Index locate(Point p) const;
    /// The same, by a walk from the triangle `near`.
    Index locate(Point p, Index near) const;
    /// The vertex at `p`, or none.
    Index vertex_at(Point p) const;

    /// The vertex at `p`, which is added if need be. A wall through `p` is split there.
    Index insert_vertex(Point p);
    /// No wall may end at the vertex.
    void remove_vertex(Index vertex);
    /// Joins two vertices by a wall, which may meet no other wall or vertex between them.
    void insert_wall(Index a, Index b, Index wall);
    /// Frees the edge. settle() must follow before anything is inserted.
    void remove_wall(Index edge);
    /// Flips until the triangulation is Delaunay again.
    void settle();

    /// The triangles that were made, changed or removed since forget_changes().
    const std::vector<Index>& changed() const { return changed_; }
    bool has_changed(Index triangle) const { return is_changed_[triangle] != 0; }
    void mark_changed(Index triangle);
    void forget_changes();

    std::size_t memory_used() const;

private:
    struct Edge {
        Index origin = none;
        Index twin = none;
        Index wall = none;
    };

    void add_hint(Index vertex);
    Index add_triangle();
    void drop_triangle(Index triangle);
    /// Writes the triangle's edges, and points their twins back at them.
    void set_triangle(Index triangle, const std::array<Edge, 3>& edges);
    void flip(Index edge);
    void fan_out(Index vertex, const std::array<Index, 4>& rim, Index count);
    Index edge_between(Index a, Index b) const;
    void clear_way(Index a, Index b);

    std::vector<Point> points_;
    std::vector<Index> spokes_;  ///< An edge out of each vertex; none if the slot is unused.
    std::vector<Edge> edges_;
    std::vector<Index> unused_vertices_;
    std::vector<Index> unused_triangles_;
    std::vector<Index> doubtful_;  ///< Edges that may not be Delaunay.
    std::vector<Index> changed_;
    std::vector<std::uint8_t> is_changed_;
    std::vector<Index> hints_;  ///< For squares of three sizes, a vertex that was put there.
};

/// The bytes that the vectors hold.
template <class... Items>
std::size_t bytes_of(const std::vector<Items>&... vectors) {
    return ((vectors.capacity() * sizeof(Items)) + ...);
}

}  // namespace veer::detail::planner
