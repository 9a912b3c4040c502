#pragma once

#include <concepts>

namespace veer {

/// A point or direction in the plane.
template <std::floating_point T>
struct BasicVec2 {
    using Scalar = T;
    static constexpr int dimensions = 2;

    T x = 0;
    T y = 0;

    // Only single operations are inline: they round alike under any host's flags.
    friend constexpr BasicVec2 operator+(BasicVec2 a, BasicVec2 b) noexcept { return {a.x + b.x, a.y + b.y}; }
    friend constexpr BasicVec2 operator-(BasicVec2 a, BasicVec2 b) noexcept { return {a.x - b.x, a.y - b.y}; }
    friend constexpr BasicVec2 operator-(BasicVec2 a) noexcept { return {-a.x, -a.y}; }
    friend constexpr BasicVec2 operator*(BasicVec2 a, T scale) noexcept { return {a.x * scale, a.y * scale}; }
    friend constexpr bool operator==(BasicVec2 a, BasicVec2 b) noexcept { return a.x == b.x && a.y == b.y; }
};

/// A point or direction in space.
template <std::floating_point T>
struct BasicVec3 {
    using Scalar = T;
    static constexpr int dimensions = 3;

    T x = 0;
    T y = 0;
    T z = 0;

    friend constexpr BasicVec3 operator+(BasicVec3 a, BasicVec3 b) noexcept {
        return {a.x + b.x, a.y + b.y, a.z + b.z};
    }
    friend constexpr BasicVec3 operator-(BasicVec3 a, BasicVec3 b) noexcept {
        return {a.x - b.x, a.y - b.y, a.z - b.z};
    }
    friend constexpr BasicVec3 operator-(BasicVec3 a) noexcept { return {-a.x, -a.y, -a.z}; }
    friend constexpr BasicVec3 operator*(BasicVec3 a, T scale) noexcept {
        return {a.x * scale, a.y * scale, a.z * scale};
    }
    friend constexpr bool operator==(BasicVec3 a, BasicVec3 b) noexcept {
        return a.x == b.x && a.y == b.y && a.z == b.z;
    }
};

using Vec2 = BasicVec2<float>;
using Vec3 = BasicVec3<float>;
using Vec2d = BasicVec2<double>;
using Vec3d = BasicVec3<double>;

/// The four vector types that the functions are compiled for.
template <class V>
concept Vector =
    std::same_as<V, Vec2> || std::same_as<V, Vec3> || std::same_as<V, Vec2d> || std::same_as<V, Vec3d>;

template <Vector V>
using ScalarOf = typename V::Scalar;

/// The axes that are steered. In a plane the third coordinate is carried unchanged.
enum class Space : int { xz, xy, xyz };

}  // namespace veer
