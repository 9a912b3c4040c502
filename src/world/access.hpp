#pragma once

// The way into a World for the layers above it.

#include "reflect/reader.hpp"
#include "world/simulation.hpp"

namespace veer::detail {

struct WorldAccess {
    static World make(std::shared_ptr<const Catalog> catalog) { return World(std::move(catalog)); }
    static Simulation& of(World& world) { return *world.state_; }
    static const Simulation& of(const World& world) { return *world.state_; }
};

/// Starts from the entity's component, or else the defaults, and reads the members of `fields` over it.
/// Stores the result if all is well, and otherwise leaves the problems in `reader`. Within a step, call
/// it from editing().
void merge_component(World& world, Entity entity, ComponentId id, const Value& fields, Reader& reader);

/// World::remove(), by number.
Status remove_component(World& world, Entity entity, ComponentId id) noexcept;

/// World::schedule(), with every problem left in `reader`. `command` is a record without its tick.
void schedule_command(World& world, std::uint64_t tick, const Value& command, Reader& reader);

}  // namespace veer::detail
