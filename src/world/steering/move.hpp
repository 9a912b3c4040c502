#pragma once

#include "motion/boundary.hpp"
#include "world/simulation.hpp"

namespace veer::detail {

/// Where a step from `start` takes the entity, along solids and within a Boundary that contains it, and what
/// is left of its velocity. In a plane the third coordinates are zero.
Motion<Vec3> hindered_move(const Simulation& simulation, std::uint32_t slot, Motion<Vec3> start);

/// Puts the entity at the end of that move, or across the seam of a Boundary that wraps.
void end_move(Simulation& simulation, std::uint32_t slot, Vec3 start, Motion<Vec3> moved);

}  // namespace veer::detail
