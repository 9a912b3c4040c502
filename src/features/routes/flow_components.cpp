// FlowField and FollowFlowField.

#include "features/routes/flow_field.hpp"

#include <algorithm>
#include <cstring>

#include "features/routes/routes_components.hpp"
#include "math/memory.hpp"
#include "veer/float_guard.hpp"
#include "world/access.hpp"
#include "world/debug/colors.hpp"
#include "world/debug/sketch.hpp"
#include "world/entities/editing.hpp"
#include "world/solids/geometry.hpp"
#include "world/solids/tile_map.hpp"
#include "world/steering/behavior.hpp"

namespace veer {
namespace detail {

/// The built fields. Each step compares them with what they were built from, so none is ever stale, and
/// one is rebuilt only when it was edited or a goal has moved to other cells.
template <>
struct ScratchOf<FlowField> {
    /// For the followers of one width. Cells that are too tight for them cost 0.
    struct Flow {
        std::uint32_t width = 1;  // In cells.
        bool is_current = false;
        CellGrid grid;
        std::vector<float> costs;
        std::vector<std::uint32_t> goal_cells;
        std::vector<Vec2> directions;  // Empty until it is built.
        std::vector<float> times;
    };

    struct Built {
        std::uint32_t slot = no_slot;
        Space space = Space::xz;
        std::vector<std::byte> source;  // The packed component.
        FlowCells cells;
        std::vector<Flow> flows;
    };

