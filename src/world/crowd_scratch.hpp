#pragma once

#include <cstdint>
#include <vector>

#include "features/crowd/sorted_crowd.hpp"
#include "world/entities/slot_classes.hpp"

namespace veer::detail {

/// The crowd kernel's input and output.
struct CrowdScratch {
    /// One slot. Without a finite position it is no part of the crowd.
    struct Member {
        Vec2 position{infinity<float>, 0};
        Vec2 velocity;
        Vec2 preferred;
        Vec2 goal;
        CrowdMemory memory;
        std::uint32_t slot = 0;
        std::uint8_t has_goal = 0;
    };

    SortedCrowd kernel;
    std::vector<Member> members;
    SlotClasses classes;
    std::vector<CrowdKind> kinds;  ///< One for each class.

    WallSet walls;
    /// The Wall components, flattened: what `walls` was built from, and what is there now.
    std::vector<std::uint32_t> built_walls;
    std::vector<std::uint32_t> listed_walls;
};

}  // namespace veer::detail
