#pragma once

// Finds the nearest neighbors of a group of lanes. Each candidate is broadcast, and its distance becomes an
// integer key with its place in the list in the low bits.

#include <numeric>

#include "features/crowd/crowd_members.hpp"
#include "simd/least_keys.hpp"
#include "spatial/candidate_lanes.hpp"

VEER_KERNEL_BEGIN

namespace {

class NeighborFinder {
public:
    NeighborFinder(const CrowdJob& job, const CrowdGroup& group)
        : job_(job),
          group_(group),
          finders_{RangeFinder(*job.classes.front().grid), RangeFinder(*job.classes.back().grid)} {}

    void find() {
        if (!find_in_lanes()) find_singly();
        const Ints range = range_key();
        const Ints watched = group_.watched;
        const Ints entry_mask = ints(entry_mask_);
        const std::uint32_t depth = group_.depth;
        std::uint32_t found = 0;
        Ints ranks = ints(0);
        for (std::uint32_t rank = 0; rank < depth; ++rank) {
            const Which present = hn::And(less(keys_[rank], range), less(ranks, watched));
            present_[rank] = present;
            store(hn::And(hn::And(keys_[rank], entry_mask), all_bits(present)), entries_[rank]);
            found += any(present) ? 1 : 0;
            ranks = ranks + ints(1);
        }
        found_ = found;
    }

    /// The most neighbors that any lane has.
    std::uint32_t found() const { return found_; }

    /// The lanes that have a neighbor of that rank.
    HWY_INLINE Which present(std::uint32_t rank) const { return present_[rank]; }

    /// A place. It is some valid one if the lane has no neighbor of that rank.
    HWY_INLINE std::uint32_t neighbor(std::uint32_t rank, std::uint32_t lane) const {
        return places_[entries_[rank][lane]];
    }

    /// May be false only if no lane has a neighbor on its very point.
    HWY_INLINE bool may_coincide() const { return any(less(keys_[0], bits_of(floats(crowd::coincident)))); }

private:
    static constexpr std::uint32_t capacity = crowd::place_mask + 1;
    static constexpr std::uint32_t most_places = widest_group * crowd::max_neighbors;
    static constexpr std::uint32_t no_key = 0x7F800000;

    HWY_INLINE Ints range_key() const { return hn::AndNot(ints(crowd::place_mask), bits_of(group_.range)); }

    /// Tries the reach that the last group needed, since the density seldom changes much between groups.
    bool find_in_lanes() {
        entry_mask_ = crowd::place_mask;
        const Number2& position = group_.shown.body.position;
        const GridBox box = box_around(Vectors<2>{position.x.lanes, position.y.lanes, floats(0)});
        if (!rank_from(box, std::min(expected_reach_, highest(group_.range))) &&
            !rank_from(box, reach_among_many()))
            return false;
        expected_reach_ = needed_reach() * 1.15F;
        return true;
    }

    /// Fills `keys_`, with a longer list if `reach` proves too short. False if the agents are too many.
    bool rank_from(const GridBox& box, float reach) {
        if (!list(box, reach) || !rank()) return false;
        const float needed = needed_reach();
        return needed <= reach || (list(box, needed) && rank());
    }

    /// The list need go no further than it would have to among the agents in the slots beside the group's.
    HWY_NOINLINE float reach_among_many() {
        const std::uint32_t aside = std::min(16 + 2 * group_.depth, (capacity - widest_group) / 2);
        const SlotRange places = group_.places_of_class();
        const std::uint32_t begin = group_.places[0] - std::min(aside, group_.places[0] - places.begin);
        count_ = std::min(group_.places[0] + group_.size + aside, places.end) - begin;
        std::iota(places_, places_ + count_, begin);
        std::fill_n(places_ + count_, key_batch, job_.nowhere);
        keep_nearest();
        return needed_reach() * 1.0001F;  // The margin takes in the low bits of a key.
    }

    /// How far the list must go to be sure of every lane's neighbors.
    HWY_INLINE float needed_reach() const {
        return highest(from_bits(hn::Min(keys_[group_.depth - 1], range_key())));
    }

