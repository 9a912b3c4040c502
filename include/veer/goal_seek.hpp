#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "veer/api.h"
#include "veer/result.hpp"
#include "veer/vec.hpp"

namespace veer {

/// What a player that pushes a ball is doing.
enum class GoalSeekMode : int {
    idle,        ///< No force.
    reposition,  ///< Going around the ball to the spot behind it.
    approach,    ///< Closing in from behind.
    push,        ///< Near the ball and lined up with the goal.
};

/// A goal that the ball may be pushed into.
template <Vector V>
struct GoalCandidate {
    V position;
    ScalarOf<V> priority = 1;  ///< Not negative. It settles near ties and no more.
};

/// Where the player, the ball and the goals are.
template <Vector V>
struct Pitch {
    V player;
    std::optional<V> ball;
    std::span<const GoalCandidate<V>> target_goals;
    std::span<const V> avoid_goals;
};

/// Distances are in world units, between centers.
struct GoalSeekOptions {
    double approach_distance = 2;  ///< How far behind the ball the player lines up.
    /// Pushing starts this near, and a player that goes around keeps this far off.
    /// Make it larger than the two radii together.
    double push_distance = 1.5;
    /// The least cosine between player-to-ball and ball-to-goal for a push.
    double push_alignment_threshold = 0.7;
    double avoidance_strength = 2;  ///< How hard a push veers from an avoided goal.
    /// The cosine above which an avoided goal is in the line of the push.
    double avoidance_alignment_threshold = 0.3;
    /// A steering vector shorter than this, before it is made unit, gives `idle`.
    double min_force_length = 0.03;
};

/// The way for the player to walk.
template <Vector V>
struct GoalSteering {
    GoalSeekMode mode = GoalSeekMode::idle;
    V force;                            ///< Unit, or zero when idle.
    std::optional<std::size_t> target;  ///< The chosen goal's index. Empty without a ball or a goal.
};

/// Steers a player to push a ball into the best target goal, and away from the avoided ones.
/// In 3D it works in the XZ plane: y is ignored and the force's y is 0.
/// Fails if an input is not finite, a distance, strength or priority is negative, or a cosine lies
/// outside -1 to 1.
template <Vector V>
VEER_API Result<GoalSteering<V>> goal_seek(const Pitch<V>& pitch,
                                           const GoalSeekOptions& options = {}) noexcept;

}  // namespace veer
