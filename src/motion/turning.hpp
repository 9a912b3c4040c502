#pragma once

// Limits on how a velocity may change beyond its acceleration, unchecked.

#include <optional>

#include "math/trig.hpp"
#include "math/vector.hpp"

namespace veer::detail {

/// The unit vector at a right angle to the unit vector `heading`, on the side of `wish`.
/// Nothing if `wish` lies along `heading`, as near as rounding can tell.
template <Vector V>
std::optional<V> side_toward(V heading, V wish) noexcept {
    const V direction = unit(wish);
    const V across = direction - heading * dot(direction, heading);
    if (squared_length(across) < static_cast<ScalarOf<V>>(1e-10)) return std::nullopt;
    return unit(across);
}

/// `velocity`, turned back to within `max_angle` of the unit vector `heading`. The sideways part that is
/// refused comes off the speed, down to `min_speed`: an agent slows for a tight turn, or it would circle
/// its target.
template <Vector V>
V limit_turn(V heading, V velocity, ScalarOf<V> max_angle, ScalarOf<V> min_speed) noexcept {
    if (max_angle >= pi<ScalarOf<V>> || is_zero(velocity)) return velocity;
    const V direction = unit(velocity);
    // Chords tell small angles apart where cosines cannot.
    if (distance(heading, direction) <= 2 * sin(max_angle / 2)) return velocity;
    const V side = side_toward(heading, direction).value_or(unit(perpendicular(heading)));
    const auto turn = sin_cos(max_angle);
    const V turned = heading * turn.cos + side * turn.sin;
    const auto creep = length(velocity) / 100;  // The heading follows the motion, so some must remain.
    const auto along = dot(velocity, turned);
    return turned * max(along - distance(turned * along, velocity), max(creep, min_speed));
}

/// `velocity`, which is slower than `min_speed`, raised to it. `change` is what this step added.
/// An agent that is braked dead against its heading turns aside instead, or it could never turn round.
template <Vector V>
V keep_moving(V heading, V velocity, V change, ScalarOf<V> min_speed) noexcept {
    if (dot(change, heading) < 0 && !side_toward(heading, change)) {
        velocity = heading * min_speed + unit(perpendicular(heading)) * length(change);
    }
    return (is_zero(velocity) ? heading : unit(velocity)) * min_speed;
}

/// The share of its tightest turn, of `radius`, that a body should take toward a place at `offset`. It is 0
/// while the place lies behind it and inside that turn, which would only orbit it: the body first flies out.
/// The share then rises gradually, so that the body comes round in one wide arc.
template <Vector V>
ScalarOf<V> turn_share(V heading, V offset, ScalarOf<V> radius) noexcept {
    using T = ScalarOf<V>;
    constexpr T tightest = 1.125;  // In radii; the rest is a reserve for the end of the turn.
    constexpr T easing = 0.125;
    const T ahead = dot(offset, heading);
    const T aside = distance(offset, heading * ahead);
    if (ahead > 0 || aside == 0) return 1;
    const T arc_radius = length(offset) / aside * length(offset) / 2;  // Of the circle through the place.
    if (arc_radius >= radius * (tightest + easing)) return 1;
    return max(arc_radius / radius - tightest, 0) / easing;
}

/// `local`, whose x is ahead, in the world's axes, for a body that faces the unit vector `forward`.
template <class T>
BasicVec2<T> from_body_axes(BasicVec2<T> local, BasicVec2<T> forward) noexcept {
    return forward * local.x + perpendicular(forward) * local.y;
}

/// The same in space, where the body's z stays level.
template <class T>
BasicVec3<T> from_body_axes(BasicVec3<T> local, BasicVec3<T> forward) noexcept {
    const BasicVec3<T> side = unit(perpendicular(forward));
    return forward * local.x + cross(side, forward) * local.y + side * local.z;
}

}  // namespace veer::detail
