#pragma once

// Making entities and changing their components. The public calls, commands and systems all go through here.
// A call that runs out of memory leaves the entities as they were.

#include <cstdint>

#include "reflect/packing.hpp"
#include "world/simulation.hpp"

namespace veer::detail {

/// An entity or a prefab that exists.
struct Place {
    Storage& storage;
    std::uint32_t slot = 0;
};

/// Copies the entity's component, if it has one, over `value`, and fills in the position, rotation or
/// velocity in any case.
void load_component(const Storage& storage, std::uint32_t slot, ComponentId id, void* value,
                    Lists lists = Lists::copy);

/// Checks the fields, the rules that span them, and that the component may join the entity's others.
Status check_component(const Simulation& simulation, Place place, ComponentId id, const void* value);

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
Error missing_component(ComponentId id);

/// Also turns the entity to face its velocity.
void write_velocity(Place place, Vec3 velocity, Space space);

/// An unused id of the form "stem#number".
Name make_up_id(Simulation& simulation, Name stem);

/// Fails if the id is taken or the storage is full.
Status check_can_create(const Simulation& simulation, const Storage& storage, Name id);

/// A new entity like `original`, which may be a prefab. Returns its slot.
std::uint32_t copy_entity(Simulation& simulation, Place original, Name id);

/// Removes an entity during a step, with an EntityDestroyed event.
void destroy_with_event(Simulation& simulation, std::uint32_t slot);

}  // namespace veer::detail
