#pragma once

// The colors that debug drawing suggests, for a dark background.

#include <cstdint>

#include "veer/color.hpp"

namespace veer::detail::colors {

inline constexpr Color plain = {230, 237, 246};
inline constexpr Color faint = {143, 158, 182};
inline constexpr Color outline = {74, 94, 130};
inline constexpr Color scenery = {104, 118, 143};
inline constexpr Color costly = {34, 42, 57};
inline constexpr Color ball = {250, 250, 245};

/// A light color. The hues of successive numbers lie far apart.
constexpr Color distinct(std::uint32_t number) {
    constexpr std::uint32_t golden_turn = 0x9E3779B9;
    constexpr std::uint32_t blue = 0x90000000;
    const std::uint32_t hue = blue + number * golden_turn;  // 2^32 is a full turn.
    const auto channel = [hue](std::uint32_t peak) {
        const auto ahead = static_cast<int>((hue - peak) >> 23U);  // In 512ths of a turn.
        const int away = ahead < 256 ? ahead : 512 - ahead;
        const int level = 415 - 2 * away;
        return static_cast<std::uint8_t>(level > 250 ? 250 : (level < 100 ? 100 : level));
    };
    return {channel(0), channel(0x55555555), channel(0xAAAAAAAA)};
}

}  // namespace veer::detail::colors
