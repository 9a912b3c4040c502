#pragma once

// What the crowd kernel reads. Agents of usual size and large ones are sorted into separate grids, so that
// one giant does not widen every search. An agent's *place* is its slot, counted through both grids.

#include <cstdint>

#include "batch/crowd/wall_set.hpp"
#include "batch/dispatch.hpp"
#include "spatial/grid.hpp"
#include "veer/crowd.hpp"

namespace veer::detail {

/// One cache line.
struct PublicRecord {
    crowd::Body<Vec2> body;
    std::uint32_t layer;
    std::uint32_t mask;
};

struct PrivateRecord {
    crowd::Mind<Vec2> mind;
    float range;  ///< From `watched_range`.
    std::uint32_t watched;
    std::uint32_t index;  ///< In the host's arrays.
};

struct SizeClass {
    const Grid* grid;
    std::uint32_t first_place;
    float max_radius;
};

/// The static things that agents keep clear of. Either may be null.
struct CrowdObstacles {
    const WallSet* walls = nullptr;
    const ColliderSet* colliders = nullptr;
    Space space = Space::xy;              ///< The plane of `colliders`.
    Strided<const std::uint32_t> owners;  ///< With `colliders`: for each agent, the owner that it ignores.
};

/// The walls that bear on one agent.
struct FoundWalls {
    crowd::WallEffect<Vec2> effect;
    std::uint32_t count;
    crowd::WallContact<Vec2> contacts[crowd::max_walls];
};

struct CrowdJob {
    std::span<const SizeClass> classes;
    const PublicRecord* public_records;
    const PrivateRecord* private_records;
    const std::uint32_t* id_prefixes;  ///< The upper 31 bits of each scrambled id.
    crowd::Timing<float> timing;
    CrowdObstacles obstacles;
    CrowdOutput output;
    bool has_layers;  ///< Some agent may ignore another.

    /// Writes the places of an agent's watched neighbours, nearest first, and returns how many.
    /// Slower than the kernel's own search, but not slowed by piles.
    std::uint32_t find_neighbors(std::uint32_t place, std::uint32_t* neighbors) const noexcept;

    void find_walls(std::uint32_t place, FoundWalls& found) const noexcept;
};

/// Decides the velocities of the agents in some slots of one size class.
VEER_DECLARE_KERNEL(void avoid_in_crowd(const CrowdJob& job, const SizeClass& own, SlotRange slots) noexcept)

}  // namespace veer::detail
