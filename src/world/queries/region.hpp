#pragma once

#include <array>
#include <optional>

#include "spatial/ball_tree.hpp"
#include "veer/query.hpp"
#include "veer/strided.hpp"

namespace veer::detail {

/// The place that a valid Query asks about.
class Region {
public:
    Region(const Query& query, Space space) noexcept;

    Vec3 center() const noexcept { return center_; }

    /// Found::distance; negative if the ball is not in the region.
    float distance_of(const IndexedBall& ball) const noexcept {
        const float radius = as_points_ ? 0 : ball.radius;
        if (box_ && norm(gap_between({ball.center, ball.center}, *box_)) > radius) return -1;
        if (is_cast_) return travel_to(ball.center, radius);
        const float distance = norm(ball.center - center_);
        const bool is_near = distance <= radius_ + radius;
        if (is_cone_ && is_near && !touches_cone(ball.center, radius)) return -1;
        return std::array{-1.0F, distance}[is_near];  // A branch would be mispredicted.
    }

    /// False only if no ball of up to `radius` with its center in `centers` is found within `farthest`.
    bool may_reach(const Aabb& centers, float radius, float farthest) const noexcept {
        if (as_points_) radius = 0;
        if (box_ && norm(gap_between(centers, *box_)) > radius) return false;
        if (is_cast_) return may_cross(centers, radius, farthest);
        return norm(gap_between(centers, {center_, center_})) <= min(radius_ + radius, farthest);
    }

private:
    /// Unlike length(), it never falls as a coordinate grows.
    static float norm(Vec3 vector) noexcept { return sqrt(squared_length(vector)); }

    bool touches_cone(Vec3 point, float radius) const noexcept;
    float travel_to(Vec3 point, float radius) const noexcept;
    bool may_cross(const Aabb& centers, float radius, float farthest) const noexcept;

    Vec3 center_;
    float radius_;
    std::optional<Aabb> box_;
    bool is_cone_;
    bool is_cast_;
    bool as_points_;
    Vec3d way_;          // The unit direction of the cone or the cast.
    double length_ = 0;  // Of the cast.
    Vec2d side_;         // The cone's, along and across its direction.
};

}  // namespace veer::detail
