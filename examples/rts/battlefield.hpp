#pragma once

// The ground that a match is played on: generated, or read from a file.

#include <cstdint>
#include <string>
#include <vector>
#include <veer/vec.hpp>

namespace rts {

struct Battlefield {
    veer::Vec3 origin;
    std::string tiles;  ///< With `origin`, a TileMap with cells of size 1. Its rim is solid.
    /// Where any unit has room, 2 cells apart, in the map's largest region. They run from the corner at the
    /// origin to the opposite one.
    std::vector<veer::Vec3> places;
};

/// 256 by 256 cells, with rocks, two ridges that have passes of several widths, and ruins.
Battlefield generate_battlefield(std::uint64_t seed = 1);

/// From a Moving AI `.map` file. Throws if that cannot be read.
Battlefield load_battlefield(const std::string& path);

}  // namespace rts
