// TileMap, and the command that edits it.

#include "world/solids/tile_map.hpp"

#include <algorithm>

#include "math/number_text.hpp"
#include "world/commands/commands.hpp"
#include "world/debug/colors.hpp"
#include "world/debug/sketch.hpp"
#include "world/entities/editing.hpp"
#include "world/plane.hpp"

namespace veer::detail {

Status check_map(std::string_view place, std::string_view lines) {
    const std::size_t width = min(lines.find('\n'), lines.size());
    for (std::size_t row = 0, start = 0; start <= lines.size(); ++row, start += width + 1) {
        const std::string_view line = lines.substr(start, lines.find('\n', start) - start);
        const auto fault = [&](std::initializer_list<std::string_view> cause) {
            return Error(ErrorCode::invalid_argument, {place, "[", NumberText(row), "]"}, cause);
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

void draw_patches(const CellGrid& grid, FunctionRef<float(std::uint32_t column, std::uint32_t row)> cost_at,
                  float cheapest, Sketch& sketch) {
    constexpr double most_patches = 40'000;
    const auto corner = [&](std::uint32_t column, std::uint32_t row) {
        const Vec2 place{static_cast<float>(column), static_cast<float>(row)};
        return unproject(grid.origin + place * grid.cell_size, sketch.simulation().space());
    };
    // Skipping cells loses thin walls, so it is done only where the patches would be too many.
    double patches = 0;
    for (std::uint32_t row = 0; row < grid.rows; ++row) {
        float before = cheapest;
        for (std::uint32_t column = 0; column < grid.columns; ++column) {
            const float cost = cost_at(column, row);
            if (std::exchange(before, cost) != cost && cost != cheapest) ++patches;
        }
    }
    const auto stride = static_cast<std::uint32_t>(sqrt(patches / most_patches)) + 1;
    for (std::uint32_t row = 0; row < grid.rows; row += stride) {
        for (std::uint32_t start = 0, end = 0; start < grid.columns; start = end) {
            const float cost = cost_at(start, row);
            while (end < grid.columns && cost_at(end, row) == cost) {
                end = min(end + stride, grid.columns);
            }
            if (cost == cheapest) continue;
            DebugShape& patch = sketch.add(DebugKind::box, cost == 0 ? DebugTopic::wall : DebugTopic::cost,
                                           corner(start, row), corner(end, min(row + stride, grid.rows)));
            patch.color = cost == 0 ? colors::scenery : colors::costly;
        }
    }
}

namespace {

constexpr Field tile_map_fields[] = {
    field<&TileMap::origin>("origin", "The grid's corner with the lowest coordinates.").in("units"),
    field<&TileMap::cell_size>("cellSize", "The side of a cell.").in("units").above(0),
    field<&TileMap::map>("map",
                         "Rows of `#` (solid), `.` (cost 1) and `1` to `9`; the last is at the origin."),
    field<&TileMap::enabled>("enabled", "Whether it counts."),
};

Status check_tile_map(const TileMap& tiles, Space space) {
    if (space == Space::xyz)
        return Error(ErrorCode::invalid_argument, "TileMap", "needs the space xz or xy; in xyz use Collider");
    return tiles.map.empty() ? Status() : check_map("TileMap.map", lines_of(tiles.map));
}

SolidParts tile_parts(const void* component) {
    const auto& tiles = as<TileMap>(component);
    if (!tiles.enabled) return {};
    return {.lines = lines_of(tiles.map), .origin = tiles.origin, .cell_size = tiles.cell_size};
}

void draw_tile_map(const TileMap& tiles, Sketch& sketch) {
    const std::string_view lines = lines_of(tiles.map);
    const Space space = sketch.simulation().space();
    const CellGrid grid = grid_of(lines, project<Vec2>(tiles.origin, space), tiles.cell_size);
    if (grid.rows == 0) return;
    const auto cost_at = [&](std::uint32_t column, std::uint32_t row) {
        return static_cast<float>(cost_of_letter(lines[letter_index(grid, column, row)]));
    };
    draw_patches(grid, cost_at, 1, sketch);
}

struct SetTilesArguments {
    EntityRef entity_id;
    int column = 0;
    int row = 0;
    List<char> map;
};

constexpr Field set_tiles_fields[] = {
    field<&SetTilesArguments::entity_id>("entityId", "The entity that has the TileMap.").required(),
    field<&SetTilesArguments::column>("column", "From the origin to the block's lowest corner.").at_least(0),
    field<&SetTilesArguments::row>("row", "Likewise.").at_least(0),
    field<&SetTilesArguments::map>("map", "The block, written as a TileMap's map.").required(),
};

Status set_tiles(Simulation& simulation, const QueuedCommand& command) {
    const auto& edit = as<SetTilesArguments>(command.arguments());
    const Result<std::uint32_t> slot = find_subject(simulation, edit.entity_id);
    VEER_TRY(slot);
    Storage& entities = simulation.entities;
    const TileMap* tiles = entities.find<TileMap>(*slot);
    if (tiles == nullptr) return missing_component(TileMap::type_name);
    const std::string_view lines = lines_of(edit.map);
    VEER_TRY(check_map("map", lines));
    const CellGrid whole = grid_of(lines_of(tiles->map), {}, 1);
    const CellGrid block = grid_of(lines, {}, 1);
    const auto column = static_cast<std::uint32_t>(edit.column);
    const auto row = static_cast<std::uint32_t>(edit.row);
    if (column + block.columns > whole.columns || row + block.rows > whole.rows) {
        return Error(ErrorCode::invalid_argument, {"map"},
                     {"reaches beyond the TileMap, which has ", NumberText(whole.columns), " columns and ",
                      NumberText(whole.rows), " rows"});
    }

    Pool& pool = entities.pool(id_of<TileMap>);
    if (!pool.is_private(*slot)) {
        const std::span<const std::byte> shared = pool.packed(*slot);
        simulation.packing.assign(shared.begin(), shared.end());
        pool.put(*slot, simulation.packing, false);
    }
    char* letters = entities.find_to_write<TileMap>(*slot)->map.data();
    for (std::uint32_t line = 0; line < block.rows; ++line) {
        lines.copy(letters + letter_index(whole, column, row + line), block.columns,
                   letter_index(block, 0, line));
    }
    simulation.invalidate_indexes();
    return {};
}

}  // namespace

void register_tile_map(Catalog& catalog) {
    catalog.add<TileMap>("A grid of solid and costly squares.", tile_map_fields,
                         {.check = checked_as<TileMap, check_tile_map>,
                          .solid = tile_parts,
                          .scenery = {15, colors::scenery, drawn_as<TileMap, draw_tile_map>}});
    catalog.add_command(
        {record<SetTilesArguments>("setTiles", "Replaces a block of a TileMap.", set_tiles_fields),
         set_tiles});
}

}  // namespace veer::detail
