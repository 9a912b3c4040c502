// Flocks and neighbor queries for many agents at once, in single precision, over the host's arrays.
//
// An array of vectors is an array of floats, and its `_count` counts floats. `space` picks the axes: XY reads
// floats 0 and 1 of each vector, XZ floats 0 and 2, and XYZ all three. `stride` is the number of floats from
// one vector to the next; 0 means packed, which is 2 for XY and otherwise 3. An array may be longer than
// needed.
#ifndef VEER_C_BATCH_H
#define VEER_C_BATCH_H

#include "veer/c/machine.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How a batch call runs.
typedef struct veer_batch_options {
    uint32_t size;
    veer_simd simd;
    VEER_OPTIONAL veer_executor executor;
} veer_batch_options;
VEER_API veer_status veer_batch_options_defaults(veer_batch_options* out_defaults, size_t size);

/// Agents with a number that is not finite, or far too large, are passed over and are nobody's neighbor.
typedef struct veer_batch_report {
    size_t rejected;        ///< How many there were.
    size_t first_rejected;  ///< The lowest index among them, if there is one.
} veer_batch_report;

/// Which neighbors one of the three flocking rules reacts to, and how strongly.
typedef struct veer_flock_rule {
    float radius;            ///< Neighbors are closer than this. 0 turns the rule off.
    float weight;            ///< The rule's factor in the weighted sum.
    uint32_t mask;           ///< An agent counts if its species' `groups` shares a bit with this.
    float field_of_view;     ///< The full angle around the velocity, in radians.
    uint32_t max_neighbors;  ///< Only this many of the nearest count. 0 is no limit.
} veer_flock_rule;
VEER_API veer_status veer_flock_rule_defaults(veer_flock_rule* out_defaults, size_t size);

/// The parameters that a kind of agent shares. In an array all have the same `size`.
typedef struct veer_species {
    uint32_t size;
    float max_speed;
    float max_acceleration;
    float response_time;  ///< Seconds in which to reach the desired velocity.
    uint32_t groups;      ///< The groups that it belongs to, one bit each.
    veer_flock_rule separation;
    veer_flock_rule alignment;
    veer_flock_rule cohesion;
} veer_species;
VEER_API veer_status veer_species_defaults(veer_species* out_defaults, size_t size);

/// The agents of one call.
typedef struct veer_flock_input {
    uint32_t size;
    veer_space space;  ///< XYZ by default.
    size_t count;      ///< Of agents.
    size_t stride;
    const float* positions;
    size_t positions_count;
    const float* velocities;
    size_t velocities_count;
    const veer_species* species;  ///< At least one.
    size_t species_count;
    VEER_OPTIONAL const uint32_t* species_indices;  ///< Each agent's place in `species`. Null: the first.
    size_t species_indices_count;
    VEER_OPTIONAL const uint64_t* ids;  ///< Distinct numbers that break ties. Null: the agent's index.
    size_t ids_count;
} veer_flock_input;
VEER_API veer_status veer_flock_input_defaults(veer_flock_input* out_defaults, size_t size);

/// Where the results go. They must not overlap the input.
typedef struct veer_flock_output {
    uint32_t size;
    size_t stride;
    VEER_OPTIONAL float* acceleration;  ///< The weighted sum of the three rules, limited.
    size_t acceleration_count;
    VEER_OPTIONAL float* separation;  ///< This rule's own acceleration, unweighted; likewise the next two.
    size_t separation_count;
    VEER_OPTIONAL float* alignment;
    size_t alignment_count;
    VEER_OPTIONAL float* cohesion;
    size_t cohesion_count;
} veer_flock_output;
VEER_API veer_status veer_flock_output_defaults(veer_flock_output* out_defaults, size_t size);

/// Working memory for flocking. No result depends on an earlier call.
typedef uint64_t veer_flock;

/// A new flock.
VEER_API veer_status veer_flock_create(veer_flock* out_flock);

/// Frees the flock.
VEER_API veer_status veer_flock_destroy(veer_flock flock);

/// Computes every agent's separation, alignment and cohesion.
VEER_API veer_status veer_flock_steer(veer_flock flock, const veer_flock_input* input,
                                      const veer_flock_output* output,
                                      VEER_OPTIONAL const veer_batch_options* options,
                                      veer_batch_report* out_report);

/// Agents to move.
typedef struct veer_motion {
    uint32_t size;
    veer_space space;  ///< XYZ by default.
    size_t count;      ///< Of agents.
    size_t stride;     ///< Of `positions` and `velocities`.
    float* positions;
    size_t positions_count;
    float* velocities;
    size_t velocities_count;
    size_t accelerations_stride;
    VEER_OPTIONAL const float* accelerations;  ///< Null: each keeps its velocity.
    size_t accelerations_count;
    const veer_species* species;  ///< Only `max_speed` is read. With none there is no limit.
    size_t species_count;
    VEER_OPTIONAL const uint32_t* species_indices;  ///< Each agent's place in `species`. Null: the first.
    size_t species_indices_count;
} veer_motion;
VEER_API veer_status veer_motion_defaults(veer_motion* out_defaults, size_t size);

/// Moves every agent by `dt` seconds, in place, as veer_integrate() would in single precision.
/// One that it would refuse is reported and stays as it is.
VEER_API veer_status veer_integrate_batch(const veer_motion* motion, float dt, veer_batch_report* out_report);

/// Finds the points near a place. Queries may run on several threads at once.
typedef uint64_t veer_neighbor_grid;

/// A point that a query found.
typedef struct veer_near_point {
    uint32_t index;  ///< Its place in the positions that the grid was built from.
    float distance_squared;
} veer_near_point;

/// A new grid with no points.
VEER_API veer_status veer_neighbor_grid_create(veer_neighbor_grid* out_grid);

/// Frees the grid.
VEER_API veer_status veer_neighbor_grid_destroy(veer_neighbor_grid grid);

/// Replaces the points with a copy of `count` positions. `typical_radius` tunes speed and changes no result.
VEER_API veer_status veer_neighbor_grid_build(veer_neighbor_grid grid, veer_space space, size_t count,
                                              size_t stride, const float* positions, size_t positions_count,
                                              float typical_radius);

/// The points closer to `center` than `radius`, by rising index. `center` is read in the grid's space.
VEER_API veer_status veer_neighbor_grid_within(veer_neighbor_grid grid, const veer_vec* center, float radius,
                                               const veer_near_point** out_points, size_t* out_points_count);

/// The `count` nearest of those points, nearest first. A radius of 1e18, the largest, sets no practical
/// limit.
VEER_API veer_status veer_neighbor_grid_nearest(veer_neighbor_grid grid, const veer_vec* center,
                                                uint32_t count, float radius,
                                                const veer_near_point** out_points, size_t* out_points_count);

#ifdef __cplusplus
}
#endif

#endif
