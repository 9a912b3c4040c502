#pragma once

// The ball game. It is played in the world's plane, or in xz when the world is three-dimensional.

#include <string_view>

#include "veer/entity.hpp"
#include "veer/list.hpp"

namespace veer {

struct TargetGoal {
    EntityRef entity_id;
    float priority = 1;  ///< Breaks near ties between goals.
};

/// Pushes a ball into a goal. Alone it moves the entity at `speed`; beside an Agent it is blended
/// with the other behaviors. Emits SteeringComputed and PushingStarted.
struct AIGoalSeek {
    static constexpr std::string_view type_name = "AIGoalSeek";
    EntityRef ball_entity = "Ball";
    Name ball_tag;  ///< If `ball_entity` is missing, the ball is the first entity with this tag.
    List<TargetGoal> target_goals;
    List<EntityRef> avoid_goals;
    Name avoid_tag;  ///< Entities with this tag are avoided too.
    float speed = 3;
    float approach_distance = 2;  ///< How far behind the ball it lines up.
    float push_distance = 1.5F;
    float push_alignment_threshold = 0.7F;  ///< A cosine.
    float avoidance_strength = 2;
    float avoidance_alignment_threshold = 0.3F;  ///< A cosine.
    float min_force_length = 0.03F;
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

/// Makes an AIGoalSeek one of a team, which shares out the roles, meets a moving ball and frees it from
/// walls. The ball, goals, speed and blending are the AIGoalSeek's. Those with the same ball and the same
/// first target goal are a team, and defend their first avoided goal.
struct BallTeam {
    static constexpr std::string_view type_name = "BallTeam";
    float role_margin = 0.15F;      ///< Seconds sooner at the ball by which a player takes over the attack.
    float role_hold = 0.7F;         ///< The least seconds between two changes of roles.
    float keeper_distance = 4;      ///< How far in front of its goal the keeper stands.
    float support_distance = 3.5F;  ///< How far from the ball the supporters wait.
    bool enabled = true;            ///< If not, the entity plays as a plain AIGoalSeek.
};

/// Is pushed by whatever moves, and bounces off colliders, other balls and the edge of its own Boundary.
/// Its radius is that of its shape, else 0.5.
struct Ball {
    static constexpr std::string_view type_name = "Ball";
    Vec3 velocity;
    float mass = 1;  ///< Those that push it have mass 1.
    float drag = 1;  ///< A second: the speed decays as exp(-drag * time).
    float restitution = 0.3F;
};

/// Emits GoalScored when a ball's center enters the entity's shape.
struct Goal {
    static constexpr std::string_view type_name = "Goal";
    bool reset_ball = true;  ///< The ball returns to where it began, at rest.
};

}  // namespace veer
