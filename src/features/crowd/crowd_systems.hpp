#pragma once

// The crowd's part in a step.

#include <array>
#include <atomic>
#include <cstdint>
#include <vector>

#include "features/crowd/crowd_component.hpp"
#include "features/crowd/sorted_crowd.hpp"
#include "world/entities/slot_classes.hpp"
#include "world/steering/order.hpp"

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
        std::uint32_t target = no_slot;        ///< The member that it is bound for.
        std::uint32_t solid_target = no_slot;  ///< Or the solid.
        ComponentId order = ComponentId::none;
        std::uint8_t has_goal = 0;
        std::uint8_t needs_neighbors = 0;  ///< After the kernel: for its handling, or for its order.
        bool is_run_into = false;          ///< A moving solid touches it.
        Standing standing = Standing::alone;
    };

    /// The members that have settled round one goal.
    struct Pack {
        static constexpr int bearings = 48;

        Vec2 goal;
        float radius = 0;         ///< The scout's.
        std::uint32_t scout = 0;  ///< The slimmest member that is queued there.
        float area = 0;           ///< The sum of the squared radii of all who are there or near.
        // Distances from the goal.
        float core = 0;   ///< Of the target's surface.
        float reach = 0;  ///< Within it, a member on its way is near.
        float rim = 0;    ///< Of the last of them, in a round group.
        int closed = 0;   ///< The bearings on which a solid is in the way.
        /// On each bearing, how near to the goal the scout could come. Infinite where a solid is in the way.
        std::array<float, bearings> skyline{};
    };

    SortedCrowd kernel;
    std::vector<Member> members;
    SlotClasses classes;
    std::vector<CrowdKind> kinds;  ///< One for each class, and then each again as immovable.
    std::vector<std::uint32_t> kind_indices;
    std::vector<Pack> packs;
    std::vector<std::pair<float, std::uint32_t>>
        comers;  ///< Who looks for a berth: how far out, and the slot.

    /// A bit a slot, or empty: it would sleep, but one who is awake may see it. Its result is dropped.
    std::vector<std::uint64_t> bystanders;
    std::vector<std::uint64_t> slept;  ///< The last step's sleepers, whose `members` it has left alone.
    std::size_t sleeper_count = 0;
    /// A bit a slot: its state is up to date, if it moves as it is driven.
    std::vector<std::uint64_t> noted;
    std::vector<std::uint8_t> stir;  ///< What goes on in each cell of a grid that wraps round.

    // What some member has told of itself in this step.
    std::atomic<bool> has_targets = false;
    std::atomic<bool> has_queues = false;
    std::atomic<bool> needs_neighbors = false;
    std::atomic<bool> has_heights = false;  ///< They are not all at `first_height`.
    float first_height = 0;

    // One floor, with copies of those who can be seen across a wrapping seam.
    struct Span {
        float feet;
        float head;
        std::uint32_t slot;
    };
    std::vector<Span> spans;
    std::vector<Member> floor;
    std::vector<std::uint32_t> floor_kinds;
    std::vector<std::uint64_t> floor_ids;
};

using CrowdScratch = ScratchOf<CrowdAvoidance>;
using CrowdMember = CrowdScratch::Member;

/// Seconds without progress after which a member looks at who is in its way. Most traffic clears sooner.
inline constexpr float held_up_time = 1;

/// Whether it has come up against the group that has settled at its goal.
inline bool is_queued(const CrowdMember& member) {
    return is_finite(member.position.x) && member.has_goal != 0 && !member.memory.settled() &&
           member.memory.queued > 0;
}

/// Lists the members' kinds, or none if there is no member.
void list_kinds(Simulation& simulation);

/// After that: finds those who can be left out of this step.
void find_sleepers(Simulation& simulation);

/// Tells the crowd what its members' behaviors ask for, once those have set their drives.
void join_crowd(Simulation& simulation, Chunk& chunk);

/// Sends those who come up against a settled group round it, until it is as round as its size allows.
void pack_groups(Simulation& simulation);

/// Holds the kernel's result to the member's turn rate and least speed, keeps solids from shoving it into
/// others, and tells its order who is in the way.
void heed_neighbors(Simulation& simulation, std::span<CrowdMember> members, SeenAgent self,
                    std::span<const SeenAgent> neighbors);

/// Corrects the drives of the crowd's members.
void avoid_crowd(Simulation& simulation);

}  // namespace veer::detail
