#pragma once

#include "scene/loading.hpp"

namespace veer::detail {

/// Warns of enabled behaviors that lack what they steer by, unless the timeline gives it. Call it last.
/// A prefab may leave that to its entities, or to the host that spawns it.
void warn_of_missing_targets(Loading& loading);

}  // namespace veer::detail
