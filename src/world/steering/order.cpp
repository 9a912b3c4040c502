#include "world/steering/order.hpp"

#include <algorithm>

#include "motion/boundary.hpp"
#include "world/debug/sketch.hpp"
#include "world/solids/solid_target.hpp"

namespace veer::detail {
namespace {

constexpr Field order_fields[] = {
    field<&Order::announced>("announced", ""),
    field<&Order::stage>("stage", ""),
    field<&Order::best>("best", "").at_most(1e30),
    field<&Order::waited>("waited", ""),
    field<&Order::spent>("spent", ""),
    field<&Order::rests>("rests", ""),
    field<&Order::is_blocked>("isBlocked", ""),
    field<&Order::is_unreachable>("isUnreachable", ""),
};

constexpr Field waypoint_fields[] = {
    field<&Waypoints::points>("points", ""),
    field<&Waypoints::jams>("jams", ""),
    field<&Waypoints::goal>("goal", ""),
    field<&Waypoints::next>("next", "").at_least(0),
    field<&Waypoints::choice>("choice", "").at_least(0),
    field<&Waypoints::beyond>("beyond", "").between(0, 1e30),
    field<&Waypoints::reaches>("reaches", ""),
    field<&Waypoints::is_cut>("isCut", ""),
    field<&Waypoints::rounds_posts>("roundsPosts", ""),
    field<&Waypoints::planned_on>("plannedOn", "").at_least(0),
    field<&Waypoints::solids>("solids", ""),
    field<&Waypoints::start>("start", ""),
    field<&Waypoints::span>("span", "").between(0, 1e30),
    field<&Waypoints::nearby>("nearby", ""),
};

Vec3 position_of(const Simulation& simulation, std::uint32_t slot) {
    return in_space(simulation.entities.positions[slot], simulation.space());
}

/// The way ends short of the target, and the stop radius is still measured from the target.
void end_at(Vec3 end, const Simulation& simulation, std::uint32_t slot, Destination& destination) {
    const float radius = radius_of(simulation, slot);
    const float least = radius / 16;  // It is to rest against a solid, which keeps it a little way off.
    const float asked = destination.stop_radius;
    destination.end = end;
    destination.stop_radius = least;
    if (asked <= least) return;
    const std::uint32_t target = destination.target.slot;
    const float gap = is_solid_target(simulation, slot, target)
                          ? static_cast<float>(nearest_side(simulation, target, end).distance) - radius
                          : distance(end, destination.stage);
    destination.stop_radius = std::clamp(asked - gap, least, asked);
    destination.shortfall = asked - destination.stop_radius;
}

/// Waypoints still serve when the stage has moved a little, since the last leg follows it.
void follow(const Waypoints& waypoints, const Simulation& simulation, std::uint32_t slot,
            Destination& destination) {
    const Vec3 position = position_of(simulation, slot);
    const float radius = radius_of(simulation, slot);
    const auto index = static_cast<std::size_t>(waypoints.next);
    destination.is_cut_off =
        waypoints.points.empty() && distance(waypoints.goal, destination.stage) <= 2 * radius;
    if (index >= waypoints.points.size()) return;
    const float remaining = distance(position, waypoints.points[index]) + waypoints.beyond;
    if (distance(waypoints.goal, destination.stage) > max(2 * radius, remaining / 4)) return;
    destination.is_routed = true;
    if (!waypoints.reaches && !waypoints.is_cut) {
        end_at(waypoints.points[waypoints.points.size() - 1], simulation, slot, destination);
    } else if (index + 1 == waypoints.points.size() && !waypoints.is_cut) {
        return;
    }
    destination.next = waypoints.points[index];
    destination.remaining = remaining;
}

/// Without a route to a solid target's side, the way ends wherever the agent touches that.
void end_on_touch(const Simulation& simulation, std::uint32_t slot, Destination& destination) {
    const std::uint32_t target = destination.target.slot;
    if (destination.stage != destination.target.position || !is_solid_target(simulation, slot, target))
        return;
    const Vec3 position = position_of(simulation, slot);
    if (nearest_side(simulation, target, position).distance > 1.02F * radius_of(simulation, slot)) return;
    destination.next = destination.end = position;
    destination.remaining = 0;
}

void draw_waypoints(const Waypoints& waypoints, Sketch& sketch) {
    Vec3 from = sketch.position();
    for (auto index = static_cast<std::size_t>(waypoints.next); index < waypoints.points.size(); ++index) {
        sketch.add(DebugKind::line, DebugTopic::path, std::exchange(from, waypoints.points[index]),
                   waypoints.points[index]);
    }
}

}  // namespace

constinit const std::optional<Destination> blank_destination = Destination{};

constinit const Record order_record = record<Order>("Order", "", order_fields);

void restart_order(Order& order, const Destination& destination) {
    order.stage = destination.stage;
    order.best = destination.remaining;
    order.waited = order.spent = 0;
    order.rests = order.is_blocked = false;
}

bool find_destination(const Simulation& simulation, std::uint32_t slot, ComponentId id,
                      Destination& destination) {
    const ComponentSpec& spec = simulation.spec(id);
    destination.component = id;
    destination.order = &progress_of(simulation, id, slot);
    if (!spec.destination(simulation, slot, destination)) return false;
    const auto* waypoints = simulation.entities.find<Waypoints>(slot);
    if (waypoints != nullptr && !destination.is_gone && destination.routing != Routing::never)
        follow(*waypoints, simulation, slot, destination);
    if (destination.target.slot != no_slot && !destination.is_routed)
        end_on_touch(simulation, slot, destination);
    return true;
}

bool is_obstructed(const Simulation& simulation, std::uint32_t slot, const Destination& destination,
                   Vec3 place, float radius) {
    const Vec3 position = position_of(simulation, slot);
    const Boundary* boundary = boundary_of(simulation.entities, slot);
    if (boundary != nullptr && boundary->mode != BoundaryMode::soft &&
        !is_inside(bounds_of(*boundary, simulation.space()), place))
        return true;
    if (!has_obstacles(simulation) || place == position) return false;
    const CastRequest request{position, direction_to(position, place), distance(position, place), radius};
    return cast_quietly(simulation, slot, request, destination.target.slot).has_value();
}

Vec3 velocity_toward(const Destination& destination, const Agent3& agent) {
    if (destination.current) return *destination.current * agent.max_speed;
    const bool is_last_leg = destination.next == destination.end;
    const Vec3 unrolled =
        agent.position + direction_to(agent.position, destination.next) * destination.remaining;
    if (!is_last_leg && destination.stage != destination.target.position)
        return seek_velocity(agent, destination.next);
    return arrive_velocity(agent, is_last_leg ? destination.end : unrolled, destination.slow_radius,
                           is_last_leg ? destination.stop_radius : 0);
}

void steer_to(const Destination& destination, float weight, Steerer& steerer) {
    if (destination.is_gone) return steerer.slow_when_idle();
    // A route is clear already, and obstacle avoidance would only pull the agent off its corners.
    steerer.bound_for(destination.is_routed ? steerer.agent().position : destination.end);
    steerer.chase(destination.target);
    const bool is_there = destination.next == destination.end &&
                          is_at_target(steerer.agent(), destination.end, destination.stop_radius);
    const bool rests = destination.order->rests && distance(destination.order->stage, destination.stage) <=
                                                       radius_of(steerer.simulation(), steerer.slot());
    const bool awaits_route = destination.routing == Routing::always && !destination.is_routed;
    if (is_there || rests || awaits_route) return steerer.brake();
    steerer.desire(velocity_toward(destination, weakened(steerer.agent(), weight)));
}

void register_waypoints(Catalog& catalog) {
    catalog.add<Waypoints>(
        "", waypoint_fields,
        {.is_written = true, .is_private = true, .draw = drawn_as<Waypoints, draw_waypoints>});
}

}  // namespace veer::detail
