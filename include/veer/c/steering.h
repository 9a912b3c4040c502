// Steering behaviors as pure functions. The host owns all state. `dimensions` is 2 or 3. Distances are in
// world units, times in seconds and angles in radians. Null options are the defaults.
#ifndef VEER_C_STEERING_H
#define VEER_C_STEERING_H

#include "veer/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A moving character. As a target or a neighbor, only its position, velocity and id are read.
typedef struct veer_agent {
    veer_vec position;
    veer_vec velocity;
    double max_speed;
    double max_acceleration;
    double response_time;  ///< The time over which it tries to reach a desired velocity.
    uint64_t id;           ///< Tells it from its neighbors.
} veer_agent;
VEER_API veer_status veer_agent_defaults(veer_agent* out_defaults, size_t size);

/// An agent's id for a name, the same on every platform.
VEER_API veer_status veer_agent_id(const char* name, uint64_t* out_id);

/// What a behavior asks for.
typedef struct veer_steering {
    veer_vec desired_velocity;
    veer_vec acceleration;  ///< Limited to `max_acceleration`. Zero with nothing to react to.
} veer_steering;

/// Steers toward `target` at full speed.
VEER_API veer_status veer_seek(int32_t dimensions, const veer_agent* agent, const veer_vec* target,
                               veer_steering* out_steering);

typedef struct veer_flee_options {
    uint32_t size;
    veer_bool has_panic_distance;
    double panic_distance;  ///< A threat farther away than this is ignored.
} veer_flee_options;
VEER_API veer_status veer_flee_options_defaults(veer_flee_options* out_defaults, size_t size);

/// Steers away from `threat` at full speed.
VEER_API veer_status veer_flee(int32_t dimensions, const veer_agent* agent, const veer_vec* threat,
                               VEER_OPTIONAL const veer_flee_options* options, veer_steering* out_steering);

typedef struct veer_arrive_options {
    uint32_t size;
    double slow_radius;  ///< It slows inside this distance, and sooner if it needs room to brake.
    double stop_radius;  ///< It rests inside this distance.
} veer_arrive_options;
VEER_API veer_status veer_arrive_options_defaults(veer_arrive_options* out_defaults, size_t size);

/// Steers toward `target` and comes to rest there without overshooting.
VEER_API veer_status veer_arrive(int32_t dimensions, const veer_agent* agent, const veer_vec* target,
                                 VEER_OPTIONAL const veer_arrive_options* options,
                                 veer_steering* out_steering);

typedef struct veer_pursuit_options {
    uint32_t size;
    veer_bool has_max_prediction;
    double max_prediction;  ///< An interception later than this counts as none.
} veer_pursuit_options;
VEER_API veer_status veer_pursuit_options_defaults(veer_pursuit_options* out_defaults, size_t size);

/// The earliest time at which something that leaves the origin at `speed` can meet a target of constant
/// velocity, if there is one.
VEER_API veer_status veer_solve_intercept_time(int32_t dimensions, const veer_vec* relative_position,
                                               const veer_vec* target_velocity, double speed,
                                               VEER_OPTIONAL const veer_pursuit_options* options,
                                               veer_bool* out_has_time, double* out_time);

/// Seeks the point where the agent, at full speed, would meet `target`; if there is none, where it is now.
VEER_API veer_status veer_pursuit(int32_t dimensions, const veer_agent* agent, const veer_agent* target,
                                  VEER_OPTIONAL const veer_pursuit_options* options,
                                  veer_steering* out_steering);

/// Flees the point that a pursuit would seek.
VEER_API veer_status veer_evade(int32_t dimensions, const veer_agent* agent, const veer_agent* threat,
                                VEER_OPTIONAL const veer_pursuit_options* options,
                                veer_steering* out_steering);

/// What a wanderer carries from one call to the next.
typedef struct veer_wander_state {
    veer_vec
        direction;  ///< From the circle's center to the point that is sought. Zero starts straight ahead.
} veer_wander_state;

typedef struct veer_wander_options {
    uint32_t size;
    double circle_distance;  ///< How far ahead the center of the circle lies.
    double circle_radius;
    double max_angle_change;  ///< The most that the point moves around the circle in one call.
} veer_wander_options;
VEER_API veer_status veer_wander_options_defaults(veer_wander_options* out_defaults, size_t size);

/// Steering, and the state to pass to the next call.
typedef struct veer_wander_steering {
    veer_vec desired_velocity;
    veer_vec acceleration;
    veer_wander_state state;
} veer_wander_steering;

/// Returns a uniform number from 0 to 1, or NaN to make the call fail.
typedef double (*veer_random_callback)(void* context);

/// Roams at full speed. Draws exactly one number from `random`, and none if another argument is bad.
VEER_API veer_status veer_wander(int32_t dimensions, const veer_agent* agent, const veer_wander_state* state,
                                 veer_random_callback random, void* random_context,
                                 VEER_OPTIONAL const veer_wander_options* options,
                                 veer_wander_steering* out_steering);

typedef struct veer_avoid_obstacles_options {
    uint32_t size;
    int32_t side_preference;  ///< The side taken head-on, 1 or -1.
    double look_ahead;        ///< The length of the cast.
    double radius;            ///< The radius of the cast: the agent's own, plus any clearance.
} veer_avoid_obstacles_options;
VEER_API veer_status veer_avoid_obstacles_options_defaults(veer_avoid_obstacles_options* out_defaults,
                                                           size_t size);

