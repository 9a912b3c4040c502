#include "features/basic/wander.hpp"

#include "features/basic/basic_components.hpp"
#include "math/hash.hpp"
#include "motion/boundary.hpp"
#include "veer/components/steering.hpp"
#include "world/debug/sketch.hpp"
#include "world/solids/geometry.hpp"

namespace veer::detail {

template <>
struct StateOf<Wander> {
    Vec3 direction;  // From the circle's center to the point that is sought. Zero before the first step.
};

namespace {

constexpr auto wander_fields = behavior_fields<Wander>(
    field<&Wander::circle_distance>("circleDistance", "How far ahead the circle lies.")
        .in("units")
        .at_least(0),
    field<&Wander::circle_radius>("circleRadius", "The larger, the sharper the turns.")
        .in("units")
        .at_least(0),
    field<&Wander::max_angle_change>("maxAngleChange", "The most that the point drifts in 1/60 s.")
        .in("radians")
        .at_least(0));

constexpr Field wander_state_fields[] = {field<&StateOf<Wander>::direction>("direction", "")};

/// Containment only brakes, so a wanderer that kept its direction would press against the edge.
Vec3 away_from_edge(const Steerer& steerer, Vec3 direction) {
    const Boundary* boundary = boundary_of(steerer.simulation().entities, steerer.slot());
    if (boundary == nullptr || boundary->mode != BoundaryMode::contain) return direction;
    const Agent3& agent = steerer.agent();
    return turned_from_edge(bounds_of(*boundary, steerer.space()), agent.position, direction,
                            turning_room(agent));
}

template <Vector V>
void wander_in(const Wander& wander, Steerer& steerer) {
    constexpr std::uint64_t stream = text_hash("Wander");
    const Simulation& simulation = steerer.simulation();
    const Space space = steerer.space();
    const BasicAgent<V> agent = project<V>(steerer.agent(), space);
    const auto draw = random_unit<double>(simulation.settings.seed, agent.id, simulation.clock.tick, stream);

    Vec3& state = steerer.state<Wander>().direction;
    const V last = project<V>(away_from_edge(steerer, is_zero(state) ? steerer.forward() : state), space);
    const V next = next_wander_direction(agent, last, draw,
                                         angle_change_per_step(wander.max_angle_change, steerer.dt()));
    state = unproject(next, space);
    steerer.desire(
        unproject(wander_velocity(agent, next, wander.circle_distance, wander.circle_radius), space));
}

void steer_wander(const Wander& wander, Steerer& steerer) {
    if (steerer.space() == Space::xyz) return wander_in<Vec3>(wander, steerer);
    wander_in<Vec2>(wander, steerer);
}

void draw_wander(const Wander& wander, Sketch& sketch) {
    const Vec3 direction = sketch.state<Wander>().direction;
    const Vec3 velocity = sketch.simulation().entities.velocities[sketch.slot()];
    const Vec3 heading = is_zero(velocity) ? direction : unit(velocity);
    const Vec3 center = sketch.position() + heading * wander.circle_distance;
    sketch.round(DebugTopic::radius, center, wander.circle_radius);
    sketch.target(center + direction * wander.circle_radius, {});
}

}  // namespace

void register_wander(Catalog& catalog) {
    add_behavior<Wander, steer_wander>(catalog,
                                       "Roams, by heading for a point that drifts round a circle ahead.",
                                       wander_fields, {.draw = drawn_as<Wander, draw_wander>});
    catalog.add_state<Wander>(wander_state_fields);
}

}  // namespace veer::detail
