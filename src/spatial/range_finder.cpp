#include "spatial/range_finder.hpp"

namespace veer::detail {
namespace {

/// The most by which a coordinate of `a` exceeds that of `b`. One of the two is finite.
float excess(const float* a, const float* b) noexcept {
    return max(max(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

}  // namespace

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
    for (const Grid::Segment* segment : std::span(segments_, segment_count_)) {
        if (range_count_ == capacity) return false;
        if (!segment->crowded()) {
            ranges_[range_count_++] = grid_.slots_between(*segment, box.low[0], box.high[0]);
        } else if (!find_in_tree(segment->slots, box)) {
            return false;
        }
    }
    return true;
}

/// Goes breadth first, which needs hardly a branch that depends on the box.
bool RangeFinder::find_in_tree(SlotRange root, const GridBox& box) noexcept {
    if (Grid::is_leaf(root)) {
        ranges_[range_count_++] = root;
        return true;
    }
    // A kernel sifts this many slots faster than they could be told apart here.
    constexpr std::uint32_t few = 8 * Grid::leaf_size;
    constexpr std::uint32_t many = 8 * few;
    SlotRange queue[2 * capacity];
    queue[0] = root;
    std::size_t queued = 1;
    std::size_t count = range_count_;
    for (std::size_t next = 0; next < queued; ++next) {
        if (count == capacity || queued + 2 > std::size(queue)) return false;
        const SlotRange part = queue[next];
        const GridBox& own = grid_.branch(part).box;
        // All of a pile is found at once.
        if (part.size() > many && max(excess(box.low, own.low), excess(own.high, box.high)) <= 0)
            [[unlikely]] {
            ranges_[count++] = part;
            continue;
        }
        const std::size_t meets = max(excess(own.low, box.high), excess(box.low, own.high)) <= 0 ? 1 : 0;
        const std::size_t is_taken = meets & std::size_t{part.size() <= few};
        ranges_[count] = part;
        count += is_taken;
        queue[queued] = {part.begin, Grid::middle_of(part)};
        queue[queued + 1] = {Grid::middle_of(part), part.end};
        queued += 2 * (meets - is_taken);
    }
    range_count_ = count;
    return true;
}

}  // namespace veer::detail
