#pragma once

// What a field table alone tells debug drawing, so that a new component needs no code for it.

#include "world/debug/sketch.hpp"

namespace veer::detail {

/// Draws the entities and points that the struct names, and the radii that its table marks.
void draw_fields(const Record& record, const void* object, Sketch& sketch);

/// Notes each of the struct's choices.
void note_choices(const Record& record, const void* object, Sketch& sketch);

}  // namespace veer::detail
