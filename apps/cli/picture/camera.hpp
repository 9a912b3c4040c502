#pragma once

#include "picture/footage.hpp"
#include "picture/geometry.hpp"

namespace veer::cli {

/// A parallel projection, so that one scale holds everywhere. A plane is seen face on, with x to the right
/// and its other axis upward; space is seen from above and aside, with y upward.
class Camera {
public:
    /// Fits the action into `window`, which is in pixels.
    Camera(const Footage& footage, const Bounds& window);

    Point project(Vec3d position) const;
    Point project(Vec3 position) const { return project(widen(position)); }
    std::vector<Point> project(const std::vector<Vec3d>& positions) const;

    /// A direction in the picture, foreshortened and not scaled.
    Point flatten(Vec3d direction) const { return {inner(direction, right_), -inner(direction, up_)}; }

    /// Greater is nearer to the viewer.
    double nearness(Vec3d position) const { return inner(position, toward_); }

    /// 0 at the nearest of the action and 1 at the farthest; always 0 in a plane.
    double remoteness(Vec3d position) const;

    /// Pixels a world unit.
    double scale() const { return scale_; }

    bool is_oblique() const { return oblique_; }

private:
    void include(Bounds& bounds, const Solid& solid) const;
    Bounds frame_actors(const Footage& footage);
    Bounds frame_all(const Footage& footage);

    bool oblique_;
    Vec3d right_ = {1, 0, 0};
    Vec3d up_ = {0, 1, 0};
    Vec3d toward_ = {0, 0, -1};
    double nearest_ = -1e300;
    double farthest_ = 1e300;
    double scale_ = 1;
    Point origin_;
};

}  // namespace veer::cli
