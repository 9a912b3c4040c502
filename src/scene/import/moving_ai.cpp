#include "veer/moving_ai.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "math/memory.hpp"
#include "math/number_text.hpp"
#include "math/try.hpp"
#include "veer/float_guard.hpp"
#include "veer/route_map.hpp"

namespace veer {
namespace {

using detail::NumberText;

constexpr std::string_view blanks = " \t";

std::string_view without_trailing_blanks(std::string_view text) {
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// Takes the first word off `line`. Empty if there is none.
std::string_view first_word(std::string_view& line) {
    line.remove_prefix(std::min(line.find_first_not_of(blanks), line.size()));
    const std::string_view word = line.substr(0, line.find_first_of(blanks));
    line.remove_prefix(word.size());
    return word;
}

std::string_view last_word(std::string_view& line) {
    line = without_trailing_blanks(line);
    const std::string_view word = line.substr(line.find_last_of(blanks) + 1);
    line.remove_suffix(word.size());
    return word;
}

std::optional<std::uint64_t> whole_number(std::string_view word) {
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc{} || end != word.data() + word.size()) return {};
    return number;
}

/// Digits with perhaps a point among them. Not every standard library has from_chars for doubles.
std::optional<double> decimal_number(std::string_view word) {
    const std::size_t point = std::min(word.find('.'), word.size());
    const std::optional<std::uint64_t> whole = whole_number(word.substr(0, point));
    const std::string_view fraction = word.substr(std::min(point + 1, word.size()));
    if (!whole || fraction.find_first_not_of("0123456789") != std::string_view::npos) return {};
    auto digits = static_cast<double>(*whole);
    double scale = 1;
    for (const char digit : fraction.substr(0, 15)) {
        digits = digits * 10 + (digit - '0');
        scale *= 10;
    }
    return digits / scale;
}

class Lines {
public:
    explicit Lines(std::string_view text) : rest_(text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0)) {}

    bool at_end() const { return rest_.empty(); }

    /// Empty after the last.
    std::string_view next() {
        const std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
        rest_.remove_prefix(line.size());
        // A file that was converted twice has "\r\r\n".
        const std::size_t after = rest_.substr(0, 3).find_first_not_of('\r');
        const bool has_feed = after != std::string_view::npos && rest_[after] == '\n';
        rest_.remove_prefix(std::min(has_feed ? after + 1 : 1, rest_.size()));
        ++number_;
        return without_trailing_blanks(line);
    }

    /// At the line that was read last.
    Error error(std::initializer_list<std::string_view> cause,
                ErrorCode code = ErrorCode::invalid_argument) const {
        return {code, {NumberText(number_)}, cause};
    }

    Error error_at(std::size_t column, std::initializer_list<std::string_view> cause) const {
        return {ErrorCode::invalid_argument, {NumberText(number_), ":", NumberText(column + 1)}, cause};
    }

private:
    std::string_view rest_;
    std::size_t number_ = 0;
};

Status read_header(Lines& lines, CellGrid& grid) {
    std::string_view line = lines.next();
    if (first_word(line) != "type") return lines.error({"a Moving AI map begins with \"type octile\""});
    for (int side = 0; side < 2; ++side) {
        line = lines.next();
        const std::string_view name = first_word(line);
        std::uint32_t& size = name == "width" ? grid.columns : grid.rows;
        if ((name != "width" && name != "height") || size != 0) {
            return lines.error({"expected \"", grid.rows == 0 ? "height" : "width", "\" and a number"});
        }
        const std::optional<std::uint64_t> number = whole_number(first_word(line));
        if (!number || *number == 0 || static_cast<double>(*number) > RouteMap::max_cells || !line.empty()) {
            return lines.error(
                {"the ", name, " must be a whole number from 1 to ", NumberText(RouteMap::max_cells)});
        }
        size = static_cast<std::uint32_t>(*number);
    }
    if (std::uint64_t{grid.columns} * grid.rows > CellGrid::max_cells) {
        return lines.error({"a map may have ", NumberText(CellGrid::max_cells), " cells, but this has ",
                            NumberText(grid.columns), " by ", NumberText(grid.rows)},
                           ErrorCode::limit_exceeded);
    }
    if (lines.next() != "map") return lines.error({"expected \"map\""});
    return {};
}

Status read_row(Lines& lines, std::span<std::uint8_t> tiles) {
    const std::string_view line = lines.next();
    for (std::size_t column = 0; column < std::min(line.size(), tiles.size()); ++column) {
        const std::size_t kind = std::string_view(".GS@OTW").find(line[column]);
        if (kind == std::string_view::npos) {
            const auto byte = static_cast<unsigned char>(line[column]);
            const bool is_printable = byte >= ' ' && byte <= '~';
            const NumberText code(byte);
            return lines.error_at(
                column, {is_printable ? "\"" : "byte ", is_printable ? line.substr(column, 1) : code.view(),
                         is_printable ? "\"" : "", " is no terrain; expected one of . G S @ O T W"});
        }
        tiles[column] = kind < 3 ? 1 : 0;
    }
    if (line.size() == tiles.size()) return {};
    return lines.error({"the width is ", NumberText(tiles.size()), ", but this row has ",
                        NumberText(line.size()), " cells"});
}

/// The words are taken from the end, as the map's name may have spaces.
Result<MovingAiQuery> read_query(const Lines& lines, std::string_view line, const CellGrid& grid) {
    constexpr std::array<std::string_view, 6> names = {"width",     "height",      "start column",
                                                       "start row", "goal column", "goal row"};
    std::array<std::string_view, names.size() + 1> words;
    std::for_each(words.rbegin(), words.rend(), [&](std::string_view& word) { word = last_word(line); });
    if (!whole_number(first_word(line)) || first_word(line).empty()) {
        return lines.error(
            {"expected a bucket, a map, its width and height, the column and row of the start and "
             "of the goal, and a length"});
    }
    std::array<float, names.size()> centers{};
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::optional<std::uint64_t> number = whole_number(words[i]);
        const std::uint32_t size = i % 2 == 0 ? grid.columns : grid.rows;
        if (!number) return lines.error({"the ", names[i], " must be a whole number"});
        if (i < 2 ? *number != size : *number >= size) {
            return lines.error({"the ", names[i], " is ", NumberText(*number), ", but the map is ",
                                NumberText(grid.columns), " wide and ", NumberText(grid.rows), " high"});
        }
        if (i >= 2)
            centers[i] =
                (static_cast<float>(i % 2 == 0 ? *number : size - 1 - *number) + 0.5F) * grid.cell_size;
    }
    const std::optional<double> length = decimal_number(words.back());
    if (!length) return lines.error({"the length must be a number such as 12.5"});
    return MovingAiQuery{grid.origin + Vec2{centers[2], centers[3]},
                         grid.origin + Vec2{centers[4], centers[5]}, *length};
}

