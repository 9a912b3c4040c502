#include "picture/geometry.hpp"

#include <algorithm>
#include <cmath>

namespace veer::cli {
namespace {

/// Turns axis `a` toward axis `b`.
void turn(double& a, double& b, double angle) {
    const double new_a = a * std::cos(angle) - b * std::sin(angle);
    b = a * std::sin(angle) + b * std::cos(angle);
    a = new_a;
}

Solid centered_solid(const MeshPrimitive& mesh) {
    const Vec3d half = widen({mesh.width, mesh.height, mesh.depth}) * 0.5;
    if (mesh.primitive == Primitive::box) return {corners(-half, half)};
    if (mesh.primitive == Primitive::sphere) return {{Vec3d{}}, mesh.diameter / 2};
    if (mesh.primitive == Primitive::capsule) {
        const double reach = std::max(half.y - mesh.radius, 0.0);
        return {{{0, -reach, 0}, {0, reach, 0}}, mesh.radius};
    }
    Solid cylinder{ring({0, -half.y, 0}, mesh.diameter / 2)};
    for (const Vec3d& point : ring({0, half.y, 0}, mesh.diameter / 2)) {
        cylinder.points.push_back(point);
    }
    return cylinder;
}

bool turns_left(Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
}

}  // namespace

Vec3d widen(Vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

double inner(Vec3d a, Vec3d b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

double norm(Vec3d vector) {
    return std::sqrt(inner(vector, vector));
}

double norm(Point vector) {
    return norm(Vec3d{vector.x, vector.y, 0});
}

Vec3d turned(Vec3d vector, Vec3 rotation) {
    if (rotation == Vec3{}) return vector;
    turn(vector.x, vector.y, rotation.z);
    turn(vector.y, vector.z, rotation.x);
    turn(vector.z, vector.x, rotation.y);
    return vector;
}

std::vector<Vec3d> ring(Vec3d center, double radius) {
    constexpr int count = 48;
    std::vector<Vec3d> points(count);
    for (int i = 0; i < count; ++i) {
        const double angle = full_turn * i / count;
        points[i] = center + Vec3d{std::cos(angle), 0, std::sin(angle)} * radius;
    }
    return points;
}

std::vector<Vec3d> corners(Vec3d low, Vec3d high) {
    std::vector<Vec3d> points;
    for (const double z : {low.z, high.z}) {
        for (const double y : {low.y, high.y}) {
            points.push_back({low.x, y, z});
            points.push_back({high.x, y, z});
        }
    }
    return points;
}

Solid solid_of(const MeshPrimitive& mesh, Vec3 position, Vec3 rotation) {
    Solid solid = centered_solid(mesh);
    for (Vec3d& point : solid.points) {
        point = widen(position) + turned(point, rotation);
    }
    return solid;
}

Solid solid_of(const DebugShape& shape) {
    if (shape.kind == DebugKind::box) return {corners(widen(shape.from), widen(shape.to))};
    return {{widen(shape.from)}, shape.radius};
}

std::vector<Point> convex_hull(std::vector<Point> points) {
    std::sort(points.begin(), points.end(),
              [](Point a, Point b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
    if (points.size() < 3) return points;
    std::vector<Point> hull;
    for (int side = 0; side < 2; ++side) {
        const std::size_t start = hull.size();
        for (const Point& point : points) {
            while (hull.size() >= start + 2 && !turns_left(hull[hull.size() - 2], hull.back(), point)) {
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();  // The other side begins with it.
        std::reverse(points.begin(), points.end());
    }
    return hull;
}

void Bounds::include(Point point, double margin) {
    low = {std::min(low.x, point.x - margin), std::min(low.y, point.y - margin)};
    high = {std::max(high.x, point.x + margin), std::max(high.y, point.y + margin)};
}

bool Bounds::overlaps(const Bounds& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
}

}  // namespace veer::cli
