#include "veer/c/steering.h"

#include "capi/links.hpp"
#include "reflect/field.hpp"
#include "veer/facing.hpp"

namespace veer::capi {

template <class Io>
void link(Io& io, veer_flee_options& c, FleeOptions& cpp) {
    VEER_OPTIONAL_FIELD(panic_distance);
}

template <class Io>
void link(Io& io, veer_pursuit_options& c, PursuitOptions& cpp) {
    VEER_OPTIONAL_FIELD(max_prediction);
}

template <class Io, Vector V>
void link(Io& io, veer_wander_state& c, BasicWanderState<V>& cpp) {
    VEER_FIELD(direction);
}

template <class Io>
void link(Io& io, veer_wander_options& c, WanderOptions& cpp) {
    VEER_FIELD(circle_distance);
    VEER_FIELD(circle_radius);
    VEER_FIELD(max_angle_change);
}

template <class Io, Vector V>
void link(Io& io, veer_wander_steering& c, WanderSteering<V>& cpp) {
    VEER_FIELD(desired_velocity);
    VEER_FIELD(acceleration);
    VEER_FIELD(state);
}

template <class Io>
void link(Io& io, veer_avoid_obstacles_options& c, AvoidObstaclesOptions& cpp) {
    VEER_FIELD(look_ahead);
    VEER_FIELD(radius);
    VEER_FIELD(side_preference);
}

template <class Io, Vector V>
void link(Io& io, veer_avoid_steering& c, AvoidSteering<V>& cpp) {
    VEER_FIELD(desired_velocity);
    VEER_FIELD(acceleration);
    VEER_FIELD(deflected);
}

template <class Io>
void link(Io& io, veer_neighbor_options& c, NeighborOptions& cpp) {
    VEER_FIELD(radius);
    VEER_OPTIONAL_FIELD(field_of_view);
    VEER_OPTIONAL_FIELD(max_neighbors);
}

template <class Io>
void link(Io& io, veer_avoid_agents_options& c, AvoidAgentsOptions& cpp) {
    VEER_FIELD(clearance);
    VEER_FIELD(time_horizon);
}

template <class Io, Vector V>
void link(Io& io, veer_weighted& c, Weighted<V>& cpp) {
    VEER_FIELD(acceleration);
    VEER_FIELD(weight);
}

template <class Io>
void link(Io& io, veer_face_options& c, FaceOptions& cpp) {
    VEER_FIELD(turn_rate);
    VEER_FIELD(dead_zone);
}

template <class Io>
void link(Io& io, veer_bank_options& c, BankOptions& cpp) {
    VEER_FIELD(max_angle);
    VEER_FIELD(gravity);
    VEER_FIELD(response_time);
}

namespace {

struct RandomCallback {
    veer_random_callback function = nullptr;
    void* context = nullptr;

    double operator()() const { return function(context); }
};

// These two pick one of the overloads.

template <Vector V>
Result<V> weighted_sum(std::span<const Weighted<V>> terms, double max_acceleration) {
    return combine_weighted<V>(terms, max_acceleration);
}

template <Vector V>
Result<V> prioritized_sum(std::span<const Weighted<V>> terms, double max_acceleration) {
    return combine_prioritized<V>(terms, max_acceleration);
}

}  // namespace
}  // namespace veer::capi

using namespace veer;
using namespace veer::capi;

VEER_DEFAULTS(veer_flee_options, FleeOptions{})
VEER_DEFAULTS(veer_pursuit_options, PursuitOptions{})
VEER_DEFAULTS(veer_wander_options, WanderOptions{})
VEER_DEFAULTS(veer_avoid_obstacles_options, AvoidObstaclesOptions{})
VEER_DEFAULTS(veer_neighbor_options, NeighborOptions{})
VEER_DEFAULTS(veer_avoid_agents_options, AvoidAgentsOptions{})
VEER_DEFAULTS(veer_weighted, Weighted<Vec3d>{})
VEER_DEFAULTS(veer_face_options, FaceOptions{})
VEER_DEFAULTS(veer_bank_options, BankOptions{})
VEER_DEFAULTS(veer_agent, BasicAgent<Vec3d>{})
VEER_DEFAULTS(veer_arrive_options, ArriveOptions{})

veer_status veer_agent_id(const char* name, uint64_t* out_id) {
    return call_with(detail::text_hash, VEER_OUT(out_id), VEER_IN(name));
}

veer_status veer_seek(int32_t dimensions, const veer_agent* agent, const veer_vec* target,
                      veer_steering* out_steering) {
    return call_in(dimensions, VEER_2D_OR_3D(seek), VEER_OUT(out_steering), VEER_IN(agent), VEER_IN(target));
}

veer_status veer_flee(int32_t dimensions, const veer_agent* agent, const veer_vec* threat,
                      const veer_flee_options* options, veer_steering* out_steering) {
    return call_in(dimensions, VEER_2D_OR_3D(flee), VEER_OUT(out_steering), VEER_IN(agent), VEER_IN(threat),
                   VEER_IN(options));
}

veer_status veer_arrive(int32_t dimensions, const veer_agent* agent, const veer_vec* target,
                        const veer_arrive_options* options, veer_steering* out_steering) {
    return call_in(dimensions, VEER_2D_OR_3D(arrive), VEER_OUT(out_steering), VEER_IN(agent), VEER_IN(target),
                   VEER_IN(options));
}

veer_status veer_solve_intercept_time(int32_t dimensions, const veer_vec* relative_position,
                                      const veer_vec* target_velocity, double speed,
                                      const veer_pursuit_options* options, veer_bool* out_has_time,
                                      double* out_time) {
    return call_in(dimensions, VEER_2D_OR_3D(solve_intercept_time), VEER_OUT_OPTIONAL(out_has_time, out_time),
                   VEER_IN(relative_position), VEER_IN(target_velocity), VEER_IN(speed), VEER_IN(options));
}