    /// Lists the agents whose edge is within `reach` of `box`. False if they are too many.
    bool list(const GridBox& box, float reach) {
        count_ = 0;
        for (std::size_t size = 0; size < job_.classes.size(); ++size) {
            const SizeClass& among = job_.classes[size];
            const float to_center = std::min(reach + among.max_radius, reach / crowd::least_edge_share);
            const float radius = to_center * 1.001F + Grid::min_radius;
            if (!finders_[size].find(among.grid->grown(box, radius))) return false;
            if (!list_near(box, radius, among, finders_[size].ranges())) return false;
        }
        std::fill_n(places_ + count_, key_batch, job_.nowhere);
        return true;
    }

    /// Adds the agents of `ranges` whose center is within `radius` of `box`. False if they are too many.
    HWY_INLINE bool list_near(const GridBox& box, float radius, const SizeClass& among,
                              std::span<const SlotRange> ranges) {
        const Columns positions = positions_of(*among.grid);
        Number2 low{box.low[0], box.low[1]};
        Number2 high{box.high[0], box.high[1]};
        const Number limit = radius * radius;
        std::uint32_t* end = places_ + count_;
        for (const SlotRange range : ranges) {
            const Ints ends = ints(among.first_place + range.end) - hn::Iota(int_tag, 0);
            Ints first_place = ints(among.first_place + range.begin);
            for (std::uint32_t slot = range.begin; slot < range.end; slot += lane_count) {
                Number2 point{load(positions.x + slot), load(positions.y + slot)};
                Number2 gap =
                    point - Number2{min(max(point.x, low.x), high.x), min(max(point.y, low.y), high.y)};
                const Condition near = dot(gap, gap) < limit && Condition{less(first_place, ends)};
                end = append(end, first_place, lane_bits(near.lanes));
                if (end > places_ + capacity) return false;
                accumulate(first_place, ints(lane_count));
            }
        }
        count_ = static_cast<std::uint32_t>(end - places_);
        return true;
    }

    /// Fills `keys_`. Equally near candidates come out in the order of the list, so if there are any, the
    /// list must be in the order of the ids. In a formation every group has some.
    bool rank() {
        if (!had_ties_) {
            keep_nearest();
            if (!has_ties()) return true;
        }
        if (!order_by_id()) return false;
        keep_nearest();
        had_ties_ = has_ties();
        return true;
    }

    HWY_INLINE bool has_ties() const {
        Which tied = less(ints(0), ints(0));
        for (std::uint32_t i = 0; i < group_.depth; ++i) {
            const Which same = less(hn::Xor(keys_[i], keys_[i + 1]), ints(capacity));
            tied = hn::Or(tied, hn::And(same, less(keys_[i], range_key())));
        }
        return any(tied);
    }

    /// A sort by counting the lower ids. False if two begin with the same 31 bits.
    bool order_by_id() {
        std::uint32_t prefixes[capacity + lane_count];
        std::uint32_t ranks[capacity + lane_count];
        std::uint32_t unordered[capacity];
        for (std::uint32_t i = 0; i < count_; ++i) {
            unordered[i] = places_[i];
            prefixes[i] = job_.id_prefixes[places_[i]];
        }
        store(ints(0), prefixes + count_);
        for (std::uint32_t first = 0; first < count_; first += lane_count) {
            const Ints own = load(prefixes + first);
            Ints lower = ints(0);
            for (std::uint32_t i = 0; i < count_; ++i) {
                lower = lower - all_bits(less(ints(prefixes[i]), own));
            }
            store(lower, ranks + first);
        }
        std::uint32_t sum = 0;
        for (std::uint32_t i = 0; i < count_; ++i) {
            places_[ranks[i]] = unordered[i];
            sum += ranks[i];
        }
        return 2 * sum == count_ * (count_ - 1);
    }

