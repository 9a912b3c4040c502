#include "picture/camera.hpp"

#include <algorithm>
#include <iterator>

namespace veer::cli {
namespace {

constexpr Vec3 oblique_view = {0.55F, -0.3F, 0};  // Pitch and yaw, in radians.
constexpr double least_extent = 1e-3;

/// A wall or a boundary is cropped if it is this many times larger than the action. Seen from aside, much of
/// a box is empty corners, so there the action comes first.
constexpr double largest_boundary_in_plane = 4;
constexpr double largest_boundary_in_space = 1.25;

}  // namespace

Camera::Camera(const Footage& footage, const Bounds& window)
    : oblique_(footage.settings.space == Space::xyz) {
    if (oblique_) {
        right_ = turned(right_, oblique_view);
        up_ = turned(up_, oblique_view);
        toward_ = turned(toward_, oblique_view);
    } else if (footage.settings.space == Space::xz) {
        up_ = {0, 0, 1};
        toward_ = {0, 1, 0};
    }
    const Bounds action = frame_all(footage);
    scale_ = std::min(window.size().x / std::max(action.size().x, least_extent),
                      window.size().y / std::max(action.size().y, least_extent));
    origin_ = window.center() - action.center() * scale_;
}

Point Camera::project(Vec3d position) const {
    return origin_ + flatten(position) * scale_;
}

std::vector<Point> Camera::project(const std::vector<Vec3d>& positions) const {
    std::vector<Point> points(positions.size());
    std::transform(positions.begin(), positions.end(), points.begin(),
                   [this](Vec3d p) { return project(p); });
    return points;
}

double Camera::remoteness(Vec3d position) const {
    if (!oblique_ || nearest_ <= farthest_) return 0;
    return std::clamp((nearest_ - nearness(position)) / (nearest_ - farthest_), 0.0, 1.0);
}

void Camera::include(Bounds& bounds, const Solid& solid) const {
    for (const Vec3d& point : solid.points) {
        bounds.include(flatten(point), solid.rounding);
    }
}

/// Missiles are left out: they fly far beyond what matters.
Bounds Camera::frame_actors(const Footage& footage) {
    Bounds bounds;
    for (const Actor& actor : footage.actors) {
        if (actor.role == Role::missile) continue;
        if (actor.mesh) include(bounds, solid_of(*actor.mesh, actor.poses.back().position, actor.rotation));
        for (const Pose& pose : actor.poses) {
            const Vec3d position = widen(pose.position);
            bounds.include(flatten(position), actor.radius);
            nearest_ = std::max(nearest_, nearness(position));
            farthest_ = std::min(farthest_, nearness(position));
        }
    }
    return bounds;
}

Bounds Camera::frame_all(const Footage& footage) {
    Bounds bounds = frame_actors(footage);
    for (const Routes& routes : footage.routes) {
        for (const DebugShape& shape : routes.fields) {
            if (shape.kind == DebugKind::box) include(bounds, solid_of(shape));
        }
        for (const DebugShape& leg : routes.legs) {
            include(bounds, {{widen(leg.from), widen(leg.to)}, leg.radius});
        }
    }
    if (bounds.empty()) bounds.include({}, 1);
    if (norm(bounds.size()) < least_extent) bounds.include(bounds.center(), 1);

    const double largest =
        norm(bounds.size()) * (oblique_ ? largest_boundary_in_space : largest_boundary_in_plane);
    const auto include_if_near = [&](const Solid& solid) {
        Bounds widened = bounds;
        include(widened, solid);
        if (norm(widened.size()) <= largest) bounds = widened;
    };
    for (const StandingWall& standing : footage.walls) {
        Solid outline;
        std::ranges::transform(standing.wall.points, std::back_inserter(outline.points), widen);
        include_if_near(outline);
    }
    for (const Routes& routes : footage.routes) {
        for (const DebugShape& region : routes.regions) {
            include_if_near(solid_of(region));
        }
    }
    return bounds;
}

}  // namespace veer::cli
