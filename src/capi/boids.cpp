#include "veer/c/boids.h"

#include "capi/links.hpp"

namespace veer::capi {

template <class Io, Vector V>
void link(Io& io, veer_threat& c, boids::Threat<V>& cpp) {
    VEER_OPTIONAL_FIELD(position);
    VEER_FIELD(flee_distance);
    VEER_FIELD(flee_weight);
}

template <class Io, Vector V>
void link(Io& io, veer_leader& c, boids::Leader<V>& cpp) {
    VEER_OPTIONAL_FIELD(position);
    VEER_FIELD(follow_distance);
    VEER_FIELD(follow_weight);
}

}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

VEER_DEFAULTS(veer_threat, boids::Threat<Vec3d>{})
VEER_DEFAULTS(veer_leader, boids::Leader<Vec3d>{})
VEER_DEFAULTS(veer_bounds, boids::Bounds<Vec3d>{})

veer_status veer_boids_obstacle_avoidance(int32_t dimensions, const veer_vec* position,
                                          const veer_vec* velocity, double avoid_dist, double avoid_weight,
                                          veer_cast_callback raycast, void* raycast_context,
                                          veer_vec* out_force) {
    return call_in(dimensions, VEER_2D_OR_3D(boids::obstacle_avoidance), VEER_OUT(out_force),
                   VEER_IN(position), VEER_IN(velocity), VEER_IN(avoid_dist), VEER_IN(avoid_weight),
                   InCallback<CastCallback>{"raycast", {raycast, raycast_context}, true});
}

veer_status veer_boids_boundary_force(int32_t dimensions, const veer_vec* position,
                                      const veer_bounds* boundary, double force, veer_vec* out_force) {
    return call_in(dimensions, VEER_2D_OR_3D(boids::boundary_force), VEER_OUT(out_force), VEER_IN(position),
                   VEER_IN(boundary), VEER_IN(force));
}

veer_status veer_boids_predator_flee(int32_t dimensions, const veer_vec* position,
                                     const veer_threat* predators, size_t predators_count,
                                     veer_vec* out_force) {
    return call_in(dimensions, VEER_2D_OR_3D(boids::predator_flee), VEER_OUT(out_force), VEER_IN(position),
                   VEER_IN_ARRAY(predators));
}

veer_status veer_boids_leader_follow(int32_t dimensions, const veer_vec* position, const veer_leader* leader,
                                     veer_vec* out_force) {
    return call_in(dimensions, VEER_2D_OR_3D(boids::leader_follow), VEER_OUT(out_force), VEER_IN(position),
                   VEER_IN(leader));
}
