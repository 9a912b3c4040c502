#pragma once

#include "veer/components/navigation.hpp"
#include "world/simulation.hpp"

namespace veer::detail {

/// veer::flow_cells, for an entity that has a FlowField. It lets std::bad_alloc through.
FlowCells build_flow_cells(const Simulation& simulation, std::uint32_t slot);

}  // namespace veer::detail
