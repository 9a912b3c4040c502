#pragma once

#include <optional>
#include <string_view>

#include "scene/report.hpp"
#include "veer/value.hpp"

namespace veer::detail {

/// Parses the report's text, which decode() gave, into values that know their origins. Empty after a
/// fault of syntax. A key given twice is an error too, but the first is kept and reading goes on.
std::optional<Value> parse_json(std::string_view text, Report& report);

}  // namespace veer::detail
