#pragma once

#include "veer/steering.hpp"
#include "veer/vec.hpp"

namespace veer {

/// The shapes of meshes, colliders and goals. Cylinders and capsules stand along their own y axis.
enum class Primitive : int { box, sphere, cylinder, capsule };

/// A ray, or with a radius a swept ball: `origin`, unit `direction`, `max_distance` and `radius`.
using CastRequest = ObstacleCast<Vec3>;

/// The first contact: `distance` and `normal`. A cast that starts inside and is not leaving hits at 0.
using CastHit = ObstacleHit<Vec3>;

}  // namespace veer
