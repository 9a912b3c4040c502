#pragma once

#include "io/output.hpp"
#include "picture/drawing.hpp"

namespace veer::cli {

void write_svg(const Drawing& drawing, Output& output);

}  // namespace veer::cli
