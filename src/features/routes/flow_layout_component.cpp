
#include "features/routes/flow_field.hpp"
#include "features/routes/routes_components.hpp"
#include "math/check.hpp"
#include "world/plane.hpp"

namespace veer::detail {
namespace {

/// The map's lines, without a final line break.
std::string_view lines_of(const FlowField& field) {
    std::string_view text(field.map.data(), field.map.size());
    if (text.ends_with('\n')) text.remove_suffix(1);
    return text;
}

/// Negative for a letter that has no meaning.
float cost_of_letter(char letter) {
    if (letter == '#') return 0;
    if (letter == '.') return 1;
    return letter >= '1' && letter <= '9' ? static_cast<float>(letter - '0') : -1;
}

Status check_map(std::string_view text) {
    const std::size_t width = min(text.find('\n'), text.size());
    for (std::size_t row = 0, start = 0; start <= text.size(); ++row, start += width + 1) {
        const std::string_view line = text.substr(start, text.find('\n', start) - start);
        const auto fault = [&](std::initializer_list<std::string_view> cause) {
            return Error(ErrorCode::invalid_argument, {"FlowField.map[", NumberText(row), "]"}, cause);
        };
        for (std::size_t column = 0; column < line.size(); ++column) {
            if (cost_of_letter(line[column]) >= 0) continue;
            return fault({"has an unknown letter in column ", NumberText(column + 1),
                          "; write # for a wall, and . or 1 to 9 for a cost"});
        }
        if (line.empty()) return fault({"must not be empty"});
        if (line.size() == width) continue;
        return fault({"must have ", NumberText(width), " cells, as the first row does, but has ",
                      NumberText(line.size())});
    }
    return {};
}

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
    if (field.columns == 0) return check_map(lines_of(field));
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
        const Status goal =
            check_goal("", cells.grid, cells.costs, project<Vec2>(field.goals[index].point(), space));
        if (goal) continue;
        return Error(goal.error().code(), {"FlowField.goals[", NumberText(index), "]"},
                     {goal.error().cause()});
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
    const std::string_view text = lines_of(field);
    const std::size_t columns =
        text.empty() ? static_cast<std::size_t>(field.columns) : min(text.find('\n'), text.size());

    cells.costs.assign(field.costs.begin(), field.costs.end());
    for (std::size_t row = text.empty() ? 0 : (text.size() + 1) / (columns + 1); row-- > 0;) {
        for (const char letter : text.substr(row * (columns + 1), columns)) {
            cells.costs.push_back(cost_of_letter(letter));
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
