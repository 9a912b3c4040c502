#pragma once

// The peer: the same flock as a good programmer would write it in an hour. An array of structs, a vector of
// indices for each cell, cells one radius wide, one pass for all three rules, and constant parameters.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "flock_workload.hpp"

namespace veer::bench {

template <class V>
class PlainGrid {
public:
    explicit PlainGrid(float side)
        : width_(static_cast<int>(side / radius) + 1),
          depth_(V::dimensions == 3 ? width_ : 1),
          cells_(static_cast<std::size_t>(width_) * width_ * depth_) {}

    void steer(std::vector<Boid<V>>& boids) {
        for (std::vector<std::uint32_t>& cell : cells_) {
            cell.clear();
        }
        for (std::uint32_t i = 0; i < boids.size(); ++i) {
            cells_[index_of(cell_of(boids[i].position))].push_back(i);
        }
        for (Boid<V>& boid : boids) {
            boid.acceleration = acceleration_of(boid, sum_neighbors(boid, boids));
        }
    }

private:
    static constexpr Species species = flock_species;
    static constexpr float radius = species.cohesion.radius;
    static constexpr float close = species.separation.radius;

    struct Cell {
        int x;
        int y;
        int z;
    };

    struct Sums {
        V push;
        V velocity;
        V offset;
        bool pushed = false;
    };

    static Cell cell_of(V position) {
        Cell cell{static_cast<int>(position.x / radius), static_cast<int>(position.y / radius), 0};
        if constexpr (V::dimensions == 3) cell.z = static_cast<int>(position.z / radius);
        return cell;
    }

    int index_of(Cell cell) const { return (cell.z * width_ + cell.y) * width_ + cell.x; }

    static void add(Sums& sums, const Boid<V>& boid, const Boid<V>& other) {
        const V offset = other.position - boid.position;
        const float distance_squared = dot(offset, offset);
        if (distance_squared >= radius * radius || &other == &boid) return;
        sums.velocity = sums.velocity + other.velocity;
        sums.offset = sums.offset + offset;
        if (distance_squared >= close * close || distance_squared == 0) return;
        sums.push = sums.push + offset * (1 / close - 1 / std::sqrt(distance_squared));
        sums.pushed = true;
    }

    Sums sum_neighbors(const Boid<V>& boid, const std::vector<Boid<V>>& boids) const {
        const Cell own = cell_of(boid.position);
        Sums sums;
        for (int z = std::max(own.z - 1, 0); z <= std::min(own.z + 1, depth_ - 1); ++z) {
            for (int y = std::max(own.y - 1, 0); y <= std::min(own.y + 1, width_ - 1); ++y) {
                for (int x = std::max(own.x - 1, 0); x <= std::min(own.x + 1, width_ - 1); ++x) {
                    for (const std::uint32_t other : cells_[index_of({x, y, z})]) {
                        add(sums, boid, boids[other]);
                    }
                }
            }
        }
        return sums;
    }

    static V acceleration_of(const Boid<V>& boid, const Sums& sums) {
        const auto toward = [&](V desired) {
            return limit((desired - boid.velocity) * (1 / species.response_time), species.max_acceleration);
        };
        const auto along = [&](V direction) {
            const float length = std::sqrt(dot(direction, direction));
            return length > 0 ? toward(direction * (species.max_speed / length)) : V{};
        };
        V total =
            along(sums.velocity) * species.alignment.weight + along(sums.offset) * species.cohesion.weight;
        if (sums.pushed) {
            const V desired =
                limit(boid.velocity + limit(sums.push, 1) * species.max_speed, species.max_speed);
            total = total + toward(desired) * species.separation.weight;
        }
        return limit(total, species.max_acceleration);
    }

    int width_;
    int depth_;
    std::vector<std::vector<std::uint32_t>> cells_;
};

}  // namespace veer::bench
