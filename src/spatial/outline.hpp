#pragma once

// Lines and polygons in the plane.

#include <span>

#include "veer/result.hpp"
#include "veer/strided.hpp"
#include "veer/vec.hpp"

namespace veer::detail {

struct Edge {
    Vec2 from;
    Vec2 to;
};

/// What a wall's points must be. The error's place is "points" or "points[i]".
Status check_outline(VectorsIn points, bool solid) noexcept;

/// The last leads back to the first point.
Edge edge_from(VectorsIn points, std::size_t index) noexcept;

/// Positive if the points run anticlockwise.
double twice_area(VectorsIn points) noexcept;

bool encloses(std::span<const Edge> edges, Vec2 point) noexcept;
bool encloses(VectorsIn points, Vec2 point) noexcept;

}  // namespace veer::detail
