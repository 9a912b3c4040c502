#pragma once

#include <string_view>

#include "scene/outline.hpp"
#include "scene/report.hpp"

namespace veer::detail {

class Catalog;

/// Writes `Entity.Component.field=VALUE` into the outline. What is wrong with the field or the value is
/// found later, as for the file's own, and is then laid to the override.
void apply_override(std::string_view text, const Catalog& catalog, Outline& outline, Report& report);

}  // namespace veer::detail