std::string scene_of_map(const MovingAiMap& map) {
    std::string text = R"({
  "entities": {
    "Map": {
      "components": {
        "TileMap": {
          "origin": [0, 0, 0],
          "cellSize": 1,
          "map": [
)";
    for (std::size_t row = map.grid.rows; row-- > 0;) {
        text += "            \"";
        for (const std::uint8_t tile :
             std::span(map.tiles).subspan(row * map.grid.columns, map.grid.columns)) {
            text += tile == 0 ? '#' : '.';
        }
        text += row > 0 ? "\",\n" : "\"\n";
    }
    // Beyond a TileMap all is open, and beyond a map of this format nothing.
    const std::string width(NumberText(map.grid.columns).view());
    const std::string height(NumberText(map.grid.rows).view());
    const std::string edge =
        "[[0, 0], [" + width + ", 0], [" + width + ", " + height + "], [0, " + height + "], [0, 0]]";
    return text + R"(          ]
        },
        "Wall": { "points": )" +
           edge + " }\n      }\n    }\n  }\n}\n";
}

}  // namespace

Result<MovingAiMap> read_moving_ai_map(std::string_view text) noexcept {
    return detail::allocating("map", [&]() -> Result<MovingAiMap> {
        Lines lines(text);
        MovingAiMap map;
        VEER_TRY(read_header(lines, map.grid));
        const std::size_t columns = map.grid.columns;
        const std::size_t rows = map.grid.rows;
        map.tiles.resize(columns * rows);
        for (std::size_t row = 0; row < rows; ++row) {
            if (lines.at_end()) {
                return lines.error({"the height is ", NumberText(rows), ", but the file ends after ",
                                    NumberText(row), " of the rows"});
            }
            VEER_TRY(read_row(lines, std::span(map.tiles).subspan((rows - 1 - row) * columns, columns)));
        }
        while (!lines.at_end()) {
            if (!lines.next().empty())
                return lines.error({"the height is ", NumberText(rows), ", but there are more rows"});
        }
        return map;
    });
}

Result<std::string> moving_ai_scene(std::string_view text) noexcept {
    const Result<MovingAiMap> map = read_moving_ai_map(text);
    VEER_TRY(map);
    return detail::allocating("map", [&]() -> Result<std::string> { return scene_of_map(*map); });
}

Result<std::vector<MovingAiQuery>> read_moving_ai_queries(std::string_view text,
                                                          const CellGrid& grid) noexcept {
    const FloatGuard guard;
    return detail::allocating("queries", [&]() -> Result<std::vector<MovingAiQuery>> {
        Lines lines(text);
        std::string_view line = lines.next();
        if (first_word(line) != "version") return lines.error({"Moving AI queries begin with \"version 1\""});
        if (decimal_number(first_word(line)) != 1.0 || !line.empty())
            return lines.error({"only version 1 is known"}, ErrorCode::unsupported);
        std::vector<MovingAiQuery> queries;
        while (!lines.at_end()) {
            line = lines.next();
            if (line.empty()) continue;
            const Result<MovingAiQuery> query = read_query(lines, line, grid);
            if (!query) return query.error();
            queries.push_back(*query);
        }
        return queries;
    });
}

}  // namespace veer
