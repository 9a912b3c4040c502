#pragma once

// Team play, unchecked. Compiled for the four vector types.

#include "veer/ball_team.hpp"

namespace veer::detail {

template <Vector V>
void deal_roles(const Match<V>& match, std::span<TeamPlayer<V>> team, ScalarOf<V> dt,
                const BallTeamOptions& options) noexcept;

template <Vector V>
TeamSteering<V> steer_in_role(const Match<V>& match, std::span<const TeamPlayer<V>> team, std::size_t player,
                              const BallTeamOptions& options) noexcept;

}  // namespace veer::detail
