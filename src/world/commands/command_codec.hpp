#pragma once

#include "reflect/reader.hpp"
#include "world/simulation.hpp"

namespace veer::detail {

/// Fails unless the world has a prefab called `name`. The error suggests the right one.
Status check_prefab_name(const Simulation& simulation, std::string_view place, std::string_view name);

/// Checks a command's record and queues it, or else leaves its problems in `reader`.
void queue_command(Simulation& simulation, std::uint64_t tick, const Value& command, Reader& reader);

/// Whether queue_command() would accept the record now.
Status check_command(const Simulation& simulation, const Value& command);

/// The record that queues the same command again.
Value describe_command(const QueuedCommand& command, const Simulation& simulation);

std::uint64_t digest_command(const Catalog& catalog, const QueuedCommand& command);

/// Has the world learn the names that `reader` met from `first_mention` onward.
void learn_mentions(Simulation& simulation, const Reader& reader, std::size_t first_mention);

}  // namespace veer::detail
