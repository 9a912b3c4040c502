#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "math/vector.hpp"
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

    /// The outermost cells are unbounded.
    struct Axis {
        int index = 0;  ///< 0 is x, 1 is y and 2 is z.
        float origin = 0;
        float cells_per_unit = 0;
        std::uint32_t count = 1;

        std::uint32_t cell_at(Vec3 point) const noexcept {
            const float scaled = (component(point, index) - origin) * cells_per_unit;
            // Clamped as bits, which needs no branch: floats that are not negative order as those do.
            const std::int32_t last =
                std::bit_cast<std::int32_t>(static_cast<float>(static_cast<std::int32_t>(count - 1)));
            const auto clamped = std::bit_cast<float>(clamp(std::bit_cast<std::int32_t>(scaled), 0, last));
            return static_cast<std::uint32_t>(static_cast<std::int32_t>(clamped));
        }
    };

    /// There is at least one box, and `extent` holds them all. It allocates only for more boxes than before.
    void build(std::span<const Aabb> boxes, const Aabb& extent);

    // For the kernel that restates `entries_in(cells_of(box))`.
    const Axis& columns() const noexcept { return columns_; }
    const Axis& rows() const noexcept { return rows_; }
    const std::uint32_t* sums() const noexcept { return sums_.data(); }

    Cells cells_of(const Aabb& box) const noexcept {
        // The order holds even for a box with a NaN.
        const std::uint32_t first_column = columns_.cell_at(box.low);
        const std::uint32_t first_row = rows_.cell_at(box.low);
        return {first_column, max(first_column, columns_.cell_at(box.high)), first_row,
                max(first_row, rows_.cell_at(box.high))};
    }

    /// A box counts once for each of its cells among these.
    std::uint32_t entries_in(const Cells& cells) const noexcept {
        const std::uint32_t* before = &sums_[std::size_t{cells.first_row} * (columns_.count + 1)];
        const std::uint32_t* after = &sums_[std::size_t{cells.last_row + 1} * (columns_.count + 1)];
        return (after[cells.last_column + 1] - after[cells.first_column]) -
               (before[cells.last_column + 1] - before[cells.first_column]);
    }

    /// Writes the index of each box that covers any of the cells, once, and returns how many there are.
    /// `out` has room for `entries_in(cells)`.
    std::uint32_t list(const Cells& cells, std::uint32_t* out) const noexcept;

    /// `copy_entries` may write this many beyond the end.
    static constexpr std::uint32_t overrun = 8;

    /// Writes the `entries_in(cells)`, with few branches and so with repeats. `index_of` reads them.
    void copy_entries(const Cells& cells, std::uint32_t* out) const noexcept {
        for (std::size_t row = cells.first_row; row <= cells.last_row; ++row) {
            const std::uint32_t begin = start_of(row, cells.first_column);
            const std::uint32_t count = start_of(row, cells.last_column + 1) - begin;
            const std::uint32_t* entries = &entries_[begin];
            std::memcpy(out, entries, overrun * sizeof(*out));
            if (count > overrun) std::memcpy(out, entries, count * sizeof(*out));
            out += count;
        }
    }

    static std::uint32_t index_of(std::uint32_t entry) noexcept { return entry & index_bits; }

private:
    // An entry is a box's index and these flags.
    static constexpr std::uint32_t also_in_last_row = 1U << 31U;
    static constexpr std::uint32_t also_in_last_column = 1U << 30U;
    static constexpr std::uint32_t index_bits = also_in_last_column - 1;

    /// A cell's first entry. The sums have it, and are in the cache already.
    std::uint32_t start_of(std::size_t row, std::uint32_t column) const noexcept {
        const std::uint32_t* before = &sums_[row * (columns_.count + 1)];
        return before[columns_.count] + before[columns_.count + 1 + column] - before[column];
    }

    void choose_cells(std::span<const Aabb> boxes, const Aabb& extent, std::size_t most_cells) noexcept;
    void count_entries(std::span<const Aabb> boxes) noexcept;
    void fill_entries(std::span<const Aabb> boxes) noexcept;

    Axis columns_;
    Axis rows_;
    std::vector<std::uint32_t> sums_;     ///< For each corner, the entries in earlier rows and columns.
    std::vector<std::uint32_t> starts_;   ///< Used only while building.
    std::vector<std::uint32_t> entries_;  ///< Cell by cell and row by row.
};

}  // namespace veer::detail
