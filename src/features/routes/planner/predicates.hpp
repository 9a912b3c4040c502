#pragma once

// Exact tests on points of a lattice: a rounded estimate first, whole numbers where that is too close to call
// (Shewchuk, 1997). All of the planner measures in cells from its grid's origin.

#include <cstdint>

#include "math/vector.hpp"

namespace veer::detail::planner {

using Point = Vec2d;
using Index = std::uint32_t;
inline constexpr Index none = 0xFFFFFFFF;

/// The points that the tests accept are multiples of 1 / fine_steps, and at most `frame_reach` from 0.
inline constexpr double fine_steps = 0x1p28;
inline constexpr double frame_reach = 0x1p21;

inline Point onto_lattice(Point p) {
    return {floor(p.x * fine_steps + 0.5) / fine_steps, floor(p.y * fine_steps + 0.5) / fine_steps};
}

/// The order that breaks every tie, so that no result depends on how things are numbered.
inline bool precedes(Point a, Point b) {
    return a.x != b.x ? a.x < b.x : a.y < b.y;
}

int exact_side(Point a, Point b, Point p);

/// 1 if `p` lies left of the line from `a` to `b`, -1 if right, 0 if on it.
inline int side_of(Point a, Point b, Point p) {
    const double left = (b.x - a.x) * (p.y - a.y);
    const double right = (b.y - a.y) * (p.x - a.x);
    if (left == right) return left == 0 ? 0 : exact_side(a, b, p);
    // The differences are exact and rounding keeps order, so unequal products tell the truth.
    return left > right ? 1 : -1;
}

/// Whether `p` lies inside the circle through `a`, `b` and `c`, which run anticlockwise. A point on the
/// circle is decided by `precedes` (Edelsbrunner and Mücke, 1990), which makes the triangulation unique.
bool in_circle(Point a, Point b, Point c, Point p);

/// A rectangle with its edges.
struct Box {
    Point low{infinity<double>, infinity<double>};
    Point high{-infinity<double>, -infinity<double>};

    static Box of(Point a, Point b) {
        return {{min(a.x, b.x), min(a.y, b.y)}, {max(a.x, b.x), max(a.y, b.y)}};
    }

    bool empty() const { return low.x > high.x; }
    void add(Point p) {
        low = {min(low.x, p.x), min(low.y, p.y)};
        high = {max(high.x, p.x), max(high.y, p.y)};
    }
    void cover(const Box& other) {
        add(other.low);
        add(other.high);
    }
    Box grown(double by) const { return {low - Point{by, by}, high + Point{by, by}}; }
    bool meets(const Box& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
               other.low.y <= high.y;
    }
    Point nearest(Point p) const { return {clamp(p.x, low.x, high.x), clamp(p.y, low.y, high.y)}; }
};

/// No overflow is possible within the frame, so this skips the rescaling of distance().
inline double span_of(Point a, Point b) {
    return sqrt(squared_length(b - a));
}

inline Point nearest_on_segment(Point a, Point b, Point p) {
    const double along = dot(p - a, b - a);
    const double whole = squared_length(b - a);
    if (along <= 0) return a;
    return along >= whole ? b : a + (b - a) * (along / whole);
}

inline double squared_gap(Point a, Point b, Point p) {
    return squared_length(nearest_on_segment(a, b, p) - p);
}

}  // namespace veer::detail::planner
