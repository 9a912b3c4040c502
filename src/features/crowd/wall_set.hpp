#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "features/crowd/nearby.hpp"
#include "spatial/collider_set.hpp"
#include "veer/strided.hpp"

namespace veer::detail {

/// What CrowdWalls::make asks of one outline. The error's place is "points" or "points[i]".
Status check_outline(VectorsIn points, bool solid) noexcept;

/// Walls and polygons in the plane. Fill it with clear(), add() and build().
/// Queries may run on many threads at once, and do not depend on the order of adding.
class WallSet {
public:
    /// Keeps the memory.
    void clear() noexcept;

    /// The outline has passed `check_outline`.
    void add(VectorsIn points, bool solid);

    void build();

    bool empty() const noexcept { return segments_.empty(); }

    /// Adds the walls within reach of `position`; from inside a polygon, only the way out.
    void find_near(Vec2 position, crowd::NearWalls<Vec2>& near) const noexcept;

private:
    struct Polygon {
        std::uint32_t first_segment;
        std::uint32_t segment_count;
    };

    /// A point on a polygon's edge, as seen from inside.
    struct Exit {
        bool blocked = true;  ///< Another polygon lies beyond it.
        float distance = infinity<float>;
        Vec2 direction;

        bool operator<(const Exit& other) const noexcept;
    };

    std::span<const WallSegment> edges_of(const Polygon& polygon) const noexcept;
    template <class Visit>
    void visit_polygons_around(Vec2 point, const Visit& visit) const noexcept;
    Exit exit_through(const WallSegment& edge, Vec2 position) const noexcept;

    std::vector<WallSegment> segments_;  ///< A polygon's run anticlockwise.
    std::vector<Polygon> polygons_;
    // Boxes around each, owned by its index.
    ColliderSet segment_boxes_;
    ColliderSet polygon_boxes_;
};

}  // namespace veer::detail
