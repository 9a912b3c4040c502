#pragma once

// Behaviors among neighbors, which are the agents closer than `radius`. Each rule can narrow them:
// to those with `tag`, to `field_of_view` (the full angle about the velocity, in radians), and to the
// nearest `max_neighbors`. For `enabled`, `weight` and `priority` see Agent.

#include <optional>
#include <string_view>

#include "veer/entity.hpp"

namespace veer {

/// Keeps away from neighbors, the more the closer they are.
struct Separation {
    static constexpr std::string_view type_name = "Separation";
    float radius = 3;
    Name tag;
    std::optional<float> field_of_view;
    std::optional<int> max_neighbors;
    bool enabled = true;
    float weight = 4;  ///< Where bodies touch, it outweighs Alignment and Cohesion together.
    int priority = 0;
};

/// Goes the way that its neighbors go.
struct Alignment {
    static constexpr std::string_view type_name = "Alignment";
    float radius = 5;
    Name tag;
    std::optional<float> field_of_view;
    std::optional<int> max_neighbors;
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

/// Heads for its neighbors' center.
struct Cohesion {
    static constexpr std::string_view type_name = "Cohesion";
    float radius = 5;
    Name tag;
    std::optional<float> field_of_view;
    std::optional<int> max_neighbors;
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

}  // namespace veer
