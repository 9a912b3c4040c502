// Pushing a ball into a goal, alone or as a team. `dimensions` is 2 or 3; in 3D the game is in the XZ plane.
#ifndef VEER_C_BALL_H
#define VEER_C_BALL_H

#include "veer/c/boids.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What a player that pushes a ball is doing.
typedef int32_t veer_goal_seek_mode;
enum {
    VEER_GOAL_SEEK_IDLE = 0,        ///< No force.
    VEER_GOAL_SEEK_REPOSITION = 1,  ///< Going around the ball to the spot behind it.
    VEER_GOAL_SEEK_APPROACH = 2,    ///< Closing in from behind.
    VEER_GOAL_SEEK_PUSH = 3         ///< Near the ball and lined up with the goal.
};

/// A goal that the ball may be pushed into.
typedef struct veer_goal_candidate {
    veer_vec position;
    double priority;  ///< It settles near ties and no more.
} veer_goal_candidate;
VEER_API veer_status veer_goal_candidate_defaults(veer_goal_candidate* out_defaults, size_t size);

/// Where the player, the ball and the goals are.
typedef struct veer_pitch {
    veer_vec player;
    veer_bool has_ball;
    veer_vec ball;
    const veer_goal_candidate* target_goals;
    size_t target_goals_count;
    const veer_vec* avoid_goals;
    size_t avoid_goals_count;
} veer_pitch;

typedef struct veer_goal_seek_options {
    uint32_t size;
    double approach_distance;              ///< How far behind the ball the player lines up.
    double push_distance;                  ///< Pushing starts this near.
    double push_alignment_threshold;       ///< The least cosine between player-to-ball and ball-to-goal.
    double avoidance_strength;             ///< How hard a push veers from an avoided goal.
    double avoidance_alignment_threshold;  ///< The cosine above which an avoided goal is in line.
    double min_force_length;               ///< A steering vector shorter than this counts as idle.
} veer_goal_seek_options;
VEER_API veer_status veer_goal_seek_options_defaults(veer_goal_seek_options* out_defaults, size_t size);

/// The way for the player to walk.
typedef struct veer_goal_steering {
    veer_goal_seek_mode mode;
    veer_vec force;  ///< Unit, or zero when idle.
    veer_bool has_target;
    size_t target;  ///< The chosen goal's index.
} veer_goal_steering;

/// Steers a player to push a ball into the best target goal, and away from the avoided ones.
VEER_API veer_status veer_goal_seek(int32_t dimensions, const veer_pitch* pitch,
                                    VEER_OPTIONAL const veer_goal_seek_options* options,
                                    veer_goal_steering* out_steering);

/// A player's job in its team.
typedef int32_t veer_team_role;
enum {
    VEER_ROLE_SUPPORT = 0,   ///< Waits beside the ball.
    VEER_ROLE_ATTACK = 1,    ///< Goes for the ball.
    VEER_ROLE_KEEP_GOAL = 2  ///< Stands between the ball and the team's own goal.
};

/// What a player carries from one tick to the next.
typedef struct veer_team_memory {
    veer_team_role role;
    double role_seconds;   ///< How long it has had the role.
    veer_vec ball_mark;    ///< Where the ball was when it last made headway.
    double stall_seconds;  ///< How long ago that was.
} veer_team_memory;

/// One of a team.
typedef struct veer_team_player {
    veer_vec position;
    double speed;  ///< Its top speed.
    double radius;
    veer_team_memory memory;
} veer_team_player;
VEER_API veer_status veer_team_player_defaults(veer_team_player* out_defaults, size_t size);

/// A ball whose speed decays as exp(-drag * time).
typedef struct veer_rolling_ball {
    veer_vec position;
    veer_vec velocity;
    double radius;
    double drag;
} veer_rolling_ball;
VEER_API veer_status veer_rolling_ball_defaults(veer_rolling_ball* out_defaults, size_t size);

/// The game as one team sees it.
typedef struct veer_match {
    veer_rolling_ball ball;
    veer_vec goal;
    veer_bool has_own_goal;
    veer_vec own_goal;
    const veer_vec* opponents;
    size_t opponents_count;
    veer_bool has_walls;
    veer_bounds walls;  ///< They hold the whole of the ball and the centers of the players.
} veer_match;
VEER_API veer_status veer_match_defaults(veer_match* out_defaults, size_t size);

typedef struct veer_ball_team_options {
    uint32_t size;
    VEER_OPTIONAL const veer_goal_seek_options* seek;  ///< For the attacker's push.
    double role_margin;       ///< A player takes over the attack if it is this much sooner at the ball.
    double role_hold;         ///< The least time between two changes of roles.
    double keeper_distance;   ///< How far in front of its goal the keeper stands.
    double support_distance;  ///< How far from the ball the supporters wait.
} veer_ball_team_options;
VEER_API veer_status veer_ball_team_options_defaults(veer_ball_team_options* out_defaults, size_t size);

/// What a player is to do.
typedef struct veer_team_steering {
    veer_goal_seek_mode mode;
    veer_vec velocity;  ///< No faster than the player's speed.
} veer_team_steering;

/// Updates each player's `memory` for a tick of `dt`.
VEER_API veer_status veer_assign_roles(int32_t dimensions, const veer_match* match,
                                       veer_team_player* inout_team, size_t inout_team_count, double dt,
                                       VEER_OPTIONAL const veer_ball_team_options* options);

/// Steers `team[player]` in its role.
VEER_API veer_status veer_play_role(int32_t dimensions, const veer_match* match, const veer_team_player* team,
                                    size_t team_count, size_t player,
                                    VEER_OPTIONAL const veer_ball_team_options* options,
                                    veer_team_steering* out_steering);

#ifdef __cplusplus
}
#endif

#endif
