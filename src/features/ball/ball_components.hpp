#pragma once

// Balls, goals and their players in a world. BallTeam uses the ball, goals, movement and events of
// AIGoalSeek.

#include <optional>
#include <vector>

#include "veer/components/ball.hpp"
#include "veer/goal_seek.hpp"
#include "world/simulation.hpp"

namespace veer::detail {

template <>
struct StateOf<Ball> {
    std::optional<Vec3> home;  ///< Where it lay before its first step, and returns after a goal.
    EntityRef toucher;         ///< A handle to who pushed it last.
    Name toucher_id;           ///< Kept apart, since the toucher may be gone by the goal.
    bool is_in_goal = false;   ///< It has scored, and not yet left.
};

template <>
struct StateOf<AIGoalSeek> {
    Vec3 force;  ///< This tick's, as a share of the speed, or zero.
    bool is_pushing = false;
    bool is_stopping = false;  ///< It has stopped playing, but is not yet at rest.

    // Of one that is confined, and in no team.
    bool is_freeing = false;  ///< It plays as a team's attacker until it can get behind the ball.
    Vec3 ball_mark;           ///< Where the ball was when it last made headway.
    float stall_seconds = 0;  ///< How long ago that was.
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

/// For a seeker in no team, which means to follow `steering`: frees a ball that has stalled where its
/// Boundary keeps it from getting behind. False if there is no need, and it has no plan yet.
bool free_stalled_ball(Simulation& simulation, std::uint32_t slot, const Pitch<Vec2>& pitch,
                       const GoalSteering<Vec2>& steering);

/// Whether BallTeam plans for the entity, in place of AIGoalSeek.
inline bool plays_in_team(const Storage& entities, std::uint32_t slot) {
    const BallTeam* team = entities.find<BallTeam>(slot);
    return team != nullptr && team->enabled && entities.find<AIGoalSeek>(slot)->enabled;
}

/// Pushes, rolls and bounces balls, and scores goals.
void play_ball(Simulation& simulation);

void register_goal_seek(Catalog& catalog);
void register_ball_team(Catalog& catalog);
void register_balls_and_goals(Catalog& catalog);

}  // namespace veer::detail
