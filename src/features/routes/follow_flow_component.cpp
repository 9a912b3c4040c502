// FollowFlowField: along the field's current, or by a route where that will not do.

#include <algorithm>

#include "features/routes/flow_building_system.hpp"
#include "world/solids/geometry.hpp"
#include "world/steering/behavior.hpp"

namespace veer::detail {
namespace {

constexpr auto follow_flow_fields = behavior_fields<FollowFlowField>(
    field<&FollowFlowField::field>("field", "The entity that has the FlowField.").needed());

/// What a field asks of one follower.
struct Current {
    Vec2 velocity;  ///< As a share of its top speed.
    float remaining = infinity<float>;
};

/// Where the flow ends: at `goal`, or if a wall covers that, at the goal cell that is nearest to `position`.
Vec2 end_of(const Flow& flow, Vec2 goal, Vec2 position) {
    if (flow.goal_cells.empty() || flow.costs[cell_at(flow.grid, in_cells(flow.grid, goal))] != 0)
        return goal;
    const auto center = [&](std::uint32_t cell) {
        const std::uint32_t row = cell / flow.grid.columns;
        const Vec2 place{static_cast<float>(cell % flow.grid.columns) + 0.5F, static_cast<float>(row) + 0.5F};
        return flow.grid.origin + place * flow.grid.cell_size;
    };
    return center(std::ranges::min(flow.goal_cells, {},
                                   [&](std::uint32_t cell) { return distance(center(cell), position); }));
}

Current current_at(const Simulation& simulation, std::uint32_t slot, const BuiltField& built) {
    const auto position = project<Vec2>(simulation.entities.positions[slot], simulation.space());
    const FlowCells& cells = built.cells;
    if (cells.costs.empty())
        return {vector_cast<Vec2>(flow_at(cells.grid, cells.directions, in_cells(cells.grid, position)))};
    const Flow& flow = flow_for(simulation, slot, built);
    const Vec2d place = in_cells(flow.grid, position);
    const std::uint32_t cell = cell_at(flow.grid, place);
    const std::uint32_t row = cell / flow.grid.columns;
    const Vec2d offset = place - Vec2d{cell % flow.grid.columns + 0.5, row + 0.5};
    const double ahead = place == onto_grid(flow.grid, place) ? dot(offset, to_double(flow.directions[cell]))
                                                              : -length(offset);
    return {vector_cast<Vec2>(flow_at(flow.grid, flow.directions, place)),
            static_cast<float>(max(flow.times[cell] - ahead, 0.0)) * flow.grid.cell_size};
}

/// The number of the goal that is nearest in a straight line, or that the agent's route leads to.
std::optional<std::size_t> choose_goal(const Simulation& simulation, std::uint32_t slot,
                                       const FlowField& field, bool is_routed) {
    const auto* waypoints = is_routed ? simulation.entities.find<Waypoints>(slot) : nullptr;
    std::optional<std::size_t> best;
    float least = infinity<float>;
    for (std::size_t index = 0; index < field.goals.size(); ++index) {
        const std::optional<Kinematic> goal = locate(simulation, field.goals[index]);
        if (!goal) continue;
        if (waypoints != nullptr && static_cast<std::size_t>(waypoints->choice) == index) return index;
        const float way =
            distance(in_space(simulation.entities.positions[slot], simulation.space()), goal->position);
        if (way < least) best = index;
        least = min(least, way);
    }
    return best;
}

/// Whether a follower has been held up by a fixed solid of which the field in the slot `owner` knows nothing.
bool meets_other_solid(const Simulation& simulation, std::uint32_t slot, std::uint32_t owner,
                       const Order& order, Vec2 current) {
    if (order.waited < hindered_time || is_zero(current)) return false;
    SolidFilter filter = filter_for(simulation, slot);
    filter.fixed_only = true;
    const float radius = radius_of(simulation, slot);
    const CastRequest ahead{in_space(simulation.entities.positions[slot], simulation.space()),
                            unproject(unit(current), simulation.space()), 2 * radius, 0.98F * radius};
    const std::optional<ColliderHit> hit = simulation.colliders.set.cast(ahead, filter);
    return hit && hit->owner != owner;
}

bool flow_destination(const Simulation& simulation, std::uint32_t slot, Destination& destination) {
    const FollowFlowField& follow = *simulation.entities.find<FollowFlowField>(slot);
    if (!follow.enabled || follow.weight == 0 || follow.field.empty()) return false;
    const std::uint32_t owner = simulation.entities.slot_of(follow.field);
    const FlowField* field = simulation.entities.find<FlowField>(owner);
    destination.is_gone = true;
    if (field == nullptr) return true;
    if (field->goals.empty()) return false;
    const BuiltField& built = built_field(simulation, owner);
    const bool has_cells = !field->map.empty() || !field->costs.empty();
    const bool may_leave = may_be_routed(simulation, *field);
    const bool has_left =
        is_always_routed(simulation, *field) || (may_leave && simulation.entities.has<Waypoints>(slot));
    const std::optional<std::size_t> choice = choose_goal(simulation, slot, *field, !has_cells || has_left);
    if (!choice) return true;

    destination.is_gone = false;
    route_to(simulation, slot, field->goals[*choice], destination);
    destination.stop_radius = max(destination.stop_radius, field->goal_radius);
    destination.alternatives = field->goals;
    destination.choice = static_cast<int>(*choice);
    if (!has_cells) return simulation.space() != Space::xyz;

    const float radius = radius_of(simulation, slot);
    if (has_left) return true;
    const Current current = current_at(simulation, slot, built);
    if (may_leave && meets_other_solid(simulation, slot, owner, *destination.order, current.velocity))
        return true;
    destination.routing = Routing::never;
    destination.stop_radius = field->goal_radius + field->cell_size + 2 * radius;
    if (simulation.space() == Space::xyz)
        destination.target.position.y = simulation.entities.positions[slot].y;
    destination.stage = destination.end = destination.next = destination.target.position;
    if (!is_finite(current.remaining)) {
        // Walls that are not solid would not stop it on its way to the goal.
        if (!field->solid || simulation.space() == Space::xyz) {
            destination.end = destination.next =
                in_space(simulation.entities.positions[slot], simulation.space());
            destination.remaining = 0;
        }
        return true;
    }
    destination.current = unproject(current.velocity, simulation.space());
    const Space space = simulation.space();
    const auto goal = project<Vec2>(destination.end, space);
    const auto position = project<Vec2>(simulation.entities.positions[slot], space);
    if (const Vec2 end = end_of(flow_for(simulation, slot, built), goal, position); end != goal) {
        destination.end = destination.next = destination.end + unproject(end - goal, space);
        destination.remaining = distance(position, end);
    }
    if (current.remaining == 0 || is_zero(current.velocity)) return true;
    destination.remaining = max(current.remaining, destination.remaining - destination.stop_radius);
    destination.next = in_space(simulation.entities.positions[slot], simulation.space()) +
                       unit(*destination.current) * (2 * radius);
    return true;
}

void go_with(Vec3 current, Steerer& steerer) {
    constexpr float standstill = 0.01F;  // Of its full speed.
    if (length(current) <= standstill) return steerer.brake();
    steerer.desire(current * steerer.agent().max_speed);
}

void steer_with_flow(const FollowFlowField& follow, Steerer& steerer) {
    const Simulation& simulation = steerer.simulation();
    if (std::optional<Destination> destination =
            destination_of(simulation, steerer.slot(), id_of<FollowFlowField>)) {
        if (destination->current && !destination->order->rests)
            return go_with(*destination->current, steerer);
        // Where no way leads to a goal, it goes as near as it can.
        if (destination->routing == Routing::never) destination->stop_radius = 0;
        return steer_to(*destination, follow.weight, steerer);
    }
    const std::uint32_t owner = simulation.entities.slot_of(follow.field);
    if (!simulation.entities.has<FlowField>(owner)) return;
    const BuiltField& built = built_field(simulation, owner);
    if (built.cells.directions.empty()) return;
    go_with(unproject(current_at(simulation, steerer.slot(), built).velocity, steerer.space()), steerer);
}

}  // namespace

void register_follow_flow(Catalog& catalog) {
    add_behavior<FollowFlowField, steer_with_flow>(catalog,
                                                   "Goes where the FlowField of another entity points.",
                                                   follow_flow_fields, {.destination = flow_destination});
    catalog.add_state<FollowFlowField>(order_table());
}

}  // namespace veer::detail
