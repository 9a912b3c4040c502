#pragma once

#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "math/hash.hpp"
#include "support/result.hpp"
#include "veer/flock.hpp"

namespace veer::test {

struct Bird {
    Vec3 position;
    Vec3 velocity;
    std::uint32_t species = 0;
    std::uint64_t id = 0;
};

struct Steered {
    Vec3 acceleration;
    Vec3 separation;
    Vec3 alignment;
    Vec3 cohesion;

    /// The same bits, which tells 0 from -0.
    friend bool operator==(const Steered& a, const Steered& b) {
        using Bits = std::array<std::uint32_t, 12>;
        return std::bit_cast<Bits>(a) == std::bit_cast<Bits>(b);
    }
};

inline Species flocking_species() {
    return {.max_acceleration = 10,
            .separation = {.radius = 2, .weight = 1.5F},
            .alignment = {.radius = 5, .weight = 0.7F},
            .cohesion = {.radius = 5, .weight = 0.5F}};
}

/// Birds in the xy plane or in space, and a workspace to steer them.
struct Aviary {
    Space space = Space::xyz;
    std::vector<Species> species = {flocking_species()};
    std::vector<Bird> birds;
    Flock flock;
    BatchReport report;
    std::uint64_t draws = 0;

    /// Uniform in a cube or square of `side` around the origin.
    Vec3 random_point(float side) {
        const auto draw = [&] { return (detail::random_unit(1, 0, draws++, 0) - 0.5F) * side; };
        return {draw(), draw(), space == Space::xyz ? draw() : 0};
    }

    /// Ids are scrambled, and the species take turns.
    void add(Vec3 position, Vec3 velocity = {}) {
        const auto kind = static_cast<std::uint32_t>(birds.size() % species.size());
        birds.push_back({position, velocity, kind, detail::mix64(birds.size() + 1)});
    }

    void scatter(int count, float side, Vec3 center = {}) {
        for (int i = 0; i < count; ++i) {
            const Vec3 position = center + random_point(side);
            add(position, random_point(6));
        }
    }

    FlockInput input() const {
        return {.positions = vectors(birds, &Bird::position, space),
                .velocities = vectors(birds, &Bird::velocity, space),
                .species = species,
                .species_indices = strided(birds, &Bird::species),
                .ids = strided(birds, &Bird::id)};
    }

    FlockOutput output(std::vector<Steered>& results) const {
        return {vectors(results, &Steered::acceleration, space),
                vectors(results, &Steered::separation, space), vectors(results, &Steered::alignment, space),
                vectors(results, &Steered::cohesion, space)};
    }

    std::vector<Steered> steer(const BatchOptions& options = {}) {
        const Vec3 unwritten{999, 999, space == Space::xyz ? 999.0F : 0};
        std::vector<Steered> results(birds.size(), {unwritten, unwritten, unwritten, unwritten});
        const Result<BatchReport> steered = flock.steer(input(), output(results), options);
        EXPECT_TRUE(succeeds(steered));
        report = steered.value_or({});
        return results;
    }
};

}  // namespace veer::test
