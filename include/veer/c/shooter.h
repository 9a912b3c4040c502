// Monsters that aim and fire, and the geometry of a shoot-'em-up. `dimensions` is 2 or 3.
#ifndef VEER_C_SHOOTER_H
#define VEER_C_SHOOTER_H

#include "veer/c/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What one step does to a weapon.
typedef struct veer_cooldown_step {
    int64_t shots;    ///< More than one when the interval is shorter than the step.
    double cooldown;  ///< Seconds until the next shot, for the next call.
} veer_cooldown_step;

/// Counts `cooldown` down by `dt` and fires every `interval`, carrying overshoot. Interval 0 never fires.
VEER_API veer_status veer_step_cooldown(double cooldown, double interval, double dt,
                                        veer_cooldown_step* out_step);

/// Something that a monster may aim at.
typedef struct veer_target_candidate {
    uint64_t id;
    veer_vec position;
} veer_target_candidate;

typedef struct veer_retarget_options {
    uint32_t size;
    veer_bool has_current;
    uint64_t current;        ///< The target so far. It may be gone.
    double retarget_margin;  ///< Another must be nearer by more than this distance.
} veer_retarget_options;
VEER_API veer_status veer_retarget_options_defaults(veer_retarget_options* out_defaults, size_t size);

/// The id of the candidate to aim at: the nearest, the lower id on a tie, or none without candidates.
VEER_API veer_status veer_nearest_target(int32_t dimensions, const veer_vec* position,
                                         const veer_target_candidate* candidates, size_t candidates_count,
                                         VEER_OPTIONAL const veer_retarget_options* options,
                                         veer_bool* out_has_id, uint64_t* out_id);

/// Where a missile is sent. Without a target it always goes forward.
typedef int32_t veer_aim;
enum {
    VEER_AIM_DIRECT = 0,  ///< At the target's position.
    VEER_AIM_LEAD = 1,    ///< At the point of interception, or directly if the missile is too slow.
    VEER_AIM_FORWARD = 2  ///< Along the missile's own direction.
};

/// What a monster aims at.
typedef struct veer_aim_target {
    veer_vec position;
    veer_vec velocity;
} veer_aim_target;

/// Who fires, and at what.
typedef struct veer_shooter {
    uint64_t id;
    veer_vec position;
    veer_vec rotation;  ///< Euler angles, handed on to the missile. In 2D only z is read: the angle.
    veer_bool has_target;
    veer_aim_target target;
} veer_shooter;

/// The kind of missile. Offset and direction are along the world's axes.
typedef struct veer_missile_options {
    uint32_t size;
    veer_aim aim;
    veer_bool from_player;
    veer_vec muzzle_offset;
    veer_vec direction;  ///< Of any length but zero.
    double speed;
    double damage;
    double lifetime;  ///< Seconds.
} veer_missile_options;
VEER_API veer_status veer_missile_options_defaults(veer_missile_options* out_defaults, size_t size);

/// A missile for the host to create.
typedef struct veer_missile_launch {
    uint64_t owner;
    veer_vec position;
    veer_vec rotation;   ///< The shooter's. In 2D the angle is z.
    veer_vec direction;  ///< Unit.
    veer_vec velocity;
    double damage;
    double lifetime;
    veer_bool from_player;
} veer_missile_launch;

/// The missile of one shot, aimed from the muzzle.
VEER_API veer_status veer_launch_missile(int32_t dimensions, const veer_shooter* shooter,
                                         VEER_OPTIONAL const veer_missile_options* options,
                                         veer_missile_launch* out_launch);

/// How a monster flies.
typedef int32_t veer_pattern_kind;
enum {
    VEER_PATTERN_KIND_LINEAR = 0,  ///< Along its line.
    VEER_PATTERN_KIND_ZIGZAG = 1,  ///< From side to side of its line, in straight stretches.
    VEER_PATTERN_KIND_SINE = 2,    ///< From side to side of its line, in a smooth wave.
    VEER_PATTERN_KIND_FOLLOW = 3   ///< Straight at a target; without one, along its line.
};

