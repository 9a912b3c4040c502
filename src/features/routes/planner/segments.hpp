#pragma once

// The rims of solids as short segments between points of a coarse lattice.

#include <compare>
#include <span>
#include <vector>

#include "features/routes/planner/predicates.hpp"

namespace veer::detail::planner {

/// The coarse lattice's steps in a cell.
inline constexpr std::int64_t coarse_steps = 1 << 14;

/// No segment is longer along an axis, in cells. That keeps edits local and products within 64 bits.
inline constexpr int longest_segment = 32;

/// Solids and queries lie within this many cells of the origin.
inline constexpr double map_reach = 1e6;

/// A point of the coarse lattice, in its steps.
struct Spot {
    std::int64_t x = 0;
    std::int64_t y = 0;

    Point point() const {
        return {static_cast<double>(x) / coarse_steps, static_cast<double>(y) / coarse_steps};
    }
    friend auto operator<=>(const Spot&, const Spot&) = default;
};

/// `a` is less than `b`.
struct Segment {
    Spot a;
    Spot b;
    std::int32_t winding = 0;  ///< How many more solids cover its left side than its right.
    std::int32_t count = 1;    ///< How many rims run along it. Negative in a change that takes some away.

    Box box() const { return Box::of(a.point(), b.point()); }
    friend auto operator<=>(const Segment&, const Segment&) = default;
};

/// Appends the rim of the line through `points`, or of the polygon, thickened by `radius`.
void trace_outline(std::span<const Point> points, double radius, bool closed, std::vector<Segment>& out);

/// Appends `segment`, bent through each end or crossing whose lattice square it passes, so that the pieces of
/// all segments meet at their ends alone: snap rounding (Hobby, 1999). `near` holds every segment that comes
/// within two steps of it, and is used up.
void snap_round(const Segment& segment, std::vector<Segment>& near, std::vector<Segment>& out);

/// Sorts the segments, adds up those with the same ends, and drops the ones that cancel.
void sum_up(std::vector<Segment>& segments);

}  // namespace veer::detail::planner
