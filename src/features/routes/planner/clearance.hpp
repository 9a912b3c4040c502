#pragma once

// Where a disc fits. Points are on the lattice unless a function says otherwise.

#include <optional>

#include "features/routes/planner/junctions.hpp"

namespace veer::detail::planner {

/// A disc may overlap a solid by this many cells, so that an exact fit survives rounding.
inline constexpr double overlap = 0x1p-13;

/// A disc's radius in cells. One within rounding of 0 is 0.
class Radius {
public:
    explicit Radius(double cells = 0) : cells_(cells < 4 * overlap ? 0 : cells) {}

    double cells() const { return cells_; }
    bool is_point() const { return cells_ == 0; }
    /// The square of the narrowest edge that it passes.
    double width() const { return is_point() ? 0 : (2 * cells_ - overlap) * (2 * cells_ - overlap); }

private:
    double cells_;
};

/// A point, and a free triangle that holds it.
struct Place {
    Point at;
    Index triangle = none;
};

/// A mesh with its graph.
struct Map {
    explicit Map(bool enclosed) : mesh(enclosed) {}

    const Triangulation& triangles() const { return mesh.triangles(); }
    Index region(Index triangle, Radius radius) const {
        return junctions.region(triangles(), triangle, radius.width());
    }

    Mesh mesh;
    Junctions junctions;
};

/// The triangle's edge that starts at its first corner by `precedes`.
Index first_edge(const Triangulation& triangles, Index triangle);

using Indices = Buffer<Index, 32>;

/// The triangles that hold `p`: one, unless it is on an edge. Their order depends on position alone. A
/// triangle that is `near` finds them sooner.
void triangles_at(const Triangulation& triangles, Point p, Indices& out, Index near = none);
void free_triangles_at(const Mesh& mesh, Point p, Indices& out, Index near = none);

/// Sweeps discs through the mesh, and keeps its working memory.
class Sweeper {
public:
    /// The place of a disc at `p`, if it is free there.
    std::optional<Place> place_of(const Mesh& mesh, Point p, Radius radius);

    /// Whether a point can go straight from `from` to `to`.
    bool sees(const Mesh& mesh, Point from, Point to);

    /// The edges nearer than `reach` to the segment that are walls, or have an end that near. `from` lies in
    /// `triangle`. Others may hide behind them. Any points will do.
    const Indices& obstacles(const Triangulation& triangles, Index triangle, Point from, Point to,
                             double reach) {
        return sweep(triangles, triangle, from, to, reach, false);
    }

    /// Whether there are no obstacles().
    bool is_clear(const Triangulation& triangles, Index triangle, Point from, Point to, double reach) {
        return sweep(triangles, triangle, from, to, reach, true).empty();
    }

private:
    const Indices& sweep(const Triangulation& triangles, Index triangle, Point from, Point to, double reach,
                         bool is_one_enough);

    Indices pending_;
    Indices found_;
};

/// The place of a disc at `target`, if it can get there from `start`. It does not search.
std::optional<Place> reachable_place(const Map& map, Sweeper& sweeper, const Place& start, Point target,
                                     Radius radius);

}  // namespace veer::detail::planner
