#include "picture/raster/palette.hpp"

#include <algorithm>
#include <cmath>

namespace veer::cli {
namespace {

constexpr std::size_t bin_count = std::size_t{1} << 18U;  // Six bits a channel.
constexpr std::uint8_t unknown = 255;

Color color_of(std::uint32_t pixel) {
    return {static_cast<std::uint8_t>(pixel >> 16U), static_cast<std::uint8_t>(pixel >> 8U),
            static_cast<std::uint8_t>(pixel)};
}

std::size_t bin_of(std::uint32_t pixel) {
    const Color color = color_of(pixel);
    return (color.red / 4U * 64 + color.green / 4U) * 64 + color.blue / 4U;
}

/// Squared, and weighted roughly as the eye is.
double difference(Color a, Color b) {
    const double red = a.red - b.red;
    const double green = a.green - b.green;
    const double blue = a.blue - b.blue;
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

struct Candidate {
    Color color;
    double weight = 0;
    double error = 1e9;  ///< The difference from the nearest color that was chosen.
};

}  // namespace

Histogram::Histogram() : bins_(bin_count) {}

void Histogram::add(std::span<const std::uint32_t> pixels) {
    for (const std::uint32_t pixel : pixels) {
        Bin& bin = bins_[bin_of(pixel)];
        if (bin.count++ == 0) bin.color = color_of(pixel);
    }
}

/// Takes, again and again, the color that is served worst. The root of its count weighs it, so that a
/// small bright ball is not outvoted by the shades of a large background.
Palette::Palette(const Histogram& histogram, std::size_t most_colors) : nearest_(bin_count, unknown) {
    std::vector<Candidate> candidates;
    for (const Histogram::Bin& bin : histogram.bins()) {
        if (bin.count > 0) candidates.push_back({bin.color, std::sqrt(static_cast<double>(bin.count))});
    }
    const auto is_served_better = [](const Candidate& a, const Candidate& b) {
        return a.weight * a.error < b.weight * b.error;
    };
    while (colors_.size() < std::min(most_colors, candidates.size())) {
        colors_.push_back(std::max_element(candidates.begin(), candidates.end(), is_served_better)->color);
        for (Candidate& candidate : candidates) {
            candidate.error = std::min(candidate.error, difference(candidate.color, colors_.back()));
        }
    }
}

std::uint8_t Palette::index_of(std::uint32_t pixel) {
    std::uint8_t& index = nearest_[bin_of(pixel)];
    if (index != unknown) return index;
    const Color color = color_of(pixel);
    const auto is_nearer = [color](Color a, Color b) { return difference(a, color) < difference(b, color); };
    index = static_cast<std::uint8_t>(std::min_element(colors_.begin(), colors_.end(), is_nearer) -
                                      colors_.begin());
    return index;
}

}  // namespace veer::cli
