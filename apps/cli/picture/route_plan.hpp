#pragma once

#include <span>

#include "picture/frame.hpp"
#include "run/route_ground.hpp"

namespace veer::cli {

/// The ground from above, with each route as a band that is twice `radius` wide.
Drawing draw_route_plan(const RouteGround& ground, std::span<const Route> routes, float radius,
                        const PictureOptions& options);

}  // namespace veer::cli
