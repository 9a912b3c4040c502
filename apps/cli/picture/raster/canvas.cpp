// Paints drawings with Cairo, which also writes PNG.

#include "picture/raster/canvas.hpp"

#include <cairo.h>

#include <memory>

#include "failure.hpp"
#include "picture/raster/raster.hpp"

namespace veer::cli {
namespace {

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;
using Context = std::unique_ptr<cairo_t, decltype(&cairo_destroy)>;

void check(cairo_status_t status) {
    if (status != CAIRO_STATUS_SUCCESS) {
        throw run_failed(std::string("cannot draw the picture: ") + cairo_status_to_string(status));
    }
}

Surface surface_over(std::vector<std::uint32_t>& pixels, const Drawing& drawing) {
    auto* bytes = reinterpret_cast<unsigned char*>(pixels.data());
    const int stride = 4 * drawing.width;
    return {
        cairo_image_surface_create_for_data(bytes, CAIRO_FORMAT_RGB24, drawing.width, drawing.height, stride),
        cairo_surface_destroy};
}

void use(cairo_t* cairo, Paint paint) {
    const Color color = paint.color;
    cairo_set_source_rgba(cairo, color.red / 255.0, color.green / 255.0, color.blue / 255.0, paint.opacity);
}

/// Fills and strokes the current path, and clears it.
void apply(cairo_t* cairo, const Style& style) {
    if (style.fill) {
        use(cairo, *style.fill);
        cairo_fill_preserve(cairo);
    }
    if (style.stroke) {
        use(cairo, *style.stroke);
        cairo_set_line_width(cairo, style.width);
        cairo_set_dash(cairo, &style.dash, style.dash > 0 ? 1 : 0, 0);
        cairo_stroke_preserve(cairo);
    }
    cairo_new_path(cairo);
}

void paint(cairo_t* cairo, const Path& path, const Drawing& /*drawing*/) {
    for (const Point& point : path.points) {
        cairo_line_to(cairo, point.x, point.y);
    }
    if (path.closed) cairo_close_path(cairo);
    apply(cairo, path.style);
}

void paint(cairo_t* cairo, const Circle& circle, const Drawing& /*drawing*/) {
    cairo_arc(cairo, circle.center.x, circle.center.y, circle.radius, 0, full_turn);
    apply(cairo, circle.style);
}

void paint(cairo_t* cairo, const Text& text, const Drawing& drawing) {
    cairo_select_font_face(cairo, "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL,
                           text.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cairo, text.size);
    cairo_text_extents_t extents;
    cairo_text_extents(cairo, text.content.c_str(), &extents);
    const double left = text.anchor.x - extents.x_advance * static_cast<int>(text.align) / 2;

    cairo_move_to(cairo, left, text.anchor.y);
    cairo_text_path(cairo, text.content.c_str());
    apply(cairo, {.stroke = Paint{drawing.background, text_rim_opacity}, .width = text.size * text_rim});
    cairo_move_to(cairo, left, text.anchor.y);
    cairo_text_path(cairo, text.content.c_str());
    apply(cairo, {.fill = Paint{text.color}});
}

/// Hinting would space small letters unevenly, and unlike those of an SVG.
void turn_hinting_off(cairo_t* cairo) {
    cairo_font_options_t* options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
}

cairo_status_t pass_on(void* sink, const unsigned char* bytes, unsigned int count) {
    return static_cast<CallbackSink*>(sink)->write(bytes, count) ? CAIRO_STATUS_SUCCESS
                                                                 : CAIRO_STATUS_WRITE_ERROR;
}

}  // namespace

std::vector<std::uint32_t> rasterize(const Drawing& drawing) {
    std::vector<std::uint32_t> pixels(static_cast<std::size_t>(drawing.width) * drawing.height);
    const Surface surface = surface_over(pixels, drawing);
    const Context context(cairo_create(surface.get()), cairo_destroy);
    cairo_t* cairo = context.get();
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    turn_hinting_off(cairo);
    use(cairo, {drawing.background});
    cairo_paint(cairo);
    for (const Item& item : drawing.items) {
        std::visit([&](const auto& shape) { paint(cairo, shape, drawing); }, item);
    }
    check(cairo_status(cairo));
    cairo_surface_flush(surface.get());
    return pixels;
}

void write_png(const Drawing& drawing, Output& output) {
    std::vector<std::uint32_t> pixels = rasterize(drawing);
    CallbackSink sink(output);
    const cairo_status_t status =
        cairo_surface_write_to_png_stream(surface_over(pixels, drawing).get(), pass_on, &sink);
    sink.throw_if_failed();
    check(status);
}

}  // namespace veer::cli
