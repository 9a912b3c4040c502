#pragma once

// From a public handle to the storage and slot that it means.

#include "world/entities/editing.hpp"

namespace veer::detail {

/// Set in the index of a prefab's handle.
inline constexpr std::uint32_t prefab_bit = 1U << 31U;

struct ConstPlace {
    const Storage& storage;
    std::uint32_t slot = no_slot;  ///< no_slot if the handle is stale.
};

inline ConstPlace place_of(const Simulation& simulation, Entity entity) {
    const Storage& storage = (entity.index & prefab_bit) != 0 ? simulation.prefabs : simulation.entities;
    return {storage, storage.slot_of(Entity{entity.index & ~prefab_bit, entity.generation})};
}

inline Error stale_handle() {
    return {ErrorCode::not_found, "entity", "the handle is stale, or refers to nothing"};
}

/// For a call that is about to change the entity.
inline Result<Place> place_to_edit(Simulation& simulation, Entity entity) {
    const ConstPlace place = place_of(simulation, entity);
    if (place.slot == no_slot) return stale_handle();
    simulation.invalidate_indexes();
    return Place{const_cast<Storage&>(place.storage), place.slot};
}

}  // namespace veer::detail
