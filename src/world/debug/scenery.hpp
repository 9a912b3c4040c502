#pragma once

#include "world/debug/sketch.hpp"

namespace veer::detail {

/// The entity's own Boundary, PlayArea, path and Wall.
void draw_own_scenery(Sketch& sketch);

/// A flow field's outline, walls, costly cells and directions, thinned to what a picture can show.
void draw_flow_field(std::uint32_t slot, Sketch& sketch);

}  // namespace veer::detail
