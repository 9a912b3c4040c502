#pragma once

// What the motion kernels are given. They blend and move the usual agents of a short run of slots, to the
// same bits as the formulas in motion/motion.hpp, and leave the rest to the caller.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include "math/set_bits.hpp"
#include "simd/dispatch.hpp"
#include "spatial/solid_tree.hpp"
#include "veer/strided.hpp"
#include "veer/vec.hpp"

namespace veer::detail {

/// The most slots in one call. A *place* counts from the first of them.
inline constexpr std::uint32_t chunk_size = 32;

/// A set of places: bit i is place i.
using SlotMask = std::uint32_t;

constexpr SlotMask only(std::uint32_t place) {
    return SlotMask{1} << place;
}

/// The places from `begin` up to `end`, which is greater.
constexpr SlotMask places_between(std::uint32_t begin, std::uint32_t end) {
    return ~SlotMask{0} >> (chunk_size - (end - begin)) << begin;
}

/// Fewer than three agents are served faster one at a time than by a kernel.
constexpr bool is_worth_a_kernel(SlotMask places) {
    const SlotMask without_first = places & (places - 1);
    return (without_first & (without_first - 1)) != 0;
}

inline void fill_places(std::span<float, chunk_size> column, SlotMask places, float value) {
    if (places == ~SlotMask{0}) return std::fill(column.begin(), column.end(), value);
    for (const std::uint32_t place : SetBits(places)) {
        column[place] = value;
    }
}

/// A vector for each place.
struct VectorColumn {
    float x[chunk_size];
    float y[chunk_size];
    float z[chunk_size];

    Vec3 at(std::uint32_t place) const { return {x[place], y[place], z[place]}; }

    void set(std::uint32_t place, Vec3 value) {
        x[place] = value.x;
        y[place] = value.y;
        z[place] = value.z;
    }
};

/// Agents' limits, and the weighted sums of what their behaviors have asked for.
struct alignas(32) Blend {
    float max_speed[chunk_size];
    float min_speed[chunk_size];
    float max_acceleration[chunk_size];
    float response_time[chunk_size];

    VectorColumn velocity;
    VectorColumn desired_sum;
    float weight_sum[chunk_size];
    /// Of priority 0 alone.
    VectorColumn acceleration_sum;

    SlotMask disturbed;   ///< Those that were asked for an acceleration other than zero.
    std::uint32_t count;  ///< The places in use.
};

/// Agents that head for their targets at full speed, provided that they are far enough off.
struct alignas(32) Seeks {
    VectorColumn targets;
    float near_distances[chunk_size];
    float weights[chunk_size];
    SlotMask places;
};

/// For each place, a ball's way and the box around it.
struct alignas(32) BoxColumn {
    VectorColumn low;
    VectorColumn high;
    VectorColumn from;
    VectorColumn move;
    float radii[chunk_size];
};

/// The balls of a chunk.
struct Balls {
    const Vec3* positions;
    const float* radii;  ///< For every place of a chunk.
    std::uint32_t count;
    Space space;
};

/// One step's move for those agents that meet nothing and end inside both the box and the sphere.
struct FreeMove {
    Vec3* positions;
    Vec3* velocities;
    Vec3* forwards;
    Vec3* remainders;
    const Vec3* new_velocities;
    std::uint32_t count;  ///< Of each array.
    float dt;
    Space space;
    Aabb box;
    Vec3 center;
    float radius_squared;
};

// Each array holds `blend.count` vectors.

/// Takes the velocities, and empties the sums.
VEER_DECLARE_KERNEL(void begin_blend(Blend& blend, const Vec3* velocities) noexcept)

/// Adds each acceleration that is not zero at its place's weight, as Steerer::push_limited does.
/// There is a weight for every place of a chunk.
VEER_DECLARE_KERNEL(void blend_pushes(Blend& blend, Strided<const Vec3> accelerations,
                                      const float* weights) noexcept)

/// The same as Steerer::push does, at one weight, for those of `places` whose accelerations are of a usual
/// size. Returns them.
VEER_DECLARE_KERNEL(SlotMask blend_large_pushes(Blend& blend, const Vec3* accelerations, float weight,
                                                SlotMask places) noexcept)

/// Adds the `seek_velocity` of those that are beyond their near distances, as Steerer::desire does, and
/// lowers their `distances` to that of the target. Returns them.
VEER_DECLARE_KERNEL(SlotMask blend_seeks(Blend& blend, const Vec3* positions, Space space, const Seeks& seeks,
                                         float* distances) noexcept)

/// What each coordinate of a game's desired velocity holds until it is written. It then counts as zero, and
/// all three as no desire. It is too small to tell in a sum.
inline constexpr float unwritten = -0x1.234568p-100F;

/// Adds those desired velocities of `places` that are of a usual size, as Steerer::desire does. Returns
/// them, and those that are unwritten.
VEER_DECLARE_KERNEL(SlotMask blend_desires(Blend& blend, const Vec3* desired, Space space,
                                           const float* weights, SlotMask places) noexcept)

/// Writes the limited accelerations, and the velocities after `dt`. Returns the places for which these are
/// of no use: a length was too small or too great to square, or the speed is below `min_speed`.
VEER_DECLARE_KERNEL(SlotMask end_blend(const Blend& blend, float dt, Vec3* accelerations,
                                       Vec3* velocities) noexcept)

/// Those of the `count` positions that lie in `box`.
VEER_DECLARE_KERNEL(SlotMask places_in_box(const Vec3* positions, std::uint32_t count, Space space,
                                           const Aabb& box) noexcept)

/// Those for which `contain` in `box` surely gives no acceleration.
VEER_DECLARE_KERNEL(SlotMask places_at_ease(const Blend& blend, const Vec3* positions, Space space,
                                            const Aabb& box, float dt) noexcept)

/// Boxes that hold each ball and its skin while it moves at its velocity for `dt`.
VEER_DECLARE_KERNEL(void box_moves(const Balls& balls, const Vec3* velocities, float dt,
                                   BoxColumn& boxes) noexcept)

/// The same, while it goes `distance` along its Steerer::intent.
VEER_DECLARE_KERNEL(void box_intents(const Balls& balls, const Blend& blend, float distance,
                                     BoxColumn& boxes) noexcept)

/// Those of `count` balls that may meet a solid of `tree`, which is not empty.
VEER_DECLARE_KERNEL(SlotMask places_near_solids(const BoxColumn& boxes, std::uint32_t count,
                                                const SolidTree& tree) noexcept)

/// Moves and turns those of `movers` that it can, and returns them.
VEER_DECLARE_KERNEL(SlotMask move_free(const FreeMove& move, SlotMask movers) noexcept)

}  // namespace veer::detail
