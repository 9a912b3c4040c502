#pragma once

#include <span>
#include <vector>

#include "features/routes/planner/segments.hpp"
#include "features/routes/planner/triangulation.hpp"

namespace veer::detail::planner {

/// A navigation mesh for every radius: the triangulation of a map's walls, and which triangles are solid.
///
/// Where a corner faces a wall across a narrowing, the wall gets a vertex at the corner's foot. Then every
/// narrowing is an edge, and a disc can pass through a row of triangles exactly if it fits each edge between
/// them (Kallmann, 2014; Lens and Boigelot, 2016).
class Mesh {
public:
    /// If `enclosed`, all is solid at first.
    explicit Mesh(bool enclosed);

    const Triangulation& triangles() const { return triangles_; }
    bool is_free(Index triangle) const { return windings_[triangle] == 0; }

    /// Adds and takes away walls. `changes` is summed up, and made of whole outlines.
    void apply(std::span<const Segment> changes);

    /// The triangles that were made, changed or removed since the last call, some perhaps twice.
    std::vector<Index> take_changed();

    std::size_t memory_used() const;

private:
    /// Feet may split it into several edges.
    struct Wall {
        Index a = none;
        Index b = none;
        std::int32_t winding = 0;
        std::int32_t count = 0;
    };
    struct Vertex {
        Index first_foot = none;  ///< Of a corner: its feet, in `feet_`.
        Index corners = 0;        ///< Of a foot: how many corners it serves.
    };
    struct Foot {
        Index vertex = none;
        Index next = none;
    };

    std::vector<Index> triangles_around(const Box& box);
    std::vector<Point> lift_feet(const Box& box);
    void release_foot(Index vertex);
    void take_walls_away(std::span<const Segment> changes);
    void add_walls(std::span<const Segment> changes, std::vector<Point>& corners);
    Index edge_of(const Segment& segment) const;
    std::int32_t winding_across(Index edge) const;
    void rewind(const Box& box);

    void plant_feet(Index corner);
    void find_feet(Index corner, Index first_edge, std::vector<Point>& feet);
    bool is_narrowing(Index corner, Index wall) const;

    Triangulation triangles_;
    std::int32_t outer_winding_;
    std::vector<std::int32_t> windings_;  ///< How many solids cover each triangle.
    std::vector<Wall> walls_;
    std::vector<Vertex> vertices_;
    std::vector<Foot> feet_;
    std::vector<Index> unused_walls_;
    std::vector<Index> unused_feet_;
    std::vector<Index> changed_;
    std::vector<std::uint8_t> marks_;  ///< By triangle; all 0 between calls.
    std::vector<Index> pending_;
};

}  // namespace veer::detail::planner
