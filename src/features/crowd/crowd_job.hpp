#pragma once

// What the crowd kernel reads. Agents of usual size and large ones are sorted into separate grids, so that
// one giant does not widen every search. An agent's *place* is its slot, counted through both grids.

#include <cstdint>

#include "features/crowd/nearby.hpp"
#include "simd/dispatch.hpp"
#include "spatial/collider_set.hpp"
#include "spatial/grid.hpp"
#include "spatial/task_memory.hpp"
#include "veer/boids.hpp"
#include "veer/crowd.hpp"

namespace veer::detail {

/// One cache line.
struct PublicRecord {
    crowd::Body<Vec2> body;
    std::uint32_t layer;
    std::uint32_t mask;
};

struct SizeClass {
    const Grid* grid;
    std::uint32_t first_place;
    float max_radius;
};

/// CrowdWalls, in the plane xy.
class WallSet : public ColliderSet {};

/// What is solid for one agent in particular.
struct Surroundings {
    SolidFilter filter;
    std::optional<boids::Bounds<Vec2>> enclosure;  ///< Its center stays within this.
};

struct CrowdObstacles {
    const ColliderSet* solids = nullptr;
    Space space = Space::xy;
    /// By the host's index. Only a world gives it, whose agents also slide, a skin's width off each solid.
    FunctionRef<Surroundings(std::uint32_t index)> surroundings;
    bool has_enclosures = false;  ///< Some agent may have one.
};

struct SeenAgent {
    const crowd::Body<Vec2>* body;
    std::uint32_t index;  ///< The host's.
};

/// What some agents are told of their neighbors once their velocities are decided, on any thread.
struct Aftercare {
    Strided<const std::uint8_t> flags;
    FunctionRef<void(SeenAgent self, std::span<const SeenAgent> neighbors)> visit;
};

/// The walls that bear on one agent.
struct FoundWalls {
    crowd::WallEffect<Vec2> effect;
    std::uint32_t count;
    crowd::WallContact<Vec2> contacts[crowd::max_walls];
};

struct CrowdJob {
    std::span<const SizeClass> classes;
    CrowdInput input;
    const std::uint64_t* scrambled_ids;  ///< By the host's index.
    PublicRecord* public_records;
    std::uint32_t nowhere;       ///< A place after the last, whose public record is out of every range.
    std::uint32_t* id_prefixes;  ///< The upper 31 bits of each scrambled id.
    crowd::Timing<float> timing;
    CrowdObstacles obstacles;
    CrowdOutput output;
    Aftercare aftercare;
    bool has_layers;  ///< Some agent may ignore another.
    bool all_alike;   ///< In radius and right of way.

    /// Writes the places of the `most` nearest neighbors within `range`, nearest first, and returns how
    /// many. Slower than the kernel's own search, but not slowed by piles.
    std::uint32_t find_neighbors(std::uint32_t place, float range, std::uint32_t most,
                                 std::uint32_t* neighbors) const noexcept;

    /// `index` is the agent's in the host's arrays.
    void find_walls(std::uint32_t place, std::uint32_t index, const crowd::Intent<Vec2>& intent,
                    FoundWalls& found) const noexcept;

    /// Calls `aftercare.visit`, with at most `min_watched` neighbors.
    void look_after(std::uint32_t place, std::span<const std::uint32_t> neighbors) const noexcept;
};

/// No instruction set has more lanes.
inline constexpr std::uint32_t widest_group = 8;

/// Writes the records and id prefixes of some slots of one size class, and on to the end of a group of lanes.
/// False if one of the agents has a value out of bounds; their positions are known to be within.
VEER_DECLARE_KERNEL(bool describe_crowd(const CrowdJob& job, const SizeClass& own, SlotRange slots) noexcept)

inline constexpr std::size_t crowd_task_bytes = 72'000;
using CrowdBlock = TaskBlock<crowd_task_bytes>;

/// Decides the velocities of the agents in some slots of one size class.
VEER_DECLARE_KERNEL(void avoid_in_crowd(const CrowdJob& job, CrowdBlock block, const SizeClass& own,
                                        SlotRange slots) noexcept)

}  // namespace veer::detail