/// A line, and a swing about it.
typedef struct veer_pattern_options {
    uint32_t size;
    veer_pattern_kind pattern;
    veer_vec direction;  ///< Of any length but zero.
    double speed;        ///< Along the line.
    double amplitude;    ///< The greatest distance from the line.
    double frequency;    ///< Swings a second, there and back.
    double phase;        ///< Radians into the swing at time 0.
} veer_pattern_options;
VEER_API veer_status veer_pattern_options_defaults(veer_pattern_options* out_defaults, size_t size);

/// Where a monster is `seconds` after its start, measured from that start.
VEER_API veer_status veer_pattern_offset(int32_t dimensions, double seconds,
                                         VEER_OPTIONAL const veer_pattern_options* options,
                                         veer_vec* out_offset);

/// How the monsters of a wave stand.
typedef int32_t veer_wave_formation;
enum {
    VEER_WAVE_LINE = 0,     ///< Abreast.
    VEER_WAVE_STAGGER = 1,  ///< Abreast, every second one a step behind.
    VEER_WAVE_WEDGE = 2,    ///< A leader, and pairs that fall back to either side.
    VEER_WAVE_SERPENT = 3,  ///< In single file.
    VEER_WAVE_CROSS = 4,    ///< One in the middle, and four arms that grow in turn.
    VEER_WAVE_TRIANGLE = 5  ///< A leader, and behind it ranks of two, three and so on.
};

/// A wave's shape.
typedef struct veer_wave_options {
    uint32_t size;
    veer_wave_formation formation;
    int32_t count;
    double spacing;      ///< Between neighbors, and between ranks.
    veer_vec direction;  ///< The way that it faces.
} veer_wave_options;
VEER_API veer_status veer_wave_options_defaults(veer_wave_options* out_defaults, size_t size);

/// The place of member `index`, measured from the middle of the front rank.
VEER_API veer_status veer_wave_offset(int32_t dimensions, int32_t index,
                                      VEER_OPTIONAL const veer_wave_options* options, veer_vec* out_offset);

/// How the missiles of a volley are laid out.
typedef int32_t veer_volley_shape;
enum {
    VEER_VOLLEY_SPREAD = 0,  ///< A fan, centered on the aim.
    VEER_VOLLEY_RING = 1     ///< Evenly all round, the first along the aim.
};

/// The missiles that leave at once. A spiral is a volley with `spin`.
typedef struct veer_volley {
    uint32_t size;
    veer_volley_shape shape;
    int32_t count;
    float arc;   ///< Radians between the outermost missiles of a spread.
    float spin;  ///< Radians by which each volley is turned further.
} veer_volley;
VEER_API veer_status veer_volley_defaults(veer_volley* out_defaults, size_t size);

/// The unit direction of missile `index` of a volley, after `volleys_before` earlier ones.
VEER_API veer_status veer_shot_direction(int32_t dimensions, const veer_vec* aim,
                                         VEER_OPTIONAL const veer_volley* volley, int32_t index,
                                         int64_t volleys_before, veer_vec* out_direction);

/// Where a straight missile is `seconds` after it left `origin`.
VEER_API veer_status veer_missile_position(int32_t dimensions, const veer_vec* origin,
                                           const veer_vec* velocity, double seconds, veer_vec* out_position);

/// `velocity`, turned toward `target` by at most `max_angle` radians.
VEER_API veer_status veer_home_missile(int32_t dimensions, const veer_vec* position, const veer_vec* velocity,
                                       const veer_vec* target, double max_angle, veer_vec* out_velocity);

/// A ball that moves evenly during a step.
typedef struct veer_moving_ball {
    veer_vec from;
    veer_vec to;
    double radius;
} veer_moving_ball;

/// The share of the step, from 0 to 1, at which two balls first touch, if they do.
VEER_API veer_status veer_swept_hit(int32_t dimensions, const veer_moving_ball* first,
                                    const veer_moving_ball* second, veer_bool* out_has_share,
                                    double* out_share);

#ifdef __cplusplus
}
#endif

#endif
