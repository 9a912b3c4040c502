#pragma once

// Facing and banking, unchecked. `forward` is a unit vector.

#include "motion/turning.hpp"
#include "veer/facing.hpp"

namespace veer::detail {

template <Vector V>
V turned_toward(V forward, V direction, ScalarOf<V> max_angle, ScalarOf<V> dead_zone) noexcept {
    if (length(direction) <= dead_zone || max_angle == 0) return forward;
    return unit(limit_turn(forward, unit(direction), max_angle, ScalarOf<V>{1}));
}

template <class T>
T next_bank(BasicVec3<T> forward, BasicVec3<T> acceleration, T angle, T dt,
            const BankOptions& options) noexcept {
    // Halved, so that the product cannot overflow.
    const double sideways = dot(acceleration * T{0.5}, unit(perpendicular(forward)));
    const double wanted = clamp(atan2(sideways, options.gravity / 2), -options.max_angle, options.max_angle);
    const double share = dt < options.response_time ? dt / options.response_time : 1;
    return static_cast<T>(angle + (wanted - angle) * share);
}

/// The Transform rotation that takes +x to `forward` and leans it by `bank`.
inline Vec3 rotation_facing(Vec3 forward, float bank) noexcept {
    const auto lean = sin_cos(bank);
    const Vec3 up = from_body_axes(Vec3{0, lean.cos, lean.sin}, forward);
    const Vec3 side = from_body_axes(Vec3{0, -lean.sin, lean.cos}, forward);
    return {atan2(-side.y, length(Vec2{side.x, side.z})), atan2(side.x, side.z), atan2(forward.y, up.y)};
}

}  // namespace veer::detail
