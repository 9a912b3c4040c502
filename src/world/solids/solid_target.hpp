#pragma once

// Targets that are solid, and so are met at their side.

#include "world/solids/geometry.hpp"

namespace veer::detail {

/// Whether the position of `target` lies in a solid of its own that stops the entity in `slot`: its Collider,
/// or its Wall if that is a polygon.
bool is_solid_target(const Simulation& simulation, std::uint32_t slot, std::uint32_t target);

/// The side of such a target that is nearest to a point.
Nearest nearest_side(const Simulation& simulation, std::uint32_t target, Vec3 point);

/// How far from such a target's position a ball rests that comes in against the unit vector `ray`.
float shore_of(const Simulation& simulation, std::uint32_t target, Vec3 ray, float radius);

}  // namespace veer::detail
