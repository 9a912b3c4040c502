#pragma once

// Flocks in a world.

#include <vector>

#include "veer/components/flocking.hpp"
#include "veer/flock.hpp"
#include "world/entities/slot_classes.hpp"
#include "world/steering/behavior.hpp"

namespace veer::detail {

/// The flock kernel's input and output.
template <>
struct ScratchOf<Separation> {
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

using FlockScratch = ScratchOf<Separation>;

/// Runs the batch kernel for Separation, Alignment and Cohesion.
void flock(Simulation& simulation);

void register_flocking_rules(Catalog& catalog);
void register_boid_behaviors(Catalog& catalog);

}  // namespace veer::detail
