#include "spatial/shape.hpp"

#include "math/trig.hpp"

namespace veer::detail {
namespace {

/// Turns the axis `from` toward the axis `to`.
void turn(double& from, double& to, double angle) noexcept {
    if (angle == 0) return;
    const auto [sine, cosine] = sin_cos(angle);
    const double turned_from = from * cosine - to * sine;
    to = from * sine + to * cosine;
    from = turned_from;
}

}  // namespace

Vec3d rotate_euler(Vec3d vector, Vec3 rotation) noexcept {
    turn(vector.x, vector.y, rotation.z);
    turn(vector.y, vector.z, rotation.x);
    turn(vector.z, vector.x, rotation.y);
    return vector;
}

}  // namespace veer::detail
