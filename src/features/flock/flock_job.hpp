#pragma once

// What the flock kernel is given.

#include <cstdint>
#include <span>

#include "simd/dispatch.hpp"
#include "spatial/grid.hpp"
#include "spatial/task_memory.hpp"
#include "veer/flock.hpp"

namespace veer::detail {

enum RuleIndex : int { separation_rule, alignment_rule, cohesion_rule, rule_count };

/// A FlockRule, checked and in the form that the kernel uses.
struct RuleParameters {
    static constexpr float all_round = -2;

    float radius;
    float weight;  ///< As a share of the species' `largest_weight`.
    /// The cosine of half the field of view, times its own magnitude; or `all_round`.
    float cone;
    std::uint32_t mask;
    std::uint32_t max_neighbors;
};

/// What a species needs beyond the plainest path. The kernel joins these over its lanes.
enum SpeciesNeeds : std::uint32_t {
    needs_selection = 1,    ///< Shifted by the rule's index: a field of view, or a mask that hides someone.
    needs_limit = 8,        ///< Shifted by the rule's index: `max_neighbors`.
    needs_two_passes = 64,  ///< Alignment and cohesion have different neighbors.
    /// Separation's neighbors are not just those of alignment's that lie within its radius.
    needs_two_rankings = 128,
};

struct SpeciesParameters {
    float max_speed;
    float max_acceleration;
    float response_rate;  ///< 1 / response_time.
    float largest_weight;
    RuleParameters rules[rule_count];
    std::uint32_t needs;
    /// It has no rule and no rule counts it, so it stays out of the grid.
    bool bystander;
};

/// The columns are in the order of the grid's slots, and padded as its own are.
struct FlockJob {
    const Grid* grid;  ///< Its cargo is the velocities.
    const std::uint32_t* species_indices;
    const std::uint32_t* groups;
    std::span<const SpeciesParameters> species;
    /// The greatest magnitude among the velocities' coordinates.
    float velocity_peak;
    FlockOutput output;
};

/// The separation push on the agent at `slot` from one that is all but on the same point.
Vec3 touching_push(const Grid& grid, std::uint32_t slot, std::uint32_t other, float radius) noexcept;

/// The bits of the greatest magnitude. They order as magnitudes do, with infinity and NaN on top.
VEER_DECLARE_KERNEL(std::uint32_t greatest_magnitude(std::span<const float> values) noexcept)

inline constexpr std::size_t flock_task_bytes = 36'000;
using FlockBlock = TaskBlock<flock_task_bytes>;

/// Writes the steering of the agents in `slots`.
VEER_DECLARE_KERNEL(void steer_flock(const FlockJob& job, FlockBlock block, SlotRange slots) noexcept)

}  // namespace veer::detail
