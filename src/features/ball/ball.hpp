// A ball's tick: push_ball() for each pusher, then roll(), then the bounces, then hold_back().
#pragma once

#include <optional>

#include "math/vector.hpp"

namespace veer::detail {

/// What drag does to a ball in one step.
template <class T>
struct Roll {
    T decay = 1;        ///< The velocity is multiplied by this.
    T travel_time = 0;  ///< The ball moves by its velocity before the decay, times this.
};

/// The exact solution of dv/dt = -drag * v over `dt`, so a ball rolls alike at every tick rate.
template <class T>
Roll<T> roll(T drag, T dt) noexcept {
    double exponent = static_cast<double>(drag) * dt;
    if (exponent > 60) return {0, 1 / drag};
    int halvings = 0;
    for (; exponent > 0.125; ++halvings) {
        exponent /= 2;
    }
    // The series of (1 - exp(-x)) / x, which is the mean of the decay over the step.
    double mean = 1;
    for (int term = 11; term >= 2; --term) {
        mean = 1 - mean * exponent / term;
    }
    double decay = 1 - exponent * mean;
    for (; halvings > 0; --halvings) {
        mean *= (1 + decay) / 2;
        decay *= decay;
    }
    return {static_cast<T>(decay), static_cast<T>(mean * dt)};
}

/// `velocity`, or zero once drag has left less than a millionth of the radius a second.
template <Vector V>
V settled(V velocity, ScalarOf<V> radius) noexcept {
    return largest_component(velocity) < radius * static_cast<ScalarOf<V>>(1e-6) ? V{} : velocity;
}

/// A ball at the start of a step. Its mass is positive.
template <Vector V>
struct BallBody {
    V position;
    V velocity;
    ScalarOf<V> radius = 0;
    ScalarOf<V> mass = 1;
    ScalarOf<V> restitution = 0;
};

/// A disc or sphere of mass 1 that moves straight during the step, whatever it meets.
template <Vector V>
struct Pusher {
    V from;
    V to;
    ScalarOf<V> radius = 0;
};

template <Vector V>
struct BallPush {
    V velocity;  ///< The ball's new velocity.
    V shift;     ///< Move the ball by this; a whole step at `velocity` then ends clear of the pusher.
};

/// The share of `path` after which a point that starts at `offset` is within `reach` of the origin.
template <Vector V>
std::optional<ScalarOf<V>> first_touch(V offset, V path, ScalarOf<V> reach) noexcept {
    using T = ScalarOf<V>;
    if (length(offset) <= reach) return T{0};
    const V direction = unit(path);
    const T ahead = -dot(offset, direction);
    if (ahead <= 0) return std::nullopt;
    const T miss = length(offset + direction * ahead);
    if (miss >= reach) return std::nullopt;
    const T distance = ahead - sqrt(reach - miss) * sqrt(reach + miss);
    if (distance > length(path)) return std::nullopt;
    return max(distance, T{0}) / length(path);
}

/// The push on the ball during a step of `dt`, if the two touch. Both paths are swept, so neither
/// passes through the other at any speed.
template <Vector V>
std::optional<BallPush<V>> push_ball(const BallBody<V>& ball, const Pusher<V>& pusher,
                                     ScalarOf<V> dt) noexcept {
    using T = ScalarOf<V>;
    const T reach = ball.radius + pusher.radius;
    const V stride = pusher.to - pusher.from;
    const V offset = ball.position - pusher.from;
    const V path = ball.velocity * dt - stride;
    const std::optional<T> share = first_touch(offset, path, reach);
    if (!share) return std::nullopt;

    V normal = unit(offset + path * *share);
    if (normal == V{}) normal = path == V{} ? V{1, 0} : unit(-path);
    const T closing_speed = max(-dot(path, normal), T{0}) / dt;
    const V kick = normal * (closing_speed * (1 + ball.restitution) / (1 + ball.mass));

    // The kick acts only from the touch on, and the pusher does not slow down.
    const V late_start = kick * (-*share * dt);
    const T overlap = reach - dot(offset + path + kick * dt + late_start, normal);
    return BallPush<V>{ball.velocity + kick, late_start + normal * max(overlap, T{0})};
}

/// What to add to the position of a pusher whose ball could not give way and has ended at `ball`, so that
/// it stops at the ball or slides round it. It is never sent back farther than it came.
template <Vector V>
V hold_back(V ball, ScalarOf<V> ball_radius, const Pusher<V>& pusher) noexcept {
    using T = ScalarOf<V>;
    const T reach = ball_radius + pusher.radius;
    const V stride = pusher.to - pusher.from;
    const std::optional<T> share = first_touch(ball - pusher.from, -stride, reach);
    if (!share) return {};
    const V normal = unit(ball - pusher.from - stride * *share);
    const T overlap = reach - dot(ball - pusher.to, normal);
    return normal * -max(min(overlap, dot(stride, normal)), T{0});
}

}  // namespace veer::detail
