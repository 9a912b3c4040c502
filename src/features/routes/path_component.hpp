#pragma once

#include "features/routes/path.hpp"
#include "veer/components/navigation.hpp"
#include "world/steering/steerer.hpp"

namespace veer::detail {

template <>
struct StateOf<FollowPath> {
    PathProgress3 progress;
    bool is_last_leg = false;
    bool announced = false;  ///< AgentArrived has been sent for this leg.
};

}  // namespace veer::detail
