#pragma once

#include "scene/loading.hpp"
#include "veer/value.hpp"

namespace veer::detail {

/// Schedules each entry's command. Call it once the prefabs exist.
void load_timeline(Value::Items& entries, Loading& loading);

}  // namespace veer::detail
