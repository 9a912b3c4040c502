#pragma once

// The boundaries, paths and flow fields of a world at one moment.

#include <cstdint>
#include <vector>

#include "veer/debug_draw.hpp"
#include "veer/world.hpp"

namespace veer::cli {

struct Routes {
    std::uint64_t tick = 0;
    std::vector<DebugShape> regions;  ///< Boundaries and play areas.
    std::vector<DebugShape> fields;   ///< The boxes and arrows of flow fields.
    std::vector<DebugShape> legs;     ///< Of paths.
};

/// The library's scenery, cut to what a picture can show.
Routes routes_of(const World& world);

}  // namespace veer::cli
