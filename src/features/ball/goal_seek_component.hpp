#pragma once

// What BallTeam shares with AIGoalSeek, whose ball, goals, movement and events it uses.

#include <vector>

#include "veer/components/ball.hpp"
#include "veer/goal_seek.hpp"
#include "world/simulation.hpp"

namespace veer::detail {

template <>
struct StateOf<AIGoalSeek> {
    Vec3 force;  ///< This tick's, as a share of the speed, or zero.
    bool is_pushing = false;
};

/// The goals of one goal seeker.
template <>
struct ScratchOf<AIGoalSeek> {
    std::vector<GoalCandidate<Vec2>> targets;
    std::vector<std::uint32_t> target_slots;
    std::vector<Vec2> avoided;
};

/// The slot of the seeker's ball, or no_slot.
std::uint32_t ball_of(Simulation& simulation, const AIGoalSeek& seek);

/// What one goal seeker sees. The spans, and the scratch, are valid until the next call.
Pitch<Vec2> pitch_for(Simulation& simulation, std::uint32_t slot, const AIGoalSeek& seek);

GoalSeekOptions options_of(const AIGoalSeek& seek);

/// Has the seeker follow `steering` at `pace` times its speed, and emits its events.
/// The steering's target is one of the last pitch_for().
void follow_plan(Simulation& simulation, std::uint32_t slot, const GoalSteering<Vec2>& steering, float pace);

/// Whether BallTeam plans for the entity, in place of AIGoalSeek.
inline bool plays_in_team(const Storage& entities, std::uint32_t slot) {
    const BallTeam* team = entities.find<BallTeam>(slot);
    return team != nullptr && team->enabled && entities.find<AIGoalSeek>(slot)->enabled;
}

}  // namespace veer::detail
