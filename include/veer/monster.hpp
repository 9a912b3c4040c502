#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>

#include "veer/api.h"
#include "veer/result.hpp"
#include "veer/steering.hpp"
#include "veer/vec.hpp"

namespace veer {

/// The longest interval, cooldown or step, in seconds: about 115 days.
inline constexpr double max_cooldown_seconds = 1e7;

/// What one step does to a weapon.
struct CooldownStep {
    std::int64_t shots = 0;  ///< More than one when the interval is shorter than the step.
    double cooldown = 0;     ///< Seconds until the next shot. Store it, as a double, for the next call.
};

/// Counts `cooldown` down by `dt` and fires every `interval`, all in seconds. Interval 0 never fires.
/// Overshoot is carried: from cooldown 0, N calls fire floor((N - 1) * dt / interval) + 1 shots.
/// A float such as 0.1f or 1.0f / 60 counts as the fraction that it stands for.
/// Fails if a time is negative, not finite or above max_cooldown_seconds, or an interval other than 0
/// is below a microsecond.
VEER_API Result<CooldownStep> step_cooldown(double cooldown, double interval, double dt) noexcept;

/// Something that a monster may aim at. An id must not be used again for a newcomer.
template <Vector V>
struct TargetCandidate {
    std::uint64_t id = 0;
    V position;
};

/// Keeps a monster from flicking between targets.
struct RetargetOptions {
    std::optional<std::uint64_t> current;  ///< The target so far. It may be gone.
    double retarget_margin = 0.1;          ///< Another must be nearer by more than this distance.
};

/// The id of the candidate to aim at: the nearest, the lower id on a tie, or none without candidates.
/// Fails if a position is not finite or the margin is negative.
template <Vector V>
VEER_API Result<std::optional<std::uint64_t>> nearest_target(
    V position, Like<std::span<const TargetCandidate<V>>> candidates,
    const RetargetOptions& options = {}) noexcept;

/// Where a missile is sent. Without a target, every kind is `forward`.
enum class Aim : int {
    direct,   ///< At the target's position.
    lead,     ///< At the point of interception, or directly if the missile is too slow.
    forward,  ///< Along the missile's own `direction`.
};

/// An angle in the plane, Euler angles in space.
template <Vector V>
using RotationOf = std::conditional_t<V::dimensions == 2, ScalarOf<V>, V>;

/// What a monster aims at.
template <Vector V>
struct AimTarget {
    V position;
    V velocity;
};

/// Who fires, and at what.
template <Vector V>
struct Shooter {
    std::uint64_t id = 0;
    V position;
    RotationOf<V> rotation{};  ///< Handed on to the missile.
    std::optional<AimTarget<V>> target;
};

/// The kind of missile. Offset and direction are along the world's axes.
template <Vector V>
struct MissileOptions {
    Aim aim = Aim::direct;
    V muzzle_offset = {20, 0};
    V direction = {-1, 0};    ///< Of any length but zero.
    ScalarOf<V> speed = 200;  ///< World units a second.
    ScalarOf<V> damage = 10;
    ScalarOf<V> lifetime = 3;  ///< Seconds.
    bool from_player = false;
};

/// A missile for the host to create.
template <Vector V>
struct MissileLaunch {
    std::uint64_t owner = 0;
    V position;
    RotationOf<V> rotation{};
    V direction;  ///< Unit.
    V velocity;
    ScalarOf<V> damage = 0;
    ScalarOf<V> lifetime = 0;
    bool from_player = false;
};

/// The missile of one shot, aimed from the muzzle.
/// Fails if an input is not finite, the direction is zero, or speed, damage or lifetime is negative.
template <Vector V>
VEER_API Result<MissileLaunch<V>> launch_missile(const Shooter<V>& shooter,
                                                 const MissileOptions<V>& options = {}) noexcept;

}  // namespace veer
