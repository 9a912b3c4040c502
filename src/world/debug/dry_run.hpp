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
using Parts = std::array<Part, component_count>;

/// Brings the world's copy to the point in the next step where steering begins, and returns it.
Simulation& begin_dry_run(Simulation& world);

/// Steers one entity on the copy, which sets its drive.
Parts try_steering(Simulation& copy, std::uint32_t slot);

}  // namespace veer::detail
