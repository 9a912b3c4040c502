#include "math/vector.hpp"

namespace veer::detail {
namespace {

/// A power of two that brings a vector whose square is not safe into the safe range.
template <Vector V>
ScalarOf<V> safe_scale(V v) {
    using T = ScalarOf<V>;
    constexpr auto up = static_cast<T>(sizeof(T) == 4 ? 0x1p100 : 0x1p700);
    constexpr auto down = static_cast<T>(sizeof(T) == 4 ? 0x1p-70 : 0x1p-520);
    return largest_component(v) < 1 ? up : down;
}

}  // namespace

template <Vector V>
ScalarOf<V> rescaled_length(V v) noexcept {
    const auto scale = safe_scale(v);
    return sqrt(squared_length(v * scale)) / scale;
}

template <Vector V>
V rescaled_unit(V v) noexcept {
    const V scaled = v * safe_scale(v);
    return divide(scaled, sqrt(squared_length(scaled)));
}

template <Vector V>
V rescaled_limit(V v, ScalarOf<V> max_length) noexcept {
    const auto scale = safe_scale(v);
    const V scaled = v * scale;
    const auto scaled_length = sqrt(squared_length(scaled));
    if (scaled_length <= max_length * scale) return v;
    return divide(scaled, scaled_length) * max_length;
}

#define VEER_INSTANTIATE(V)                           \
    template ScalarOf<V> rescaled_length(V) noexcept; \
    template V rescaled_unit(V) noexcept;             \
    template V rescaled_limit(V, ScalarOf<V>) noexcept;
VEER_FOR_EACH_VECTOR(VEER_INSTANTIATE)

}  // namespace veer::detail
