#pragma once

// The formats that are made of pixels. They are built when VEER_RASTER is on.

#include "io/output.hpp"
#include "picture/frame.hpp"

namespace veer::cli {

void write_png(const Drawing& drawing, Output& output);

/// Every frame of the stage, in a loop.
void write_gif(const Stage& stage, double frames_a_second, Output& output);

}  // namespace veer::cli
