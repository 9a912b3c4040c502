#pragma once

// The crowd's part in a step.

#include <cstdint>
#include <vector>

#include "features/crowd/crowd_component.hpp"
#include "features/crowd/sorted_crowd.hpp"
#include "world/entities/slot_classes.hpp"

namespace veer::detail {

/// The crowd kernel's input and output.
template <>
struct ScratchOf<CrowdAvoidance> {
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

using CrowdScratch = ScratchOf<CrowdAvoidance>;

/// Tells the crowd what its members' behaviours ask for, once those have set their drives.
void join_crowd(Simulation& simulation, Chunk& chunk);

/// Corrects the drives of the crowd's members.
void avoid_crowd(Simulation& simulation);

}  // namespace veer::detail
