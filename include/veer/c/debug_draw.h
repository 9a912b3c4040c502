// What a world looks like and why its entities move, as flat arrays for any engine to draw. It is worked
// out on demand: a step does nothing for it, and it changes no state, event or warning.
#ifndef VEER_C_DEBUG_DRAW_H
#define VEER_C_DEBUG_DRAW_H

#include "veer/c/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A vector in the world's own precision.
typedef struct veer_float3 {
    float x;
    float y;
    float z;
} veer_float3;

/// How to draw a shape.
typedef int32_t veer_debug_kind;
enum {
    VEER_DEBUG_KIND_LINE = 0,    ///< From `from` to `to`. `radius` is half the width of a corridor or a cast.
    VEER_DEBUG_KIND_ARROW = 1,   ///< From `from` to `to`.
    VEER_DEBUG_KIND_CIRCLE = 2,  ///< Round `from`, in the world's plane. `to` is a point of its rim.
    VEER_DEBUG_KIND_SPHERE = 3,  ///< A circle's counterpart in three dimensions.
    VEER_DEBUG_KIND_BOX = 4,     ///< Along the axes, from the lowest corner to the highest. Flat in a plane.
    VEER_DEBUG_KIND_LABEL = 5    ///< Text alone.
};

/// What a shape means. Later releases add topics.
typedef int32_t veer_debug_topic;
enum {
    VEER_DEBUG_TOPIC_CONTRIBUTION = 0,  ///< One behavior's part of the acceleration.
    VEER_DEBUG_TOPIC_REQUEST = 1,       ///< What a behavior asked for, if it got less.
    VEER_DEBUG_TOPIC_ACCELERATION = 2,  ///< The sum of the contributions.
    VEER_DEBUG_TOPIC_VELOCITY = 3,      ///< What that leads to; without steering, the present one.
    VEER_DEBUG_TOPIC_RADIUS = 4,        ///< A size or a range.
    VEER_DEBUG_TOPIC_NEIGHBOR = 5,      ///< An agent that a behavior takes into account.
    VEER_DEBUG_TOPIC_CAST = 6,          ///< As far as it got.
    VEER_DEBUG_TOPIC_HIT = 7,           ///< The normal at the end of a cast.
    VEER_DEBUG_TOPIC_TARGET = 8,        ///< An entity or a point that a component names or has chosen.
    VEER_DEBUG_TOPIC_STATE = 9,         ///< A mode or a role.
    VEER_DEBUG_TOPIC_PATH = 10,         ///< One leg of a FollowPath.
    VEER_DEBUG_TOPIC_BOUNDARY = 11,     ///< A Boundary that pushes or contains, or a PlayArea.
    VEER_DEBUG_TOPIC_WRAP = 12,         ///< A Boundary that wraps.
    VEER_DEBUG_TOPIC_WALL = 13,         ///< One stretch of a Wall, or a box to fill for a flow field's walls.
    VEER_DEBUG_TOPIC_COST = 14,         ///< A box to fill for a flow field's costly cells.
    VEER_DEBUG_TOPIC_FLOW = 15          ///< A flow field's outline and directions.
};

/// One thing to draw, in world coordinates.
typedef struct veer_debug_shape {
    veer_debug_kind kind;
    veer_debug_topic topic;
    veer_float3 from;
    veer_float3 to;
    veer_float3 value;  ///< The acceleration or velocity that the shape stands for, if any.
    float radius;
    uint32_t color;         ///< 0xRRGGBB: a suggestion, for a dark background.
    const char* component;  ///< Where it comes from, or empty.
    const char* label;      ///< To be written at `to`. Often empty.
    uint64_t reserved[2];
} veer_debug_shape;

/// How an entity is drawn.
typedef struct veer_debug_options {
    uint32_t size;
    /// A velocity's arrow is the way travelled in this many seconds, 0 to 1000. An acceleration of
    /// maxAcceleration is drawn twice as long as a velocity of maxSpeed.
    double arrow_seconds;
} veer_debug_options;
VEER_API veer_status veer_debug_options_defaults(veer_debug_options* out_defaults, size_t size);

/// What the next step will make of one entity, found by trying it on a copy of the state. It needs the world
/// to itself, and calls the host's cast. There are no shapes if that step removes the entity by a command.
VEER_API veer_status veer_world_debug_entity(veer_world world, veer_entity entity,
                                             VEER_OPTIONAL const veer_debug_options* options,
                                             const veer_debug_shape** out_shapes, size_t* out_shapes_count);

/// The boundaries, play areas, flow fields, paths and walls, back to front. One that several entities share
/// comes once. It builds each flow field anew.
VEER_API veer_status veer_world_debug_scenery(veer_world world, const veer_debug_shape** out_shapes,
                                              size_t* out_shapes_count);

/// What an entity is, in the order of drawing.
typedef int32_t veer_figure_role;
enum {
    VEER_FIGURE_ROLE_SCENERY = 0,
    VEER_FIGURE_ROLE_GOAL = 1,
    VEER_FIGURE_ROLE_AGENT = 2,
    VEER_FIGURE_ROLE_BALL = 3,
    VEER_FIGURE_ROLE_MISSILE = 4
};

/// An entity's MeshPrimitive, if it has one.
typedef int32_t veer_figure_shape;
enum {
    VEER_FIGURE_SHAPE_BOX = 0,
    VEER_FIGURE_SHAPE_SPHERE = 1,
    VEER_FIGURE_SHAPE_CYLINDER = 2,
    VEER_FIGURE_SHAPE_CAPSULE = 3,
    VEER_FIGURE_SHAPE_NONE = 4
};

/// How an entity with a position looks: 68 bytes, fit to be one instance in a vertex buffer.
typedef struct veer_figure {
    uint32_t slot;        ///< The low half of its veer_entity.
    uint32_t generation;  ///< The high half.
    veer_figure_role role;
    veer_figure_shape shape;
    veer_float3 position;
    veer_float3 forward;
    veer_float3 rotation;  ///< Radians, applied as roll (z), pitch (x), then yaw (y).
    veer_float3 size;      ///< Along its own axes. Without a mesh, its diameter; zero for a mere point.
    uint8_t red;           ///< Its mesh's color, or else one for its role.
    uint8_t green;
    uint8_t blue;
    uint8_t has_mesh_color;  ///< 1 if the color is its mesh's.
} veer_figure;

/// Figures in a row that have one role and shape.
typedef struct veer_figure_run {
    veer_figure_role role;
    veer_figure_shape shape;
    uint32_t first;
    uint32_t count;
} veer_figure_run;

/// Every figure, by role, then shape, then slot, and their runs.
VEER_API veer_status veer_world_figures(veer_world world, const veer_figure** out_figures,
                                        size_t* out_figures_count, const veer_figure_run** out_runs,
                                        size_t* out_runs_count);

#ifdef __cplusplus
}
#endif

#endif
