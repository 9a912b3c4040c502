#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "veer/flock.hpp"

namespace veer::detail {

/// The flock kernel's input and output.
struct FlockScratch {
    /// One slot's accelerations. The kernel writes slots out of order, so they share their cache lines.
    struct Results {
        Vec3 separation;
        Vec3 alignment;
        Vec3 cohesion;
    };

    /// The rows of the components that make a species.
    using Rows = std::array<std::uint32_t, 5>;

    struct Seen {
        Rows rows{};
        std::uint32_t species = 0;
    };

    Flock kernel;
    std::vector<Species> species;
    std::vector<std::uint32_t> examples;         ///< One slot of each species.
    std::vector<std::uint32_t> species_indices;  ///< By slot. Empty if all slots are of one species.
    std::vector<Seen> seen;  ///< This step's species, by a hash of their rows. Its size is a power of two.
    std::vector<Results> results;
    Space space = Space::xyz;  ///< Of `results`. The coordinate that it does not steer is zero in them.
};

}  // namespace veer::detail
