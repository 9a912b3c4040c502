#pragma once

// Taking a place among others, and facing them. For `enabled`, `weight` and `priority` see Agent.

#include <optional>
#include <string_view>

#include "veer/components/body.hpp"
#include "veer/entity.hpp"
#include "veer/list.hpp"

namespace veer {

/// Moves as another entity does, or at a given velocity.
struct MatchVelocity {
    static constexpr std::string_view type_name = "MatchVelocity";
    EntityRef target;
    Vec3 velocity;  ///< Added to the target's. Without a target, the velocity itself.
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

/// Keeps station beside a leader.
struct OffsetPursuit {
    static constexpr std::string_view type_name = "OffsetPursuit";
    EntityRef target;
    Vec3 offset = {-2, 0, 0};  ///< In the leader's axes: x is ahead.
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

/// Gets between two others, and moves with them.
struct Interpose {
    static constexpr std::string_view type_name = "Interpose";
    Target first;
    Target second;
    float share = 0.5F;  ///< 0 is at the first and 1 at the second.
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

/// Puts a Collider between itself and a threat, or flees if there is none.
struct Hide {
    static constexpr std::string_view type_name = "Hide";
    Target target;  ///< The threat.
    Name tag;       ///< Only colliders with this tag are cover. Empty: all are.
    float search_radius = 20;
    float gap = 0.5F;  ///< Between it and the circle round its cover.
    std::optional<float> panic_distance;
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

/// Slows what its other behaviors ask for, so as to wait behind the agents in its way.
struct Queue {
    static constexpr std::string_view type_name = "Queue";
    float gap = 0.5F;  ///< Between its body and the next.
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

/// A place that ContextSteering would like to reach.
struct Interest {
    Target target;
    float weight = 1;
};

/// What ContextSteering keeps away from.
struct Danger {
    Target target;
    float radius = 2;  ///< The distance to keep between centers.
};

/// Takes the most interesting of the least dangerous directions.
struct ContextSteering {
    static constexpr std::string_view type_name = "ContextSteering";
    List<Interest> interests;  ///< At most 32.
    List<Danger> dangers;      ///< At most 32.
    float look_ahead = 5;
    bool avoid_colliders = true;  ///< Whether colliders are dangers too.
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

}  // namespace veer
