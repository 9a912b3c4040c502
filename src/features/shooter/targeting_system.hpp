#pragma once

#include "veer/components/shooter.hpp"
#include "world/simulation.hpp"

namespace veer::detail {

/// The handle of the entity with `tag` that is nearest to the one in `slot`, or nothing.
Target nearest_tagged(Simulation& simulation, std::uint32_t slot, Name tag, const RetargetOptions& options);

/// What the monster in `slot` would aim at now: a point, a living entity's handle, or nothing.
Target find_target(Simulation& simulation, std::uint32_t slot, const MonsterAI& monster);

/// Puts the turns in the order of their entities' keys, so that the ids which they make up, and who meets a
/// limit, do not depend on the order in which the entities were made.
void sort_turns(Simulation& simulation);

}  // namespace veer::detail
