// Marching in formation. Each tick, lay out the slots and steer each member to its own; assign the slots when
// the members or the shape have changed. In 3D, y is up. The conventions are those of veer/c/steering.h.
#ifndef VEER_C_FORMATION_H
#define VEER_C_FORMATION_H

#include "veer/c/steering.h"

#pragma push_macro("slots")  // Qt defines it.
#undef slots

#ifdef __cplusplus
extern "C" {
#endif

/// How the members stand.
typedef int32_t veer_formation_shape;
enum {
    VEER_FORMATION_LINE = 0,    ///< Abreast of the leader.
    VEER_FORMATION_COLUMN = 1,  ///< In single file behind it.
    VEER_FORMATION_WEDGE = 2,   ///< In a V with the leader at its tip.
    VEER_FORMATION_CIRCLE = 3,  ///< Evenly round it.
    VEER_FORMATION_GRID = 4,    ///< In ranks behind it.
    VEER_FORMATION_CUSTOM = 5   ///< In the given slots.
};

/// A formation's shape and size.
typedef struct veer_formation_layout {
    uint32_t size;
    veer_formation_shape shape;
    uint32_t columns;       ///< Of a grid. 0 makes it about square.
    const veer_vec* slots;  ///< For a custom shape: offsets from a leader that faces +x.
    size_t slots_count;
    double spacing;  ///< Between neighbors.
} veer_formation_layout;
VEER_API veer_status veer_formation_layout_defaults(veer_formation_layout* out_defaults, size_t size);

/// What the slots are attached to: usually the leader, with a heading that turns gently.
typedef struct veer_formation_anchor {
    veer_vec position;
    veer_vec velocity;
    veer_vec heading;  ///< Of any length but 0.
    double turn_rate;  ///< Radians a second, from +x toward +y, or in 3D toward +z.
} veer_formation_anchor;
VEER_API veer_status veer_formation_anchor_defaults(veer_formation_anchor* out_defaults, size_t size);

/// The world positions for `count` members, at most 1,048,576.
VEER_API veer_status veer_formation_slots(int32_t dimensions, const veer_formation_anchor* anchor,
                                          VEER_OPTIONAL const veer_formation_layout* layout, uint32_t count,
                                          const veer_vec** out_slots, size_t* out_slots_count);

/// The index of each member's slot, such that the ways are short and no two of them cross.
/// Fails if there are more members than slots, or than 1,024.
VEER_API veer_status veer_assign_slots(int32_t dimensions, const veer_agent* members, size_t members_count,
                                       const veer_vec* slots, size_t slots_count,
                                       const uint32_t** out_assignment, size_t* out_assignment_count);

/// Steers a member to `slot`, a world position that moves and turns with the anchor, and keeps it there.
VEER_API veer_status veer_keep_slot(int32_t dimensions, const veer_agent* agent,
                                    const veer_formation_anchor* anchor, const veer_vec* slot,
                                    veer_steering* out_steering);

typedef struct veer_leader_speed_options {
    uint32_t size;
    double slack;     ///< The leader slows when a member is farther than this from its slot.
    double min_pace;  ///< The share of its top speed that the leader always keeps.
} veer_leader_speed_options;
VEER_API veer_status veer_leader_speed_options_defaults(veer_leader_speed_options* out_defaults, size_t size);

/// The speed to which `leader` should keep so that everyone can follow; `slots[i]` is that of `members[i]`.
VEER_API veer_status veer_leader_speed(int32_t dimensions, const veer_agent* leader,
                                       const veer_agent* members, size_t members_count, const veer_vec* slots,
                                       size_t slots_count,
                                       VEER_OPTIONAL const veer_leader_speed_options* options,
                                       double* out_speed);

#ifdef __cplusplus
}
#endif

#pragma pop_macro("slots")

#endif
