#pragma once

#include "math/vector.hpp"
#include "motion/intercept.hpp"
#include "veer/monster.hpp"

namespace veer::detail {

/// veer::step_cooldown without the checks. Times above max_cooldown_seconds count as that.
/// With interval 0 it is an exact timer, which also serves for a lifetime.
CooldownStep advance_cooldown(double cooldown, double interval, double dt) noexcept;

/// A burst that is under way, and what one step did to it.
struct BurstStep {
    std::int64_t left = 0;  ///< Volleys still to come.
    double cooldown = 0;    ///< Seconds until the next of them.
    std::int64_t volleys = 0;
};

/// Goes on with a burst for `dt`, and begins `shots` new ones of `count` volleys, `interval` apart.
/// What is left of a burst is fired at once when the next begins, so that no volley is lost.
BurstStep advance_burst(BurstStep burst, std::int64_t shots, int count, double interval, double dt) noexcept;

/// Chooses among the candidates that it is shown, in any order.
class TargetPicker {
public:
    explicit TargetPicker(const RetargetOptions& options) noexcept : options_(options) {}

    void consider(std::uint64_t id, double distance) noexcept {
        if (id == options_.current) current_distance_ = distance;
        if (!nearest_ || distance < nearest_distance_ || (distance == nearest_distance_ && id < *nearest_)) {
            nearest_ = id;
            nearest_distance_ = distance;
        }
    }

    /// How far away the current target may be and still be kept.
    double keeping_distance() const noexcept { return nearest_distance_ + options_.retarget_margin; }

    std::optional<std::uint64_t> choice() const noexcept {
        const bool keeps = current_distance_ && *current_distance_ <= keeping_distance();
        return keeps ? options_.current : nearest_;
    }

private:
    RetargetOptions options_;
    std::optional<double> current_distance_;
    std::optional<std::uint64_t> nearest_;
    double nearest_distance_ = 0;
};

/// The unit direction of a missile that starts at `muzzle`.
template <Vector V>
V aim_from(V muzzle, const std::optional<AimTarget<V>>& target, const MissileOptions<V>& options) noexcept {
    if (!target || options.aim == Aim::forward || target->position == muzzle) return unit(options.direction);
    if (options.aim == Aim::lead) {
        const auto meeting =
            find_interception(vector_cast<Vec3d>(muzzle), options.speed, vector_cast<Vec3d>(target->position),
                              vector_cast<Vec3d>(target->velocity));
        if (meeting && !is_zero(meeting->direction)) return vector_cast<V>(meeting->direction);
    }
    return direction_to(muzzle, target->position);
}

/// veer::launch_missile without the checks.
template <Vector V>
MissileLaunch<V> missile_for(const Shooter<V>& shooter, const MissileOptions<V>& options) noexcept {
    const V muzzle = shooter.position + options.muzzle_offset;
    const V direction = aim_from(muzzle, shooter.target, options);
    return {.owner = shooter.id,
            .position = muzzle,
            .rotation = shooter.rotation,
            .direction = direction,
            .velocity = direction * options.speed,
            .damage = options.damage,
            .lifetime = options.lifetime,
            .from_player = options.from_player};
}

}  // namespace veer::detail
