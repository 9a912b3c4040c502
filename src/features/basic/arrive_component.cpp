#include "features/basic/basic_components.hpp"
#include "veer/components/steering.hpp"
#include "world/solids/solid_target.hpp"
#include "world/steering/order.hpp"

namespace veer::detail {

template <>
struct StateOf<Arrive> : Order {};

namespace {

constexpr auto arrive_fields = behavior_fields<Arrive>(
    field<&Arrive::target>("target", "An entity's id or a point.").needed(),
    field<&Arrive::slow_radius>("slowRadius", "It slows inside this, and sooner if it must.")
        .radius_around(Around::target)
        .at_least(0),
    field<&Arrive::stop_radius>("stopRadius", "It rests inside this.")
        .radius_around(Around::target)
        .at_least(0));

[[gnu::flatten]] bool arrive_destination(const Simulation& simulation, std::uint32_t slot,
                                         Destination& destination) {
    const Arrive& arrive = *simulation.entities.find<Arrive>(slot);
    if (!arrive.enabled || arrive.weight == 0 || arrive.target == Target()) return false;
    head_for(simulation, slot, arrive.target, destination);
    destination.slow_radius = arrive.slow_radius;
    destination.stop_radius = max(arrive.stop_radius, least_stop_radius);
    destination.routing = Routing::when_hindered;
    return true;
}

void steer_arrive(const Arrive& arrive, Steerer& steerer) {
    if (const auto destination = destination_of(steerer.simulation(), steerer.slot(), id_of<Arrive>))
        steer_to(*destination, arrive.weight, steerer);
}

float slowing_distance(const Arrive& arrive, const Steerer& steerer, Vec3 target) {
    const Storage& entities = steerer.simulation().entities;
    if (entities.has<Waypoints>(steerer.slot()) || entities.find<StateOf<Arrive>>(steerer.slot())->rests)
        return infinity<float>;
    if (!arrive.target.is_point() &&
        is_solid_target(steerer.simulation(), steerer.slot(), entities.slot_of(arrive.target.entity())))
        return infinity<float>;
    return cruising_distance(weakened(steerer.agent(), arrive.weight), target, arrive.slow_radius,
                             max(arrive.stop_radius, least_stop_radius));
}

[[gnu::flatten]] void steer_chunk(Chunk& chunk) {
    seek_or_steer<Arrive, steer_arrive, slowing_distance>(chunk);
}

}  // namespace

void register_arrive(Catalog& catalog) {
    add_behavior<Arrive, steer_arrive>(
        catalog, "Heads for the target and comes to rest there.", arrive_fields,
        {.steer = steer_chunk, .is_done = has_nowhere_to_go<Arrive>, .destination = arrive_destination});
    catalog.add_state<Arrive>(order_table());
}

}  // namespace veer::detail
