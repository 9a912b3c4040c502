// AvoidObstacles and ObstacleRepulsion.

#include "features/basic/avoidance.hpp"
#include "features/basic/basic_components.hpp"
#include "veer/components/boids.hpp"
#include "veer/components/steering.hpp"
#include "world/solids/geometry.hpp"

namespace veer::detail {
namespace {

constexpr auto avoid_fields = behavior_fields<AvoidObstacles>(
    field<&AvoidObstacles::look_ahead>("lookAhead", "The length of the cast.").in("units").at_least(0),
    field<&AvoidObstacles::radius>("radius", "The radius of the cast. None: the agent's.")
        .in("units")
        .at_least(0),
    field<&AvoidObstacles::side_preference>("sidePreference", "The side taken head-on: 1 or -1.")
        .between(-1, 1));

Status check_side(const AvoidObstacles& avoid, Space /*space*/) {
    if (avoid.side_preference != 0) return {};
    return Error(ErrorCode::invalid_argument, "AvoidObstacles.sidePreference", "must be 1 or -1, but is 0");
}

template <Vector V>
void deflect(Steerer& steerer, const CastRequest& cast, const CastHit& hit, int side) {
    const Space space = steerer.space();
    const ObstacleCast<V> flat_cast{project<V>(cast.origin, space), project<V>(cast.direction, space),
                                    cast.max_distance, cast.radius};
    const std::optional<V> velocity =
        avoidance_velocity<V>(project<V>(steerer.agent(), space), project<V>(steerer.intent(), space),
                              flat_cast, {hit.distance, project<V>(hit.normal, space)}, side);
    if (velocity) steerer.desire(unproject(*velocity, space));
}

void look_and_turn(const AvoidObstacles& avoid, Steerer& steerer) {
    const Simulation& simulation = steerer.simulation();
    const float radius = avoid.radius ? *avoid.radius : radius_of(simulation, steerer.slot());
    const float look_ahead = min(avoid.look_ahead, steerer.distance_to_go());
    const std::optional<CastRequest> cast =
        avoidance_cast(steerer.agent(), steerer.intent(), look_ahead, radius);
    if (!cast) return;
    const std::optional<CastHit> hit = cast_for(simulation, steerer.slot(), *cast, steerer.target_slot());
    if (!hit) return;
    if (steerer.space() == Space::xyz) return deflect<Vec3>(steerer, *cast, *hit, avoid.side_preference);
    deflect<Vec2>(steerer, *cast, *hit, avoid.side_preference);
}

void steer_avoid(const AvoidObstacles& avoid, const Steerers& steerers) {
    if (!has_obstacles(steerers.simulation())) return;
    const Simulation& simulation = steerers.simulation();
    SlotMask looking = steerers.places();
    for (Steerer steerer : steerers.among(simulation.colliders.top_speed > 0 ? looking : 0)) {
        constexpr float horizon = 1;
        const auto is_heeded = [&](std::uint32_t other) { return other != steerer.target_slot(); };
        const std::optional<Vec3> aside =
            sidestep(simulation, steerer.slot(), steerer.intent(), horizon, is_heeded);
        if (!aside) continue;
        steerer.desire(aside);
        looking &= ~only(steerer.place());
    }
    for (Steerer steerer : steerers.among(looking).near_obstacles(avoid.look_ahead, avoid.radius)) {
        look_and_turn(avoid, steerer);
    }
}

constexpr auto repulsion_fields = behavior_fields<ObstacleRepulsion>(
    field<&ObstacleRepulsion::avoid_dist>("avoidDist", "The length of the ray.").in("units").at_least(0),
    field<&ObstacleRepulsion::avoid_weight>("avoidWeight", "The push on contact.")
        .in("units/s²")
        .at_least(0));

void steer_repulsion(const ObstacleRepulsion& repulsion, Steerer& steerer) {
    const Agent3& agent = steerer.agent();
    if (!has_obstacles(steerer.simulation()) || repulsion.avoid_dist == 0) return;
    const std::optional<CastRequest> ray = avoidance_cast(agent, agent.velocity, repulsion.avoid_dist, 0.0F);
    if (!ray) return;
    const std::optional<CastHit> hit = cast_for(steerer.simulation(), steerer.slot(), *ray);
    if (hit) steerer.push(obstacle_repulsion(*hit, repulsion.avoid_dist, repulsion.avoid_weight));
}

}  // namespace

void register_obstacle_avoidance(Catalog& catalog) {
    add_behavior<ObstacleRepulsion, steer_repulsion>(
        catalog, "Casts a ray along the velocity, and is pushed off what it hits.", repulsion_fields,
        {.order = 10});
    add_behavior<AvoidObstacles, steer_avoid>(
        catalog, "Casts along the way that its other behaviors ask for, and turns aside.", avoid_fields,
        {.order = 40, .check = checked_as<AvoidObstacles, check_side>});
}

}  // namespace veer::detail
