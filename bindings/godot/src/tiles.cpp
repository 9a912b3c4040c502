// Turns a TileMapLayer's cells into the rows of a TileMap, quickly enough to do so after each edit.
#include <algorithm>

#include "convert.hpp"
#include "generated.hpp"

namespace veer::godot {
namespace {

/// One cell of TileMapLayer.tile_map_data, which begins with the 16-bit number of its format, 0.
struct StoredCell {
    std::int16_t x, y;
    std::array<std::uint16_t, 4> tile;  // The source, the atlas coordinates and the alternative.
};

constexpr std::size_t most_letters = 4'194'304;

std::vector<StoredCell> stored_cells(const Variant& data) {
    if (data.type() != VEER_GODOT(PACKED_BYTE_ARRAY)) data.refuse("a PackedByteArray");
    const std::span<std::byte> bytes = data.packed();
    if (bytes.size() <= 2) return {};
    if (load<std::uint16_t>(bytes.data()) != 0 || (bytes.size() - 2) % sizeof(StoredCell) != 0) {
        throw Refusal{"is not tile_map_data of format 0"};
    }
    std::vector<StoredCell> cells((bytes.size() - 2) / sizeof(StoredCell));
    std::memcpy(cells.data(), &bytes[2], bytes.size() - 2);
    return cells;
}

Variant coordinates_of(std::int32_t x, std::int32_t y) {
    return Variant::of(VEER_GODOT(VECTOR2I), std::array{x, y}.data());
}

}  // namespace

Variant tile_rows(Call& call) {
    std::map<std::array<std::uint16_t, 4>, char> letters;
    std::vector<std::pair<StoredCell, char>> marked;
    Variant outlined = Variant::make(VEER_GODOT(ARRAY));
    for (const StoredCell& cell : call.argument(0, stored_cells)) {
        const auto [known, is_new] = letters.try_emplace(cell.tile);
        if (is_new) {
            known->second = call.argument(1, [&](const Variant& letter_of) {
                return letter_of.call("call", {coordinates_of(cell.x, cell.y)}).to_text()[0];
            });
        }
        if (known->second == '?') outlined.call("append", {coordinates_of(cell.x, cell.y)});
        if (known->second != '?' && known->second != '.') marked.emplace_back(cell, known->second);
    }

    Variant result = Variant::make(VEER_GODOT(DICTIONARY));
    result.set("outlined", outlined);
    if (marked.empty()) return result;
    const auto [left, right] = std::ranges::minmax(marked, {}, [](const auto& one) { return one.first.x; });
    const auto [top, bottom] = std::ranges::minmax(marked, {}, [](const auto& one) { return one.first.y; });
    const auto columns = static_cast<std::size_t>(right.first.x - left.first.x) + 1;
    const auto row_count = static_cast<std::size_t>(bottom.first.y - top.first.y) + 1;
    if ((columns + 1) * row_count - 1 > most_letters)
        throw Refusal{"the solid tiles span more than 4,194,304 cells"};
    std::vector<std::string> rows(row_count, std::string(columns, '.'));
    for (const auto& [cell, letter] : marked)
        rows[bottom.first.y - cell.y][cell.x - left.first.x] = letter;
    Variant map = Variant::list(VEER_GODOT(PACKED_STRING_ARRAY), row_count);
    for (std::size_t row = 0; row < row_count; ++row)
        map.set_at(row, Variant::text(rows[row]));
    result.set("first", coordinates_of(left.first.x, top.first.y));
    result.set("map", map);
    return result;
}

}  // namespace veer::godot
