#pragma once

// The formulas of veer/shooting.hpp, unchecked and in double.

#include "motion/turning.hpp"
#include "veer/shooting.hpp"

namespace veer::detail {

/// Two unit vectors at a right angle.
struct Bearing {
    Vec3d ahead;
    Vec3d side;
};

/// `direction` is not zero.
template <Vector V>
Bearing bearing_of(V direction) noexcept {
    const auto ahead = unit(to_double(direction));
    return {vector_cast<Vec3d>(ahead), vector_cast<Vec3d>(unit(perpendicular(ahead)))};
}

/// The same in a world's space, where `direction` lies.
inline Bearing bearing_of(Vec3 direction, Space space) noexcept {
    return space == Space::xy ? bearing_of(vector_cast<Vec2>(direction)) : bearing_of(direction);
}

/// What is left of `cycles` after the whole ones, from 0 to 1.
inline double part_cycle(double cycles) noexcept {
    return is_finite(cycles) ? cycles - floor(cycles) : 0;
}

/// How far a path has swung to the side, from -1 to 1, `cycles` after it began at `phase` radians.
double swing(PatternKind pattern, double cycles, double phase) noexcept;

/// veer::pattern_offset. Only the direction of `options` is left unread.
Vec3d along_path(double seconds, const Bearing& bearing, const PatternOptions<Vec3d>& options) noexcept;

/// The phase of one who is `seconds` behind on the same path, from 0 to a full turn.
double phase_behind(double seconds, const PatternOptions<Vec3d>& options) noexcept;

/// `position`, moved toward `target` by `reach`, and not beyond it.
inline Vec3d step_toward(Vec3d position, Vec3d target, double reach) noexcept {
    return position + limit(target - position, reach);
}

/// veer::wave_offset.
Vec3d place_in(WaveFormation formation, int index, int count, double spacing,
               const Bearing& bearing) noexcept;

/// The angle from the aim, toward its side, of one missile of a volley.
double shot_angle(const Volley& volley, int index, std::int64_t volleys_before) noexcept;

inline Vec3d turned(const Bearing& bearing, double angle) noexcept {
    const SinCos<double> turn = sin_cos(angle);
    return bearing.ahead * turn.cos + bearing.side * turn.sin;
}

/// veer::missile_position.
template <Vector V>
V after_flight(V origin, V velocity, double seconds) noexcept {
    return vector_cast<V>(to_double(origin) + to_double(velocity) * seconds);
}

/// veer::home_missile.
template <Vector V>
V homed(V position, V velocity, V target, double max_angle) noexcept {
    if (is_zero(velocity) || position == target || max_angle == 0) return velocity;
    const auto heading = unit(to_double(velocity));
    const auto wish = direction_to(to_double(position), to_double(target));
    const double unit_speed = 1;  // A missile does not slow for a turn.
    return vector_cast<V>(limit_turn(heading, wish, max_angle, unit_speed) * length(to_double(velocity)));
}

/// veer::swept_hit, for coordinates whose differences do not overflow.
std::optional<double> first_touch(const MovingBall<Vec3d>& first, const MovingBall<Vec3d>& second) noexcept;

/// Whether a ball is wholly outside a box and moves away from it, so that it will not come back.
inline bool has_left(Vec3 low, Vec3 high, Vec3 position, Vec3 velocity, float radius) noexcept {
    const Vec3 nearest{clamp(position.x, low.x, high.x), clamp(position.y, low.y, high.y),
                       clamp(position.z, low.z, high.z)};
    const Vec3 beyond = position - nearest;
    return dot(beyond, velocity) > 0 && length(beyond) > radius;
}

}  // namespace veer::detail
