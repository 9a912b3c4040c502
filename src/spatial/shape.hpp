#pragma once

#include "math/vector.hpp"
#include "veer/shape.hpp"

namespace veer::detail {

/// A primitive placed in the world. Cylinders and capsules stand along their own y axis.
/// All fields are finite and no size is negative.
struct Shape {
    Primitive primitive = Primitive::box;
    Vec3 position;        ///< The center.
    Vec3 rotation;        ///< Radians: pitch about x, yaw about y, roll about z.
    float width = 1;      ///< Box, along x.
    float height = 1;     ///< Box, cylinder and capsule, along y. A capsule's includes its caps.
    float depth = 1;      ///< Box, along z.
    float radius = 0.5F;  ///< Sphere, cylinder and capsule.
};

/// Turns `vector` as Babylon.js turns a mesh: roll first, then pitch, then yaw.
/// A quarter turn of yaw takes +z to +x.
Vec3d rotate_euler(Vec3d vector, Vec3 rotation) noexcept;

/// `vector` without the coordinate that `space` does not steer.
template <class T>
BasicVec3<T> in_space(BasicVec3<T> vector, Space space) noexcept {
    // Built whole: writing one coordinate and then reading two at once stalls the processor.
    return {vector.x, space == Space::xz ? 0 : vector.y, space == Space::xy ? 0 : vector.z};
}

}  // namespace veer::detail
