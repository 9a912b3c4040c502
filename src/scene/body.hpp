#pragma once

// A body is what a scene writes for one entity or prefab: {"prefab", "tags", "components", "scatter"}.

#include <string_view>

#include "scene/loading.hpp"
#include "veer/value.hpp"

namespace veer::detail {

/// Reports keys that a body may not have. False if it is not even an object.
bool check_body(const Value::Member& body, bool is_prefab, Loading& loading);

/// Adds the body's tags to `entity` and lays its components, field by field, over those that are there.
void apply_body(Value::Member& body, Entity entity, Loading& loading);

}  // namespace veer::detail
