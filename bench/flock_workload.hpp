#pragma once

// The flock workload: agents uniform in a wrapping cube or square, with about 20 neighbors each.

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <random>
#include <span>
#include <vector>

#include "veer/flock.hpp"

namespace veer::bench {

inline constexpr int flock_steps = 60;
inline constexpr float flock_dt = 1.0F / 60;
inline constexpr float start_speed = 2;

inline constexpr Species flock_species{.max_speed = 5,
                                       .max_acceleration = 10,
                                       .separation = {.radius = 2, .weight = 1.5F},
                                       .alignment = {.radius = 5, .weight = 0.7F},
                                       .cohesion = {.radius = 5, .weight = 0.5F}};

template <class V>
struct Boid {
    V position;
    V velocity;
    V acceleration;
};

inline float dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}

inline float dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class V>
V limit(V v, float max_length) {
    return v * (max_length / std::max(max_length, std::sqrt(dot(v, v))));
}

/// The side of the cube or square: 62 or 196 for 10,000 agents.
template <class V>
float side_for(std::size_t count) {
    const auto share = static_cast<float>(count) / 10000;
    return V::dimensions == 3 ? 62 * std::cbrt(share) : 196 * std::sqrt(share);
}

template <class V, class Draw>
V draw_vector(Draw draw) {
    if constexpr (V::dimensions == 3) {
        return {draw(), draw(), draw()};
    } else {
        return {draw(), draw()};
    }
}

/// Each coordinate is from 0 to `side`.
template <class V>
std::vector<Boid<V>> scatter(std::size_t count, float side) {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> uniform;
    std::normal_distribution<float> normal;
    std::vector<Boid<V>> boids(count);
    for (Boid<V>& boid : boids) {
        boid.position = draw_vector<V>([&] { return uniform(random) * side; });
        const V heading = draw_vector<V>([&] { return normal(random); });
        boid.velocity = heading * (start_speed / std::sqrt(dot(heading, heading)));
    }
    return boids;
}

/// The host's part of a step, the same for every contender.
template <class V>
void move(std::span<Boid<V>> boids, std::optional<float> wrapping_side) {
    const auto wrap = [side = wrapping_side.value_or(0)](float& x) {
        if (x < 0) x += side;
        if (x >= side) x -= side;
    };
    for (Boid<V>& boid : boids) {
        boid.velocity = limit(boid.velocity + boid.acceleration * flock_dt, flock_species.max_speed);
        boid.position = boid.position + boid.velocity * flock_dt;
        wrap(boid.position.x);
        wrap(boid.position.y);
        if constexpr (V::dimensions == 3) wrap(boid.position.z);
    }
}

/// Sets every boid's acceleration through the batch call. `kinds` may be empty.
template <class V>
bool steer_batch(Flock& flock, std::vector<Boid<V>>& boids, const BatchOptions& options = {},
                 std::span<const Species> species = {&flock_species, 1},
                 std::span<const std::uint32_t> kinds = {}) {
    const FlockInput input{vectors(boids, &Boid<V>::position), vectors(boids, &Boid<V>::velocity), species,
                           strided(kinds)};
    const Result<BatchReport> report = flock.steer(input, {vectors(boids, &Boid<V>::acceleration)}, options);
    return report && report->rejected == 0;
}

}  // namespace veer::bench
