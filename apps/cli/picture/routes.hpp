#pragma once

// The paths and flow fields of a world at one moment, thinned to what a picture can show.

#include <cstdint>
#include <vector>

#include "veer/components.hpp"
#include "veer/world.hpp"

namespace veer::cli {

struct Routes {
    /// A stretch of one row of a flow field that is a wall, or dearer than the cheapest cell.
    struct Patch {
        std::vector<Vec3d> corners;
        bool is_wall = false;
    };

    struct Arrow {
        Vec3d tail;
        Vec3d tip;
    };

    std::uint64_t tick = 0;
    std::vector<FollowPath> paths;
    std::vector<std::vector<Vec3d>> field_outlines;
    std::vector<Patch> patches;
    std::vector<Arrow> arrows;
};

Routes routes_of(const World& world);

}  // namespace veer::cli
