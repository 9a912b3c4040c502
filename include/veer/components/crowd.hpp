#pragma once

// Agents that keep clear of each other. docs/crowds.md describes the behavior.

#include <cstdint>
#include <string_view>

#include "veer/components/solids.hpp"

namespace veer {

/// Corrects the velocity that the agent's behaviors ask for, so that it passes the other agents that have
/// this component, and all that is solid, without overlap. For a world in a plane. Emits AgentStuck.
struct CrowdAvoidance {
    static constexpr std::string_view type_name = "CrowdAvoidance";
    float neighbor_distance = 5;  ///< It plans around agents whose edge is nearer to its own than this.
    int max_neighbors = 10;       ///< It plans around this many, the nearest. At most 64.
    float time_horizon = 2;       ///< Seconds that it looks ahead.
    float right_of_way = 0.5F;  ///< From 0 to 1. Of two agents, the one with less does more of the avoiding.
    bool immovable = false;     ///< It never gives way.
    std::int64_t layer = 1;     ///< The layers that it is on, one of 32 bits each.
    std::int64_t mask = 0xFFFFFFFF;  ///< The layers that it avoids.
    bool enabled = true;             ///< If not, it neither avoids nor is avoided.
};

/// Turns aside from where other agents will be at their closest approach. For open space, also in 3D.
/// For `enabled`, `weight` and `priority` see Agent.
struct AvoidAgents {
    static constexpr std::string_view type_name = "AvoidAgents";
    float search_radius = 10;  ///< It watches agents whose center is closer than this.
    int max_neighbors = 10;    ///< It watches this many, the nearest. At most 64.
    float time_horizon = 2;    ///< Seconds that it looks ahead.
    bool enabled = true;
    float weight = 1;
    int priority = 1;
};

}  // namespace veer
