#pragma once

#include <optional>
#include <string_view>

#include "scene/loading.hpp"
#include "scene/tables.hpp"

namespace veer::detail {

/// Empty after an error.
std::optional<Scatter> read_scatter(const Value& value, std::string_view id, Loading& loading);

/// Copies `first`, which is "id#0", and places every copy. A copy's heading and random place depend on the
/// seed and its own id alone.
Status scatter_copies(World& world, Entity first, std::string_view id, const Scatter& scatter);

}  // namespace veer::detail
