// Following a route that something else has found: a path, or a flow field.
// The conventions are those of veer/c/steering.h.
#ifndef VEER_C_NAVIGATION_H
#define VEER_C_NAVIGATION_H

#include "veer/c/steering.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What an agent does at the last point of a path.
typedef int32_t veer_path_mode;
enum {
    VEER_PATH_MODE_OPEN = 0,           ///< It comes to rest there.
    VEER_PATH_MODE_LOOP = 1,           ///< It goes on to the first point.
    VEER_PATH_MODE_BACK_AND_FORTH = 2  ///< It turns back, there and at the first point.
};

/// What a path follower carries from one call to the next. The default joins the path where it is nearest.
typedef struct veer_path_progress {
    int32_t point;        ///< The index of the point that it is heading for.
    veer_bool returning;  ///< Whether it is on the way back.
    veer_vec from;        ///< With `to`, the ends of the segment that it is on.
    veer_vec to;
} veer_path_progress;
VEER_API veer_status veer_path_progress_defaults(veer_path_progress* out_defaults, size_t size);

typedef struct veer_follow_path_options {
    uint32_t size;
    veer_path_mode mode;
    VEER_OPTIONAL const veer_arrive_options* arrival;  ///< How it comes to rest at the end of an open path.
    double radius;                                     ///< Half the corridor's width.
} veer_follow_path_options;
VEER_API veer_status veer_follow_path_options_defaults(veer_follow_path_options* out_defaults, size_t size);

/// Steering, and the progress to pass to the next call.
typedef struct veer_path_steering {
    veer_vec desired_velocity;
    veer_vec acceleration;
    veer_path_progress progress;
    veer_bool finished;  ///< It is inside the stop radius of the path's end.
} veer_path_steering;

/// Follows the segments between `points` in their order.
VEER_API veer_status veer_follow_path(int32_t dimensions, const veer_agent* agent, const veer_vec* points,
                                      size_t points_count, const veer_path_progress* progress,
                                      VEER_OPTIONAL const veer_follow_path_options* options,
                                      veer_path_steering* out_steering);

/// Square cells in the plane. Arrays of cells run row by row from `origin`: x first, then y.
typedef struct veer_cell_grid {
    veer_vec2 origin;  ///< The corner with the lowest coordinates.
    float cell_size;
    uint32_t columns;
    uint32_t rows;
} veer_cell_grid;
VEER_API veer_status veer_cell_grid_defaults(veer_cell_grid* out_defaults, size_t size);

/// Steers along `directions`, which has two floats a cell. `dimensions` must be 2.
VEER_API veer_status veer_follow_flow_field(int32_t dimensions, const veer_agent* agent,
                                            const veer_cell_grid* grid, const float* directions,
                                            size_t directions_count, veer_steering* out_steering);

typedef struct veer_flow_options {
    uint32_t size;
    double goal_radius;  ///< The open cells whose center is this near to a goal are goals too.
} veer_flow_options;
VEER_API veer_status veer_flow_options_defaults(veer_flow_options* out_defaults, size_t size);

/// What the building of a flow field found.
typedef struct veer_flow_report {
    uint32_t unreachable_cells;  ///< The open cells from which no goal can be reached.
} veer_flow_report;

/// Fills `out_directions`, two floats a cell, with the cheapest way to a goal from each cell.
/// `costs` gives the price of crossing each cell, and 0 for a wall.
VEER_API veer_status veer_build_flow_field(const veer_cell_grid* grid, const float* costs, size_t costs_count,
                                           const veer_vec2* goals, size_t goals_count,
                                           VEER_OPTIONAL const veer_flow_options* options,
                                           float* out_directions, size_t out_directions_count,
                                           veer_flow_report* out_report);

#ifdef __cplusplus
}
#endif

#endif