/// Steering, and whether something in the way caused it.
typedef struct veer_avoid_steering {
    veer_vec desired_velocity;
    veer_vec acceleration;
    veer_bool deflected;
} veer_avoid_steering;

/// Makes one cast along `desired_velocity`, and deflects that velocity around what it hits.
/// Fails if the hit is not finite, has a zero normal or lies outside the cast.
VEER_API veer_status veer_avoid_obstacles(int32_t dimensions, const veer_agent* agent,
                                          const veer_vec* desired_velocity, veer_cast_callback query,
                                          void* query_context,
                                          VEER_OPTIONAL const veer_avoid_obstacles_options* options,
                                          veer_avoid_steering* out_steering);

typedef struct veer_neighbor_options {
    uint32_t size;
    double radius;  ///< Neighbors are closer than this.
    veer_bool has_field_of_view;
    double field_of_view;  ///< The full angle seen, centered on the velocity.
    veer_bool has_max_neighbors;
    uint32_t max_neighbors;  ///< Only this many of the nearest count.
} veer_neighbor_options;
VEER_API veer_status veer_neighbor_options_defaults(veer_neighbor_options* out_defaults, size_t size);

/// Steers away from neighbors, the more the nearer they are. The one with the agent's own id is skipped.
VEER_API veer_status veer_separation(int32_t dimensions, const veer_agent* agent, const veer_agent* neighbors,
                                     size_t neighbors_count,
                                     VEER_OPTIONAL const veer_neighbor_options* options,
                                     veer_steering* out_steering);

/// Steers at full speed along the neighbors' mean velocity.
VEER_API veer_status veer_alignment(int32_t dimensions, const veer_agent* agent, const veer_agent* neighbors,
                                    size_t neighbors_count,
                                    VEER_OPTIONAL const veer_neighbor_options* options,
                                    veer_steering* out_steering);

/// Seeks the neighbors' centroid.
VEER_API veer_status veer_cohesion(int32_t dimensions, const veer_agent* agent, const veer_agent* neighbors,
                                   size_t neighbors_count, VEER_OPTIONAL const veer_neighbor_options* options,
                                   veer_steering* out_steering);

typedef struct veer_avoid_agents_options {
    uint32_t size;
    double clearance;     ///< The distance to keep between centers.
    double time_horizon;  ///< A closest approach later than this is ignored.
} veer_avoid_agents_options;
VEER_API veer_status veer_avoid_agents_options_defaults(veer_avoid_agents_options* out_defaults, size_t size);

/// Deflects `desired_velocity` away from where each neighbor would be at its closest approach.
VEER_API veer_status veer_avoid_agents(int32_t dimensions, const veer_agent* agent,
                                       const veer_vec* desired_velocity, const veer_agent* neighbors,
                                       size_t neighbors_count,
                                       VEER_OPTIONAL const veer_avoid_agents_options* options,
                                       veer_avoid_steering* out_steering);

/// One behavior's part in a combination.
typedef struct veer_weighted {
    veer_vec acceleration;
    double weight;  ///< Not negative.
} veer_weighted;
VEER_API veer_status veer_weighted_defaults(veer_weighted* out_defaults, size_t size);

/// The weighted sum, limited to `max_acceleration`.
VEER_API veer_status veer_combine_weighted(int32_t dimensions, const veer_weighted* terms, size_t terms_count,
                                           double max_acceleration, veer_vec* out_acceleration);

/// Spends `max_acceleration` on the weighted terms in order: each gets what those before it have left.
VEER_API veer_status veer_combine_prioritized(int32_t dimensions, const veer_weighted* terms,
                                              size_t terms_count, double max_acceleration,
                                              veer_vec* out_acceleration);

/// The agent `dt` seconds later. `out_agent` may be `agent`.
VEER_API veer_status veer_integrate(int32_t dimensions, const veer_agent* agent, const veer_vec* acceleration,
                                    double dt, veer_agent* out_agent);

typedef struct veer_face_options {
    uint32_t size;
    double turn_rate;  ///< Radians a second.
    double dead_zone;  ///< A direction no longer than this is ignored.
} veer_face_options;
VEER_API veer_status veer_face_options_defaults(veer_face_options* out_defaults, size_t size);

/// The unit vector that `forward` becomes by turning toward `direction` for `dt` seconds.
VEER_API veer_status veer_face(int32_t dimensions, const veer_vec* forward, const veer_vec* direction,
                               double dt, VEER_OPTIONAL const veer_face_options* options,
                               veer_vec* out_forward);

typedef struct veer_bank_options {
    uint32_t size;
    double max_angle;      ///< The steepest bank, up to 1.5.
    double gravity;        ///< The sideways acceleration that would bank it by 45 degrees.
    double response_time;  ///< How soon the bank follows the acceleration.
} veer_bank_options;
VEER_API veer_status veer_bank_options_defaults(veer_bank_options* out_defaults, size_t size);

/// What the bank `angle` becomes in `dt` seconds, as a flyer leans into its turn. In 3D only, with +y up.
VEER_API veer_status veer_bank(const veer_vec* forward, const veer_vec* acceleration, double angle, double dt,
                               VEER_OPTIONAL const veer_bank_options* options, double* out_angle);

#ifdef __cplusplus
}
#endif

#endif
