#pragma once

// Lists the slots that may be neighbors of any agent in a group of lanes. A list may hold more than the
// neighbors and in any order, so nothing computed from it may depend on either.

#include <algorithm>
#include <span>

#include "simd/lanes.hpp"
#include "spatial/range_finder.hpp"

VEER_KERNEL_BEGIN

using Slots = std::span<const std::uint32_t>;

HWY_INLINE Columns positions_of(const Grid& grid) {
    return {grid.column(0), grid.column(1), grid.column(2)};
}

/// The box around the points of all lanes.
template <int D>
HWY_INLINE GridBox box_around(const Vectors<D>& points) {
    return {{lowest(points.x), lowest(points.y), D == 3 ? lowest(points.z) : 0},
            {highest(points.x), highest(points.y), D == 3 ? highest(points.z) : 0}};
}

struct Candidates {
    static constexpr std::uint32_t capacity = 2048;
    /// The most that `feed` passes at once.
    static constexpr std::uint32_t block = 500;

    /// False if they were too many to list. `box` then says where they are.
    bool listed;
    GridBox box;
    std::uint32_t count;
    std::uint32_t slots[capacity + lane_count];

    bool is_one_block() const { return listed && count <= block; }
};

/// For each set of lanes: their numbers, and how many they are.
struct LaneSets {
    std::uint32_t lanes[1U << lane_count][lane_count];
    std::uint32_t sizes[1U << lane_count];
};

alignas(32) inline constexpr LaneSets lane_sets = [] {
    LaneSets sets{};
    for (std::uint32_t set = 0; set < 1U << lane_count; ++set) {
        for (std::uint32_t lane = 0; lane < lane_count; ++lane) {
            if ((set >> lane & 1) != 0) sets.lanes[set][sets.sizes[set]++] = lane;
        }
    }
    return sets;
}();

/// Appends `first_slot` plus the number of each lane in `set`, and returns the new end.
HWY_INLINE std::uint32_t* append(std::uint32_t* end, Ints first_slot, std::uint32_t set) {
    store(first_slot + load(lane_sets.lanes[set]), end);
    return end + lane_sets.sizes[set];
}

/// Ranges of slots, cut into pieces of one vector each. One loop over the pieces is mispredicted once, where
/// a loop over each range would be every time.
struct Pieces {
    static constexpr std::uint32_t capacity = 64;

    std::uint32_t count;
    std::uint32_t begins[capacity + lane_count];
    std::uint32_t range_ends[capacity + lane_count];

    /// Takes pieces off the front of `range`, and then off `later` ones. Returns false if it was full first.
    HWY_INLINE bool cut(SlotRange& range, std::span<const SlotRange>& later) {
        std::uint32_t filled = 0;
        while (filled <= capacity) {
            if (range.size() == 0) {
                if (later.empty()) break;
                range = later.front();
                later = later.subspan(1);
            }
            store(ints(range.begin) + hn::Iota(int_tag, 0) * ints(lane_count), begins + filled);
            store(ints(range.end), range_ends + filled);
            const std::uint32_t taken = std::min(range.size(), lane_count * lane_count);
            filled += (taken + lane_count - 1) / lane_count;
            range.begin += taken;
        }
        count = filled;
        return filled <= capacity;
    }
};

/// Appends the slots of `pieces` that lie within each of two radii of `box`. False if they may be too many.
template <int D>
HWY_INLINE bool sift(const Grid& grid, const Pieces& pieces, const GridBox& box, float first_radius,
                     Candidates& first, float second_radius, Candidates& second) {
    if (std::max(first.count, second.count) + pieces.count * lane_count > Candidates::capacity) return false;
    const Columns positions = positions_of(grid);
    Vectors<D> low{floats(box.low[0]), floats(box.low[1]), floats(box.low[2])};
    Vectors<D> high{floats(box.high[0]), floats(box.high[1]), floats(box.high[2])};
    const Floats first_limit = floats(first_radius * first_radius);
    const Floats second_limit = floats(second_radius * second_radius);
    std::uint32_t* first_end = first.slots + first.count;
    std::uint32_t* second_end = second.slots + second.count;
    for (std::size_t piece = 0, count = pieces.count; piece < count; ++piece) {
        Vectors<D> points = load<D>(positions, pieces.begins[piece]);
        Vectors<D> nearest{hn::Min(hn::Max(points.x, low.x), high.x),
                           hn::Min(hn::Max(points.y, low.y), high.y),
                           hn::Min(hn::Max(points.z, low.z), high.z)};
        Vectors<D> gap = points - nearest;
        const Floats gap_squared = dot(gap, gap);
        const Ints first_slot = ints(pieces.begins[piece]);
        const Which in_range = less(first_slot + hn::Iota(int_tag, 0), ints(pieces.range_ends[piece]));
        const std::uint32_t firsts = lane_bits(hn::And(in_range, gap_squared < first_limit));
        const std::uint32_t seconds = lane_bits(hn::And(in_range, gap_squared < second_limit));
        first_end = append(first_end, first_slot, firsts);
        second_end = append(second_end, first_slot, seconds);
    }
    first.count = static_cast<std::uint32_t>(first_end - first.slots);
    second.count = static_cast<std::uint32_t>(second_end - second.slots);
    return true;
}

