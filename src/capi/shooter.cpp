#include "veer/c/shooter.h"

#include "capi/entry.hpp"
#include "veer/monster.hpp"
#include "veer/shooting.hpp"

namespace veer::capi {

template <>
inline constexpr Aim last_of<Aim> = Aim::forward;

template <>
inline constexpr PatternKind last_of<PatternKind> = PatternKind::follow;

template <>
inline constexpr WaveFormation last_of<WaveFormation> = WaveFormation::triangle;

template <>
inline constexpr VolleyShape last_of<VolleyShape> = VolleyShape::ring;

/// A rotation in the plane is one angle, about z.
template <class Io>
void link(Io& io, veer_vec& c, double& angle) {
    io("z", c.z, angle);
}

template <class Io>
void link(Io& io, veer_cooldown_step& c, CooldownStep& cpp) {
    VEER_FIELD(shots);
    VEER_FIELD(cooldown);
}

template <class Io, Vector V>
void link(Io& io, veer_target_candidate& c, TargetCandidate<V>& cpp) {
    VEER_FIELD(id);
    VEER_FIELD(position);
}

template <class Io>
void link(Io& io, veer_retarget_options& c, RetargetOptions& cpp) {
    VEER_OPTIONAL_FIELD(current);
    VEER_FIELD(retarget_margin);
}

template <class Io, Vector V>
void link(Io& io, veer_aim_target& c, AimTarget<V>& cpp) {
    VEER_FIELD(position);
    VEER_FIELD(velocity);
}

template <class Io, Vector V>
void link(Io& io, veer_shooter& c, Shooter<V>& cpp) {
    VEER_FIELD(id);
    VEER_FIELD(position);
    VEER_FIELD(rotation);
    VEER_OPTIONAL_FIELD(target);
}

template <class Io, Vector V>
void link(Io& io, veer_missile_options& c, MissileOptions<V>& cpp) {
    VEER_FIELD(aim);
    VEER_FIELD(muzzle_offset);
    VEER_FIELD(direction);
    VEER_FIELD(speed);
    VEER_FIELD(damage);
    VEER_FIELD(lifetime);
    VEER_FIELD(from_player);
}

template <class Io, Vector V>
void link(Io& io, veer_missile_launch& c, MissileLaunch<V>& cpp) {
    VEER_FIELD(owner);
    VEER_FIELD(position);
    VEER_FIELD(rotation);
    VEER_FIELD(direction);
    VEER_FIELD(velocity);
    VEER_FIELD(damage);
    VEER_FIELD(lifetime);
    VEER_FIELD(from_player);
}

template <class Io, Vector V>
void link(Io& io, veer_pattern_options& c, PatternOptions<V>& cpp) {
    VEER_FIELD(pattern);
    VEER_FIELD(direction);
    VEER_FIELD(speed);
    VEER_FIELD(amplitude);
    VEER_FIELD(frequency);
    VEER_FIELD(phase);
}

template <class Io, Vector V>
void link(Io& io, veer_wave_options& c, WaveOptions<V>& cpp) {
    VEER_FIELD(formation);
    VEER_FIELD(count);
    VEER_FIELD(spacing);
    VEER_FIELD(direction);
}

template <class Io>
void link(Io& io, veer_volley& c, Volley& cpp) {
    VEER_FIELD(shape);
    VEER_FIELD(count);
    VEER_FIELD(arc);
    VEER_FIELD(spin);
}

template <class Io, Vector V>
void link(Io& io, veer_moving_ball& c, MovingBall<V>& cpp) {
    VEER_FIELD(from);
    VEER_FIELD(to);
    VEER_FIELD(radius);
}

}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

VEER_DEFAULTS(veer_retarget_options, RetargetOptions{})
VEER_DEFAULTS(veer_missile_options, MissileOptions<Vec3d>{})
VEER_DEFAULTS(veer_pattern_options, PatternOptions<Vec3d>{})
VEER_DEFAULTS(veer_wave_options, WaveOptions<Vec3d>{})
VEER_DEFAULTS(veer_volley, Volley{})

veer_status veer_step_cooldown(double cooldown, double interval, double dt, veer_cooldown_step* out_step) {
    return call_with(step_cooldown, VEER_OUT(out_step), VEER_IN(cooldown), VEER_IN(interval), VEER_IN(dt));
}

veer_status veer_nearest_target(int32_t dimensions, const veer_vec* position,
                                const veer_target_candidate* candidates, size_t candidates_count,
                                const veer_retarget_options* options, veer_bool* out_has_id,
                                uint64_t* out_id) {
    return call_in(dimensions, VEER_2D_OR_3D(nearest_target), VEER_OUT_OPTIONAL(out_has_id, out_id),
                   VEER_IN(position), VEER_IN_ARRAY(candidates), VEER_IN(options));
}

veer_status veer_launch_missile(int32_t dimensions, const veer_shooter* shooter,
                                const veer_missile_options* options, veer_missile_launch* out_launch) {
    return call_in(dimensions, VEER_2D_OR_3D(launch_missile), VEER_OUT(out_launch), VEER_IN(shooter),
                   VEER_IN(options));
}

veer_status veer_pattern_offset(int32_t dimensions, double seconds, const veer_pattern_options* options,
                                veer_vec* out_offset) {
    return call_in(dimensions, VEER_2D_OR_3D(pattern_offset), VEER_OUT(out_offset), VEER_IN(seconds),
                   VEER_IN(options));
}

veer_status veer_wave_offset(int32_t dimensions, int32_t index, const veer_wave_options* options,
                             veer_vec* out_offset) {
    return call_in(dimensions, VEER_2D_OR_3D(wave_offset), VEER_OUT(out_offset), VEER_IN(index),
                   VEER_IN(options));
}

veer_status veer_shot_direction(int32_t dimensions, const veer_vec* aim, const veer_volley* volley,
                                int32_t index, int64_t volleys_before, veer_vec* out_direction) {
    return call_in(dimensions, VEER_2D_OR_3D(shot_direction), VEER_OUT(out_direction), VEER_IN(aim),
                   VEER_IN(volley), VEER_IN(index), VEER_IN(volleys_before));
}

veer_status veer_missile_position(int32_t dimensions, const veer_vec* origin, const veer_vec* velocity,
                                  double seconds, veer_vec* out_position) {
    return call_in(dimensions, VEER_2D_OR_3D(missile_position), VEER_OUT(out_position), VEER_IN(origin),
                   VEER_IN(velocity), VEER_IN(seconds));
}

veer_status veer_home_missile(int32_t dimensions, const veer_vec* position, const veer_vec* velocity,
                              const veer_vec* target, double max_angle, veer_vec* out_velocity) {
    return call_in(dimensions, VEER_2D_OR_3D(home_missile), VEER_OUT(out_velocity), VEER_IN(position),
                   VEER_IN(velocity), VEER_IN(target), VEER_IN(max_angle));
}

veer_status veer_swept_hit(int32_t dimensions, const veer_moving_ball* first, const veer_moving_ball* second,
                           veer_bool* out_has_share, double* out_share) {
    return call_in(dimensions, VEER_2D_OR_3D(swept_hit), VEER_OUT_OPTIONAL(out_has_share, out_share),
                   VEER_IN(first), VEER_IN(second));
}
