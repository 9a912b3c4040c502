#pragma once

// Geometry for pictures. It is no part of the simulation, so it is free to use the C library.

#include <vector>

#include "picture/drawing.hpp"
#include "veer/components.hpp"
#include "veer/debug_draw.hpp"

namespace veer::cli {

inline constexpr double full_turn = 6.283185307179586;

Vec3d widen(Vec3 vector);
double inner(Vec3d a, Vec3d b);
double norm(Vec3d vector);
double norm(Point vector);

/// Turned as a Transform turns it: roll about z, pitch about x, then yaw about y.
Vec3d turned(Vec3d vector, Vec3 rotation);

/// Points round a circle in the xz plane.
std::vector<Vec3d> ring(Vec3d center, double radius);

/// The corners of a box. Bits 0, 1 and 2 of the index pick the high side along x, y and z.
std::vector<Vec3d> corners(Vec3d low, Vec3d high);

/// A convex solid: the hull of `points`, grown by `rounding`.
struct Solid {
    std::vector<Vec3d> points;
    double rounding = 0;
};

/// A box's points are its corners(); a cylinder's are its lower ring, then its upper one.
Solid solid_of(const MeshPrimitive& mesh, Vec3 position, Vec3 rotation);

/// Of a box, a circle or a sphere.
Solid solid_of(const DebugShape& shape);

/// By Andrew's monotone chain.
std::vector<Point> convex_hull(std::vector<Point> points);

/// A rectangle that grows to hold points. It starts empty.
struct Bounds {
    Point low = {1e300, 1e300};
    Point high = {-1e300, -1e300};

    void include(Point point, double margin = 0);
    bool overlaps(const Bounds& other) const;
    bool empty() const { return low.x > high.x; }
    Point size() const { return high - low; }
    Point center() const { return (low + high) * 0.5; }
};

}  // namespace veer::cli
