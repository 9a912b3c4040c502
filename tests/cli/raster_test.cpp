#ifdef VEER_RASTER

#include <cairo.h>
#include <gif_lib.h>

#include <algorithm>
#include <memory>

#include "cli/program.hpp"

namespace veer::test {
namespace {

using Raster = Program;

constexpr std::string_view red_runner = R"({"entities": {"A": {"components": {
    "MeshPrimitive": {"primitive": "sphere", "color": "#ff0000"}, "Agent": {"velocity": [5, 0, 0]}}}}})";

struct CloseGif {
    void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
};
using Gif = std::unique_ptr<GifFileType, CloseGif>;

Gif decode_gif(const std::string& path) {
    Gif gif(DGifOpenFileName(path.c_str(), nullptr));
    if (!gif || DGifSlurp(gif.get()) != GIF_OK) throw std::runtime_error(path + " is not a GIF");
    return gif;
}

/// The mean x of the pure red that is on show after each frame, above the legend.
std::vector<double> red_centers(const Gif& gif) {
    std::vector<bool> is_red(static_cast<std::size_t>(gif->SWidth) * gif->SHeight);
    std::vector<double> centers;
    for (int frame = 0; frame < gif->ImageCount; ++frame) {
        GraphicsControlBlock control{};
        DGifSavedExtensionToGCB(gif.get(), frame, &control);
        const GifImageDesc& area = gif->SavedImages[frame].ImageDesc;
        for (int i = 0; i < area.Width * area.Height; ++i) {
            const int index = gif->SavedImages[frame].RasterBits[i];
            if (index == control.TransparentColor) continue;
            const GifColorType color = gif->SColorMap->Colors[index];
            const int pixel = (area.Top + i / area.Width) * gif->SWidth + area.Left + i % area.Width;
            is_red[pixel] = color.Red > 245 && color.Green < 10;
        }
        double sum = 0;
        int count = 0;
        for (int pixel = 0; pixel < gif->SWidth * gif->SHeight * 3 / 4; ++pixel) {
            sum += is_red[pixel] ? pixel % gif->SWidth : 0;
            count += is_red[pixel] ? 1 : 0;
        }
        centers.push_back(sum / count);
    }
    return centers;
}

TEST_F(Raster, APngHasItsSizeAndShowsTheScene) {
    write("a.json", red_runner);
    output_of("veer render a.json --ticks 0 --width 300 --height 200 --format png -o - > a.png");
    cairo_surface_t* png = cairo_image_surface_create_from_png(path("a.png").c_str());
    ASSERT_EQ(cairo_surface_status(png), CAIRO_STATUS_SUCCESS);
    ASSERT_EQ(cairo_image_surface_get_width(png), 300);
    ASSERT_EQ(cairo_image_surface_get_height(png), 200);
    const auto* pixels = reinterpret_cast<const std::uint32_t*>(cairo_image_surface_get_data(png));
    EXPECT_EQ(pixels[60 * 300 + 150] & 0xFFFFFFU, 0xFF0000U);
    cairo_surface_destroy(png);
}

TEST_F(Raster, AGifShowsTheMotionAtItsTruePace) {
    write("a.json", red_runner);
    output_of("veer render a.json --seconds 2 --fps 5 --width 256 --trail 0 -o a.gif");
    const Gif gif = decode_gif(path("a.gif"));
    ASSERT_EQ(gif->ImageCount, 11);
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif.get(), 3, &control);
    EXPECT_EQ(control.DelayTime, 20);

    const std::vector<double> centers = red_centers(gif);
    const double step = (centers.back() - centers.front()) / 10;
    EXPECT_GT(step, 10);
    for (std::size_t frame = 1; frame < centers.size(); ++frame) {
        EXPECT_NEAR(centers[frame] - centers[frame - 1], step, 1.5);
    }
}

TEST_F(Raster, AGifHasFromOneToSixHundredFrames) {
    write("a.json", R"({"entities": {}})");
    output_of("veer render a.json --ticks 0 --width 128 -o a.gif");
    EXPECT_EQ(decode_gif(path("a.gif"))->ImageCount, 1);
    output_of("veer render a.json --seconds 100 --width 128 -o a.gif");
    EXPECT_EQ(decode_gif(path("a.gif"))->ImageCount, 600);
    expect_refusal("veer render a.json --width 2049 -o a.gif", {"--width", "2,048"});
}

TEST_F(Raster, AFailedWriteKeepsTheEarlierPicture) {
    for (const std::string name : {"a.png", "a.gif"}) {
        write(name, "earlier");
        const Outcome outcome = shell("ulimit -f 1 && veer render chase --seconds 1 -o " + name);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_TRUE(contains(outcome.err, "cannot write to " + name));
        EXPECT_EQ(read(name), "earlier");
    }
}

}  // namespace
}  // namespace veer::test

#endif
