#include "spatial/box_grid.hpp"

#include <algorithm>

#include "spatial/shape.hpp"

namespace veer::detail {
namespace {

constexpr std::size_t most_entries_per_cell = 4;

/// A few boxes get many cells each, so that the room between them shows.
std::size_t most_cells_for(std::size_t box_count) noexcept {
    return min<std::size_t>(min<std::size_t>(128 * box_count, 2048) + 4 * box_count, std::size_t{1} << 22U);
}

BoxGrid::Axis axis_over(const Aabb& extent, int index, double length, double scale) noexcept {
    return {index, component(extent.low, index), static_cast<float>(scale),
            max(static_cast<std::uint32_t>(length * scale), 1)};
}

}  // namespace

std::uint32_t BoxGrid::list(const Cells& cells, std::uint32_t* out) const noexcept {
    std::uint32_t count = 0;
    for (std::uint32_t row = cells.first_row; row <= cells.last_row; ++row) {
        const std::uint32_t second_cell = start_of(row, cells.first_column + 1);
        const std::uint32_t end = start_of(row, cells.last_column + 1);
        const std::uint32_t seen_in_row = row == cells.first_row ? 0 : also_in_last_row;
        for (std::uint32_t at = start_of(row, cells.first_column); at < end; ++at) {
            const std::uint32_t seen =
                seen_in_row | static_cast<std::uint32_t>(at >= second_cell) * also_in_last_column;
            const std::uint32_t entry = entries_[at];
            out[count] = entry & index_bits;
            count += (entry & seen) == 0 ? 1 : 0;
        }
    }
    return count;
}

void BoxGrid::build(std::span<const Aabb> boxes, const Aabb& extent) {
    const std::size_t most_cells = most_cells_for(boxes.size());
    sums_.resize(max(sums_.size(), 2 * most_cells + 2));
    starts_.resize(max(starts_.size(), most_cells));
    entries_.resize(max(entries_.size(), most_entries_per_cell * most_cells + boxes.size() + overrun));
    choose_cells(boxes, extent, most_cells);
    count_entries(boxes);
    fill_entries(boxes);
}

/// Takes the finest square cells for which the entries fit.
void BoxGrid::choose_cells(std::span<const Aabb> boxes, const Aabb& extent, std::size_t most_cells) noexcept {
    const Vec3d size = to_double(extent.high) - to_double(extent.low);
    const bool drops_y = size.y <= size.x && size.y <= size.z;
    const bool drops_x = !drops_y && size.x < size.z;
    const int across = drops_x ? 1 : 0;
    const int along = drops_x || drops_y ? 2 : 1;
    const double width = component(size, across);
    const double depth = component(size, along);

    const auto cells = static_cast<double>(most_cells);
    const double longest = max(width, depth);
    constexpr double finest = 1e20;
    double scale = longest > 0 ? min(cells / longest, finest) : 0;
    if (width * depth > 0) scale = min(scale, sqrt(cells / (width * depth)));
    for (;; scale /= 2) {
        columns_ = axis_over(extent, across, width, scale);
        rows_ = axis_over(extent, along, depth, scale);
        std::uint64_t needed = 0;
        for (const Aabb& box : boxes) {
            const Cells covered = cells_of(box);
            needed += std::uint64_t{covered.last_column - covered.first_column + 1} *
                      (covered.last_row - covered.first_row + 1);
        }
        if (needed <= most_entries_per_cell * most_cells + boxes.size()) return;
    }
}

/// Fills `sums_`, and leaves each cell's end in `starts_`.
void BoxGrid::count_entries(std::span<const Aabb> boxes) noexcept {
    const std::size_t columns = columns_.count;
    std::fill_n(starts_.begin(), rows_.count * columns, 0);
    for (const Aabb& box : boxes) {
        const Cells cells = cells_of(box);
        for (std::size_t row = cells.first_row; row <= cells.last_row; ++row) {
            for (std::size_t column = cells.first_column; column <= cells.last_column; ++column) {
                ++starts_[row * columns + column];
            }
        }
    }

    std::fill_n(sums_.begin(), columns + 1, 0);
    std::uint32_t total = 0;
    for (std::size_t row = 0; row < rows_.count; ++row) {
        std::uint32_t* const ends = &starts_[row * columns];
        const std::uint32_t* const before = &sums_[row * (columns + 1)];
        std::uint32_t* const after = &sums_[(row + 1) * (columns + 1)];
        const std::uint32_t in_earlier_rows = total;
        after[0] = 0;
        for (std::size_t column = 0; column < columns; ++column) {
            total += ends[column];
            ends[column] = total;
            after[column + 1] = before[column + 1] + (total - in_earlier_rows);
        }
    }
}

void BoxGrid::fill_entries(std::span<const Aabb> boxes) noexcept {
    for (std::uint32_t index = 0; index < boxes.size(); ++index) {
        const Cells cells = cells_of(boxes[index]);
        for (std::size_t row = cells.first_row; row <= cells.last_row; ++row) {
            for (std::size_t column = cells.first_column; column <= cells.last_column; ++column) {
                entries_[--starts_[row * columns_.count + column]] =
                    index | (row > cells.first_row ? also_in_last_row : 0) |
                    (column > cells.first_column ? also_in_last_column : 0);
            }
        }
    }
}

}  // namespace veer::detail
