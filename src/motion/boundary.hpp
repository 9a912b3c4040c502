// Staying inside a boundary: the soft push, braking in time, confining and wrapping.
// In a plane, pass vectors and bounds whose third coordinates are all zero.
#pragma once

#include "math/vector.hpp"
#include "veer/boids.hpp"

namespace veer::detail {

template <Vector V>
struct Motion {
    V position;
    V velocity;
};

/// The edge counts as inside.
template <Vector V>
inline bool is_inside(const boids::Bounds<V>& bounds, V position) noexcept {
    if (bounds.type == BoundaryType::sphere) {
        // In double, the squares of floats neither overflow nor vanish.
        const auto offset = to_double(position) - to_double(bounds.center);
        return dot(offset, offset) <= static_cast<double>(bounds.radius) * bounds.radius;
    }
    const auto is_within = [&](auto axis) {
        return position.*axis >= bounds.min.*axis && position.*axis <= bounds.max.*axis;
    };
    return is_within(&V::x) && is_within(&V::y) && is_within(axes_of<V>.back());
}

/// `position`, or the nearest point that is_inside() accepts.
template <Vector V>
V nearest_inside(const boids::Bounds<V>& bounds, V position) noexcept {
    using T = ScalarOf<V>;
    if (bounds.type == BoundaryType::box) {
        for (const auto axis : axes_of<V>) {
            position.*axis = clamp(position.*axis, bounds.min.*axis, bounds.max.*axis);
        }
        return position;
    }
    if (is_inside(bounds, position)) return position;
    const V to_edge = unit(position - bounds.center) * bounds.radius;
    // The edge itself may round to the outside.
    T inset = static_cast<T>(1e-7);
    while (inset < 1 && !is_inside(bounds, bounds.center + to_edge * (1 - inset))) {
        inset *= 2;
    }
    return inset < 1 ? bounds.center + to_edge * (1 - inset) : bounds.center;
}

/// The deceleration needed now by an agent that closes at `speed` on a wall `gap` away.
/// It plans to brake at half of `max_acceleration`, which leaves enough for corners and curves.
template <class T>
inline T braking_for_wall(T gap, T speed, T max_acceleration, T dt) noexcept {
    const T step = max_acceleration * dt / 2;
    // The usual case first, and without a branch on the sign of the speed.
    const T closing = (speed + abs(speed)) / 2;
    if (closing * (closing + 2 * step) < max_acceleration * gap) return 0;
    if (gap < 0) return max_acceleration;
    if (speed <= 0) return 0;
    // The speed from which one more step and then the braking just cover the gap.
    const T safe_speed = sqrt(step * step + max_acceleration * gap) - step;
    return clamp((speed - safe_speed) / dt, T{0}, max_acceleration);
}

/// The acceleration of `contain`: zero until the agent must brake, and full inward when it is outside.
/// After the move, call confine().
template <Vector V>
V contain(const boids::Bounds<V>& bounds, Motion<V> agent, ScalarOf<V> max_acceleration,
          ScalarOf<V> dt) noexcept {
    using T = ScalarOf<V>;
    if (bounds.type == BoundaryType::sphere) {
        const V offset = agent.position - bounds.center;
        if (!is_inside(bounds, agent.position)) return unit(offset) * -max_acceleration;
        // The wall is taken to be where the agent will face it next, which allows for the curve.
        const V outward = unit(offset + agent.velocity * dt);
        const T gap = max(bounds.radius - dot(offset, outward), T{0});
        return outward * -braking_for_wall(gap, dot(agent.velocity, outward), max_acceleration, dt);
    }
    V acceleration;
    for (const auto axis : axes_of<V>) {
        const T position = agent.position.*axis;
        const T speed = agent.velocity.*axis;
        const T up = braking_for_wall(position - bounds.min.*axis, -speed, max_acceleration, dt);
        const T down = braking_for_wall(bounds.max.*axis - position, speed, max_acceleration, dt);
        acceleration.*axis = up - down;
    }
    return limit(acceleration, max_acceleration);
}

/// Puts what has crossed the edge back on it, and returns `restitution` of its outward speed.
template <Vector V>
Motion<V> rebound(const boids::Bounds<V>& bounds, Motion<V> moved, ScalarOf<V> restitution) noexcept {
    Motion<V> result{nearest_inside(bounds, moved.position), moved.velocity};
    if (bounds.type == BoundaryType::sphere) {
        const V outward = unit(moved.position - bounds.center);
        const auto speed = dot(moved.velocity, outward);
        if (speed > 0) result.velocity = moved.velocity - outward * (speed * (1 + restitution));
        return result;
    }
    for (const auto axis : axes_of<V>) {
        const auto excess = moved.position.*axis - result.position.*axis;
        auto& speed = result.velocity.*axis;
        if ((excess > 0 && speed > 0) || (excess < 0 && speed < 0)) speed -= speed * (1 + restitution);
    }
    return result;
}

/// The guarantee of `contain`: an agent that was inside at `previous` stays inside.
/// One that was outside is left to come back by itself.
template <Vector V>
Motion<V> confine(const boids::Bounds<V>& bounds, V previous, Motion<V> moved) noexcept {
    if (is_inside(bounds, moved.position) || !is_inside(bounds, previous)) return moved;
    return rebound(bounds, moved, ScalarOf<V>{0});
}

/// Where the center of a ball of `radius` may be.
template <Vector V>
boids::Bounds<V> inset(boids::Bounds<V> bounds, ScalarOf<V> radius) noexcept {
    bounds.radius = max(bounds.radius - radius, ScalarOf<V>{0});
    for (const auto axis : axes_of<V>) {
        const auto middle = bounds.min.*axis / 2 + bounds.max.*axis / 2;
        bounds.min.*axis = min(bounds.min.*axis + radius, middle);
        bounds.max.*axis = max(bounds.max.*axis - radius, middle);
    }
    return bounds;
}

/// Keeps the whole of a ball of `radius` inside, after its move.
template <Vector V>
Motion<V> bounce_inside(boids::Bounds<V> bounds, Motion<V> moved, ScalarOf<V> radius,
                        ScalarOf<V> restitution) noexcept {
    bounds = inset(bounds, radius);
    if (is_inside(bounds, moved.position)) return moved;
    Motion<V> result = rebound(bounds, moved, restitution);
    // The part of the move beyond the edge comes back, so that the path does not depend on the step.
    const V excess = moved.position - result.position;
    result.position = nearest_inside(bounds, result.position - excess * restitution);
    return result;
}

/// The unit vector `direction`, mirrored off the edge if that lies within `reach` along it.
template <Vector V>
V turned_from_edge(const boids::Bounds<V>& bounds, V position, V direction, ScalarOf<V> reach) noexcept {
    // A reach that spans the region would meet an edge in every direction.
    if (bounds.type == BoundaryType::sphere) reach = min(reach, bounds.radius / 2);
    for (const auto axis : axes_of<V>) {
        const auto extent = bounds.max.*axis - bounds.min.*axis;
        if (bounds.type == BoundaryType::box && extent > 0) reach = min(reach, extent / 4);
    }
    const V ahead = position + direction * reach;
    const V outward = unit(ahead - nearest_inside(bounds, ahead));
    return direction - outward * (2 * max(dot(direction, outward), 0));
}

/// What is left of `distance`, which is not negative, after whole laps of `period`.
inline double after_whole_laps(double distance, double period) noexcept {
    if (!(distance < period * 1e15)) return 0;
    return distance - period * floor(distance / period);
}

/// What has left comes in at the opposite face, or at the opposite point of a sphere.
template <Vector V>
V wrap(const boids::Bounds<V>& bounds, V position) noexcept {
    using T = ScalarOf<V>;
    if (is_inside(bounds, position)) return position;
    if (bounds.type == BoundaryType::sphere) {
        const auto offset = to_double(position) - to_double(bounds.center);
        const double beyond = after_whole_laps(length(offset) - bounds.radius, 2.0 * bounds.radius);
        const V wrapped = vector_cast<V>(to_double(bounds.center) + unit(offset) * (beyond - bounds.radius));
        return nearest_inside(bounds, wrapped);
    }
    for (const auto axis : axes_of<V>) {
        const double low = bounds.min.*axis;
        const double high = bounds.max.*axis;
        const double value = position.*axis;
        if (value > high) position.*axis = static_cast<T>(low + after_whole_laps(value - high, high - low));
        if (value < low) position.*axis = static_cast<T>(high - after_whole_laps(low - value, high - low));
    }
    return nearest_inside(bounds, position);
}

/// The size of the soft push at `distance` from the center, when the edge is at `extent`.
template <class T>
T edge_push(T distance, T extent, T force) noexcept {
    constexpr T calm_share = static_cast<T>(0.7);
    const T excess = distance - calm_share * extent;
    if (excess <= 0 || extent == 0 || force == 0) return 0;
    const T width = max(extent - calm_share * extent, std::numeric_limits<T>::denorm_min());
    if (is_finite(excess / width)) return force * (excess / width);
    // The width is below 1, so the order that is taken overflows only if the push does.
    return is_finite(force / width) ? force / width * excess : force * excess / width;
}

template <Vector V>
V boundary_force(V position, const boids::Bounds<V>& bounds, ScalarOf<V> force) noexcept {
    constexpr ScalarOf<V> half = 0.5;
    V push;
    if (bounds.type == BoundaryType::sphere) {
        const V inward = bounds.center * half - position * half;
        auto distance = length(inward);
        auto extent = bounds.radius * half;
        if (!is_finite(distance)) [[unlikely]] {
            distance = length(inward * half);
            extent = max(extent * half, std::numeric_limits<ScalarOf<V>>::denorm_min());
        }
        const auto size = edge_push(distance, extent, force);
        if (size > 0) push = unit(inward) * size;
    } else if (bounds.type == BoundaryType::box) {
        for (const auto axis : axes_of<V>) {
            const auto low = bounds.min.*axis / 4;
            const auto high = bounds.max.*axis / 4;
            const auto inward = low + high - position.*axis * half;
            const auto size = edge_push(abs(inward), high - low, force);
            if (size > 0) push.*axis = inward < 0 ? -size : size;
        }
    }
    return push;
}

}  // namespace veer::detail
