#pragma once

// Stations, context steering and queues in a world.

#include "veer/components/tactics.hpp"
#include "world/steering/behavior.hpp"

namespace veer::detail {

void register_stations(Catalog& catalog);
void register_context_steering(Catalog& catalog);
void register_queue(Catalog& catalog);

}  // namespace veer::detail
