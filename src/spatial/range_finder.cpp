#include "spatial/range_finder.hpp"

namespace veer::detail {

bool RangeFinder::find(const GridBox& box) noexcept {
    if (const Grid::Cells cells = grid_.cells_of(box); cells != cells_) {
        cells_ = cells;
        segment_count_ = 0;
        has_all_segments_ = grid_.for_each_segment(box, [&](const Grid::Segment& segment) {
            if (segment_count_ == capacity) return false;
            segments_[segment_count_++] = &segment;
            return true;
        });
    }
    if (!has_all_segments_) return false;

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
