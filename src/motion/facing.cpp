#include "motion/facing.hpp"

#include "motion/checks.hpp"

namespace veer {

template <Vector V>
Result<V> face(V forward, Like<V> direction, ScalarOf<V> dt, const FaceOptions& options) noexcept {
    using T = ScalarOf<V>;
    VEER_TRY(detail::check_direction("forward", forward));
    VEER_TRY(detail::check_finite("direction", direction));
    VEER_TRY(detail::check_non_negative("dt", dt));
    VEER_TRY(detail::check_option<T>("options.turn_rate", options.turn_rate));
    VEER_TRY(detail::check_option<T>("options.dead_zone", options.dead_zone));
    return detail::turned_toward(detail::unit(forward), direction, static_cast<T>(options.turn_rate) * dt,
                                 static_cast<T>(options.dead_zone));
}

template <Vector V>
    requires(V::dimensions == 3)
Result<ScalarOf<V>> bank(V forward, Like<V> acceleration, ScalarOf<V> angle, ScalarOf<V> dt,
                         const BankOptions& options) noexcept {
    VEER_TRY(detail::check_direction("forward", forward));
    VEER_TRY(detail::check_finite("acceleration", acceleration));
    VEER_TRY(detail::check_finite("angle", angle));
    VEER_TRY(detail::check_non_negative("dt", dt));
    VEER_TRY(detail::check_in_range("options.max_angle", options.max_angle, 0, 1.5));
    VEER_TRY(detail::check_positive("options.gravity", options.gravity));
    VEER_TRY(detail::check_non_negative("options.response_time", options.response_time));
    return detail::next_bank(detail::unit(forward), acceleration, angle, dt, options);
}

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a type
#define VEER_INSTANTIATE(V) template VEER_API Result<V> face(V, V, ScalarOf<V>, const FaceOptions&) noexcept;
VEER_FOR_EACH_VECTOR(VEER_INSTANTIATE)
#undef VEER_INSTANTIATE

template VEER_API Result<float> bank(Vec3, Vec3, float, float, const BankOptions&) noexcept;
template VEER_API Result<double> bank(Vec3d, Vec3d, double, double, const BankOptions&) noexcept;

}  // namespace veer
