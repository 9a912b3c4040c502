#pragma once

// The geometry of a shoot-'em-up: paths, formations, shot patterns, flight and hits.
// "The side" of a direction is a quarter turn anticlockwise in 2D. In 3D it is level: +x has the side +z.

#include <cstdint>
#include <optional>

#include "veer/api.h"
#include "veer/result.hpp"
#include "veer/vec.hpp"

namespace veer {

/// How a monster flies.
enum class PatternKind : int {
    linear,  ///< Along its line.
    zigzag,  ///< From side to side of its line, in straight stretches.
    sine,    ///< From side to side of its line, in a smooth wave.
    follow,  ///< Straight at a target; without one, as `linear`.
};

/// A line, and a swing about it.
template <Vector V>
struct PatternOptions {
    PatternKind pattern = PatternKind::linear;
    V direction = {-1, 0};        ///< Of any length but zero.
    ScalarOf<V> speed = 100;      ///< Along the line, in world units a second.
    ScalarOf<V> amplitude = 50;   ///< The greatest distance from the line.
    ScalarOf<V> frequency = 0.5;  ///< Swings a second, there and back.
    ScalarOf<V> phase = 0;        ///< Radians into the swing at time 0. At 0 it is on its line.
};

/// Where a monster is `seconds` after its start, measured from that start. It does not drift.
/// Fails if an input is not finite, the direction is zero, or speed, amplitude or frequency is negative.
template <Vector V>
VEER_API Result<V> pattern_offset(double seconds, const PatternOptions<V>& options) noexcept;

/// How the monsters of a wave stand.
enum class WaveFormation : int {
    line,      ///< Abreast.
    stagger,   ///< Abreast, every second one a step behind.
    wedge,     ///< A leader, and pairs that fall back to either side.
    serpent,   ///< In single file.
    cross,     ///< One in the middle, and four arms that grow in turn.
    triangle,  ///< A leader, and behind it ranks of two, three and so on.
};

/// A wave's shape.
template <Vector V>
struct WaveOptions {
    WaveFormation formation = WaveFormation::line;
    int count = 1;
    ScalarOf<V> spacing = 40;  ///< Between neighbors, and between ranks.
    V direction = {-1, 0};     ///< The way that it faces, of any length but zero.
};

/// The place of member `index`, measured from the middle of the front rank.
/// Fails unless the index is from 0 to count - 1, the spacing not negative and the direction not zero.
template <Vector V>
VEER_API Result<V> wave_offset(int index, const WaveOptions<V>& options) noexcept;

/// How the missiles of a volley are laid out.
enum class VolleyShape : int {
    spread,  ///< A fan, centered on the aim.
    ring,    ///< Evenly all round, the first along the aim.
};

/// The missiles that leave at once. A spiral is a volley with `spin`.
struct Volley {
    VolleyShape shape = VolleyShape::spread;
    int count = 1;
    float arc = 0.5F;  ///< Radians between the outermost missiles of a spread.
    float spin = 0;    ///< Radians by which each volley is turned further toward the side.
};

/// The unit direction of missile `index` of a volley, after `volleys_before` earlier ones.
/// Fails if an input is not finite, the aim is zero, the arc negative or the index not below the count.
template <Vector V>
VEER_API Result<V> shot_direction(V aim, const Volley& volley, int index,
                                  std::int64_t volleys_before = 0) noexcept;

/// Where a straight missile is `seconds` after it left `origin`. No error builds up with time.
/// Fails if an input is not finite, or the result cannot be represented.
template <Vector V>
VEER_API Result<V> missile_position(V origin, V velocity, double seconds) noexcept;

/// `velocity`, turned toward `target` by at most `max_angle` radians. The speed stays.
/// Fails if an input is not finite or the angle is negative.
template <Vector V>
VEER_API Result<V> home_missile(V position, V velocity, V target, ScalarOf<V> max_angle) noexcept;

/// A ball that moves evenly during a step.
template <Vector V>
struct MovingBall {
    V from;
    V to;
    ScalarOf<V> radius = 0;
};

/// The share of the step, from 0 to 1, at which two balls first touch; none if they do not.
/// Fails if an input is not finite or a radius is negative.
template <Vector V>
VEER_API Result<std::optional<double>> swept_hit(const MovingBall<V>& first,
                                                 const MovingBall<V>& second) noexcept;

}  // namespace veer
