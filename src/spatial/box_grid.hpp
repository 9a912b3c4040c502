#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "spatial/aabb.hpp"

namespace veer::detail {

/// Boxes listed by the cells that they cover, in a flat grid over the two longest axes of their extent.
/// A table of sums (Crow, "Summed-Area Tables for Texture Mapping") counts the entries under any query in
/// constant time, which spares most queries all other work. It never changes a result.
class BoxGrid {
public:
    /// Inclusive cell numbers.
    struct Cells {
        std::uint32_t first_column;
        std::uint32_t last_column;
        std::uint32_t first_row;
        std::uint32_t last_row;
    };

    /// There is at least one box, and `extent` holds them all. It allocates only for more boxes than before.
    void build(std::span<const Aabb> boxes, const Aabb& extent);

    Cells cells_of(const Aabb& box) const noexcept {
        return {columns_.cell_at(box.low), columns_.cell_at(box.high), rows_.cell_at(box.low),
                rows_.cell_at(box.high)};
    }

    /// A box counts once for each of its cells among these.
    std::uint32_t entries_in(const Cells& cells) const noexcept {
        const std::uint32_t* before = &sums_[std::size_t{cells.first_row} * (columns_.count + 1)];
        const std::uint32_t* after = &sums_[std::size_t{cells.last_row + 1} * (columns_.count + 1)];
        return (after[cells.last_column + 1] - after[cells.first_column]) -
               (before[cells.last_column + 1] - before[cells.first_column]);
    }

    /// Calls `visit(index)` once for each box that covers any of the cells, until it returns true.
    template <class Visit>
    bool any_box(const Cells& cells, const Visit& visit) const noexcept {
        for (std::uint32_t row = cells.first_row; row <= cells.last_row; ++row) {
            const std::uint32_t* starts = &starts_[std::size_t{row} * columns_.count];
            const std::uint32_t second_cell = starts[cells.first_column + 1];
            for (std::uint32_t at = starts[cells.first_column]; at < starts[cells.last_column + 1]; ++at) {
                const std::uint32_t seen_if = (row == cells.first_row ? 0 : also_in_last_row) |
                                              (at < second_cell ? 0 : also_in_last_column);
                if ((entries_[at] & seen_if) == 0 && visit(entries_[at] & index_bits)) return true;
            }
        }
        return false;
    }

private:
    // An entry is a box's index and these flags.
    static constexpr std::uint32_t also_in_last_row = 1U << 31U;
    static constexpr std::uint32_t also_in_last_column = 1U << 30U;
    static constexpr std::uint32_t index_bits = also_in_last_column - 1;

    /// The outermost cells are unbounded.
    struct Axis {
        float Vec3::* coordinate = &Vec3::x;
        float origin = 0;
        float cells_per_unit = 0;
        float last = 0;
        std::uint32_t count = 1;

        void fit(float low, double length, double scale) noexcept;

        std::uint32_t cell_at(const Vec3& point) const noexcept {
            const float scaled = (point.*coordinate - origin) * cells_per_unit;
            const float above_zero = scaled > 0 ? scaled : 0;  // Also for a NaN.
            return static_cast<std::uint32_t>(
                static_cast<std::int32_t>(above_zero < last ? above_zero : last));
        }
    };

    void choose_cells(std::span<const Aabb> boxes, const Aabb& extent, std::size_t most_cells) noexcept;
    void count_entries(std::span<const Aabb> boxes) noexcept;
    void fill_entries(std::span<const Aabb> boxes) noexcept;

    Axis columns_;
    Axis rows_;
    std::vector<std::uint32_t> sums_;    ///< For each corner, the entries in earlier rows and columns.
    std::vector<std::uint32_t> starts_;  ///< Each cell's first entry, row by row.
    std::vector<std::uint32_t> entries_;
};

}  // namespace veer::detail
