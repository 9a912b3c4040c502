#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "veer/api.h"
#include "veer/executor.hpp"
#include "veer/result.hpp"
#include "veer/simd.hpp"
#include "veer/strided.hpp"

namespace veer {

/// Which neighbors one of the three flocking rules reacts to, and how strongly.
struct FlockRule {
    /// Neighbors are the agents closer than this, in world units. 0 turns the rule off;
    /// otherwise from 1e-12 to 1e18.
    float radius = 0;
    /// The rule's factor in the weighted sum. Not negative.
    float weight = 1;
    /// An agent counts if its species' `groups` shares a bit with this.
    std::uint32_t mask = 0xFFFFFFFF;
    /// The full angle around the velocity, in radians. 2 pi or more, or an agent at rest, sees all round.
    float field_of_view = 6.2831855F;
    /// Only this many count: the nearest, and of equally near ones those with the lower id. 0 is no limit.
    std::uint32_t max_neighbors = 0;
};

/// The parameters that a kind of agent shares. One with no rule only counts as a neighbor.
struct Species {
    float max_speed = 5;          ///< Units a second.
    float max_acceleration = 20;  ///< Units a second squared.
    float response_time = 0.1F;   ///< Seconds in which to reach the desired velocity.
    std::uint32_t groups = 1;     ///< The groups that it belongs to, one bit each.
    FlockRule separation;
    FlockRule alignment;
    FlockRule cohesion;
};

/// The agents of one call. All views that are given have the same count and dimensions.
struct FlockInput {
    VectorsIn positions;
    VectorsIn velocities;
    /// At least one.
    std::span<const Species> species;
    /// Each agent's place in `species`. Empty: all are of the first.
    Strided<const std::uint32_t> species_indices;
    /// Distinct numbers that part coincident agents and break ties. Empty: the agent's index.
    /// With ids, the order of the agents has no effect on any result.
    Strided<const std::uint64_t> ids;
};

/// Where the results go. Any view may be left empty. They must not overlap the input.
struct FlockOutput {
    /// The weighted sum of the three rules, limited to `max_acceleration`.
    VectorsOut acceleration;
    /// Each rule's own acceleration, unweighted, as the function of that name returns it.
    VectorsOut separation;
    VectorsOut alignment;
    VectorsOut cohesion;
};

/// Agents whose position or velocity is not finite, or beyond `Flock::max_speed`, get zero steering and are
/// nobody's neighbor.
struct BatchReport {
    std::size_t rejected = 0;        ///< How many there were.
    std::size_t first_rejected = 0;  ///< The lowest index among them, if there is one.
};

/// Separation, alignment and cohesion for many agents at once, over the host's arrays.
/// The object is working memory only: no result depends on an earlier call. One call at a time.
class VEER_API Flock {
public:
    /// The most that `max_speed`, or a coordinate of a velocity, may be.
    static constexpr float max_speed = 1e12F;
    /// The most that `max_neighbors` may be.
    static constexpr std::uint32_t max_neighbors = 1024;

    /// One that has no working memory yet.
    Flock() noexcept;
    Flock(Flock&& other) noexcept;
    Flock& operator=(Flock&& other) noexcept;
    ~Flock();

    /// Computes every agent's steering. Allocates only when a call is larger than all before it.
    /// Fails, writing nothing, on a bad parameter, views that do not match or a species index out of range.
    Result<BatchReport> steer(const FlockInput& input, const FlockOutput& output,
                              const BatchOptions& options = {}) noexcept;

    /// The bytes of working memory held.
    std::size_t memory_used() const noexcept;

private:
    struct Workspace;
    std::unique_ptr<Workspace> workspace_;
};

}  // namespace veer
