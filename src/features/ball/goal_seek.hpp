#pragma once

#include "veer/goal_seek.hpp"

namespace veer::detail {

Status check_goal_options(const GoalSeekOptions& options) noexcept;

/// veer::goal_seek without the checks. Compiled for the four vector types.
template <Vector V>
GoalSteering<V> steer_to_goal(const Pitch<V>& pitch, const GoalSeekOptions& options) noexcept;

}  // namespace veer::detail
