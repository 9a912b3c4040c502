#pragma once

// A world keeps Vec3 throughout. In a plane, formulas get vectors whose third coordinate is zero.

#include <array>
#include <string_view>
#include "veer/result.hpp"

#include "math/vector.hpp"
#include "spatial/shape.hpp"

namespace veer::detail {

/// By Space, as scenes and saves write them.
inline constexpr std::array<std::string_view, 3> space_names = {"xz", "xy", "xyz"};

inline std::string_view name_of(Space space) {
    return space_names[static_cast<std::size_t>(space)];
}

/// `steered`, with the coordinate that `space` does not steer taken from `original`.
inline Vec3 carrying(Vec3 steered, Vec3 original, Space space) {
    return {steered.x, space == Space::xz ? original.y : steered.y,
            space == Space::xy ? original.z : steered.z};
}

/// For formulas that differ between two and three dimensions. The plane of xyz is the ground, xz.
template <Vector V>
V project(Vec3 vector, Space space) {
    if constexpr (V::dimensions == 3) {
        return vector;
    } else {
        return {vector.x, space == Space::xy ? vector.y : vector.z};
    }
}

inline Vec3 unproject(Vec2 vector, Space space) {
    return space == Space::xy ? Vec3{vector.x, vector.y, 0} : Vec3{vector.x, 0, vector.y};
}

inline Vec3 unproject(Vec3 vector, Space /*space*/) {
    return vector;
}

template <Vector V>
BasicAgent<V> project(const Agent3& agent, Space space) {
    return {.position = project<V>(agent.position, space),
            .velocity = project<V>(agent.velocity, space),
            .max_speed = agent.max_speed,
            .max_acceleration = agent.max_acceleration,
            .response_time = agent.response_time,
            .id = agent.id};
}

inline Status check_direction(std::string_view place, Vec3 direction, Space space) {
    if (!is_zero(in_space(direction, space))) return {};
    return Error(ErrorCode::invalid_argument, place, "must not be zero in the world's space");
}

/// `place` names the field `min`.
inline Status check_corners(std::string_view place, Vec3 min, Vec3 max, Space space) {
    const Vec3 size = in_space(max - min, space);
    if (size.x >= 0 && size.y >= 0 && size.z >= 0) return {};
    const std::string_view axis = size.x < 0 ? "x" : (size.y < 0 ? "y" : "z");
    return Error(ErrorCode::invalid_argument, {place}, {"is above max along ", axis, "; swap them"});
}

}  // namespace veer::detail
