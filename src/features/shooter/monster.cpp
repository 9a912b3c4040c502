#include "features/shooter/monster.hpp"

#include "math/check_each.hpp"

namespace veer {
namespace {

using detail::check_finite;
using detail::check_non_negative;

template <Vector V>
Status check_shooter(const Shooter<V>& shooter) noexcept {
    VEER_TRY(check_finite("shooter.position", shooter.position));
    VEER_TRY(check_finite("shooter.rotation", shooter.rotation));
    if (!shooter.target) return {};
    VEER_TRY(check_finite("shooter.target.position", shooter.target->position));
    return check_finite("shooter.target.velocity", shooter.target->velocity);
}

template <Vector V>
Status check_missile(const MissileOptions<V>& options) noexcept {
    if (options.aim != Aim::direct && options.aim != Aim::lead && options.aim != Aim::forward) {
        return Error(ErrorCode::invalid_argument, "options.aim", "must be direct, lead or forward");
    }
    VEER_TRY(check_finite("options.muzzle_offset", options.muzzle_offset));
    VEER_TRY(detail::check_direction("options.direction", options.direction));
    VEER_TRY(check_non_negative("options.speed", options.speed));
    VEER_TRY(check_non_negative("options.damage", options.damage));
    return check_non_negative("options.lifetime", options.lifetime);
}

}  // namespace

template <Vector V>
Result<std::optional<std::uint64_t>> nearest_target(V position,
                                                    Like<std::span<const TargetCandidate<V>>> candidates,
                                                    const RetargetOptions& options) noexcept {
    VEER_TRY(check_finite("position", position));
    VEER_TRY(detail::check_each("candidates", candidates, [](const TargetCandidate<V>& candidate) {
        return check_finite("position", candidate.position);
    }));
    VEER_TRY(check_non_negative("options.retarget_margin", options.retarget_margin));
    const auto picker_at = [&](double scale) {
        RetargetOptions scaled = options;
        scaled.retarget_margin *= scale;
        detail::TargetPicker picker(scaled);
        for (const TargetCandidate<V>& candidate : candidates) {
            picker.consider(candidate.id, detail::distance(detail::to_double(position) * scale,
                                                           detail::to_double(candidate.position) * scale));
        }
        return picker;
    };
    const detail::TargetPicker picker = picker_at(1);
    // At an eighth, no distance overflows, even with the margin.
    return detail::is_finite(picker.keeping_distance()) ? picker.choice() : picker_at(0.125).choice();
}

template <Vector V>
Result<MissileLaunch<V>> launch_missile(const Shooter<V>& shooter,
                                        const MissileOptions<V>& options) noexcept {
    VEER_TRY(check_shooter(shooter));
    VEER_TRY(check_missile(options));
    VEER_TRY(detail::representable("options.muzzle_offset", shooter.position + options.muzzle_offset));
    return detail::missile_for(shooter, options);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define VEER_INSTANTIATE(V)                                                       \
    template VEER_API Result<std::optional<std::uint64_t>> nearest_target<V>(     \
        V, std::span<const TargetCandidate<V>>, const RetargetOptions&) noexcept; \
    template VEER_API Result<MissileLaunch<V>> launch_missile(const Shooter<V>&,  \
                                                              const MissileOptions<V>&) noexcept;
VEER_FOR_EACH_VECTOR(VEER_INSTANTIATE)
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace veer