    std::vector<Built> fields;  // In slot order.
    std::vector<std::uint32_t> goal_cells;
    std::vector<std::uint8_t> tight;
    FlowBuilder builder;
};

namespace {

using BuiltField = ScratchOf<FlowField>::Built;
using Flow = ScratchOf<FlowField>::Flow;

constexpr Field flow_field_fields[] = {
    field<&FlowField::origin>("origin", "The grid's corner with the lowest coordinates.").in("units"),
    field<&FlowField::cell_size>("cellSize", "The side of a cell.").in("units").above(0),
    field<&FlowField::map>("map",
                           "Rows of `#` (a wall), `.` (cost 1) and `1` to `9`; the last is at the origin."),
    field<&FlowField::columns>("columns", "The length of a row of costs or directions.").at_least(0),
    field<&FlowField::costs>("costs", "In place of a map: row by row from the origin; 0 is a wall.")
        .at_least(0),
    field<&FlowField::directions>("directions", "In place of a map and goals: row by row from the origin."),
    field<&FlowField::goals>("goals", "Ids or points. Each cell leads to the cheapest to reach."),
    field<&FlowField::goal_radius>("goalRadius", "Cells this near to a goal are goals too.")
        .in("units")
        .at_least(0),
    field<&FlowField::solid>("solid", "Whether its walls stop everyone, in a plane."),
};

void find_goal_cells(const Simulation& simulation, const FlowField& field, const CellGrid& grid,
                     std::span<const float> costs, std::vector<std::uint32_t>& found) {
    found.clear();
    for (const Target& goal : field.goals) {
        const std::optional<Kinematic> seen = locate(simulation, goal);
        if (!seen) continue;
        list_goal_cells(grid, costs, project<Vec2>(seen->position, simulation.space()), field.goal_radius,
                        found);
    }
}

/// Routes know the walls of a solid field, so a follower can take one in its place.
bool may_be_routed(const Simulation& simulation, const FlowField& field) {
    return field.solid && simulation.space() != Space::xyz;
}

/// Building a large field would hold up its step. Routes search only the followers' ways, within a budget,
/// but know no costs other than a map's.
bool is_always_routed(const Simulation& simulation, const FlowField& field) {
    constexpr std::size_t most_letters = 20'000;
    return may_be_routed(simulation, field) && field.map.size() > most_letters;
}

/// How many cells wide a follower is.
std::uint32_t width_of(const Simulation& simulation, std::uint32_t slot, const CellGrid& grid) {
    constexpr float widest = 32;
    return static_cast<std::uint32_t>(
               min(2 * radius_of(simulation, slot) / grid.cell_size * 0.999F, widest - 1)) +
           1;
}

/// Marks the open cells on which a square of `width` cells would cover a wall.
void mark_tight_cells(const FlowCells& cells, std::uint32_t width, std::vector<std::uint8_t>& tight) {
    const CellGrid& grid = cells.grid;
    tight.assign(cells.costs.size(), 0);
    for (std::uint32_t cell = 0; cell < tight.size() && width > 1; ++cell) {
        if (cells.costs[cell] != 0) continue;
        const std::uint32_t column = cell % grid.columns;
        const std::uint32_t first = column - min(column, width / 2);
        const std::uint32_t count = min(column + (width + 1) / 2, grid.columns) - first;
        const std::uint32_t row = cell / grid.columns;
        for (std::uint32_t other = row - min(row, width / 2); other < min(row + (width + 1) / 2, grid.rows);
             ++other) {
            std::fill_n(&tight[other * grid.columns + first], count, 1);
        }
    }
}

void refresh_flow(const Simulation& simulation, ScratchOf<FlowField>& scratch, const BuiltField& built,
                  Flow& flow) {
    const FlowCells& cells = built.cells;
    const FlowField& field = *simulation.entities.find<FlowField>(built.slot);
    flow.is_current = true;
    if (flow.directions.empty()) {
        // The middle of a square of an even width is the corner of a cell.
        flow.grid = cells.grid;
        if (flow.width % 2 == 0)
            flow.grid.origin = flow.grid.origin + Vec2{0.5F, 0.5F} * cells.grid.cell_size;
        mark_tight_cells(cells, flow.width, scratch.tight);
        flow.costs = cells.costs;
        for (std::size_t cell = 0; cell < flow.costs.size(); ++cell) {
            if (scratch.tight[cell] != 0) flow.costs[cell] = 0;
        }
    }
    find_goal_cells(simulation, field, flow.grid, flow.costs, scratch.goal_cells);
    if (!flow.directions.empty() && scratch.goal_cells == flow.goal_cells) return;
    flow.goal_cells.clear();  // In case memory runs out.
    flow.times.resize(cells.costs.size());
    flow.directions.resize(cells.costs.size());
    scratch.builder.build(flow.grid, flow.costs, scratch.goal_cells, flow.directions, flow.times);
    if (flow.width > 1)
        scratch.builder.lead_out_of_tight_cells(cells.costs, flow.width, flow.directions, flow.times);
    flow.goal_cells = scratch.goal_cells;
}

void refresh_fields(Simulation& simulation) {
    ScratchOf<FlowField>& scratch = simulation.scratch<FlowField>();
    std::erase_if(scratch.fields,
                  [&](const BuiltField& built) { return !simulation.entities.has<FlowField>(built.slot); });
    auto next = scratch.fields.begin();
    for (const std::uint32_t slot : simulation.entities.with<FlowField>()) {
        if (next == scratch.fields.end() || next->slot != slot)
            next = scratch.fields.insert(next, {.slot = slot});
        BuiltField& built = *next++;
        if (is_always_routed(simulation, *simulation.entities.find<FlowField>(slot))) {
            built = {.slot = slot};
            continue;
        }
        const std::span<const std::byte> source = simulation.entities.pool(id_of<FlowField>).packed(slot);
        const bool was_edited = built.space != simulation.space() || built.source.size() != source.size() ||
                                std::memcmp(built.source.data(), source.data(), source.size()) != 0;
        for (Flow& flow : built.flows) {
            flow.is_current = false;
            if (was_edited) flow.directions.clear();
        }
        if (!was_edited) continue;
        built.source.clear();
        lay_out(*simulation.entities.find<FlowField>(slot), simulation.space(), built.cells);
        built.space = simulation.space();
        built.source.assign(source.begin(), source.end());
    }
}

constexpr auto follow_flow_fields = behavior_fields<FollowFlowField>(
    field<&FollowFlowField::field>("field", "The entity that has the FlowField.").needed());

/// The entity must have a FlowField.
const BuiltField& built_field(const Simulation& simulation, std::uint32_t slot) {
    return *std::ranges::lower_bound(simulation.scratch<FlowField>().fields, slot, {}, &BuiltField::slot);
}

/// Builds each field for the widths of its followers, and for no others.
void serve_followers(Simulation& simulation) {
    const Storage& entities = simulation.entities;
    bool has_warned = false;
    for (const std::uint32_t follower : entities.with<FollowFlowField>()) {
        const std::uint32_t slot = entities.slot_of(entities.find<FollowFlowField>(follower)->field);
        if (slot == no_slot) continue;
        if (!entities.has<FlowField>(slot)) {
            if (std::exchange(has_warned, true)) continue;
            simulation.warn(
                {ErrorCode::not_found,
                 {"FollowFlowField.field"},
                 {"\"", simulation.names.brief(entities.id(slot)), "\" has no FlowField; give it one"}});
            continue;
        }
        if (is_always_routed(simulation, *entities.find<FlowField>(slot))) continue;
        auto& built = const_cast<BuiltField&>(built_field(simulation, slot));
        if (built.cells.costs.empty()) {
            if (simulation.space() != Space::xyz || entities.find<FlowField>(slot)->goals.empty() ||
                std::exchange(has_warned, true))
                continue;
            simulation.warn({ErrorCode::invalid_argument,
                             {simulation.names.brief(entities.id(slot)), ".FlowField"},
                             {"has goals but no cells; in the space xyz give it a map or costs"}});
            continue;
        }
        const std::uint32_t width = width_of(simulation, follower, built.cells.grid);
        auto flow = std::ranges::find(built.flows, width, &Flow::width);
        if (flow == built.flows.end()) flow = built.flows.insert(flow, {.width = width});
        if (!flow->is_current) refresh_flow(simulation, simulation.scratch<FlowField>(), built, *flow);
    }
}

/// What a field asks of one follower.
struct Current {
    Vec2 velocity;  ///< As a share of its top speed.
    float remaining = infinity<float>;
};

const Flow& flow_for(const Simulation& simulation, std::uint32_t slot, const BuiltField& built) {
    return *std::ranges::find(built.flows, width_of(simulation, slot, built.cells.grid), &Flow::width);
}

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

SolidParts flow_parts(const void* component) {
    const auto& field = as<FlowField>(component);
    if (!field.solid) return {};
    return {.lines = lines_of(field.map),
            .costs = field.costs,
            .columns = static_cast<std::size_t>(field.columns),
            .origin = field.origin,
            .cell_size = field.cell_size};
}

}  // namespace

FlowCells build_flow_cells(const Simulation& simulation, const FlowField& field) {
    FlowCells cells;
    lay_out(field, simulation.space(), cells);
    if (cells.costs.empty()) return cells;
    std::vector<std::uint32_t> goal_cells;
    find_goal_cells(simulation, field, cells.grid, cells.costs, goal_cells);
    FlowBuilder().build(cells.grid, cells.costs, goal_cells, cells.directions);
    return cells;
}

void register_flow_fields(Catalog& catalog) {
    catalog.add<FlowField>("A grid of directions that any number of agents follow.", flow_field_fields,
                           {.check = checked_as<FlowField, check_flow_field>,
                            .solid = flow_parts,
                            .scenery = {20, colors::outline, drawn_as<FlowField, draw_flow_field>}});
    add_behavior<FollowFlowField, steer_with_flow>(
        catalog, "Goes where the FlowField of another entity points.", follow_flow_fields,
        {.destination = flow_destination, .progress = order_in<FollowFlowField>});
    catalog.add_state<FollowFlowField>(order_table());
    catalog.add_system({.name = "refresh flow fields",
                        .phase = Phase::planning,
                        .component = id_of<FlowField>,
                        .run = refresh_fields});
    catalog.add_system({.name = "build flow fields",
                        .phase = Phase::planning,
                        .component = id_of<FollowFlowField>,
                        .run = serve_followers});
}

}  // namespace detail

Result<FlowCells> flow_cells(const World& world, Entity entity) noexcept {
    using namespace detail;
    const FloatGuard guard;
    const Simulation& simulation = WorldAccess::of(world);
    const std::uint32_t slot = simulation.entities.slot_of(entity);
    if (slot == no_slot) return stale_handle();
    if (!simulation.entities.has<FlowField>(slot)) return missing_component(FlowField::type_name);
    return allocating("FlowField", [&]() -> Result<FlowCells> {
        return build_flow_cells(simulation, *simulation.entities.find<FlowField>(slot));
    });
}

}  // namespace veer
