// Taking a place among others: beside a leader, between two, behind cover, in a queue, clear of dangers.
// The conventions are those of veer/c/steering.h.
#ifndef VEER_C_TACTICS_H
#define VEER_C_TACTICS_H

#include "veer/c/steering.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Steers toward `velocity`, as far as `max_speed` allows.
VEER_API veer_status veer_match_velocity(int32_t dimensions, const veer_agent* agent,
                                         const veer_vec* velocity, veer_steering* out_steering);

/// Whom an offset pursuit follows.
typedef struct veer_leader_motion {
    veer_vec position;
    veer_vec velocity;
    veer_vec forward;  ///< Where it faces, at any length. Zero: along its velocity.
    veer_vec turning;  ///< How much its unit forward changes in a second.
} veer_leader_motion;

/// Keeps station at `offset` from the leader, in the leader's own axes: x is ahead.
VEER_API veer_status veer_offset_pursuit(int32_t dimensions, const veer_agent* agent,
                                         const veer_leader_motion* leader, const veer_vec* offset,
                                         veer_steering* out_steering);

typedef struct veer_interpose_options {
    uint32_t size;
    double share;  ///< Where on the line: 0 is at the first and 1 at the second.
} veer_interpose_options;
VEER_API veer_status veer_interpose_options_defaults(veer_interpose_options* out_defaults, size_t size);

/// Gets between two others, and moves with them.
VEER_API veer_status veer_interpose(int32_t dimensions, const veer_agent* agent, const veer_agent* first,
                                    const veer_agent* second,
                                    VEER_OPTIONAL const veer_interpose_options* options,
                                    veer_steering* out_steering);

/// A circle or sphere: something to hide behind, or to keep out of.
typedef struct veer_zone {
    veer_vec center;
    double radius;
} veer_zone;
VEER_API veer_status veer_zone_defaults(veer_zone* out_defaults, size_t size);

typedef struct veer_hide_options {
    uint32_t size;
    double distance;  ///< From the cover's edge to the agent's center.
    veer_bool has_panic_distance;
    double panic_distance;  ///< A threat farther away than this is ignored.
} veer_hide_options;
VEER_API veer_status veer_hide_options_defaults(veer_hide_options* out_defaults, size_t size);

/// Goes to the nearest place that has one of `covers` between it and `threat`. Without cover it flees.
VEER_API veer_status veer_hide(int32_t dimensions, const veer_agent* agent, const veer_vec* threat,
                               const veer_zone* covers, size_t covers_count,
                               VEER_OPTIONAL const veer_hide_options* options, veer_steering* out_steering);

/// Someone who may be ahead in a queue.
typedef struct veer_queuer {
    veer_vec position;
    veer_vec velocity;
    veer_vec heading;  ///< Where it wants to go, even while it waits. Zero: along its velocity.
    uint64_t id;       ///< Of two abreast the lower id goes first.
} veer_queuer;

typedef struct veer_queue_options {
    uint32_t size;
    double spacing;    ///< The distance between centers at which it waits.
    double clearance;  ///< Others are in its way if their center is nearer than this to its line.
} veer_queue_options;
VEER_API veer_status veer_queue_options_defaults(veer_queue_options* out_defaults, size_t size);

/// Slows `desired_velocity` so as to stay behind those in its way.
VEER_API veer_status veer_queue(int32_t dimensions, const veer_agent* agent, const veer_vec* desired_velocity,
                                const veer_queuer* others, size_t others_count,
                                VEER_OPTIONAL const veer_queue_options* options, veer_steering* out_steering);

/// A place that context steering would like to reach.
typedef struct veer_attraction {
    veer_vec position;
    double weight;
} veer_attraction;
VEER_API veer_status veer_attraction_defaults(veer_attraction* out_defaults, size_t size);

typedef struct veer_context_options {
    uint32_t size;
    double look_ahead;  ///< A danger farther along a direction than this does not count.
} veer_context_options;
VEER_API veer_status veer_context_options_defaults(veer_context_options* out_defaults, size_t size);

/// Rates directions all round, and takes the most interesting of the least dangerous.
VEER_API veer_status veer_context_steering(int32_t dimensions, const veer_agent* agent,
                                           const veer_attraction* interests, size_t interests_count,
                                           const veer_zone* dangers, size_t dangers_count,
                                           VEER_OPTIONAL const veer_context_options* options,
                                           veer_steering* out_steering);

#ifdef __cplusplus
}
#endif

#endif
