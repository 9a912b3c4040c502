// Avoidance among discs in the plane: for one agent in double precision, and for many in single precision
// over arrays that are laid out as veer/c/batch.h describes.
#ifndef VEER_C_CROWD_H
#define VEER_C_CROWD_H

#include "veer/c/batch.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The parameters that a kind of agent shares. In an array all have the same `size`.
typedef struct veer_crowd_kind {
    uint32_t size;
    double radius;
    double max_speed;
    double max_acceleration;   ///< Limits every change of velocity, except braking for a contact.
    double response_time;      ///< The time over which it takes on a new velocity.
    double neighbor_distance;  ///< It plans around agents whose edge is nearer to its own than this.
    double time_horizon;       ///< How far ahead it looks for collisions.
    double right_of_way;       ///< From 0 to 1. Of two agents, the one with less does more of the avoiding.
    uint32_t max_neighbors;    ///< It plans around this many agents, at most 64.
    uint32_t layer;            ///< The layers that it is on, one bit each.
    uint32_t mask;             ///< The layers that it avoids.
    veer_bool immovable;       ///< It never gives way.
} veer_crowd_kind;
VEER_API veer_status veer_crowd_kind_defaults(veer_crowd_kind* out_defaults, size_t size);

/// What an agent carries from one step to the next. All zeros is a fresh one. Keep it and save it whole.
typedef struct veer_crowd_memory {
    uint32_t opaque[32];
} veer_crowd_memory;

/// A member of a crowd.
typedef struct veer_crowd_agent {
    veer_vec2 position;
    veer_vec2 velocity;
    veer_vec2 preferred_velocity;  ///< What it would do if it were alone.
    veer_bool has_goal;
    veer_vec2 goal;  ///< Agents with the same goal settle around it.
    VEER_OPTIONAL const veer_crowd_kind* kind;
    veer_crowd_memory memory;
    uint64_t id;  ///< Distinct for each agent.
} veer_crowd_agent;

/// A straight wall with no thickness, solid from both sides.
typedef struct veer_wall_segment {
    veer_vec2 from;
    veer_vec2 to;
} veer_wall_segment;

/// The velocity to move by, and the memory to pass to the next call.
typedef struct veer_crowd_steering {
    veer_vec2 velocity;
    veer_crowd_memory memory;
    veer_bool settled;  ///< It is as near to its goal as it gets, and has stopped trying.
    veer_bool stuck;    ///< It wants to move and has made no headway for two seconds.
} veer_crowd_steering;

/// The velocity for the next `time_step` that is nearest to the preferred one and avoids `others` and
/// `walls`. An entry with the agent's id is skipped. Call it for every agent before moving any.
VEER_API veer_status veer_avoid_crowd(const veer_crowd_agent* agent, const veer_crowd_agent* others,
                                      size_t others_count, double time_step, const veer_wall_segment* walls,
                                      size_t walls_count, veer_crowd_steering* out_steering);

/// A run of walls through `points`.
typedef struct veer_outline {
    const veer_vec2* points;
    size_t points_count;
    veer_bool solid;  ///< Closes it into a polygon.
} veer_outline;

/// Static walls and polygons, made ready for crowds. Any number of calls may read them at once.
typedef uint64_t veer_crowd_walls;

/// Copies the outlines, which may touch and cross each other.
VEER_API veer_status veer_crowd_walls_create(const veer_outline* outlines, size_t outlines_count,
                                             veer_crowd_walls* out_walls);

/// Frees the walls.
VEER_API veer_status veer_crowd_walls_destroy(veer_crowd_walls walls);

/// The 32-bit words of one agent's memory in a batch. They are opaque, and all zeros is a fresh one.
#define VEER_CROWD_MEMORY_WORDS 16

/// The agents of one call.
typedef struct veer_crowd_input {
    uint32_t size;
    veer_space space;  ///< XY or XZ.
    size_t count;      ///< Of agents.
    size_t stride;
    const float* positions;
    size_t positions_count;
    const float* velocities;
    size_t velocities_count;
    const float* preferred_velocities;
    size_t preferred_velocities_count;
    VEER_OPTIONAL const float* goals;  ///< Null: none has a goal.
    size_t goals_count;
    VEER_OPTIONAL const uint8_t* goal_flags;  ///< 0 for an agent whose entry in `goals` is to be ignored.
    size_t goal_flags_count;
    const veer_crowd_kind* kinds;  ///< At least one.
    size_t kinds_count;
    VEER_OPTIONAL const uint32_t* kind_indices;  ///< Each agent's place in `kinds`. Null: the first.
    size_t kind_indices_count;
    VEER_OPTIONAL const uint64_t* ids;  ///< Distinct numbers that break ties. Null: the agent's index.
    size_t ids_count;
    float time_step;  ///< Seconds until the next call.
    VEER_OPTIONAL veer_crowd_walls walls;
} veer_crowd_input;
VEER_API veer_status veer_crowd_input_defaults(veer_crowd_input* out_defaults, size_t size);

/// Where the results go.
typedef struct veer_crowd_output {
    uint32_t size;
    size_t stride;
    float* velocities;  ///< What to move each agent by. It may be the input's `velocities`.
    size_t velocities_count;
    uint32_t* memories;  ///< VEER_CROWD_MEMORY_WORDS an agent, zero at first. Read, then overwritten.
    size_t memories_count;
    VEER_OPTIONAL uint8_t* settled;  ///< 1 for each agent that is as near to its goal as it gets, else 0.
    size_t settled_count;
    VEER_OPTIONAL uint8_t* stuck;  ///< 1 for each that has made no headway for two seconds, else 0.
    size_t stuck_count;
} veer_crowd_output;
VEER_API veer_status veer_crowd_output_defaults(veer_crowd_output* out_defaults, size_t size);

/// Working memory for crowds. Agents may come and go between calls.
typedef uint64_t veer_crowd;

/// A new crowd.
VEER_API veer_status veer_crowd_create(veer_crowd* out_crowd);

/// Frees the crowd.
VEER_API veer_status veer_crowd_destroy(veer_crowd crowd);

/// Computes every agent's next velocity.
VEER_API veer_status veer_crowd_avoid(veer_crowd crowd, const veer_crowd_input* input,
                                      const veer_crowd_output* output,
                                      VEER_OPTIONAL const veer_batch_options* options,
                                      veer_batch_report* out_report);

#ifdef __cplusplus
}
#endif

#endif
