#pragma once

// Behaviors of one agent. For `enabled`, `weight` and `priority` see Agent.

#include <optional>
#include <string_view>

#include "veer/entity.hpp"

namespace veer {

/// Heads for the target at full speed.
struct Seek {
    static constexpr std::string_view type_name = "Seek";
    Target target;
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

/// Runs from the target at full speed.
struct Flee {
    static constexpr std::string_view type_name = "Flee";
    Target target;
    std::optional<float> panic_distance;  ///< Flees only when closer than this.
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

/// Heads for the target and comes to rest there without overshooting. Emits AgentArrived.
struct Arrive {
    static constexpr std::string_view type_name = "Arrive";
    Target target;
    float slow_radius = 2;
    float stop_radius = 0.01F;
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

/// Heads for the point where it can meet a moving target.
struct Pursuit {
    static constexpr std::string_view type_name = "Pursuit";
    Target target;
    std::optional<float> max_prediction;  ///< Seconds. If the meeting is later, aims at the target itself.
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

/// Runs from the point where it could meet a moving threat.
struct Evade {
    static constexpr std::string_view type_name = "Evade";
    Target target;
    std::optional<float> max_prediction;  ///< Seconds.
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

/// Roams, by heading for a point that drifts at random round a circle ahead of it.
struct Wander {
    static constexpr std::string_view type_name = "Wander";
    float circle_distance = 2;
    float circle_radius = 1;
    float max_angle_change = 0.15F;  ///< Radians in 1/60 s, whatever the tick rate.
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

/// Casts along the way that its other behaviors ask for, and turns aside from what it would hit.
struct AvoidObstacles {
    static constexpr std::string_view type_name = "AvoidObstacles";
    float look_ahead = 5;
    std::optional<float> radius;  ///< Of the cast. None: the agent's.
    int side_preference = 1;      ///< 1 or -1. Head-on along +x, 1 turns to +z, or to +y in the xy plane.
    bool enabled = true;
    float weight = 1;
    int priority = 1;
};

}  // namespace veer
