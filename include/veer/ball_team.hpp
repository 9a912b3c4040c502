#pragma once

// Team play on top of goal_seek. Each tick, call assign_roles for a team and play_role for each of its
// players. In 3D both work in the XZ plane. Distances are in world units and times in seconds.

#include <cstddef>
#include <optional>
#include <span>

#include "veer/api.h"
#include "veer/boids.hpp"
#include "veer/goal_seek.hpp"

namespace veer {

#pragma push_macro("Status")  // Xlib defines it.
#undef Status

enum class TeamRole : int {
    support,    ///< Waits beside the ball.
    attack,     ///< Goes for the ball. A team has one attacker.
    keep_goal,  ///< Stands between the ball and the team's own goal. A team has at most one keeper.
};

/// What assign_roles carries from one tick to the next for a player.
template <Vector V>
struct TeamMemory {
    TeamRole role = TeamRole::support;
    ScalarOf<V> role_seconds = 0;   ///< How long it has had the role.
    V ball_mark;                    ///< Where the ball was when it last made headway.
    ScalarOf<V> stall_seconds = 0;  ///< How long ago that was.
};

/// One of a team.
template <Vector V>
struct TeamPlayer {
    V position;
    ScalarOf<V> speed = 3;  ///< Its top speed.
    ScalarOf<V> radius = 0.5;
    TeamMemory<V> memory;
};

/// A ball whose speed decays as exp(-drag * time).
template <Vector V>
struct RollingBall {
    V position;
    V velocity;
    ScalarOf<V> radius = 0.5;
    ScalarOf<V> drag = 1;
};

/// The game as one team sees it.
template <Vector V>
struct Match {
    RollingBall<V> ball;
    V goal;
    std::optional<V> own_goal;
    std::span<const V> opponents;
    /// The walls, which hold the whole of the ball and the centers of the players.
    std::optional<boids::Bounds<V>> walls;
};

struct BallTeamOptions {
    double role_margin = 0.15;      ///< A player takes over the attack if it is this much sooner at the ball.
    double role_hold = 0.7;         ///< The least time between two changes of roles.
    double keeper_distance = 4;     ///< How far in front of its goal the keeper stands.
    double support_distance = 3.5;  ///< How far from the ball the supporters wait.
    GoalSeekOptions seek;           ///< For the attacker's push.
};

/// What a player is to do.
template <Vector V>
struct TeamSteering {
    GoalSeekMode mode = GoalSeekMode::idle;  ///< Keepers and supporters reposition or are idle.
    V velocity;                              ///< No faster than the player's speed.
};

/// Updates each player's `memory` for a tick of `dt`. Of equally placed players the
/// first listed is chosen. Fails, changing nothing, if an input is not finite or a size, speed or time
/// is negative.
template <Vector V>
VEER_API Status assign_roles(const Match<V>& match, Like<std::span<TeamPlayer<V>>> team, Like<ScalarOf<V>> dt,
                             const BallTeamOptions& options = {}) noexcept;

/// Steers `team[player]` in its role. Fails as assign_roles does, or if there is no such player.
template <Vector V>
VEER_API Result<TeamSteering<V>> play_role(const Match<V>& match, Like<std::span<const TeamPlayer<V>>> team,
                                           std::size_t player, const BallTeamOptions& options = {}) noexcept;

#pragma pop_macro("Status")

}  // namespace veer
