#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "commands/commands.hpp"
#include "picture/filming.hpp"
#include "picture/raster/raster.hpp"
#include "picture/svg.hpp"
#include "run/scene_argument.hpp"
#include "wording.hpp"

namespace veer::cli {
namespace {

#ifdef VEER_RASTER
constexpr bool has_raster = true;
#else
constexpr bool has_raster = false;
#endif

constexpr int shortest_side = 128;

struct Format {
    std::string_view name;
    int default_width;
    int longest_side;
};

constexpr Format svg = {"svg", 1280, 8192};
constexpr Format png = {"png", 1280, 8192};
constexpr Format gif = {"gif", 640, 2048};

/// In lower case, without the dot. Empty if the file's name has none.
std::string extension_of(const std::string& path) {
    const std::size_t dot = path.find_last_of("./\\");
    std::string extension = dot != std::string::npos && path[dot] == '.' ? path.substr(dot + 1) : "";
    for (char& letter : extension) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return extension;
}

const Format& chosen_format(const Arguments& arguments, const std::string& path) {
    const std::optional<std::string> stated = arguments.text("--format");
    const bool is_stream =
        path == "-" || path == "/dev/stdout" || path == "/dev/null" || path.starts_with("/dev/fd/");
    const std::string name = stated.value_or(is_stream ? "svg" : extension_of(path));
    if (name == svg.name) return svg;
    if (name == png.name || name == gif.name) {
        if (!has_raster) throw bad_input("--output: this build has VEER_RASTER off, and writes only .svg");
        return name == png.name ? png : gif;
    }
    if (stated)
        throw bad_input(fmt::format("--format: must be svg, png or gif, not \"{}\"", printable(name)));
    throw bad_input(fmt::format("--output: \"{}\" must end in .svg, .png or .gif", printable(path)));
}

/// A side that is not given follows from the other, at 16 to 9.
PictureOptions chosen_size(const Arguments& arguments, const Format& format) {
    const auto side = [&](std::string_view option) {
        return static_cast<int>(arguments.whole(option, shortest_side, format.longest_side).value_or(0));
    };
    int width = side("--width");
    int height = side("--height");
    if (width == 0)
        width = height == 0 ? format.default_width : std::min(height * 16 / 9, format.longest_side);
    if (height == 0) height = std::max(width * 9 / 16, shortest_side);
    return {width, height};
}

/// The ticks of the run that pass before the picture begins.
std::uint64_t skipped_ticks(const Arguments& arguments, std::uint64_t ticks, double tick_rate) {
    const double skipped = std::round(arguments.number("--skip", 0, 1e9).value_or(0) * tick_rate);
    if (skipped > static_cast<double>(ticks)) {
        throw bad_input(fmt::format("--skip: must be at most the {} seconds of the run; raise --seconds",
                                    static_cast<double>(ticks) / tick_rate));
    }
    return static_cast<std::uint64_t>(skipped);
}

void write_picture(const Stage& stage, const Format& format, [[maybe_unused]] double frames_a_second,
                   Output& output) {
    if (&format == &svg) write_svg(draw_frame(stage, 0), output);
    if constexpr (has_raster) {
        if (&format == &png) write_png(draw_frame(stage, 0), output);
        if (&format == &gif) write_gif(stage, frames_a_second, output);
    }
}

ExitCode render_scene(const Arguments& arguments) {
    const std::string path = arguments.text("--output").value();
    const Format& format = chosen_format(arguments, path);
    PictureOptions options = chosen_size(arguments, format);
    const double frames_a_second = arguments.number("--fps", 1, 50).value_or(20);
    Filming filming({.frames_a_second = &format == &gif ? frames_a_second : 0,
                     .trail_seconds = arguments.number("--trail", 0, 3600)});
    const Runner runner(arguments);
    OpenedScene scene = open_scene(arguments);
    const std::uint64_t ticks = runner.ticks_for(scene);
    const std::uint64_t skipped = skipped_ticks(arguments, ticks, scene.world->settings().tick_rate);
    Outputs outputs(scene.path);
    Output& output = outputs.open("--output", path);

    Observer* const observers[] = {&filming};
    runner.run(*scene.world, skipped, {});
    runner.run(*scene.world, ticks - skipped, observers);
    options.title = scene.name.substr(scene.name.find_last_of("/\\") + 1);
    options.subtitle = scene.description;
    const Stage stage(filming.finish(), options);
    write_picture(stage, format, frames_a_second, output);
    outputs.commit();

    const std::size_t frames = stage.footage.frames.size();
    outputs.tell(fmt::format("Drew {} ({} x {}{})\n", printable(path), options.width, options.height,
                             frames > 1 ? ", " + counted(frames, "frame", "frames") : ""));
    return ExitCode::success;
}

}  // namespace

Subcommand render_command() {
    const Parameters own = {
        {"--output", "FILE", "The picture: .svg, .png or .gif", Parameter::Use::required, 'o'},
        {"--format", "NAME", "svg, png or gif, whatever FILE ends in"},
        {"--width", "PIXELS", "128 to 8192 (default 1280); for a GIF, to 2048 (default 640)"},
        {"--height", "PIXELS", "The same limits (default: 9/16 of the width)"},
        {"--trail", "S", "Seconds of each trail, 0 to 3600 (default: the more entities, the fewer)"},
        {"--skip", "S", "Leave the first S seconds of the run out of the picture"},
        {"--fps", "N", "Frames a second of a GIF, 1 to 50 (default 20)"},
    };
    return {"render", "Run a scene and draw its end, or animate it",
            scene_parameters() + own + runner_parameters(), render_scene};
}

}  // namespace veer::cli
