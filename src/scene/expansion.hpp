#pragma once

#include "scene/outline.hpp"
#include "scene/report.hpp"
#include "world/catalog.hpp"

namespace veer::detail {

/// Counts the entities and list items that the scene stands for once its prefabs, scatters, waves and
/// timeline are played out. It makes nothing, so a refusal is quick. False after an error; other faults are
/// passed over.
bool check_expansion(const Outline& outline, const Catalog& catalog, Report& report);

}  // namespace veer::detail