/// Lists the slots within each of two radii of `box` in one sweep. False if they are too many.
template <int D>
HWY_INLINE bool list_candidates(RangeFinder& finder, const GridBox& box, float first_radius,
                                Candidates& first, float second_radius, Candidates& second) {
    const Grid& grid = finder.grid();
    if (!finder.find(grid.grown(box, first_radius > second_radius ? first_radius : second_radius)))
        return false;

    first.count = 0;
    second.count = 0;
    Pieces pieces;
    SlotRange range{};
    std::span<const SlotRange> later = finder.ranges();
    for (bool is_last = false; !is_last;) {
        is_last = pieces.cut(range, later);
        if (!sift<D>(grid, pieces, box, first_radius, first, second_radius, second)) return false;
    }
    return true;
}

/// For when the two lists do not both fit. The one with the smaller radius still may.
template <int D>
HWY_NOINLINE void list_closer_candidates(RangeFinder& finder, const GridBox& box, float first_radius,
                                         Candidates& first, float second_radius, Candidates& second) {
    first.box = finder.grid().grown(box, first_radius);
    second.box = finder.grid().grown(box, second_radius);
    if (first_radius == second_radius) return;
    const bool first_is_closer = first_radius < second_radius;
    Candidates& closer = first_is_closer ? first : second;
    closer.listed = list_candidates<D>(finder, box, min(first_radius, second_radius), closer, 0,
                                       first_is_closer ? second : first);
}

/// Finds the candidates within each of two radii of the box around `points`. A radius of 0 finds none.
template <int D>
HWY_NOINLINE void find_candidates(RangeFinder& finder, const Vectors<D>& points, float first_radius,
                                  Candidates& first, float second_radius, Candidates& second) {
    first.listed = list_candidates<D>(finder, box_around(points), first_radius, first, second_radius, second);
    second.listed = first.listed;
    if (!first.listed)
        list_closer_candidates<D>(finder, box_around(points), first_radius, first, second_radius, second);
}

using BlockTaker = void (*)(void* sink, Slots block);

HWY_NOINLINE inline void feed_in_blocks(const Grid& grid, const Candidates& candidates, BlockTaker take,
                                        void* sink) {
    if (candidates.listed) {
        for (std::uint32_t done = 0; done < candidates.count; done += Candidates::block) {
            take(sink, Slots(candidates.slots + done, std::min(candidates.count - done, Candidates::block)));
        }
        return;
    }
    std::uint32_t slots[Candidates::block];
    std::uint32_t count = 0;
    grid.for_each_range(candidates.box, [&](SlotRange range) {
        for (std::uint32_t slot = range.begin; slot < range.end; ++slot) {
            slots[count++] = slot;
            if (count < Candidates::block) continue;
            take(sink, Slots(slots, count));
            count = 0;
        }
        return true;
    });
    take(sink, Slots(slots, count));
}

template <class Sink>
void take_block(void* sink, Slots block) {
    static_cast<Sink*>(sink)->add(block);
}

/// Passes all candidates to `sink.add(Slots)`, a block at a time.
template <class Sink>
HWY_INLINE void feed(const Grid& grid, const Candidates& candidates, Sink& sink) {
    feed_in_blocks(grid, candidates, take_block<Sink>, &sink);
}

VEER_KERNEL_END
