// Forces to add to a boid's steering. Each is an acceleration. `dimensions` is 2 or 3.
#ifndef VEER_C_BOIDS_H
#define VEER_C_BOIDS_H

#include "veer/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The shape of a region that agents are kept in.
typedef int32_t veer_boundary_type;
enum { VEER_BOUNDARY_SPHERE = 0, VEER_BOUNDARY_BOX = 1 };

/// A sphere (in 2D, a disc) or a box along the axes. Only the fields of its type are read.
typedef struct veer_bounds {
    veer_boundary_type type;
    veer_vec center;
    double radius;
    veer_vec min;
    veer_vec max;
} veer_bounds;
VEER_API veer_status veer_bounds_defaults(veer_bounds* out_defaults, size_t size);

/// A predator. It has no position if it is gone.
typedef struct veer_threat {
    veer_bool has_position;
    veer_vec position;
    double flee_distance;
    double flee_weight;
} veer_threat;
VEER_API veer_status veer_threat_defaults(veer_threat* out_defaults, size_t size);

/// The one to follow. It has no position if it is gone.
typedef struct veer_leader {
    veer_bool has_position;
    veer_vec position;
    double follow_distance;
    double follow_weight;
} veer_leader;
VEER_API veer_status veer_leader_defaults(veer_leader* out_defaults, size_t size);

/// Casts a ray along the velocity, and gives `normal * avoid_weight * (1 - distance / avoid_dist)^2`.
/// Zero at rest, without a hit or without a raycast.
VEER_API veer_status veer_boids_obstacle_avoidance(int32_t dimensions, const veer_vec* position,
                                                   const veer_vec* velocity, double avoid_dist,
                                                   double avoid_weight,
                                                   VEER_OPTIONAL veer_cast_callback raycast,
                                                   void* raycast_context, veer_vec* out_force);

/// Inward: 0 at 70% of the radius, or of each half extent, `force` at the edge, and rising on beyond it.
VEER_API veer_status veer_boids_boundary_force(int32_t dimensions, const veer_vec* position,
                                               const veer_bounds* boundary, double force,
                                               veer_vec* out_force);

/// The sum, over the predators in range, of `flee_weight * (1 - distance / flee_distance)` away from each.
VEER_API veer_status veer_boids_predator_flee(int32_t dimensions, const veer_vec* position,
                                              const veer_threat* predators, size_t predators_count,
                                              veer_vec* out_force);

/// `follow_weight * (distance - follow_distance)` toward the leader, beyond that distance.
VEER_API veer_status veer_boids_leader_follow(int32_t dimensions, const veer_vec* position,
                                              const veer_leader* leader, veer_vec* out_force);

#ifdef __cplusplus
}
#endif

#endif
