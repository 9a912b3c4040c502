#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "veer/color.hpp"

namespace veer::cli {

/// Counts the colors of pictures. Pixels are 0x??RRGGBB.
class Histogram {
public:
    struct Bin {
        Color color;  ///< The first that fell into it, so that a flat area keeps its exact color.
        std::uint64_t count = 0;
    };

    Histogram();
    void add(std::span<const std::uint32_t> pixels);
    const std::vector<Bin>& bins() const { return bins_; }

private:
    std::vector<Bin> bins_;
};

/// A few colors that stand for all of a histogram's.
class Palette {
public:
    /// The histogram must not be empty, and `most_colors` is below 256.
    Palette(const Histogram& histogram, std::size_t most_colors);

    const std::vector<Color>& colors() const { return colors_; }

    /// The index of the nearest color.
    std::uint8_t index_of(std::uint32_t pixel);

private:
    std::vector<Color> colors_;
    std::vector<std::uint8_t> nearest_;  // For each bin, filled in as it is asked for.
};

}  // namespace veer::cli
