#pragma once

// Avoidance among discs in the plane, for one agent at a time; veer/crowd.hpp does the same for many.
// Distances are in world units and times in seconds. docs/crowds.md describes the behavior.

#include <cstdint>
#include <optional>
#include <span>

#include "veer/api.h"
#include "veer/result.hpp"
#include "veer/steering.hpp"
#include "veer/vec.hpp"

namespace veer {

/// Vec2 or Vec2d.
template <class V>
concept PlaneVector = Vector<V> && V::dimensions == 2;

/// The parameters that a kind of agent shares. Sizes, speeds and times are at most 1e9.
template <std::floating_point T>
struct BasicCrowdKind {
    T radius = 0.5;
    T max_speed = 5;
    /// Limits every change of velocity, except braking for a contact.
    T max_acceleration = 20;
    /// The time over which it takes on a new velocity. One step or less is at once.
    T response_time = static_cast<T>(0.1);
    /// It plans around agents whose edge is nearer to its own than this.
    T neighbor_distance = 5;
    /// How far ahead it looks for collisions. More than 0.
    T time_horizon = 2;
    /// From 0 to 1. Of two agents, the one with less does more of the avoiding; 1 against 0 does none.
    T right_of_way = 0.5;
    /// It plans around this many agents, the nearest. At most 64.
    std::uint32_t max_neighbors = 10;
    /// The layers that it is on, one bit each.
    std::uint32_t layer = 1;
    /// The layers that it avoids. It passes through agents on the others.
    std::uint32_t mask = 0xFFFFFFFF;
    /// It never gives way. If it moves, it still brakes for a contact.
    bool immovable = false;
};

using CrowdKind = BasicCrowdKind<float>;

/// What an agent carries from one step to the next. Start with `{}`, keep it with the agent, and save it
/// with the rest of the game. It is plain data without padding; only the two functions are meant to be read.
template <PlaneVector V>
struct BasicCrowdMemory {
    static constexpr int reached_flag = 1;
    static constexpr int settled_flag = 2;
    static constexpr int stuck_flag = 4;

    V held;                  ///< The velocity that it wished for, less the one that it got.
    V slide;                 ///< What walls added to its preferred velocity.
    V anchor;                ///< Where it last made headway.
    V goal;                  ///< The goal that the flags refer to.
    ScalarOf<V> turn = 0;    ///< Radians to the right, for traffic.
    ScalarOf<V> detour = 0;  ///< Radians to the right, to get out of a stall.
    ScalarOf<V> waited = 0;  ///< Time without headway.
    ScalarOf<V> queued = 0;  ///< Time in touch with the group at its goal.
    std::conditional_t<sizeof(V) == 8, std::int32_t, std::int64_t> flags = 0;

    /// It is as near to its goal as it gets, as among agents with the same goal, and has stopped trying.
    bool settled() const noexcept { return (flags & settled_flag) != 0; }
    /// It wants to move and has made no headway for two seconds.
    bool stuck() const noexcept { return (flags & stuck_flag) != 0; }
};

using CrowdMemory = BasicCrowdMemory<Vec2>;

/// A member of a crowd. No coordinate of a vector is beyond 1e15.
template <PlaneVector V>
struct BasicCrowdAgent {
    V position;
    V velocity;
    /// What it would do if it were alone.
    V preferred_velocity;
    /// Where it is going. Agents with the same goal settle around it.
    std::optional<V> goal;
    BasicCrowdKind<ScalarOf<V>> kind;
    BasicCrowdMemory<V> memory;
    /// Distinct for each agent. It breaks ties and symmetry.
    std::uint64_t id = 0;
};

using CrowdAgent = BasicCrowdAgent<Vec2>;

/// A straight wall with no thickness, solid from both sides.
template <PlaneVector V>
struct BasicWallSegment {
    V from;
    V to;
};

using WallSegment = BasicWallSegment<Vec2>;

/// The velocity to move by, and the memory to pass to the next call.
template <PlaneVector V>
struct CrowdSteering {
    V velocity;
    BasicCrowdMemory<V> memory;
};

/// The velocity for the next `time_step` (1e-6 to 1000) that is nearest to the preferred one and avoids
/// `others` and `walls`, after van den Berg, Guy, Lin and Manocha, "Reciprocal n-Body Collision Avoidance".
///
/// `others` may be the whole crowd: an entry with the agent's id is skipped. Call it for every agent before
/// moving any; then no two that start apart come to overlap. Fails, naming the field, on a value that is not
/// finite or is out of range, and on a wall of no length.
template <PlaneVector V>
VEER_API Result<CrowdSteering<V>> avoid_crowd(const BasicCrowdAgent<V>& agent,
                                              Like<std::span<const BasicCrowdAgent<V>>> others,
                                              ScalarOf<V> time_step,
                                              Like<std::span<const BasicWallSegment<V>>> walls = {}) noexcept;

}  // namespace veer
