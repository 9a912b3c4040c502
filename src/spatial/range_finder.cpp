#include "spatial/range_finder.hpp"

namespace veer::detail {

bool RangeFinder::find(const GridBox& box) noexcept {
    if (const Grid::Cells cells = grid_.cells_of(box); cells != cells_) [[unlikely]] {
        cells_ = cells;
        look_up_segments(box);
    }
    if (!has_all_segments_) return false;
    if (has_trees_) return find_among_trees(box);

    const float low_x = box.low[0];
    const float high_x = box.high[0];
    range_count_ = segment_count_;
    for (std::size_t i = 0; i < segment_count_; ++i) {
        ranges_[i] = grid_.slots_between(*segments_[i], low_x, high_x);
    }
    return true;
}

[[gnu::noinline]] void RangeFinder::look_up_segments(const GridBox& box) noexcept {
    segment_count_ = 0;
    has_trees_ = false;
    has_all_segments_ = grid_.for_each_segment(box, [&](const Grid::Segment& segment) {
        if (segment_count_ == capacity) return false;
        segments_[segment_count_++] = &segment;
        has_trees_ = has_trees_ || segment.crowded();
        return true;
    });
}

[[gnu::noinline]] bool RangeFinder::find_among_trees(const GridBox& box) noexcept {
    range_count_ = 0;
    const auto keep = [&](SlotRange range) {
        if (range_count_ == capacity) return false;
        ranges_[range_count_++] = range;
        return true;
    };
    for (const Grid::Segment* segment : std::span(segments_, segment_count_)) {
        if (!grid_.ranges_of(*segment, box, keep)) return false;
    }
    return true;
}

}  // namespace veer::detail
