#pragma once

// Calling a game's functions within a step, and lending them the world's arrays.

#include <span>

#include "world/simulation.hpp"

namespace veer::detail {

/// Runs a game's system, or has its behavior desire velocities. What goes wrong fails the step.
void run_game_system(Simulation& simulation, const SystemSpec& system);

/// Gives the error with which the game refuses the command. What else goes wrong fails the step.
Status run_game_command(Simulation& simulation, const CommandSpec& spec, const QueuedCommand& command);

/// For ComponentSpec::steer: blends what a game's behavior has desired.
void blend_desired(Chunk& chunk);

/// A component's column, with a value for each slot there is now; those of entities without the component
/// mean nothing. It stays where it is until the game's function returns. Only in Access::read may it be
/// shorter, and end after the last entity that has the component.
Result<std::span<std::byte>> lend_column(Simulation& simulation, ComponentId id, bool writes) noexcept;

/// The same for a loop, which goes on to take what it writes from Pool::column_to_write().
Status open_column(Simulation& simulation, ComponentId id, bool writes) noexcept;

/// World::emit_event().
Status emit_event(Simulation& simulation, const Type& kind, const void* payload) noexcept;

/// As visit_agents(), in slot order on this thread.
Status visit_agents_in_order(const Simulation& simulation, ComponentId behavior,
                             FunctionRef<Status(const AgentRun&)> visit);

}  // namespace veer::detail
