#include "math/check.hpp"
#include "math/trig.hpp"
#include "veer/trig.hpp"

namespace veer::trig {

template <std::floating_point T>
Result<T> sin(T angle) noexcept {
    VEER_TRY(detail::check_finite("angle", angle));
    return detail::sin(angle);
}

template <std::floating_point T>
Result<T> cos(T angle) noexcept {
    VEER_TRY(detail::check_finite("angle", angle));
    return detail::cos(angle);
}

template <std::floating_point T>
Result<T> atan2(T y, T x) noexcept {
    VEER_TRY(detail::check_finite("y", y));
    VEER_TRY(detail::check_finite("x", x));
    return detail::atan2(y, x);
}

template <std::floating_point T>
Result<T> acos(T x) noexcept {
    VEER_TRY(detail::check_in_range("x", x, -1, 1));
    return detail::acos(x);
}

#define VEER_INSTANTIATE(T)                           \
    template VEER_API Result<T> sin(T) noexcept;      \
    template VEER_API Result<T> cos(T) noexcept;      \
    template VEER_API Result<T> atan2(T, T) noexcept; \
    template VEER_API Result<T> acos(T) noexcept;
VEER_INSTANTIATE(float)
VEER_INSTANTIATE(double)

}  // namespace veer::trig
