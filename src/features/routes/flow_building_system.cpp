#include "features/routes/flow_building_system.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "world/solids/geometry.hpp"

namespace veer::detail {
namespace {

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

}  // namespace

const BuiltField& built_field(const Simulation& simulation, std::uint32_t slot) {
    return *std::ranges::lower_bound(simulation.scratch<FlowField>().fields, slot, {}, &BuiltField::slot);
}

const Flow& flow_for(const Simulation& simulation, std::uint32_t slot, const BuiltField& built) {
    return *std::ranges::find(built.flows, width_of(simulation, slot, built.cells.grid), &Flow::width);
}

FlowCells build_flow_cells(const Simulation& simulation, const FlowField& field) {
    FlowCells cells;
    lay_out(field, simulation.space(), cells);
    if (cells.costs.empty()) return cells;
    std::vector<std::uint32_t> goal_cells;
    find_goal_cells(simulation, field, cells.grid, cells.costs, goal_cells);
    FlowBuilder().build(cells.grid, cells.costs, goal_cells, cells.directions);
    return cells;
}

void register_flow_building(Catalog& catalog) {
    catalog.add_system({.name = "refresh flow fields",
                        .phase = Phase::planning,
                        .component = id_of<FlowField>,
                        .run = refresh_fields});
    catalog.add_system({.name = "build flow fields",
                        .phase = Phase::planning,
                        .component = id_of<FollowFlowField>,
                        .run = serve_followers});
}

}  // namespace veer::detail
