#pragma once

// The way into a World for the layers above it.

#include <span>

#include "reflect/reader.hpp"
#include "world/simulation.hpp"

namespace veer::detail {

struct WorldAccess {
    static Simulation& of(World& world) { return *world.state_; }
    static const Simulation& of(const World& world) { return *world.state_; }
};

/// Starts from the entity's component, or else the defaults, and reads the members of `fields` over it.
/// Stores the result if all is well, and otherwise leaves the problems in `reader`.
void merge_component(World& world, Entity entity, ComponentId id, const Value& fields, Reader& reader);

/// World::schedule(), with every problem left in `reader`. `command` is a record without its tick.
void schedule_command(World& world, std::uint64_t tick, const Value& command, Reader& reader);

/// The arguments of each command. `set` also takes a `value`.
std::span<const Record* const> command_records();

/// The payload of each event, in the order of the Event variant.
std::span<const Record* const> event_records();

/// The struct that event_records()[event.index()] describes.
const void* event_payload(const Event& event);

}  // namespace veer::detail
