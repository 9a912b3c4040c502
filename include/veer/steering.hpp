#pragma once

// Steering behaviors as pure functions, after Reynolds, "Steering Behaviors for Autonomous Characters"
// (1999). The host owns all state. Distances are in world units, times in seconds and angles in radians.
// A call fails, naming the argument, if an input is not finite or lies outside its range.

#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>

#include "veer/api.h"
#include "veer/function_ref.hpp"
#include "veer/result.hpp"
#include "veer/vec.hpp"

namespace veer {

/// A parameter whose type follows from the other arguments, so that `{1, 2}` or a container converts to it.
template <class T>
using Like = std::type_identity_t<T>;

/// A moving character. As a target or a neighbor, only its position, velocity and id are read.
template <Vector V>
struct BasicAgent {
    V position;
    V velocity;
    ScalarOf<V> max_speed = 5;
    ScalarOf<V> max_acceleration = 20;
    /// The time over which it tries to reach a desired velocity. Keep it at least one time step.
    ScalarOf<V> response_time = static_cast<ScalarOf<V>>(0.1);
    /// Tells it from its neighbors. Only flocking needs it.
    std::uint64_t id = 0;
};

using Agent2 = BasicAgent<Vec2>;
using Agent3 = BasicAgent<Vec3>;
using Agent2d = BasicAgent<Vec2d>;
using Agent3d = BasicAgent<Vec3d>;

/// What a behavior asks for.
template <Vector V>
struct BasicSteering {
    V desired_velocity;
    /// `(desired_velocity - velocity) / response_time`, limited to `max_acceleration`.
    /// Zero when there is nothing to react to.
    V acceleration;
};

using Steering2 = BasicSteering<Vec2>;
using Steering3 = BasicSteering<Vec3>;
using Steering2d = BasicSteering<Vec2d>;
using Steering3d = BasicSteering<Vec3d>;

/// Steers toward `target` at full speed.
template <Vector V>
VEER_API Result<BasicSteering<V>> seek(const BasicAgent<V>& agent, Like<V> target) noexcept;

struct FleeOptions {
    /// A threat farther away than this is ignored.
    std::optional<double> panic_distance;
};

/// Steers away from `threat` at full speed. On the threat itself it keeps its heading, or from rest takes +x.
template <Vector V>
VEER_API Result<BasicSteering<V>> flee(const BasicAgent<V>& agent, Like<V> threat,
                                       const FleeOptions& options = {}) noexcept;

struct ArriveOptions {
    /// It slows inside this distance, and sooner if it needs more room to brake.
    double slow_radius = 2;
    /// It rests inside this distance.
    double stop_radius = 0.01;
};

/// Steers toward `target` and comes to rest there without overshooting.
template <Vector V>
VEER_API Result<BasicSteering<V>> arrive(const BasicAgent<V>& agent, Like<V> target,
                                         const ArriveOptions& options = {}) noexcept;

struct PursuitOptions {
    /// An interception later than this counts as none.
    std::optional<double> max_prediction;
};

/// The earliest time at which something that leaves the origin at `speed` can meet a target of constant
/// velocity. Empty if it never can, or only after `max_prediction`.
/// A range error if there is no such limit and the time is too large to represent.
template <Vector V>
VEER_API Result<std::optional<ScalarOf<V>>> solve_intercept_time(V relative_position, Like<V> target_velocity,
                                                                 ScalarOf<V> speed,
                                                                 const PursuitOptions& options = {}) noexcept;

/// Seeks the point where the agent, at full speed, would meet `target`; if there is none, where it is now.
template <Vector V>
VEER_API Result<BasicSteering<V>> pursuit(const BasicAgent<V>& agent, const BasicAgent<V>& target,
                                          const PursuitOptions& options = {}) noexcept;

/// Flees the point that `pursuit` would seek.
template <Vector V>
VEER_API Result<BasicSteering<V>> evade(const BasicAgent<V>& agent, const BasicAgent<V>& threat,
                                        const PursuitOptions& options = {}) noexcept;

/// What `wander` carries from one call to the next. Save it with the state of the random source.
template <Vector V>
struct BasicWanderState {
    /// From the circle's center to the point that is sought, in world axes. Zero starts straight ahead.
    V direction;
};

using WanderState2 = BasicWanderState<Vec2>;
using WanderState3 = BasicWanderState<Vec3>;
using WanderState2d = BasicWanderState<Vec2d>;
using WanderState3d = BasicWanderState<Vec3d>;

struct WanderOptions {
    /// How far ahead the center of the circle (in 3D, the sphere) lies.
    double circle_distance = 2;
    double circle_radius = 1;
    /// The most that the point moves around the circle in one call.
    double max_angle_change = 0.15;
};

/// Steering, and the state to pass to the next call.
template <Vector V>
struct WanderSteering : BasicSteering<V> {
    BasicWanderState<V> state;
};

/// Returns a uniform number from 0 to 1. A `veer::Random` is one.
using RandomSource = FunctionRef<double()>;

/// Roams at full speed by seeking a point that drifts around a circle ahead.
/// Draws exactly one number from `random`, in 3D too, and none if another argument is bad.
template <Vector V>
VEER_API Result<WanderSteering<V>> wander(const BasicAgent<V>& agent, const BasicWanderState<V>& state,
                                          RandomSource random, const WanderOptions& options = {}) noexcept;

/// Asks the host to sweep a circle or sphere from `origin` along the unit vector `direction`.
template <Vector V>
struct ObstacleCast {
    V origin;
    V direction;
    ScalarOf<V> max_distance = 0;
    ScalarOf<V> radius = 0;
};

/// The nearest thing that a cast touches.
template <Vector V>
struct ObstacleHit {
    /// How far the center travelled, from 0 to `max_distance`.
    ScalarOf<V> distance = 0;
    /// Out of the obstacle. Any length but zero.
    V normal;
};

/// The host's cast. Returns nothing when the way is clear.
template <Vector V>
using ObstacleQuery = FunctionRef<std::optional<ObstacleHit<V>>(const ObstacleCast<V>&)>;

struct AvoidObstaclesOptions {
    /// The length of the cast. Shorten it to the distance of a target, so that what lies behind is ignored.
    double look_ahead = 5;
    /// The radius of the cast: the agent's own, plus any clearance.
    double radius = 0.5;
    /// The side taken head-on, 1 or -1. Heading +x, 1 turns to +y in 2D and to +z in 3D.
    int side_preference = 1;
};

/// Steering, and whether an obstacle caused it.
template <Vector V>
struct AvoidSteering : BasicSteering<V> {
    bool deflected = false;
};

/// Makes one cast along `desired_velocity`, and deflects that velocity around what it hits. If the way is
/// clear it is returned unchanged, with no acceleration; a zero velocity needs no cast.
/// Also fails if the hit is not finite, has a zero normal or lies outside the cast.
template <Vector V>
VEER_API Result<AvoidSteering<V>> avoid_obstacles(const BasicAgent<V>& agent, Like<V> desired_velocity,
                                                  Like<ObstacleQuery<V>> query,
                                                  const AvoidObstaclesOptions& options = {}) noexcept;

/// The agents that may be neighbors. The one with the agent's own id is skipped; two such are an error.
template <Vector V>
using Neighbors = Like<std::span<const BasicAgent<V>>>;

struct NeighborOptions {
    /// Neighbors are closer than this.
    double radius = 5;
    /// The full angle seen, up to 2 pi, centered on the velocity. An agent at rest sees all around.
    std::optional<double> field_of_view;
    /// Only this many of the nearest count. Of two equally near, the lower id comes first.
    std::optional<std::uint32_t> max_neighbors;
};

/// Steers away from neighbors, the more the nearer they are. Two agents on one point get opposite
/// directions, chosen by their ids.
template <Vector V>
VEER_API Result<BasicSteering<V>> separation(const BasicAgent<V>& agent, Neighbors<V> neighbors,
                                             const NeighborOptions& options = {}) noexcept;

/// Steers at full speed along the neighbors' mean velocity. If that is zero there is nothing to react to.
template <Vector V>
VEER_API Result<BasicSteering<V>> alignment(const BasicAgent<V>& agent, Neighbors<V> neighbors,
                                            const NeighborOptions& options = {}) noexcept;

/// Seeks the neighbors' centroid. On the centroid itself there is nothing to react to.
template <Vector V>
VEER_API Result<BasicSteering<V>> cohesion(const BasicAgent<V>& agent, Neighbors<V> neighbors,
                                           const NeighborOptions& options = {}) noexcept;

struct AvoidAgentsOptions {
    /// The distance to keep between centers: the sum of two radii.
    double clearance = 1;
    /// A closest approach later than this is ignored. More than 0.
    double time_horizon = 2;
};

/// Deflects `desired_velocity` away from where each neighbor would be at its closest approach, the more the
/// sooner that is. If all pass clear it is returned unchanged, with no acceleration. It is made for open
/// space and does not rule out contact; in the plane, `avoid_crowd` does.
template <Vector V>
VEER_API Result<AvoidSteering<V>> avoid_agents(const BasicAgent<V>& agent, Like<V> desired_velocity,
                                               Neighbors<V> neighbors,
                                               const AvoidAgentsOptions& options = {}) noexcept;

/// One behavior's part in a combination. The weight must not be negative.
template <Vector V>
struct Weighted {
    V acceleration;
    ScalarOf<V> weight = 1;
};

/// The weighted sum, limited to `max_acceleration`: `combine_weighted<Vec2>({{a, 1.5f}, {b, 0.5f}}, 20)`.
template <Vector V>
VEER_API Result<V> combine_weighted(Like<std::span<const Weighted<V>>> terms,
                                    ScalarOf<V> max_acceleration) noexcept;

/// The weighted sum of terms in braces.
template <Vector V>
Result<V> combine_weighted(std::initializer_list<Weighted<V>> terms, ScalarOf<V> max_acceleration) noexcept {
    return combine_weighted<V>(std::span(terms.begin(), terms.size()), max_acceleration);
}

/// Spends `max_acceleration` on the weighted terms in order: each gets what those before it have left.
template <Vector V>
VEER_API Result<V> combine_prioritized(Like<std::span<const Weighted<V>>> terms,
                                       ScalarOf<V> max_acceleration) noexcept;

/// The prioritized sum of terms in braces.
template <Vector V>
Result<V> combine_prioritized(std::initializer_list<Weighted<V>> terms,
                              ScalarOf<V> max_acceleration) noexcept {
    return combine_prioritized<V>(std::span(terms.begin(), terms.size()), max_acceleration);
}

/// The agent `dt` seconds later: adds `acceleration * dt` to the velocity, limits it to `max_speed` and moves
/// by it. A braking agent that has become too slow to move gets a velocity of exactly zero.
/// A range error if the position is too large to represent.
template <Vector V>
VEER_API Result<BasicAgent<V>> integrate(const BasicAgent<V>& agent, Like<V> acceleration,
                                         ScalarOf<V> dt) noexcept;

}  // namespace veer
