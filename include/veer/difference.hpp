#pragma once

// Finding where two runs part.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "veer/api.h"
#include "veer/value.hpp"
#include "veer/world.hpp"

namespace veer {

/// One place in which two worlds differ.
struct Difference {
    /// The entity's id or the prefab's name. Empty if the difference is in none of them.
    std::string entity;
    bool is_prefab = false;

    /// Such as "Transform.position" or "MonsterAI.missile.speed"; "Seek" if only one has that component;
    /// "id" or "generation" if the slot holds another entity. With no entity: "tick", "settings.seed",
    /// "timeline" and the like.
    std::string field;

    /// The field's value in each world; null where it is absent.
    Value first;
    Value second;
};

/// Empty if the worlds are equal in all that World::hash() covers; numbers are compared by their bits.
/// Entities come first, in slot order. Within one, its components' fields come before its motion and what
/// the components remember, since they are the likelier cause.
VEER_API std::optional<Difference> first_difference(const World& first, const World& second);

/// Runs every tick twice, with a rewind between, as the sync test of GGPO does. It finds whatever a step
/// depends on that a snapshot does not hold, such as a system or a host cast with a memory of its own.
class VEER_API SyncTest {
public:
    /// Advances `world` by one tick. Gives the first difference between the two runs, in state or in
    /// events, if there is one. The world is left as the second run made it.
    Result<std::optional<Difference>> step(World& world) noexcept;

private:
    Result<std::optional<Difference>> step_twice(World& world);

    std::vector<std::byte> before_;
    std::vector<std::byte> after_;
    std::vector<Event> first_events_;
};

}  // namespace veer
