#pragma once

#include <vector>

#include "veer/flock.hpp"
#include "world/entities/slot_classes.hpp"

namespace veer::detail {

/// The flock kernel's input and output.
struct FlockScratch {
    /// One slot's accelerations. The kernel writes slots out of order, so they share their cache lines.
    struct Results {
        Vec3 separation;
        Vec3 alignment;
        Vec3 cohesion;
    };

    Flock kernel;
    SlotClasses classes;
    std::vector<Species> species;  ///< One for each class.
    std::vector<Results> results;
    Space space = Space::xyz;  ///< Of `results`. The coordinate that it does not steer is zero in them.
};

}  // namespace veer::detail
