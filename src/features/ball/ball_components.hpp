#pragma once

#include <optional>

#include "veer/components/ball.hpp"
#include "world/registry.hpp"

namespace veer::detail {

template <>
struct StateOf<Ball> {
    std::optional<Vec3> home;  ///< Where it lay before its first step, and returns after a goal.
    EntityRef toucher;         ///< A handle to who pushed it last.
    Name toucher_id;           ///< Kept apart, since the toucher may be gone by the goal.
    bool is_in_goal = false;   ///< It has scored, and not yet left.
};

}  // namespace veer::detail
