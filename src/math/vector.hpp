#pragma once

// Unchecked vector arithmetic. Lengths and directions are scale-stable: right for subnormal and for huge
// components. The checked public helpers of the same names are hidden from argument-dependent lookup
// (veer/vector_math.hpp), so an unqualified call in veer::detail means the function here.

#include <array>
#include "math/scalar.hpp"
#include "veer/vec.hpp"

namespace veer::detail {

/// Axis 0 is x, 1 is y and 2 is z.
template <Vector V>
constexpr ScalarOf<V> component(V v, int axis) noexcept {
    if constexpr (V::dimensions == 3) {
        if (axis == 2) return v.z;
    }
    return axis == 0 ? v.x : v.y;
}

template <Vector V>
constexpr void set_component(V& v, int axis, ScalarOf<V> value) noexcept {
    if constexpr (V::dimensions == 3) {
        if (axis == 2) v.z = value;
    }
    if (axis == 0) v.x = value;
    if (axis == 1) v.y = value;
}

/// Converts precision or dimension. A missing z is zero, and a spare one is dropped.
template <Vector To, Vector From>
constexpr To vector_cast(From v) noexcept {
    using T = ScalarOf<To>;
    To result{static_cast<T>(v.x), static_cast<T>(v.y)};
    if constexpr (To::dimensions == 3 && From::dimensions == 3) result.z = static_cast<T>(v.z);
    return result;
}

/// `v` in double, with as many dimensions.
template <Vector V>
constexpr auto to_double(V v) noexcept {
    return vector_cast<std::conditional_t<V::dimensions == 2, Vec2d, Vec3d>>(v);
}

constexpr Vec3 to_float(Vec3d v) noexcept {
    return vector_cast<Vec3>(v);
}

template <Vector V>
constexpr bool is_finite(V v) noexcept {
    if constexpr (V::dimensions == 3) {
        if (!is_finite(v.z)) return false;
    }
    return is_finite(v.x) && is_finite(v.y);
}

template <Vector V>
constexpr bool is_zero(V v) noexcept {
    return v == V{};
}

template <Vector V>
constexpr V divide(V v, ScalarOf<V> divisor) noexcept {
    if constexpr (V::dimensions == 3) {
        return {v.x / divisor, v.y / divisor, v.z / divisor};
    } else {
        return {v.x / divisor, v.y / divisor};
    }
}

/// The greatest absolute value among the components.
template <Vector V>
constexpr ScalarOf<V> largest_component(V v) noexcept {
    const auto in_plane = max(abs(v.x), abs(v.y));
    if constexpr (V::dimensions == 3) {
        return max(in_plane, abs(v.z));
    } else {
        return in_plane;
    }
}

template <Vector V>
constexpr ScalarOf<V> dot(V a, V b) noexcept {
    if constexpr (V::dimensions == 3) {
        return a.x * b.x + a.y * b.y + a.z * b.z;
    } else {
        return a.x * b.x + a.y * b.y;
    }
}

/// Positive when `b` is anticlockwise from `a`.
template <class T>
constexpr T cross(BasicVec2<T> a, BasicVec2<T> b) noexcept {
    return a.x * b.y - a.y * b.x;
}

template <class T>
constexpr BasicVec3<T> cross(BasicVec3<T> a, BasicVec3<T> b) noexcept {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// A quarter turn anticlockwise: +x gives +y.
template <class T>
constexpr BasicVec2<T> perpendicular(BasicVec2<T> v) noexcept {
    return {-v.y, v.x};
}

/// A level vector at a right angle to `v`, not of the same length: +x gives +z, and +y gives -x.
/// Zero only for zero.
template <class T>
constexpr BasicVec3<T> perpendicular(BasicVec3<T> v) noexcept {
    if (v.x == 0 && v.z == 0) return {-v.y, 0, 0};
    return {-v.z, 0, v.x};
}

template <Vector V>
constexpr ScalarOf<V> squared_length(V v) noexcept {
    return dot(v, v);
}

/// Below this a sum of squares may have lost bits to underflow.
template <std::floating_point T>
inline constexpr T smallest_safe_square = static_cast<T>(sizeof(T) == 4 ? 0x1p-100 : 0x1p-900);

template <std::floating_point T>
constexpr bool is_safe_square(T square) noexcept {
    return square >= smallest_safe_square<T> && square <= largest<T>;
}

// The slow paths, for vectors whose squared length is not safe.
template <Vector V>
ScalarOf<V> rescaled_length(V v) noexcept;
template <Vector V>
V rescaled_unit(V v) noexcept;
template <Vector V>
V rescaled_limit(V v, ScalarOf<V> max_length) noexcept;

/// Infinite only when the true length cannot be represented.
template <Vector V>
inline ScalarOf<V> length(V v) noexcept {
    const auto square = squared_length(v);
    if (is_safe_square(square)) [[likely]] {
        return sqrt(square);
    }
    return is_zero(v) ? 0 : rescaled_length(v);
}

template <Vector V>
inline ScalarOf<V> distance(V a, V b) noexcept {
    return length(b - a);
}

/// The direction of a finite `v`. Zero only for zero.
template <Vector V>
inline V unit(V v) noexcept {
    const auto square = squared_length(v);
    if (is_safe_square(square)) [[likely]] {
        return divide(v, sqrt(square));
    }
    return is_zero(v) ? V{} : rescaled_unit(v);
}

/// `unit(to - from)`, also where the difference overflows.
template <Vector V>
inline V direction_to(V from, V to) noexcept {
    const V offset = to - from;
    if (is_safe_square(squared_length(offset)) || is_finite(offset)) [[likely]] {
        return unit(offset);
    }
    return unit(to * ScalarOf<V>{0.5} - from * ScalarOf<V>{0.5});
}

/// A finite `v`, shortened to `max_length` (not negative) if it is longer.
template <Vector V>
inline V limit(V v, ScalarOf<V> max_length) noexcept {
    const auto square = squared_length(v);
    if (square + smallest_safe_square<ScalarOf<V>> < max_length * max_length) return v;
    if (!is_safe_square(square)) [[unlikely]] {
        return rescaled_limit(v, max_length);
    }
    const auto actual = sqrt(square);
    return actual <= max_length ? v : divide(v, actual) * max_length;
}

/// The coordinates of V as pointers to members: `for (const auto axis : axes_of<V>) point.*axis = 0`.
template <Vector V>
inline constexpr auto axes_of = [] {
    if constexpr (V::dimensions == 2) {
        return std::array{&V::x, &V::y};
    } else {
        return std::array{&V::x, &V::y, &V::z};
    }
}();

}  // namespace veer::detail

/// Expands `MACRO(V)` for each vector type, to instantiate templates.
#define VEER_FOR_EACH_VECTOR(MACRO) MACRO(Vec2) MACRO(Vec3) MACRO(Vec2d) MACRO(Vec3d)
