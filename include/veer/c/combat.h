// Queries, knock-back, and drawing between ticks. docs/combat.md is their manual.
#ifndef VEER_C_COMBAT_H
#define VEER_C_COMBAT_H

#include "veer/c/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The side of a Hitbox or a missile.
typedef int32_t veer_team;
enum { VEER_TEAM_MONSTER = 0, VEER_TEAM_PLAYER = 1 };

/// Finds the entities with a position that meet every condition that is given. An entity is a ball: that of
/// its Hitbox or missile, else that with which it moves.
typedef struct veer_query {
    uint32_t size;
    uint32_t nearest;  ///< It is among so many nearest. 0: no limit.
    veer_vec center;   ///< Distances are measured from here.
    veer_bool has_radius;
    double radius;  ///< It touches this ball around `center`.
    veer_bool has_direction;
    veer_vec direction;  ///< It touches the cone from `center` that opens this way.
    double arc;          ///< Radians from one side of that cone to the other.
    veer_bool has_min;
    veer_vec min;  ///< It touches the box from here to `max`.
    veer_bool has_max;
    veer_vec max;
    veer_bool has_to;
    veer_vec to;  ///< A cast: the ball, or else a ray, touches it on its way from `center` to here.
    VEER_OPTIONAL const char* tag;
    VEER_OPTIONAL const char* component;
    veer_bool has_team;
    veer_team team;
    veer_bool as_points;                ///< Entities count by their positions alone.
    VEER_OPTIONAL veer_entity ignored;  ///< Never found: the one who asks, say.
} veer_query;
VEER_API veer_status veer_query_defaults(veer_query* out_defaults, size_t size);

/// An entity that a query has found.
typedef struct veer_found {
    veer_entity entity;
    double distance;  ///< From `center` to its position; for a cast, how far that goes until it touches.
    uint64_t reserved[2];
} veer_found;

/// What the query finds: by distance for a cast or with `nearest`, and otherwise by slot. It needs the world
/// to itself.
VEER_API veer_status veer_world_query(veer_world world, VEER_OPTIONAL const veer_query* query,
                                      const veer_found** out_found, size_t* out_found_count);

/// Destroys what the query finds, and counts it. The query must name a tag, a team or a component.
VEER_API veer_status veer_world_destroy_all(veer_world world, const veer_query* query, size_t* out_destroyed);

/// Knock-back: `velocity` is added to the entity's own. It is not held to maxSpeed, dies away, and goes
/// through nothing solid.
VEER_API veer_status veer_world_impulse(veer_world world, veer_entity entity, const veer_vec* velocity);

/// The positions and forwards, three floats a slot, as they were when `share`, from 0 to 1, of the last step
/// had passed. What has jumped or is new stands where it is now, as does everything after a restore, and
/// until the step after the first call.
VEER_API veer_status veer_world_interpolate(veer_world world, double share, const float** out_positions,
                                            size_t* out_positions_count, const float** out_forwards,
                                            size_t* out_forwards_count);

#ifdef __cplusplus
}
#endif

#endif
