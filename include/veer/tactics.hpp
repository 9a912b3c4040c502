#pragma once

// Taking a place among others: beside a leader, between two, behind cover, in a queue, clear of dangers.
// The conventions are those of veer/steering.hpp. Lengths so large that their squares overflow may give a
// range error.

#include <cstdint>
#include <optional>
#include <span>

#include "veer/api.h"
#include "veer/steering.hpp"

namespace veer {

/// Steers toward `velocity`, as far as `max_speed` allows.
template <Vector V>
VEER_API Result<BasicSteering<V>> match_velocity(const BasicAgent<V>& agent, Like<V> velocity) noexcept;

/// Whom `offset_pursuit` follows.
template <Vector V>
struct LeaderMotion {
    V position;
    V velocity;
    /// Where it faces, at any length. Zero: along its velocity, or at rest +x.
    V forward;
    /// How much its unit forward changes in a second. Without it a follower swings wide in turns.
    V turning;
};

/// Keeps station at `offset` from the leader, in the leader's own axes: x is ahead, and the others are the
/// world's when the leader faces +x.
template <Vector V>
VEER_API Result<BasicSteering<V>> offset_pursuit(const BasicAgent<V>& agent, const LeaderMotion<V>& leader,
                                                 Like<V> offset) noexcept;

struct InterposeOptions {
    /// Where on the line: 0 is at the first and 1 at the second.
    double share = 0.5;
};

/// Gets between two others, and moves with them.
template <Vector V>
VEER_API Result<BasicSteering<V>> interpose(const BasicAgent<V>& agent, const BasicAgent<V>& first,
                                            const BasicAgent<V>& second,
                                            const InterposeOptions& options = {}) noexcept;

/// A circle or sphere: something to hide behind, or to keep out of.
template <Vector V>
struct Zone {
    V center;
    ScalarOf<V> radius = 1;
};

struct HideOptions {
    /// From the cover's edge to the agent's center.
    double distance = 1;
    /// A threat farther away than this is ignored.
    std::optional<double> panic_distance;
};

/// Goes to the nearest place that has one of `covers` between it and `threat`, round that cover if need be.
/// Of two equally near, the first listed. Without cover it flees.
template <Vector V>
VEER_API Result<BasicSteering<V>> hide(const BasicAgent<V>& agent, Like<V> threat,
                                       Like<std::span<const Zone<V>>> covers,
                                       const HideOptions& options = {}) noexcept;

/// Someone who may be ahead in a queue.
template <Vector V>
struct Queuer {
    V position;
    V velocity;
    /// Where it wants to go, even while it waits, at any length. Zero: along its velocity.
    V heading;
    /// Of two abreast the lower id goes first. The one with the agent's own id is skipped.
    std::uint64_t id = 0;
};

struct QueueOptions {
    /// The distance between centers at which it waits.
    double spacing = 1.5;
    /// Others are in its way if their center is nearer than this to its line: the sum of two radii.
    double clearance = 1;
};

/// Slows `desired_velocity` so as to stay behind those in its way. Of two that are in each other's way only
/// one waits, and nobody waits for oncoming traffic. Use the result in place of the steering that it slows.
template <Vector V>
VEER_API Result<BasicSteering<V>> queue(const BasicAgent<V>& agent, Like<V> desired_velocity,
                                        Like<std::span<const Queuer<V>>> others,
                                        const QueueOptions& options = {}) noexcept;

/// A place that `context_steering` would like to reach.
template <Vector V>
struct Attraction {
    V position;
    ScalarOf<V> weight = 1;
};

struct ContextOptions {
    /// A danger farther along a direction than this does not count. More than 0.
    double look_ahead = 5;
};

/// Rates directions all round for interest and for danger, and takes the most interesting of the least
/// dangerous (context steering, after Fray). So it goes round a danger where a sum of forces would stall.
/// An interest counts by `weight / (1 + distance / look_ahead)`, and the agent comes to rest on it.
template <Vector V>
VEER_API Result<BasicSteering<V>> context_steering(const BasicAgent<V>& agent,
                                                   Like<std::span<const Attraction<V>>> interests,
                                                   Like<std::span<const Zone<V>>> dangers,
                                                   const ContextOptions& options = {}) noexcept;

}  // namespace veer
