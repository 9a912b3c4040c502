#pragma once

#include <string_view>

#include "veer/result.hpp"
#include "veer/value.hpp"

namespace veer::cli {

/// The root element in the form that bulletml_scene() takes, with the attribute `line`. An error's place is a
/// line. No DTD is read, and no entity but XML's own five is expanded.
Result<Value> read_xml(std::string_view bytes);

}  // namespace veer::cli
