#pragma once

#include <span>

#include "spatial/grid.hpp"

namespace veer::detail {

/// Finds the slots in one box after another, without looking segments up again while the boxes meet the same.
class RangeFinder {
public:
    explicit RangeFinder(const Grid& grid) noexcept : grid_(grid) {}

    const Grid& grid() const noexcept { return grid_; }

    /// Sets `ranges()` to hold every point in `box`, each once, among some others. False if they are too
    /// many.
    bool find(const GridBox& box) noexcept;

    std::span<const SlotRange> ranges() const noexcept { return {ranges_, range_count_}; }

private:
    static constexpr std::size_t capacity = 128;

    void look_up_segments(const GridBox& box) noexcept;
    bool find_among_trees(const GridBox& box) noexcept;
    bool find_in_tree(SlotRange root, const GridBox& box) noexcept;

    const Grid& grid_;
    /// Those of the last box. No box has these to begin with.
    Grid::Cells cells_{};
    bool has_all_segments_ = false;
    bool has_trees_ = false;
    std::size_t segment_count_ = 0;
    std::size_t range_count_ = 0;
    const Grid::Segment* segments_[capacity];
    SlotRange ranges_[capacity];
};

}  // namespace veer::detail
