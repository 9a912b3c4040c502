#pragma once

#include <span>

#include "world/simulation.hpp"

namespace veer::detail {

/// World::query() for a valid query, whose `component` has been looked up. It may run out of memory.
std::size_t find_entities(Simulation& simulation, const Query& query, ComponentId component,
                          std::span<Found> found);

}  // namespace veer::detail
