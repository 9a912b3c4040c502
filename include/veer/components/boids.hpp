#pragma once

// Forces on a boid, which count as accelerations. For `enabled`, `weight` and `priority` see Agent.

#include <optional>
#include <string_view>

#include "veer/boids.hpp"
#include "veer/components/body.hpp"
#include "veer/entity.hpp"
#include "veer/list.hpp"

namespace veer {

/// Casts a ray along the velocity, and is pushed off what it hits.
struct ObstacleRepulsion {
    static constexpr std::string_view type_name = "ObstacleRepulsion";
    float avoid_dist = 3;
    float avoid_weight = 5;
    bool enabled = true;
    float weight = 1;
    int priority = 1;
};

struct Predator {
    EntityRef entity_id;
    float flee_distance = 10;
    float flee_weight = 20;
};

/// Is pushed away from each predator within its `flee_distance`. A missing one adds nothing.
struct PredatorFlee {
    static constexpr std::string_view type_name = "PredatorFlee";
    List<Predator> predators;
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

/// Is pulled toward a leader when farther than `follow_distance`. A missing leader adds nothing.
struct LeaderFollow {
    static constexpr std::string_view type_name = "LeaderFollow";
    EntityRef entity_id;
    float follow_distance = 5;
    float follow_weight = 1;
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

}  // namespace veer
