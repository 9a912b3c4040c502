#include "veer/vector_math.hpp"

#include "math/check.hpp"
#include "math/extended.hpp"

namespace veer::vector_math {
namespace {

template <Vector V>
Status check_operands(V a, V b) {
    VEER_TRY(detail::check_finite("a", a));
    return detail::check_finite("b", b);
}

/// The dot product, also where single products overflow and then cancel.
double stable_dot(Vec3d a, Vec3d b) {
    using detail::exponent_of;
    using detail::times_power_of_two;

    // Each factor is brought to about 1, and each product is then scaled against the largest.
    int top_exponent = -4000;
    for (int axis = 0; axis < 3; ++axis) {
        const double x = detail::component(a, axis);
        const double y = detail::component(b, axis);
        if (x != 0 && y != 0) top_exponent = detail::max(top_exponent, exponent_of(x) + exponent_of(y));
    }
    // Placing the largest near the top of the range leaves the most room below it.
    const int shift = 990 - top_exponent;
    for (int axis = 0; axis < 3; ++axis) {
        const double x = detail::component(a, axis);
        const double y = detail::component(b, axis);
        detail::set_component(a, axis, times_power_of_two(x, -exponent_of(x)));
        detail::set_component(b, axis, x == 0 ? 0 : times_power_of_two(y, exponent_of(x) + shift));
    }
    return times_power_of_two(detail::precise_dot(a, b).high, -shift);
}

}  // namespace

template <Vector V>
Result<V> add(V a, std::type_identity_t<V> b) noexcept {
    VEER_TRY(check_operands(a, b));
    return detail::representable("add", a + b);
}

template <Vector V>
Result<V> subtract(V a, std::type_identity_t<V> b) noexcept {
    VEER_TRY(check_operands(a, b));
    return detail::representable("subtract", a - b);
}

template <Vector V>
Result<V> scale(V v, ScalarOf<V> factor) noexcept {
    VEER_TRY(detail::check_finite("v", v));
    VEER_TRY(detail::check_finite("factor", factor));
    return detail::representable("scale", v * factor);
}

template <Vector V>
Result<ScalarOf<V>> dot(V a, std::type_identity_t<V> b) noexcept {
    VEER_TRY(check_operands(a, b));
    const double product = stable_dot(detail::vector_cast<Vec3d>(a), detail::vector_cast<Vec3d>(b));
    return detail::representable("dot", static_cast<ScalarOf<V>>(product));
}

template <Vector V>
Result<ScalarOf<V>> length(V v) noexcept {
    VEER_TRY(detail::check_finite("v", v));
    return detail::representable("length", detail::length(v));
}

template <Vector V>
Result<ScalarOf<V>> distance(V a, std::type_identity_t<V> b) noexcept {
    VEER_TRY(check_operands(a, b));
    return detail::representable("distance", detail::distance(a, b));
}

template <Vector V>
Result<V> normalize(V v) noexcept {
    VEER_TRY(detail::check_finite("v", v));
    return detail::unit(v);
}

template <Vector V>
Result<V> limit_magnitude(V v, ScalarOf<V> max_magnitude) noexcept {
    VEER_TRY(detail::check_finite("v", v));
    VEER_TRY(detail::check_non_negative("max_magnitude", max_magnitude));
    return detail::limit(v, max_magnitude);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define VEER_INSTANTIATE(V)                                        \
    template VEER_API Result<V> add(V, V) noexcept;                \
    template VEER_API Result<V> subtract(V, V) noexcept;           \
    template VEER_API Result<V> scale(V, ScalarOf<V>) noexcept;    \
    template VEER_API Result<ScalarOf<V>> dot(V, V) noexcept;      \
    template VEER_API Result<ScalarOf<V>> length(V) noexcept;      \
    template VEER_API Result<ScalarOf<V>> distance(V, V) noexcept; \
    template VEER_API Result<V> normalize(V) noexcept;             \
    template VEER_API Result<V> limit_magnitude(V, ScalarOf<V>) noexcept;
// NOLINTEND(bugprone-macro-parentheses)
VEER_FOR_EACH_VECTOR(VEER_INSTANTIATE)

}  // namespace veer::vector_math
