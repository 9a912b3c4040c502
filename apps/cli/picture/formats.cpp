#include "picture/formats.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "failure.hpp"
#include "picture/raster/raster.hpp"
#include "picture/svg.hpp"
#include "wording.hpp"

namespace veer::cli {
namespace {

/// In lower case, without the dot. Empty if the file's name has none.
std::string extension_of(const std::string& path) {
    const std::size_t dot = path.find_last_of("./\\");
    std::string extension = dot != std::string::npos && path[dot] == '.' ? path.substr(dot + 1) : "";
    for (char& letter : extension) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return extension;
}

}  // namespace

Format chosen_format(const Arguments& arguments, const std::string& path) {
    const std::optional<std::string> stated = arguments.text("--format");
    const bool is_stream =
        path == "-" || path == "/dev/stdout" || path == "/dev/null" || path.starts_with("/dev/fd/");
    const std::string name = stated.value_or(is_stream ? "svg" : extension_of(path));
    if (name == "svg") return Format::svg;
    if (name == "png" || name == "gif") {
        if (!has_raster) throw bad_input("--output: this build has VEER_RASTER off, and writes only .svg");
        return name == "png" ? Format::png : Format::gif;
    }
    if (stated)
        throw bad_input(fmt::format("--format: must be svg, png or gif, not \"{}\"", printable(name)));
    throw bad_input(fmt::format("--output: \"{}\" must end in .svg, .png or .gif", printable(path)));
}

PictureOptions chosen_size(const Arguments& arguments, Format format) {
    constexpr int shortest_side = 128;
    const int longest_side = format == Format::gif ? 2048 : 8192;
    const int default_width = format == Format::gif ? 640 : 1280;
    const auto side = [&](std::string_view option) {
        return static_cast<int>(arguments.whole(option, shortest_side, longest_side).value_or(0));
    };
    int width = side("--width");
    int height = side("--height");
    if (width == 0) width = height == 0 ? default_width : std::min(height * 16 / 9, longest_side);
    if (height == 0) height = std::max(width * 9 / 16, shortest_side);
    return {width, height};
}

void write_still(const Drawing& drawing, Format format, Output& output) {
    if (format == Format::svg) return write_svg(drawing, output);
    if constexpr (has_raster) write_png(drawing, output);
}

}  // namespace veer::cli
