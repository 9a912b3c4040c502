#pragma once

// The parts of a scene that are not components, with field tables as components have.

#include <cstdint>
#include <optional>

#include "reflect/field.hpp"
#include "veer/components/boids.hpp"
#include "veer/world.hpp"

namespace veer::detail {

inline constexpr int scene_version = 1;

struct SceneSettings {
    Space space = WorldSettings{}.space;
    double tick_rate = WorldSettings{}.tick_rate;
    std::int64_t seed = static_cast<std::int64_t>(WorldSettings{}.seed);
    std::optional<double> seconds;
};

enum class ScatterPattern : int { random, ring, lattice };

struct Scatter {
    int count = 0;
    std::optional<float> speed;
    std::optional<Boundary> region;
    ScatterPattern pattern = ScatterPattern::random;
    std::optional<float> target_scale;
    std::optional<Vec3> target_offset;
};

/// What a timeline's entry has beside its command.
struct Moment {
    std::int64_t tick = 1;
};

extern const Record settings_record;
extern const Record scatter_record;
extern const Record moment_record;

}  // namespace veer::detail
