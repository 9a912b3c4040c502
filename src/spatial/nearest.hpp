#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "math/vector.hpp"
#include "spatial/grid.hpp"

namespace veer::detail {

/// Never above the rounded squared distance from `point` to anything in `box`.
inline float squared_gap(const GridBox& box, Vec3 point) noexcept {
    const auto gap = [&](int axis, float value) {
        const float above = value > box.low[axis] ? value : box.low[axis];
        return (above < box.high[axis] ? above : box.high[axis]) - value;
    };
    return squared_length(Vec3{gap(0, point.x), gap(1, point.y), gap(2, point.z)});
}

inline GridBox box_at(Vec3 point) noexcept {
    return {{point.x, point.y, point.z}, {point.x, point.y, point.z}};
}

/// A point found by a search.
struct NearSlot {
    std::uint32_t slot;
    float distance_squared;
};

/// The filter that lets every point count. Others have the same two functions.
struct AnyPoint {
    /// `offset` leads from the center of the search to the point.
    static bool accepts(std::uint32_t /*slot*/, Vec3 /*offset*/, float /*distance_squared*/) { return true; }
    /// May be false only if no point of the branch would be accepted.
    static bool may_accept(const Grid::Branch& /*branch*/) { return true; }
};

/// Finds the accepted points nearest to a center; of equally near ones, those with the lower id.
/// The cost does not grow in proportion to the density. `Found` is laid out as NearSlot is.
template <class Filter, class Found = NearSlot>
class NearestSearch {
public:
    NearestSearch(const Grid& grid, Vec3 center, const Filter& filter, std::span<Found> out) noexcept
        : grid_(grid), center_(center), filter_(filter), out_(out) {}

    /// Fills the start of `out` with points closer than `radius`, nearest first. Returns how many.
    std::size_t run(float radius) noexcept {
        if (out_.empty() || grid_.size() == 0) return 0;
        for (float reach = 2 * grid_.row_width();; reach *= 2) {
            const bool last = reach >= radius || grid_.covers_everything(grid_.grown(box_at(center_), reach));
            search_within(last ? radius : reach);
            if (last || full()) break;
        }
        std::sort_heap(out_.begin(), out_.begin() + count_, nearer());
        return count_;
    }

private:
    static std::uint32_t slot_of(const Found& found) noexcept {
        const auto& [slot, distance_squared] = found;
        return slot;
    }

    auto nearer() const noexcept {
        return [this](const Found& a, const Found& b) {
            if (a.distance_squared != b.distance_squared) return a.distance_squared < b.distance_squared;
            return grid_.id(slot_of(a)) < grid_.id(slot_of(b));
        };
    }

    bool full() const noexcept { return count_ == out_.size(); }

    /// Holds every point that could still be taken. The small term covers squares that underflow.
    GridBox remaining_box() const noexcept {
        const float reach = full() ? sqrt(out_[0].distance_squared) + 1e-18F : radius_;
        return grid_.grown(box_at(center_), reach);
    }

    void search_within(float radius) noexcept {
        count_ = 0;
        radius_ = radius;
        radius_squared_ = radius * radius;
        const Grid::Segment* own = grid_.segment_at(center_);
        if (own != nullptr) search_segment(*own);
        grid_.for_each_segment(remaining_box(), [&](const Grid::Segment& segment) {
            if (&segment != own) search_segment(segment);
            return true;
        });
    }

    void search_segment(const Grid::Segment& segment) noexcept {
        if (segment.crowded()) {
            search_tree(segment.slots, gap_to(segment.slots));
            return;
        }
        const GridBox box = remaining_box();
        scan(grid_.slots_between(segment, box.low[0], box.high[0]));
    }

    float gap_to(SlotRange part) const noexcept {
        return Grid::is_leaf(part) ? 0 : squared_gap(grid_.branch(part).box, center_);
    }

    bool may_improve(const Grid::Branch& branch, float gap) const noexcept {
        if (!full()) return gap < radius_squared_;
        const Found& worst = out_[0];
        if (gap != worst.distance_squared) return gap < worst.distance_squared;
        return branch.lowest_id < grid_.id(slot_of(worst));
    }

    void search_tree(SlotRange part, float gap) noexcept {
        if (Grid::is_leaf(part)) {
            scan(part);
            return;
        }
        const Grid::Branch& branch = grid_.branch(part);
        if (!may_improve(branch, gap) || !filter_.may_accept(branch)) return;

        const std::uint32_t middle = Grid::middle_of(part);
        const SlotRange halves[2] = {{part.begin, middle}, {middle, part.end}};
        const float gaps[2] = {gap_to(halves[0]), gap_to(halves[1])};
        const int first = gaps[1] < gaps[0] ? 1 : 0;
        search_tree(halves[first], gaps[first]);
        search_tree(halves[1 - first], gaps[1 - first]);
    }

    void scan(SlotRange slots) noexcept {
        for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
            const Vec3 offset = grid_.position(slot) - center_;
            const Found found{slot, squared_length(offset)};
            const bool close = full() ? nearer()(found, out_[0]) : found.distance_squared < radius_squared_;
            if (close && filter_.accepts(slot, offset, found.distance_squared)) take(found);
        }
    }

    /// `out_` is a heap with the worst point on top.
    void take(const Found& found) noexcept {
        if (full()) std::pop_heap(out_.begin(), out_.begin() + count_--, nearer());
        out_[count_++] = found;
        std::push_heap(out_.begin(), out_.begin() + count_, nearer());
    }

    const Grid& grid_;
    Vec3 center_;
    const Filter& filter_;
    std::span<Found> out_;
    std::size_t count_ = 0;
    float radius_ = 0;
    float radius_squared_ = 0;
};

}  // namespace veer::detail
