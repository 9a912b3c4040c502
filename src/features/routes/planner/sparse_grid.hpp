#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace veer::detail::planner {

/// A grid that takes memory a block of 8 x 8 cells at a time as it is written, since a search touches little
/// of it. Cells are numbered row by row, with gaps.
template <class T>
class SparseGrid {
public:
    /// Every cell is then `T{}`.
    void reset(int columns, int rows) {
        shift_ = static_cast<int>(std::bit_width(static_cast<std::uint32_t>(columns - 1)));
        blocks_a_row_ = static_cast<std::size_t>(columns + side - 1) / side;
        starts_.assign(blocks_a_row_ * static_cast<std::size_t>((rows + side - 1) / side), 0);
        items_.assign(block_size, T{});
    }

    std::uint32_t cell(int column, int row) const {
        return static_cast<std::uint32_t>(row << shift_ | column);
    }
    int column(std::uint32_t cell) const { return static_cast<int>(cell & ((1U << shift_) - 1)); }
    int row(std::uint32_t cell) const { return static_cast<int>(cell >> shift_); }

    const T& operator[](std::uint32_t cell) const {
        return items_[starts_[block(cell)] + within_block(cell)];
    }

    /// References to other cells do not outlast this.
    T& to_write(std::uint32_t cell) {
        std::uint32_t& start = starts_[block(cell)];
        if (start == 0) {
            items_.resize(items_.size() + block_size);
            start = static_cast<std::uint32_t>(items_.size() - block_size);
        }
        return items_[start + within_block(cell)];
    }

private:
    static constexpr int side = 8;
    static constexpr std::size_t block_size = 64;

    std::size_t block(std::uint32_t cell) const {
        return row(cell) / side * blocks_a_row_ + column(cell) / side;
    }
    std::size_t within_block(std::uint32_t cell) const {
        return row(cell) % side * side + column(cell) % side;
    }

    int shift_ = 0;
    std::size_t blocks_a_row_ = 0;
    std::vector<std::uint32_t> starts_;  ///< Of each block in `items_`. Those that are blank share the first.
    std::vector<T> items_;
};

}  // namespace veer::detail::planner
