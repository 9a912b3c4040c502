#pragma once

// An agent's pen is where its center has to stay: within its containing Boundary, or else on the field that
// it follows.

#include <span>
#include <vector>

#include "features/routes/routing_system.hpp"

namespace veer::detail {

bool leaves_pen(const Simulation& simulation, const RouteRequest& request, std::span<const Vec2> route);

/// Makes `fence` a closed wall that keeps a route in the pen.
void fence_pen(const Simulation& simulation, const RouteRequest& request, std::vector<Vec2>& fence);

}  // namespace veer::detail
