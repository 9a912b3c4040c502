// FlowField: its fields, its checks and its cells.

#include "features/routes/flow_field.hpp"
#include "features/routes/routes_components.hpp"
#include "math/check.hpp"
#include "math/memory.hpp"
#include "veer/float_guard.hpp"
#include "world/access.hpp"
#include "world/debug/colors.hpp"
#include "world/debug/sketch.hpp"
#include "world/entities/editing.hpp"
#include "world/plane.hpp"
#include "world/solids/tile_map.hpp"

namespace veer {
namespace detail {
namespace {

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

Status check_rows(std::string_view place, std::size_t size, int columns) {
    if (columns == 0) {
        return Error(ErrorCode::invalid_argument, {"FlowField.columns"},
                     {"must say how long a row of ", place, " is"});
    }
    if (size % static_cast<std::size_t>(columns) == 0) return {};
    return Error(ErrorCode::invalid_argument, {"FlowField.", place},
                 {"must fill whole rows of ", NumberText(columns), ", but has ", NumberText(size), " items"});
}

Status check_cells(const FlowField& field) {
    if (!field.costs.empty()) return check_rows("costs", field.costs.size(), field.columns);
    if (!field.directions.empty()) return check_rows("directions", field.directions.size(), field.columns);
    if (field.columns == 0) return check_map("FlowField.map", lines_of(field.map));
    return Error(ErrorCode::invalid_argument, "FlowField.columns", "is not for a map; leave it out");
}

/// A goal that is an entity may go anywhere, so only points are held to the grid.
Status check_goals(const FlowField& field, Space space) {
    if (field.goals.empty()) return {};
    if (!field.directions.empty()) {
        return Error(ErrorCode::invalid_argument, "FlowField.goals",
                     "have no effect on given directions; leave them out");
    }
    FlowCells cells;
    lay_out(field, space, cells);
    for (std::size_t index = 0; index < field.goals.size(); ++index) {
        if (!field.goals[index].is_point()) continue;
        const Vec2d place = in_cells(cells.grid, project<Vec2>(field.goals[index].point(), space));
        if (place == onto_grid(cells.grid, place)) continue;
        return Error(ErrorCode::invalid_argument, {"FlowField.goals[", NumberText(index), "]"},
                     {"lies off the grid"});
    }
    return {};
}

/// One with no cells at all is valid.
Status check_flow_field(const FlowField& field, Space space) {
    const int ways =
        (field.map.empty() ? 0 : 1) + (field.costs.empty() ? 0 : 1) + (field.directions.empty() ? 0 : 1);
    if (ways == 0) return {};
    if (ways > 1) {
        return Error(ErrorCode::invalid_argument, "FlowField",
                     "must have only one of map, costs and directions");
    }
    VEER_TRY(check_cells(field));
    return check_goals(field, space);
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

void lay_out(const FlowField& field, Space space, FlowCells& cells) {
    const std::string_view text = lines_of(field.map);
    const std::size_t columns =
        text.empty() ? static_cast<std::size_t>(field.columns) : min(text.find('\n'), text.size());

    cells.costs.assign(field.costs.begin(), field.costs.end());
    for (std::size_t row = text.empty() ? 0 : (text.size() + 1) / (columns + 1); row-- > 0;) {
        for (const char letter : text.substr(row * (columns + 1), columns)) {
            cells.costs.push_back(static_cast<float>(cost_of_letter(letter)));
        }
    }
    cells.directions.assign(cells.costs.size(), {});
    for (const Vec3 direction : field.directions) {
        cells.directions.push_back(project<Vec2>(direction, space));
    }
    cells.grid = {.origin = project<Vec2>(field.origin, space),
                  .cell_size = field.cell_size,
                  .columns = static_cast<std::uint32_t>(columns),
                  .rows = static_cast<std::uint32_t>(cells.directions.size() / max(columns, 1))};
}

void register_flow_fields(Catalog& catalog) {
    catalog.add<FlowField>("A grid of directions that any number of agents follow.", flow_field_fields,
                           {.check = checked_as<FlowField, check_flow_field>,
                            .solid = flow_parts,
                            .scenery = {20, colors::outline, drawn_as<FlowField, draw_flow_field>}});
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
