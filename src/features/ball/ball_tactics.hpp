#pragma once

// One player's choices in a ball game, in the ground plane.

#include <array>
#include <optional>

#include "veer/ball_team.hpp"

namespace veer::detail {

/// A Match on the ground, with only the opponents that are nearest to the ball.
struct Game {
    RollingBall<Vec2d> ball;
    Vec2d goal;
    std::optional<Vec2d> own_goal;
    std::optional<boids::Bounds<Vec2d>> walls;
    std::optional<boids::Bounds<Vec2d>> ball_room;  ///< Where the walls let the ball's center be.
    std::array<Vec2d, 4> opponents;
    std::size_t opponent_count = 0;
};

using Player = TeamPlayer<Vec2d>;

/// About how long the player needs to get behind the ball.
double seconds_to_attack(const Game& game, const Player& player) noexcept;

/// Meets the ball, picks the best way in which it can be pushed, and pushes it.
TeamSteering<Vec2d> attack(const Game& game, const Player& player, const GoalSeekOptions& options) noexcept;

/// Walks to `post`, round the ball, and stands there.
TeamSteering<Vec2d> take_post(const Game& game, const Player& player, Vec2d post) noexcept;

}  // namespace veer::detail
