#pragma once

// An agent as the rules read it. `V` is Vec2, Vec2d or a vector in each SIMD lane. Every field is a number,
// truth values being 0 or 1, so that a kernel can load records into lanes four fields at a time.

#include <cstdint>

#include "features/crowd/tuning.hpp"

namespace veer::detail::crowd {

/// The right of way that stands for immovable: it outweighs any other.
inline constexpr float immovable_right = 16;

/// A BasicCrowdKind, without its layers.
template <class V>
struct Kind {
    using N = typename V::Scalar;

    N radius;
    N max_speed;
    N max_acceleration;
    N response_time;
    N neighbor_distance;
    N time_horizon;
    N right_of_way;
    N max_neighbors;
    N immovable;
};

/// An agent as the host gives it.
template <class V>
struct Motion {
    V position;
    V velocity;
    V preferred;
    V goal;  ///< Zero without one.
    typename V::Scalar has_goal;
};

/// A BasicCrowdMemory, in the same order, with a number for each flag.
template <class V>
struct Memory {
    using N = typename V::Scalar;

    V held;
    V slide;
    V anchor;
    V goal;
    N turn;
    N detour;
    N waited;
    N queued;
    N reached;
    N settled;
    N stuck;
};

/// What neighbors see of an agent. The fields that matter in every encounter come first, so that a kernel
/// can leave the others unread.
template <class V>
struct Body {
    using N = typename V::Scalar;

    V position;
    V wish;     ///< The velocity that it asked for in the last step, before contacts held it back.
    V heading;  ///< The unit direction in which it travels. Zero if it is idle or has reached its goal.
    N lot;      ///< In [0, 1), from its id. It breaks ties.
    V goal;
    N goal_distance;  ///< Negative without a goal.
    N settled;
    N max_speed;
    N radius;
    N right_of_way;
};

/// What the rules carry from one step to the next, as in BasicCrowdMemory.
template <class V>
struct Progress {
    using N = typename V::Scalar;

    V anchor;
    N turn;
    N detour;
    N waited;
    N queued;
    N reached;
    N stuck;
};

/// What only the agent itself needs.
template <class V>
struct Intent {
    using N = typename V::Scalar;

    V velocity;
    V preferred;  ///< Zero if it has settled.
    N preferred_speed;
    N content;  ///< The host prefers no motion.
    N max_speed;
    N max_change;  ///< Of the velocity in this step.
    N response;    ///< The share of a wished change that it makes in this step.
    N neighbor_distance;
    N inverse_horizon;
    N max_neighbors;
    V noted_goal;  ///< The goal that its progress refers to.
    Progress<V> progress;
};

template <class V>
struct Outcome {
    V velocity;
    V wish;
    typename V::Scalar settled;
    Progress<V> progress;
};

/// The nearest point of a wall, as seen from an agent.
template <class V>
struct WallContact {
    V normal;                ///< Unit, away from the wall.
    typename V::Scalar gap;  ///< From the agent's edge. Negative if they overlap.
};

/// How the walls bear on an agent, apart from each one's contact.
template <class V>
struct WallEffect {
    V slide;                         ///< To add to the preferred velocity.
    typename V::Scalar speed_limit;  ///< At which no wall that went unlisted can be reached.
    typename V::Scalar nearby;
};

/// The length of a step, and the rates that follow from it.
template <class T>
struct Timing {
    T step;
    T inverse_step;
    T parting_rate;
    T wall_rate;
    T turn_share;   ///< How much of the way to its target a turn goes in one step.
    T detour_kept;  ///< How much of a fading detour is left after one step.
};

}  // namespace veer::detail::crowd
