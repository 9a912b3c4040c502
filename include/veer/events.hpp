#pragma once

#include <string_view>
#include <variant>

#include "veer/api.h"
#include "veer/entity.hpp"
#include "veer/goal_seek.hpp"
#include "veer/vec.hpp"

namespace veer {

/// `aiGoalSeek.steeringComputed`: on every tick on which a goal seeker produces a force.
struct SteeringComputed {
    Identity entity;
    Vec3 force;  ///< A unit vector in the ground plane.
    float weight = 1;
    GoalSeekMode mode = GoalSeekMode::idle;
    Identity chosen_target;
};

/// `aiGoalSeek.pushing.started`: on the tick on which a goal seeker begins to push.
struct PushingStarted {
    Identity entity;
    Identity chosen_target;
};

/// `goal.scored`: a ball's centre entered a goal.
struct GoalScored {
    Identity goal;
    Identity ball;
    Identity last_touched_by;
};

/// `agent.arrived`: an agent with Arrive came to rest at its target, or in the crowd around it.
struct AgentArrived {
    Identity entity;
};

/// `agent.stuck`: an agent with CrowdAvoidance wants to move and has made no headway for two seconds.
struct AgentStuck {
    Identity entity;
};

/// `monster.targetChanged`: a monster took a target, switched or, with an empty `target`, lost it.
struct TargetChanged {
    Identity entity;
    Identity target;
};

/// `missile.spawned`: the missile first moves on the next tick.
struct MissileSpawned {
    Identity entity;
    Identity owner;
    Vec3 position;
    Vec3 velocity;
    float damage = 0;
    double lifetime = 0;  ///< Seconds.
    bool from_player = false;
};

/// `missile.expired`: the missile's lifetime ran out or it left the play area, and it is gone.
struct MissileExpired {
    Identity entity;
};

/// `entity.destroyed`: a step removed an entity other than a missile.
struct EntityDestroyed {
    Identity entity;
};

/// `missile.hit`: the missile dealt its damage, and is gone.
struct MissileHit {
    Identity entity;
    Identity target;
    float damage = 0;
};

/// `wave.started`: a Spawner sent a wave.
struct WaveStarted {
    Identity entity;
    int wave = 0;   ///< Counted from 1.
    int count = 0;  ///< The monsters that came.
};

/// `boss.phaseChanged`: a Boss's health fell to one of its phases.
struct PhaseChanged {
    Identity entity;
    int phase = 0;  ///< Counted from 1.
};

/// Something that happened in a step. Test for a kind with std::get_if; later releases add kinds.
using Event =
    std::variant<SteeringComputed, PushingStarted, GoalScored, AgentArrived, TargetChanged, MissileSpawned,
                 MissileExpired, EntityDestroyed, MissileHit, WaveStarted, PhaseChanged, AgentStuck>;

/// The event's name in scenes and logs, such as "goal.scored".
VEER_API std::string_view event_name(const Event& event) noexcept;

}  // namespace veer
