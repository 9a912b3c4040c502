#pragma once

#include "scene/loading.hpp"
#include "scene/outline.hpp"

namespace veer::detail {

/// Makes the outline's prefabs and entities, the entities in the order of the file. It uses up their bodies.
/// False if they are too many, and then none is made.
bool load_entities(Outline& outline, Loading& loading);

}  // namespace veer::detail
