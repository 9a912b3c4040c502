#pragma once

// A picture as a list of flat things in pixels, y downward. Every file format is written from this.

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "veer/color.hpp"
#include "veer/vec.hpp"

namespace veer::cli {

using Point = Vec2d;

struct Paint {
    Color color;
    double opacity = 1;
};

/// Lines have round corners and flat ends, so that the stretches of a trail meet without overlapping.
struct Style {
    std::optional<Paint> fill;
    std::optional<Paint> stroke;
    double width = 1;
    double dash = 0;  ///< The length of a dash and of a gap; 0 is solid.
};

struct Path {
    std::vector<Point> points;
    Style style;
    bool closed = false;
};

struct Circle {
    Point center;
    double radius = 0;
    Style style;
};

struct Text {
    enum class Align { left, center, right };

    Point anchor;         ///< On the baseline.
    std::string content;  ///< As printable() gives it.
    double size = 12;
    Color color;
    Align align = Align::left;
    bool bold = false;
};

using Item = std::variant<Path, Circle, Text>;

/// Text is set off from what lies under it by a rim in the background's color, this share of its size.
inline constexpr double text_rim = 0.25;
inline constexpr double text_rim_opacity = 0.7;

struct Drawing {
    int width = 0;
    int height = 0;
    Color background;
    std::vector<Item> items;  ///< Back to front.

    template <class Kind>
    void add(Kind item) {
        items.emplace_back(std::move(item));
    }
};

}  // namespace veer::cli
