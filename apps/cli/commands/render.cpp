#include <fmt/format.h>

#include <cmath>

#include "commands/commands.hpp"
#include "picture/filming.hpp"
#include "picture/formats.hpp"
#include "picture/raster/raster.hpp"
#include "run/scene_argument.hpp"
#include "wording.hpp"

namespace veer::cli {
namespace {

/// The ticks of the run that pass before the picture begins.
std::uint64_t skipped_ticks(const Arguments& arguments, std::uint64_t ticks, double tick_rate) {
    const double skipped = std::round(arguments.number("--skip", 0, 1e9).value_or(0) * tick_rate);
    if (skipped > static_cast<double>(ticks)) {
        throw bad_input(fmt::format("--skip: must be at most the {} seconds of the run; raise --seconds",
                                    static_cast<double>(ticks) / tick_rate));
    }
    return static_cast<std::uint64_t>(skipped);
}

void write_picture(const Stage& stage, Format format, [[maybe_unused]] double frames_a_second,
                   Output& output) {
    if (format != Format::gif) return write_still(draw_frame(stage, 0), format, output);
    if constexpr (has_raster) write_gif(stage, frames_a_second, output);
}

ExitCode render_scene(const Arguments& arguments) {
    const std::string path = arguments.text("--output").value();
    const Format format = chosen_format(arguments, path);
    PictureOptions options = chosen_size(arguments, format);
    const double frames_a_second = arguments.number("--fps", 1, 50).value_or(20);
    Filming filming({.frames_a_second = format == Format::gif ? frames_a_second : 0,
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
