
#include "features/routes/flow_field.hpp"
#include "features/routes/routes_components.hpp"
#include "math/check.hpp"
#include "world/plane.hpp"
#include "world/solids/tile_map.hpp"

namespace veer::detail {
namespace {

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

}  // namespace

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

}  // namespace veer::detail
