// A GIF stays small by having one short palette, no dithering, and frames that hold only what changed.

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "failure.hpp"
#include "picture/raster/canvas.hpp"
#include "picture/raster/palette.hpp"
#include "picture/raster/raster.hpp"
#include "run/progress.hpp"

namespace veer::cli {
namespace {

constexpr int palette_bits = 6;
constexpr int palette_size = 1 << palette_bits;
constexpr std::uint8_t unchanged = palette_size - 1;  // The transparent index.
constexpr std::size_t frames_sampled = 12;

using Indices = std::vector<std::uint8_t>;

class GifWriter {
public:
    GifWriter(Output& output, int width, int height)
        : sink_(output), width_(width), shown_(static_cast<std::size_t>(width) * height, unchanged) {
        file_ = EGifOpen(&sink_, pass_on, nullptr);
        if (file_ == nullptr) throw std::bad_alloc();
    }
    GifWriter(const GifWriter&) = delete;
    GifWriter& operator=(const GifWriter&) = delete;
    ~GifWriter() {
        if (file_ != nullptr) EGifCloseFile(file_, nullptr);
    }

    void start(const std::vector<Color>& colors) {
        std::array<GifColorType, palette_size> entries{};
        for (std::size_t i = 0; i < colors.size(); ++i) {
            entries[i] = {colors[i].red, colors[i].green, colors[i].blue};
        }
        const ColorMapObject map{palette_size, palette_bits, false, entries.data()};
        EGifSetGifVersion(file_, true);
        check(EGifPutScreenDesc(file_, width_, static_cast<int>(shown_.size()) / width_, 8, 0, &map));

        constexpr std::string_view looping_extension = "NETSCAPE2.0";
        constexpr std::array<GifByteType, 3> for_ever = {1, 0, 0};
        check(EGifPutExtensionLeader(file_, APPLICATION_EXT_FUNC_CODE));
        check(EGifPutExtensionBlock(file_, looping_extension.size(), looping_extension.data()));
        check(EGifPutExtensionBlock(file_, for_ever.size(), for_ever.data()));
        check(EGifPutExtensionTrailer(file_));
    }

    void add_frame(Indices pixels, int hundredths_shown) {
        const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths_shown, unchanged};
        std::array<GifByteType, 4> extension{};
        EGifGCBToExtension(&control, extension.data());
        check(EGifPutExtension(file_, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));

        const Area area = keep_changes(pixels);
        const int width = area.right - area.left + 1;
        check(
            EGifPutImageDesc(file_, area.left, area.top, width, area.bottom - area.top + 1, false, nullptr));
        for (int y = area.top; y <= area.bottom; ++y) {
            check(EGifPutLine(file_, &pixels[static_cast<std::size_t>(y) * width_ + area.left], width));
        }
    }

    void finish() { check(EGifCloseFile(std::exchange(file_, nullptr), nullptr)); }

private:
    /// The edges are inclusive.
    struct Area {
        int left = 0;
        int top = 0;
        int right = 0;
        int bottom = 0;
    };

    static int pass_on(GifFileType* file, const GifByteType* bytes, int count) {
        return static_cast<CallbackSink*>(file->UserData)->write(bytes, count) ? count : 0;
    }

    void check(int result) const {
        sink_.throw_if_failed();
        if (result == GIF_ERROR) throw run_failed("cannot encode the GIF");
    }

    /// Makes the pixels that are on show already transparent. Gives the area of the rest, at least a pixel.
    Area keep_changes(Indices& pixels) {
        std::optional<Area> area;
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            if (pixels[i] == shown_[i]) {
                pixels[i] = unchanged;
                continue;
            }
            shown_[i] = pixels[i];
            const int x = static_cast<int>(i) % width_;
            const int y = static_cast<int>(i) / width_;
            area = area ? Area{std::min(area->left, x), area->top, std::max(area->right, x), y}
                        : Area{x, y, x, y};
        }
        return area.value_or(Area{});
    }

    CallbackSink sink_;
    int width_;
    Indices shown_;
    GifFileType* file_ = nullptr;
};

Palette palette_for(const Stage& stage) {
    const std::size_t frames = stage.footage.frames.size();
    Histogram histogram;
    for (std::size_t frame = 0; frame < frames; frame += 1 + frames / frames_sampled) {
        histogram.add(rasterize(draw_frame(stage, frame)));
    }
    return {histogram, unchanged};
}

}  // namespace

void write_gif(const Stage& stage, double frames_a_second, Output& output) {
    Palette palette = palette_for(stage);
    GifWriter gif(output, stage.options.width, stage.options.height);
    gif.start(palette.colors());

    // A GIF counts in hundredths of a second. Rounding the moments, not the delays, keeps the pace true.
    const auto moment = [&](std::size_t frame) {
        return std::lround(100 * static_cast<double>(frame) / frames_a_second);
    };
    const std::size_t frames = stage.footage.frames.size();
    Progress progress("Drawing", frames);
    for (std::size_t frame = 0; frame < frames; ++frame) {
        const std::vector<std::uint32_t> pixels = rasterize(draw_frame(stage, frame));
        Indices indices(pixels.size());
        std::transform(pixels.begin(), pixels.end(), indices.begin(),
                       [&](std::uint32_t pixel) { return palette.index_of(pixel); });
        gif.add_frame(std::move(indices), static_cast<int>(moment(frame + 1) - moment(frame)));
        progress.reach(frame + 1);
    }
    gif.finish();
}

}  // namespace veer::cli