veer_status veer_pursuit(int32_t dimensions, const veer_agent* agent, const veer_agent* target,
                         const veer_pursuit_options* options, veer_steering* out_steering) {
    return call_in(dimensions, VEER_2D_OR_3D(pursuit), VEER_OUT(out_steering), VEER_IN(agent),
                   VEER_IN(target), VEER_IN(options));
}

veer_status veer_evade(int32_t dimensions, const veer_agent* agent, const veer_agent* threat,
                       const veer_pursuit_options* options, veer_steering* out_steering) {
    return call_in(dimensions, VEER_2D_OR_3D(evade), VEER_OUT(out_steering), VEER_IN(agent), VEER_IN(threat),
                   VEER_IN(options));
}

veer_status veer_wander(int32_t dimensions, const veer_agent* agent, const veer_wander_state* state,
                        veer_random_callback random, void* random_context, const veer_wander_options* options,
                        veer_wander_steering* out_steering) {
    return call_in(dimensions, VEER_2D_OR_3D(wander), VEER_OUT(out_steering), VEER_IN(agent), VEER_IN(state),
                   InCallback<RandomCallback>{"random", {random, random_context}}, VEER_IN(options));
}

veer_status veer_avoid_obstacles(int32_t dimensions, const veer_agent* agent,
                                 const veer_vec* desired_velocity, veer_cast_callback query,
                                 void* query_context, const veer_avoid_obstacles_options* options,
                                 veer_avoid_steering* out_steering) {
    return call_in(dimensions, VEER_2D_OR_3D(avoid_obstacles), VEER_OUT(out_steering), VEER_IN(agent),
                   VEER_IN(desired_velocity), InCallback<CastCallback>{"query", {query, query_context}},
                   VEER_IN(options));
}

veer_status veer_separation(int32_t dimensions, const veer_agent* agent, const veer_agent* neighbors,
                            size_t neighbors_count, const veer_neighbor_options* options,
                            veer_steering* out_steering) {
    return call_in(dimensions, VEER_2D_OR_3D(separation), VEER_OUT(out_steering), VEER_IN(agent),
                   VEER_IN_ARRAY(neighbors), VEER_IN(options));
}

veer_status veer_alignment(int32_t dimensions, const veer_agent* agent, const veer_agent* neighbors,
                           size_t neighbors_count, const veer_neighbor_options* options,
                           veer_steering* out_steering) {
    return call_in(dimensions, VEER_2D_OR_3D(alignment), VEER_OUT(out_steering), VEER_IN(agent),
                   VEER_IN_ARRAY(neighbors), VEER_IN(options));
}

veer_status veer_cohesion(int32_t dimensions, const veer_agent* agent, const veer_agent* neighbors,
                          size_t neighbors_count, const veer_neighbor_options* options,
                          veer_steering* out_steering) {
    return call_in(dimensions, VEER_2D_OR_3D(cohesion), VEER_OUT(out_steering), VEER_IN(agent),
                   VEER_IN_ARRAY(neighbors), VEER_IN(options));
}

veer_status veer_avoid_agents(int32_t dimensions, const veer_agent* agent, const veer_vec* desired_velocity,
                              const veer_agent* neighbors, size_t neighbors_count,
                              const veer_avoid_agents_options* options, veer_avoid_steering* out_steering) {
    return call_in(dimensions, VEER_2D_OR_3D(avoid_agents), VEER_OUT(out_steering), VEER_IN(agent),
                   VEER_IN(desired_velocity), VEER_IN_ARRAY(neighbors), VEER_IN(options));
}

veer_status veer_combine_weighted(int32_t dimensions, const veer_weighted* terms, size_t terms_count,
                                  double max_acceleration, veer_vec* out_acceleration) {
    return call_in(dimensions, VEER_2D_OR_3D(weighted_sum), VEER_OUT(out_acceleration), VEER_IN_ARRAY(terms),
                   VEER_IN(max_acceleration));
}

veer_status veer_combine_prioritized(int32_t dimensions, const veer_weighted* terms, size_t terms_count,
                                     double max_acceleration, veer_vec* out_acceleration) {
    return call_in(dimensions, VEER_2D_OR_3D(prioritized_sum), VEER_OUT(out_acceleration),
                   VEER_IN_ARRAY(terms), VEER_IN(max_acceleration));
}

veer_status veer_integrate(int32_t dimensions, const veer_agent* agent, const veer_vec* acceleration,
                           double dt, veer_agent* out_agent) {
    return call_in(dimensions, VEER_2D_OR_3D(integrate), VEER_OUT(out_agent), VEER_IN(agent),
                   VEER_IN(acceleration), VEER_IN(dt));
}

veer_status veer_face(int32_t dimensions, const veer_vec* forward, const veer_vec* direction, double dt,
                      const veer_face_options* options, veer_vec* out_forward) {
    return call_in(dimensions, VEER_2D_OR_3D(face), VEER_OUT(out_forward), VEER_IN(forward),
                   VEER_IN(direction), VEER_IN(dt), VEER_IN(options));
}

veer_status veer_bank(const veer_vec* forward, const veer_vec* acceleration, double angle, double dt,
                      const veer_bank_options* options, double* out_angle) {
    return call_with(bank<Vec3d>, VEER_OUT(out_angle), VEER_IN(forward), VEER_IN(acceleration),
                     VEER_IN(angle), VEER_IN(dt), VEER_IN(options));
}