    /// Restates `edge_distance` and `nearness_key`.
    template <bool HasLayers>
    HWY_INLINE Ints key_of(std::uint32_t place, Ints entry) const {
        const PublicRecord& other = job_.public_records[place];
        Number2 offset = Number2{other.body.position.x, other.body.position.y} - group_.shown.body.position;
        const Floats between = hn::Sqrt(dot(offset, offset).lanes);
        const Floats to_edge =
            hn::Max(between * floats(crowd::least_edge_share), between - floats(other.body.radius));
        Which ignored = equal(ints(place), load(group_.places));
        if (HasLayers) {
            ignored =
                hn::Or(ignored, equal(hn::And(ints(other.layer), bits_of(group_.shown.mask.lanes)), ints(0)));
        }
        constexpr std::uint32_t distance_bits = ~(crowd::place_mask | sign_mask<float>);
        return hn::Or(hn::And(hn::Or(bits_of(to_edge), all_bits(ignored)), ints(distance_bits)), entry);
    }

    template <bool HasLayers>
    HWY_INLINE void compute_keys(Ints* keys) const {
        Ints entry = ints(0);
        for (std::uint32_t first = 0; first < count_; first += key_batch) {
            HWY_UNROLL(4)
            for (std::uint32_t i = 0; i < key_batch; ++i) {
                keys[first + i] = key_of<HasLayers>(places_[first + i], entry);
                accumulate(entry, ints(1));
            }
        }
    }

    /// One key more than the depth is kept, to show a tie for the last place.
    HWY_NOINLINE void keep_nearest() {
        Ints keys[capacity];
        job_.has_layers ? compute_keys<true>(keys) : compute_keys<false>(keys);
        if (group_.depth == crowd::min_watched)
            return keep_least<crowd::min_watched + 1>(keys, count_, no_key, keys_);
        keep_least(keys, count_, no_key, keys_, group_.depth + 1);
    }

    /// Whether `other` has the neighbors that `place` has up to `last`, as all three lie on one point, and
    /// `last` has the lowest id.
    bool share_pile(std::uint32_t place, std::uint32_t other, std::uint32_t last) const {
        const PublicRecord* records = job_.public_records;
        const Vec2 point = records[last].body.position;
        return records[place].body.position == point && records[other].body.position == point &&
               records[place].mask == records[other].mask &&
               job_.id_prefixes[last] < std::min(job_.id_prefixes[place], job_.id_prefixes[other]);
    }

    /// Each lane gets a stretch of the list to itself. Its keys hold no distances.
    HWY_NOINLINE void find_singly() {
        entry_mask_ = most_places - 1;
        places_[0] = group_.places[0];
        std::uint32_t counts[lane_count] = {};
        float ranges[lane_count];
        std::uint32_t watched[lane_count];
        store(group_.range, ranges);
        store(group_.watched, watched);
        std::span<const std::uint32_t> earlier;  // The neighbors of the lane before.
        for (std::uint32_t lane = 0; lane < group_.size; ++lane) {
            const std::uint32_t place = group_.places[lane];
            std::uint32_t* const own = places_ + std::size_t{lane} * crowd::max_neighbors;
            if (earlier.size() == watched[lane] && share_pile(place - 1, place, earlier.back())) {
                counts[lane] = watched[lane];
                std::ranges::copy(earlier, own);
            } else {
                counts[lane] = job_.find_neighbors(place, ranges[lane], watched[lane], own);
            }
            earlier = {own, counts[lane]};
        }
        const Ints first_entries = hn::Iota(int_tag, 0) * ints(crowd::max_neighbors);
        for (std::uint32_t i = 0; i < group_.depth; ++i) {
            keys_[i] = hn::IfThenElse(ints(i) < load(counts), first_entries + ints(i), ints(no_key));
        }
    }

    Ints keys_[crowd::max_neighbors + 1];  ///< Rising.
    Which present_[crowd::max_neighbors];
    const CrowdJob& job_;
    const CrowdGroup& group_;
    RangeFinder finders_[2];  ///< One a size class.
    std::uint32_t found_ = 0;
    float expected_reach_ = largest<float>;
    bool had_ties_ = false;
    std::uint32_t count_ = 0;
    std::uint32_t places_[most_places] = {};  ///< The list.
    std::uint32_t entry_mask_ = 0;            ///< The bits of a key that say where it is in the list.
    std::uint32_t entries_[crowd::max_neighbors][lane_count];
};

}  // namespace

VEER_KERNEL_END
