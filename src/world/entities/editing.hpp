#pragma once

// Making entities and changing their components. The public calls, commands and systems all go through here.
// A call that runs out of memory leaves the entities as they were, or else fails the step that is under way.

#include <cstdint>

#include "math/memory.hpp"
#include "math/try.hpp"
#include "reflect/packing.hpp"
#include "world/simulation.hpp"

namespace veer::detail {

/// An entity or a prefab that exists.
struct Place {
    Storage& storage;
    std::uint32_t slot = 0;
};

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

/// For a call that is about to change the entity. Call it within editing().
inline Result<Place> place_to_edit(Simulation& simulation, Entity entity) {
    const ConstPlace place = place_of(simulation, entity);
    if (place.slot == no_slot) return stale_handle();
    if (&place.storage == &simulation.entities) simulation.invalidate_indexes(place.slot);
    return Place{const_cast<Storage&>(place.storage), place.slot};
}

/// The Result of `work()`, if the world may be edited now. A step in which an edit runs out of memory fails,
/// since another peer's would have gone on differently.
template <class Work>
auto editing(Simulation& simulation, std::string_view place, const Work& work) noexcept -> decltype(work()) {
    VEER_TRY(simulation.check_editable(place));
    auto result = allocating(place, work);
    if (!result && result.error().code() == ErrorCode::out_of_memory) simulation.fail(result.error());
    return result;
}

/// Copies the entity's component, if it has one, over `value`, and fills in the position, rotation or
/// velocity in any case.
void load_component(const Storage& storage, std::uint32_t slot, ComponentId id, void* value,
                    Lists lists = Lists::copy);

/// Checks the fields, the rules that span them, and that the component may join the entity's others.
Status check_component(const Simulation& simulation, Place place, ComponentId id, const void* value);

/// Fails if the entity is an Agent, and floats lie farther apart at `position` than it is wide.
/// `agent` stands in for the entity's own.
Status check_resolution(const Simulation& simulation, ConstPlace place, Vec3 position, std::string_view name,
                        const Agent* agent = nullptr);

/// The same for a move, so that an entity may always stay where it is.
Status check_new_position(const Simulation& simulation, ConstPlace place, Vec3 position,
                          std::string_view name);

/// Stores a valid component, and adds what it needs and its state. `value` may borrow from the old one.
void store_component(Simulation& simulation, Place place, ComponentId id, const void* value);

template <class Component>
void store_component(Simulation& simulation, Place place, const Component& value) {
    store_component(simulation, place, id_of<Component>, &value);
}

/// Adds the component with its defaults, unless the entity has it.
void ensure_component(Simulation& simulation, Place place, ComponentId id);

/// Fails if the entity lacks the component, or if another depends on it.
Status remove_component(Simulation& simulation, Place place, ComponentId id);

/// "Seek: the entity has no such component".
Error missing_component(std::string_view name);

/// Each does nothing if the entity has the tag, or lacks it, already.
void add_tag(Simulation& simulation, Place place, Name tag);
void remove_tag(Simulation& simulation, Place place, Name tag);

/// Also turns the entity to face its velocity.
void write_velocity(Place place, Vec3 velocity, Space space);

/// An unused id of the form "stem#number".
Name make_up_id(Simulation& simulation, Name stem);

/// Fails if the id is taken or the storage is full.
Status check_can_create(const Simulation& simulation, const Storage& storage, Name id);

/// A new entity like `original`, which may be a prefab. Returns its slot.
std::uint32_t copy_entity(Simulation& simulation, Place original, Name id);

/// Within a step it emits EntityDestroyed, unless the place is a prefab's.
void destroy_entity(Simulation& simulation, Place place);

/// Destroys the entities in `slots`, a bit each. Within a step it emits EntityDestroyed for all but missiles.
void destroy_entities(Simulation& simulation, std::span<const std::uint64_t> slots);

}  // namespace veer::detail
