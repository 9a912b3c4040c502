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
#include "world/steering/behavior.hpp"

namespace veer {
namespace detail {

/// The built fields. Each step compares them with what they were built from, so none is ever stale, and
/// one is rebuilt only when it was edited or a goal has moved to other cells.
template <>
struct ScratchOf<FlowField> {
    struct Built {
        std::uint32_t slot = no_slot;
        Space space = Space::xz;
        std::vector<std::byte> source;  // The packed component.
        std::vector<std::uint32_t> goal_cells;
        FlowCells cells;
    };

    std::vector<Built> fields;  // In slot order.
    std::vector<std::uint32_t> goal_cells;
    FlowBuilder builder;
};

namespace {

using BuiltField = ScratchOf<FlowField>::Built;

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
};

void find_goal_cells(const Simulation& simulation, const FlowField& field, const FlowCells& cells,
                     std::vector<std::uint32_t>& found) {
    found.clear();
    if (cells.costs.empty()) return;
    for (const Target& goal : field.goals) {
        const std::optional<Kinematic> seen = locate(simulation, goal);
        if (!seen) continue;
        list_goal_cells(cells.grid, cells.costs, project<Vec2>(seen->position, simulation.space()),
                        field.goal_radius, found);
    }
}

void refresh(const Simulation& simulation, ScratchOf<FlowField>& scratch, BuiltField& built) {
    const FlowField& field = *simulation.entities.find<FlowField>(built.slot);
    const std::span<const std::byte> source = simulation.entities.pool(id_of<FlowField>).packed(built.slot);
    const bool was_edited = built.space != simulation.space() || built.source.size() != source.size() ||
                            std::memcmp(built.source.data(), source.data(), source.size()) != 0;
    if (was_edited) {
        built.space = simulation.space();
        built.source.assign(source.begin(), source.end());
        lay_out(field, built.space, built.cells);
    }
    FlowCells& cells = built.cells;
    find_goal_cells(simulation, field, cells, scratch.goal_cells);
    if (cells.costs.empty() || (!was_edited && scratch.goal_cells == built.goal_cells)) return;
    built.goal_cells = scratch.goal_cells;
    scratch.builder.build(cells.grid, cells.costs, built.goal_cells, cells.directions);
}

void refresh_fields(Simulation& simulation) {
    ScratchOf<FlowField>& scratch = simulation.scratch<FlowField>();
    scratch.fields.resize(simulation.entities.pool(id_of<FlowField>).size());
    std::size_t index = 0;
    for (const std::uint32_t slot : simulation.entities.with<FlowField>()) {
        BuiltField& built = scratch.fields[index++];
        built.slot = slot;
        refresh(simulation, scratch, built);
        if (!built.cells.directions.empty() || simulation.entities.find<FlowField>(slot)->goals.empty())
            continue;
        simulation.warn({ErrorCode::invalid_argument,
                         {simulation.names.brief(simulation.entities.id(slot)), ".FlowField"},
                         {"has goals but no cells; give it a map or costs"}});
    }
}

constexpr auto follow_flow_fields = behavior_fields<FollowFlowField>(
    field<&FollowFlowField::field>("field", "The entity that has the FlowField.").needed());

void warn_of_missing_fields(Simulation& simulation) {
    const Storage& entities = simulation.entities;
    for (const std::uint32_t follower : entities.with<FollowFlowField>()) {
        const std::uint32_t slot = entities.slot_of(entities.find<FollowFlowField>(follower)->field);
        if (slot == no_slot || entities.has<FlowField>(slot)) continue;
        return simulation.warn(
            {ErrorCode::not_found,
             {"FollowFlowField.field"},
             {"\"", simulation.names.brief(entities.id(slot)), "\" has no FlowField; give it one"}});
    }
}

void steer_with_flow(const FollowFlowField& follow, Steerer& steerer) {
    const Simulation& simulation = steerer.simulation();
    const std::uint32_t slot = simulation.entities.slot_of(follow.field);
    if (!simulation.entities.has<FlowField>(slot)) return;
    const std::vector<BuiltField>& fields = simulation.scratch<FlowField>().fields;
    const auto is_before = [slot](const BuiltField& built) { return built.slot < slot; };
    const FlowCells& cells = std::partition_point(fields.begin(), fields.end(), is_before)->cells;
    if (cells.directions.empty()) return;

    const Agent2 agent = project<Vec2>(steerer.agent(), steerer.space());
    const Vec2 velocity = flow_velocity(agent, cells.grid, cells.directions);
    constexpr float standstill = 0.01F;  // Of its full speed.
    const bool can_stop = length(steerer.agent().velocity) <= agent.max_acceleration * steerer.dt();
    if (length(velocity) <= standstill * agent.max_speed && can_stop) return steerer.halt();
    steerer.desire(unproject(velocity, steerer.space()));
}

}  // namespace

FlowCells build_flow_cells(const Simulation& simulation, const FlowField& field) {
    FlowCells cells;
    lay_out(field, simulation.space(), cells);
    if (cells.costs.empty()) return cells;
    std::vector<std::uint32_t> goal_cells;
    find_goal_cells(simulation, field, cells, goal_cells);
    FlowBuilder().build(cells.grid, cells.costs, goal_cells, cells.directions);
    return cells;
}

void register_flow_fields(Catalog& catalog) {
    catalog.add<FlowField>("A grid of directions that any number of agents follow.", flow_field_fields,
                           {.check = checked_as<FlowField, check_flow_field>,
                            .scenery = {20, colors::outline, drawn_as<FlowField, draw_flow_field>}});
    add_behavior<FollowFlowField, steer_with_flow>(
        catalog, "Goes where the FlowField of another entity points.", follow_flow_fields);
    catalog.add_system({.name = "refresh flow fields",
                        .phase = Phase::planning,
                        .component = id_of<FlowField>,
                        .changes = Changes::nothing,
                        .run = refresh_fields});
    catalog.add_system({.name = "check flow followers",
                        .phase = Phase::planning,
                        .component = id_of<FollowFlowField>,
                        .changes = Changes::nothing,
                        .run = warn_of_missing_fields});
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
