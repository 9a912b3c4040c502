#pragma once

// Far from the origin, floats lie so far apart that a step would be rounded up, down or away. There, what
// rounding has taken from a position is kept as its remainder, and added to the next step.

#include "math/vector.hpp"

namespace veer::detail {

/// A coordinate of a lower magnitude has no use for a remainder: a step is rounded by at most 0.00003.
inline constexpr float far_coordinate = 1024;

inline bool is_far(Vec3 position) noexcept {
    return largest_component(position) >= far_coordinate;
}

/// `remainder`, or 0 if it is more than rounding can have taken from `coordinate`: the body was then stopped,
/// or put elsewhere.
inline float valid_remainder(float coordinate, float remainder) noexcept {
    return abs(coordinate) >= far_coordinate && coordinate + remainder == coordinate ? remainder : 0;
}

/// What to add to `start` for a move by `step`.
inline Vec3 with_remainder(Vec3 start, Vec3 step, Vec3 remainder) noexcept {
    if (!is_far(start + step)) return step;
    const auto owed = [](float from, float by, float left) {
        return abs(from) >= far_coordinate ? by + valid_remainder(from, left) : by;
    };
    return {owed(start.x, step.x, remainder.x), owed(start.y, step.y, remainder.y),
            owed(start.z, step.z, remainder.z)};
}

/// The remainder after a move by `step` that has led from `start` to `end`.
inline Vec3 remainder_after(Vec3 start, Vec3 step, Vec3 remainder, Vec3 end) noexcept {
    if (!is_far(start + step)) return remainder;
    const Vec3 left = with_remainder(start, step, remainder) - (end - start);
    return {valid_remainder(end.x, left.x), valid_remainder(end.y, left.y), valid_remainder(end.z, left.z)};
}

}  // namespace veer::detail
