#pragma once

#include <optional>

#include "veer/vec.hpp"

namespace veer::detail {

template <Vector V>
struct Interception {
    /// Infinite if it is too large to represent.
    ScalarOf<V> time;
    /// The unit direction to the meeting point; zero if that is the origin.
    V direction;
};

/// The earliest meeting of something that leaves `origin` at `speed` with a target of constant velocity.
/// For finite inputs of any size.
std::optional<Interception<Vec3d>> find_interception(Vec3d origin, double speed, Vec3d target_position,
                                                     Vec3d target_velocity) noexcept;

}  // namespace veer::detail
