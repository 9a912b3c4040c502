#pragma once

#include <array>

#include "veer/color.hpp"

namespace veer::cli::theme {

inline constexpr Color background = {14, 20, 33};
inline constexpr Color grid = {25, 34, 52};
inline constexpr Color boundary = {74, 94, 130};
inline constexpr Color text = {230, 237, 246};
inline constexpr Color faint_text = {143, 158, 182};
inline constexpr Color wall = {104, 118, 143};

// For agents and goals that have no color of their own.
inline constexpr std::array<Color, 8> groups = {{
    {86, 190, 245},
    {255, 122, 99},
    {110, 220, 150},
    {250, 200, 80},
    {190, 150, 255},
    {255, 140, 195},
    {80, 220, 210},
    {200, 225, 110},
}};

inline constexpr Color success = {255, 214, 102};
inline constexpr Color harm = {255, 105, 97};

/// `from` at share 0, `to` at share 1.
constexpr Color mix(Color from, Color to, double share) {
    const auto blend = [share](double a, double b) { return static_cast<std::uint8_t>(a + (b - a) * share); };
    return {blend(from.red, to.red), blend(from.green, to.green), blend(from.blue, to.blue)};
}

}  // namespace veer::cli::theme
