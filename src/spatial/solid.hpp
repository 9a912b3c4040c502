#pragma once

#include <optional>

#include "spatial/aabb.hpp"
#include "spatial/shape.hpp"

namespace veer::detail {

/// Where a surface lies as seen from a point. The closest point is `point - normal * distance`.
struct Nearest {
    double distance = 0;  ///< Negative inside.
    Vec3d normal;         ///< Unit, outward.
};

/// What a cast that starts in contact does when it runs parallel to the surface.
enum class Grazing : int { hits, passes };

/// A shape made ready for queries. In a plane it is the shape's footprint: the third coordinate of
/// every query is ignored, and normals lie in the plane.
class Solid {
public:
    Solid() = default;
    Solid(const Shape& shape, Space space) noexcept;

    /// A wall without thickness, and a tile. Both are only for a plane.
    static Solid segment(Vec3 from, Vec3 to, Space space) noexcept;
    static Solid square(Vec2d center, double side, Space space) noexcept;

    /// Exact, but that the depth inside the footprint of a tilted cylinder may be overstated.
    Nearest nearest(Vec3 point) const noexcept;

    /// The surface counts as inside.
    bool contains(Vec3 point) const noexcept { return nearest(point).distance <= 0; }

    /// Whether a point that moves straight starts outside and ends inside or passes through.
    bool is_entered(Vec3 from, Vec3 to) const noexcept;

    /// The first contact of a ray or a swept ball. One that starts in contact hits at distance 0,
    /// unless it is leaving.
    std::optional<CastHit> cast(const CastRequest& request, Grazing grazing = Grazing::hits) const noexcept;

    /// Holds the solid, with a margin for rounding. In a plane it is flat, at third coordinate 0.
    Aabb bounds() const noexcept;

    /// No point of the solid is further from the middle of its bounds.
    double outer_radius() const noexcept { return radius_ + half_[0] + half_[1] + half_[2]; }

private:
    enum class Form : int { capsule, box, cylinder, box_footprint, cylinder_footprint };

    void make_capsule(Vec3d axis, double half_length) noexcept;
    void make_box_footprint() noexcept;
    void make_cylinder_footprint() noexcept;
    Vec3d across(Vec3d direction) const noexcept;

    // `offset` is measured from the center.
    Nearest nearest_to_offset(Vec3d offset) const noexcept;
    Nearest nearest_on_capsule(Vec3d offset) const noexcept;
    Nearest nearest_on_box(Vec3d offset) const noexcept;
    Nearest nearest_on_cylinder(Vec3d offset) const noexcept;
    Nearest nearest_on_box_footprint(Vec3d offset) const noexcept;
    Nearest nearest_on_cylinder_footprint(Vec3d offset) const noexcept;

    Form form_ = Form::capsule;
    Space space_ = Space::xyz;
    Vec3d center_;
    Vec3d axes_[3];        // Unit. Round forms stand along axes_[1], and axes_[0] is square to it.
    double half_[3] = {};  // Extent along each axis. For a cylinder's footprint [2] is the caps' bulge.
    double radius_ = 0;
};

}  // namespace veer::detail
