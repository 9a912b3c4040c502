#pragma once

#include <span>
#include <vector>

#include "features/routes/planner/clearance.hpp"

namespace veer::detail::planner {

/// Pulls a line taut through a corridor, at a radius from its corners. Keeps its working memory.
class TautLine {
public:
    /// Appends the points after `from`, up to `to`. The disc is free at both, and fits each of `edges`.
    void pull(const Mesh& mesh, Point from, Point to, std::span<const Index> edges, Radius radius,
              std::vector<Point>& out);

private:
    /// A vertex that the line goes round, or one of the line's ends.
    struct Peg {
        Point at;
        double side;     ///< 1 if it is on the line's left, -1 on its right, 0 for an end.
        Index place;     ///< In `beside_`.
        Index triangle;  ///< One that touches it, or none.
    };
    struct Stretch {
        Point from;
        Point to;
        Point direction;
    };

    void inflate();
    Stretch tangent(const Peg& a, const Peg& b) const;
    bool is_slack(const Peg& before, const Peg& peg, const Peg& after) const;
    std::optional<Peg> intruder(const Peg& a, const Peg& b, Index first, Index last);
    Index holder_of(Point p, const Peg& near);
    bool is_clear(const Peg& peg, Point corner, Point in, Point out);
    void round_corner(const Peg& peg, Point in, Point out, int depth, std::vector<Point>& points);

    const Mesh* mesh_ = nullptr;
    double radius_ = 0;
    Posts posts_;
    Buffer<Peg, 8> beside_;  ///< The start, the corridor's vertices in their order, and the end.
    std::vector<Peg> settled_;
    std::vector<Peg> ahead_;  ///< The next is last.
    Indices holders_;
    Sweeper sweeper_;
};

}  // namespace veer::detail::planner
