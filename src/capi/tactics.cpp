#include "veer/c/tactics.h"

#include "capi/links.hpp"
#include "veer/tactics.hpp"

namespace veer::capi {

template <class Io, Vector V>
void link(Io& io, veer_leader_motion& c, LeaderMotion<V>& cpp) {
    VEER_FIELD(position);
    VEER_FIELD(velocity);
    VEER_FIELD(forward);
    VEER_FIELD(turning);
}

template <class Io>
void link(Io& io, veer_interpose_options& c, InterposeOptions& cpp) {
    VEER_FIELD(share);
}

template <class Io, Vector V>
void link(Io& io, veer_zone& c, Zone<V>& cpp) {
    VEER_FIELD(center);
    VEER_FIELD(radius);
}

template <class Io>
void link(Io& io, veer_hide_options& c, HideOptions& cpp) {
    VEER_FIELD(distance);
    VEER_OPTIONAL_FIELD(panic_distance);
}

template <class Io, Vector V>
void link(Io& io, veer_queuer& c, Queuer<V>& cpp) {
    VEER_FIELD(position);
    VEER_FIELD(velocity);
    VEER_FIELD(heading);
    VEER_FIELD(id);
}

template <class Io>
void link(Io& io, veer_queue_options& c, QueueOptions& cpp) {
    VEER_FIELD(spacing);
    VEER_FIELD(clearance);
}

template <class Io, Vector V>
void link(Io& io, veer_attraction& c, Attraction<V>& cpp) {
    VEER_FIELD(position);
    VEER_FIELD(weight);
}

template <class Io>
void link(Io& io, veer_context_options& c, ContextOptions& cpp) {
    VEER_FIELD(look_ahead);
}

}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

VEER_DEFAULTS(veer_interpose_options, InterposeOptions{})
VEER_DEFAULTS(veer_zone, Zone<Vec3d>{})
VEER_DEFAULTS(veer_hide_options, HideOptions{})
VEER_DEFAULTS(veer_queue_options, QueueOptions{})
VEER_DEFAULTS(veer_attraction, Attraction<Vec3d>{})
VEER_DEFAULTS(veer_context_options, ContextOptions{})

veer_status veer_match_velocity(int32_t dimensions, const veer_agent* agent, const veer_vec* velocity,
                                veer_steering* out_steering) {
    return call_in(dimensions, VEER_2D_OR_3D(match_velocity), VEER_OUT(out_steering), VEER_IN(agent),
                   VEER_IN(velocity));
}

veer_status veer_offset_pursuit(int32_t dimensions, const veer_agent* agent, const veer_leader_motion* leader,
                                const veer_vec* offset, veer_steering* out_steering) {
    return call_in(dimensions, VEER_2D_OR_3D(offset_pursuit), VEER_OUT(out_steering), VEER_IN(agent),
                   VEER_IN(leader), VEER_IN(offset));
}

veer_status veer_interpose(int32_t dimensions, const veer_agent* agent, const veer_agent* first,
                           const veer_agent* second, const veer_interpose_options* options,
                           veer_steering* out_steering) {
    return call_in(dimensions, VEER_2D_OR_3D(interpose), VEER_OUT(out_steering), VEER_IN(agent),
                   VEER_IN(first), VEER_IN(second), VEER_IN(options));
}

veer_status veer_hide(int32_t dimensions, const veer_agent* agent, const veer_vec* threat,
                      const veer_zone* covers, size_t covers_count, const veer_hide_options* options,
                      veer_steering* out_steering) {
    return call_in(dimensions, VEER_2D_OR_3D(hide), VEER_OUT(out_steering), VEER_IN(agent), VEER_IN(threat),
                   VEER_IN_ARRAY(covers), VEER_IN(options));
}

veer_status veer_queue(int32_t dimensions, const veer_agent* agent, const veer_vec* desired_velocity,
                       const veer_queuer* others, size_t others_count, const veer_queue_options* options,
                       veer_steering* out_steering) {
    return call_in(dimensions, VEER_2D_OR_3D(queue), VEER_OUT(out_steering), VEER_IN(agent),
                   VEER_IN(desired_velocity), VEER_IN_ARRAY(others), VEER_IN(options));
}

veer_status veer_context_steering(int32_t dimensions, const veer_agent* agent,
                                  const veer_attraction* interests, size_t interests_count,
                                  const veer_zone* dangers, size_t dangers_count,
                                  const veer_context_options* options, veer_steering* out_steering) {
    return call_in(dimensions, VEER_2D_OR_3D(context_steering), VEER_OUT(out_steering), VEER_IN(agent),
                   VEER_IN_ARRAY(interests), VEER_IN_ARRAY(dangers), VEER_IN(options));
}
