#pragma once

#include <optional>
#include <vector>

// Team play, unchecked. Compiled for the four vector types.

#include "veer/ball_team.hpp"

namespace veer::detail {

template <Vector V>
void deal_roles(const Match<V>& match, std::span<TeamPlayer<V>> team, ScalarOf<V> dt,
                const BallTeamOptions& options) noexcept;

/// A supporter's place among those of its team.
struct SupportRank {
    std::size_t before = 0;
    std::size_t count = 1;  ///< With itself.
};

/// Without `rank` it is counted, in a pass over the team.
template <Vector V>
TeamSteering<V> steer_in_role(const Match<V>& match, std::span<const TeamPlayer<V>> team, std::size_t player,
                              const BallTeamOptions& options, std::optional<SupportRank> rank = {}) noexcept;

/// Leaves only those of `opponents` that a player heeds: the nearest to the ball.
void keep_nearest_opponents(Vec2 ball, std::vector<Vec2>& opponents) noexcept;

}  // namespace veer::detail
