#pragma once

#include "veer/components/crowd.hpp"
#include "veer/crowd_avoidance.hpp"
#include "world/steering/steerer.hpp"

namespace veer::detail {

template <>
struct StateOf<CrowdAvoidance> {
    CrowdMemory memory;
    /// What it keeps to when no behavior steers it: its velocity but for the crowd.
    Vec3 cruise;
    /// Its velocity at the end of the last step. Any other was set by the host.
    Vec3 last_velocity;
    bool is_steered = false;        ///< A behavior asked for something in this step.
    bool is_beside_target = false;  ///< Its Arrive leads to another member, which it has reached.
    bool was_stuck = false;

    void note_velocity(Vec3 velocity) {
        if (is_steered) cruise = velocity;
        last_velocity = velocity;
    }
};

/// Null unless the entity is a member of the crowd.
inline const CrowdAvoidance* crowd_membership(const Storage& entities, std::uint32_t slot) {
    const CrowdAvoidance* crowd = entities.find<CrowdAvoidance>(slot);
    return crowd != nullptr && crowd->enabled ? crowd : nullptr;
}

void register_agent_avoidance(Catalog& catalog);
void register_crowd_avoidance(Catalog& catalog);
void register_jostling(Catalog& catalog);

}  // namespace veer::detail
