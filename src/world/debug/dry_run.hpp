#pragma once

// Tries the next step out for one entity, on a copy of the state.

#include <cstdint>
#include <optional>
#include <vector>

#include "world/simulation.hpp"

namespace veer::detail {

/// What one component did while the entity was steered.
struct Part {
    struct Cast {
        CastRequest request;
        std::optional<CastHit> hit;
    };

    Vec3 asked;    ///< An acceleration, weighted.
    Vec3 granted;  ///< Its share of the entity's.
    std::vector<Cast> casts;
};

/// By ComponentId.
using Parts = std::vector<Part>;

/// Runs the next step on the world's copy up to where entities move, and notes what steers `entity`.
/// Returns the copy.
Result<const Simulation*> dry_run(World& world, Entity entity, Parts& parts);

}  // namespace veer::detail
