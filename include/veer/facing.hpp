#pragma once

// Which way a body points, apart from how it moves. The conventions are those of veer/steering.hpp.

#include "veer/api.h"
#include "veer/steering.hpp"

namespace veer {

struct FaceOptions {
    /// Radians a second.
    double turn_rate = 6;
    /// A direction no longer than this is ignored, so that a body at rest or on its target does not spin.
    double dead_zone = 0.05;
};

/// The unit vector that `forward` (not zero) becomes by turning toward `direction` for `dt` seconds, the
/// short way round. Pass the velocity, or the offset to a target.
template <Vector V>
VEER_API Result<V> face(V forward, Like<V> direction, ScalarOf<V> dt,
                        const FaceOptions& options = {}) noexcept;

struct BankOptions {
    /// The steepest bank, up to 1.5.
    double max_angle = 0.8;
    /// The sideways acceleration that would bank it by 45 degrees. More than 0.
    double gravity = 9.81;
    /// How soon the bank follows the acceleration.
    double response_time = 0.25;
};

/// What the bank `angle` becomes in `dt` seconds, as a flyer leans into its turn. Up is +y, and a positive
/// angle leans toward +z when `forward` (not zero) is +x.
template <Vector V>
    requires(V::dimensions == 3)
VEER_API Result<ScalarOf<V>> bank(V forward, Like<V> acceleration, ScalarOf<V> angle, ScalarOf<V> dt,
                                  const BankOptions& options = {}) noexcept;

}  // namespace veer
