#pragma once

#include "veer/goal_seek.hpp"

namespace veer::detail {

/// veer::goal_seek without the checks. Compiled for the four vector types.
template <Vector V>
GoalSteering<V> steer_to_goal(const Pitch<V>& pitch, const GoalSeekOptions& options) noexcept;

}  // namespace veer::detail
