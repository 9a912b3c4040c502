#include "features/routes/routes_components.hpp"
#include "world/solids/geometry.hpp"
#include "world/steering/behavior.hpp"

namespace veer::detail {

template <>
struct StateOf<Navigate> : Order {};

namespace {

constexpr auto navigate_fields = behavior_fields<Navigate>(
    field<&Navigate::target>("target", "An entity's id or a point.").needed(),
    field<&Navigate::stop_radius>("stopRadius", "It rests inside this, once nothing solid is in the way.")
        .radius_around(Around::target)
        .at_least(0));

Status check_navigate(const Navigate& /*navigate*/, Space space) {
    if (space != Space::xyz) return {};
    return Error(ErrorCode::invalid_argument, "Navigate",
                 "needs the space xz or xy; in xyz use Arrive with AvoidObstacles");
}

bool navigate_destination(const Simulation& simulation, std::uint32_t slot, Destination& destination) {
    const Navigate& navigate = *simulation.entities.find<Navigate>(slot);
    if (!navigate.enabled || navigate.weight == 0 || navigate.target == Target()) return false;
    route_to(simulation, slot, navigate.target, destination);
    destination.stop_radius = max(destination.stop_radius, navigate.stop_radius);
    return true;
}

void steer_navigate(const Navigate& navigate, Steerer& steerer) {
    const auto destination = destination_of(steerer.simulation(), steerer.slot(), id_of<Navigate>);
    if (!destination) return steerer.slow_when_idle();
    steer_to(*destination, navigate.weight, steerer);
}

}  // namespace

void route_to(const Simulation& simulation, std::uint32_t slot, const Target& target,
              Destination& destination) {
    head_for(simulation, slot, target, destination);
    const float stride = simulation.entities.find<Agent>(slot)->max_speed / 100;  // What counts for a point.
    const float radius = max(radius_of(simulation, slot), stride);
    destination.slow_radius = 2 * radius;
    destination.stop_radius = radius / 50;
    destination.routing = Routing::always;
}

void register_navigate(Catalog& catalog) {
    add_behavior<Navigate, steer_navigate>(
        catalog, "Finds a way to the target around all that is solid, and comes to rest there.",
        navigate_fields,
        {.check = checked_as<Navigate, check_navigate>,
         .is_done = has_nowhere_to_go<Navigate>,
         .destination = navigate_destination});
    catalog.add_state<Navigate>(order_table());
}

}  // namespace veer::detail
