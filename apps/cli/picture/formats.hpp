#pragma once

// The file format and size of a picture, as the command line gives them.

#include "arguments.hpp"
#include "io/output.hpp"
#include "picture/frame.hpp"

namespace veer::cli {

#ifdef VEER_RASTER
inline constexpr bool has_raster = true;
#else
inline constexpr bool has_raster = false;
#endif

enum class Format { svg, png, gif };

/// By --format, or else by how `path` ends. Throws bad input if that is none that this build writes.
Format chosen_format(const Arguments& arguments, const std::string& path);

/// By --width and --height. A side that is not given follows from the other, at 16 to 9.
PictureOptions chosen_size(const Arguments& arguments, Format format);

/// `format` is not gif.
void write_still(const Drawing& drawing, Format format, Output& output);

}  // namespace veer::cli
