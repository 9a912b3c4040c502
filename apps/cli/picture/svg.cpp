#include "picture/svg.hpp"

#include <fmt/format.h>

namespace veer::cli {
namespace {

std::string escaped(std::string_view text) {
    std::string result;
    for (const char character : text) {
        const bool is_markup = std::string_view("<>&\"'").find(character) != std::string_view::npos;
        result += is_markup ? fmt::format("&#{};", static_cast<int>(character)) : std::string(1, character);
    }
    return result;
}

std::string hex(Color color) {
    return fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
}

std::string attributes(std::string_view name, Paint paint) {
    const std::string color = fmt::format(R"( {}="{}")", name, hex(paint.color));
    return paint.opacity < 1 ? fmt::format(R"({} {}-opacity="{:.2f}")", color, name, paint.opacity) : color;
}

std::string attributes(const Style& style) {
    std::string text = style.fill ? attributes("fill", *style.fill) : "";
    if (!style.stroke) return text;
    text += attributes("stroke", *style.stroke) + fmt::format(R"( stroke-width="{:.1f}")", style.width);
    if (style.dash > 0) text += fmt::format(R"( stroke-dasharray="{:.1f}")", style.dash);
    return text;
}

std::string element(const Path& path, const Drawing& /*drawing*/) {
    std::string steps;
    for (const Point& point : path.points) {
        steps += fmt::format("{}{:.1f},{:.1f}", steps.empty() ? 'M' : ' ', point.x, point.y);
    }
    return fmt::format("<path d=\"{}{}\"{}/>\n", steps, path.closed ? "Z" : "", attributes(path.style));
}

std::string element(const Circle& circle, const Drawing& /*drawing*/) {
    return fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{:.1f}\"{}/>\n", circle.center.x,
                       circle.center.y, circle.radius, attributes(circle.style));
}

std::string element(const Text& text, const Drawing& drawing) {
    constexpr std::string_view anchors[] = {"start", "middle", "end"};
    const Style style{.fill = Paint{text.color},
                      .stroke = Paint{drawing.background, text_rim_opacity},
                      .width = text.size * text_rim};
    return fmt::format(
        "<text x=\"{:.1f}\" y=\"{:.1f}\" font-size=\"{:.1f}\" text-anchor=\"{}\"{}{} "
        "paint-order=\"stroke\">{}</text>\n",
        text.anchor.x, text.anchor.y, text.size, anchors[static_cast<int>(text.align)],
        text.bold ? R"( font-weight="bold")" : "", attributes(style), escaped(text.content));
}

}  // namespace

void write_svg(const Drawing& drawing, Output& output) {
    output.write(fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" fill="none" )"
        R"(stroke-linejoin="round" font-family="DejaVu Sans, Verdana, sans-serif">)"
        "\n"
        R"(<rect width="{0}" height="{1}" fill="{2}"/>)"
        "\n",
        drawing.width, drawing.height, hex(drawing.background)));
    for (const Item& item : drawing.items) {
        output.write(std::visit([&](const auto& shape) { return element(shape, drawing); }, item));
    }
    output.write("</svg>\n");
}

}  // namespace veer::cli
