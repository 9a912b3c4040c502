#pragma once

// Finds the nearest neighbours of a group of lanes. Each candidate is broadcast and sinks through a chain
// of integer minima and maxima, with its place in the list in the low bits of its distance.

#include "batch/crowd/job.hpp"
#include "batch/kernels/candidates.hpp"
#include "batch/kernels/lane_numbers.hpp"

VEER_KERNEL_BEGIN

/// A PublicRecord in each lane.
struct PublicLanes {
    crowd::Body<Number2> body;
    Number layer;  // Integers, as are those below.
    Number mask;
};

/// A PrivateRecord in each lane.
struct PrivateLanes {
    crowd::Mind<Number2> mind;
    Number range;
    Number watched;
};

/// The agents in the lanes. Lanes beyond `size` repeat the last.
struct CrowdGroup {
    PublicLanes shown;
    PrivateLanes kept;
    std::uint32_t places[lane_count];
    std::uint32_t size;
};

class NeighborFinder {
public:
    NeighborFinder(const CrowdJob& job, const CrowdGroup& group)
        : job_(job),
          group_(group),
          finders_{RangeFinder(*job.classes.front().grid), RangeFinder(*job.classes.back().grid)} {}

    void find() {
        depth_ = 0;
        for (const std::uint32_t place : group_.places) {
            depth_ = std::max(depth_, job_.private_records[place].watched);
        }
        listed_ = find_in_lanes();
        if (!listed_) find_singly();
    }

    /// The most neighbours that any lane may have.
    std::uint32_t depth() const { return depth_; }

    /// Points `records` at each lane's neighbour of that rank, and says which lanes have one.
    /// The others get some valid record.
    HWY_INLINE Which neighbors(std::uint32_t rank, const PublicRecord** records) const {
        const Which present =
            hn::And(less(keys_[rank], range_key()), less(ints(rank), bits_of(group_.kept.watched.lanes)));
        std::uint32_t entries[lane_count];
        store(hn::And(hn::And(keys_[rank], ints(crowd::place_mask)), all_bits(present)), entries);
        const PublicRecord* const all = job_.public_records;
        if (listed_) [[likely]] {
            HWY_UNROLL(8)
            for (std::uint32_t lane = 0; lane < lane_count; ++lane) {
                records[lane] = all + places_[entries[lane]];
            }
        } else {
            HWY_UNROLL(8)
            for (std::uint32_t lane = 0; lane < lane_count; ++lane) {
                records[lane] = all + single_places_[lane][rank];
            }
        }
        return present;
    }

private:
    static constexpr std::uint32_t capacity = crowd::place_mask + 1;
    static constexpr std::uint32_t no_key = 0x7F800000;

    HWY_INLINE Ints range_key() const {
        return hn::AndNot(ints(crowd::place_mask), bits_of(group_.kept.range.lanes));
    }

    /// Tries the reach that the last group needed, since the density seldom changes much between groups.
    bool find_in_lanes() {
        const Number2& position = group_.shown.body.position;
        const GridBox box = box_around(Vectors<2>{position.x.lanes, position.y.lanes, floats(0)});
        float reach = std::min(expected_reach_, highest(group_.kept.range.lanes));
        for (int tries = 0; !list(box, reach); ++tries) {
            if (tries == 2) return false;
            reach /= 4;
        }
        if (!rank()) return false;
        if (const float needed = needed_reach(); needed > reach) {
            if (!list(box, needed) || !rank()) return false;
        }
        expected_reach_ = needed_reach() * 1.15F;
        return true;
    }

    /// How far the list must go to be sure of every lane's neighbours.
    HWY_INLINE float needed_reach() const {
        return highest(from_bits(hn::Min(keys_[depth_ - 1], range_key())));
    }

    /// Lists the agents whose edge is within `reach` of `box`. False if they are too many.
    bool list(const GridBox& box, float reach) {
        count_ = 0;
        reach_ = reach;
        for (std::size_t size = 0; size < job_.classes.size(); ++size) {
            const SizeClass& among = job_.classes[size];
            const float radius = (reach + among.max_radius) * 1.001F + Grid::min_radius;
            if (!list_candidates<2>(finders_[size], box, radius, slots_, 0, no_slots_)) return false;
            if (count_ + slots_.count > capacity) return false;
            for (std::uint32_t i = 0; i < slots_.count; i += lane_count) {
                store(load(slots_.slots + i) + ints(among.first_place), places_ + count_ + i);
            }
            count_ += slots_.count;
        }
        return true;
    }

    /// Fills `keys_`. Equally near candidates come out in the order of the list, so if there are any, the
    /// list must be in the order of the ids. In a formation every group has some.
    bool rank() {
        if (!had_ties_) {
            sink_all();
            if (!has_ties()) return true;
        }
        if (!order_by_id()) return false;
        sink_all();
        had_ties_ = has_ties();
        return true;
    }

    HWY_INLINE bool has_ties() const {
        Which tied = less(ints(0), ints(0));
        for (std::uint32_t i = 0; i < depth_; ++i) {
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

    /// Restates `edge_distance` and `nearness_key`. Keeps the keys of those candidates that are within
    /// reach of some lane, and returns how many they are.
    template <bool HasLayers>
    HWY_INLINE std::uint32_t compute_keys(Ints* keys) const {
        Number2 position = group_.shown.body.position;
        const Ints own_places = load(group_.places);
        const Ints limit = bits_of(floats(reach_ * 1.0005F + Grid::min_radius));
        const PublicRecord* const records = job_.public_records;
        const std::uint32_t count = count_;
        std::uint32_t kept = 0;
        Ints entries = ints(0);
        for (std::uint32_t entry = 0; entry < count; ++entry) {
            const PublicRecord& other = records[places_[entry]];
            Number2 offset = Number2{other.body.position.x, other.body.position.y} - position;
            const Floats between = hn::Sqrt(dot(offset, offset).lanes);
            const Floats to_edge =
                hn::Max(between * floats(crowd::least_edge_share), between - floats(other.body.radius));
            Which ignored = equal(ints(places_[entry]), own_places);
            if (HasLayers) {
                ignored = hn::Or(
                    ignored, equal(hn::And(ints(other.layer), bits_of(group_.shown.mask.lanes)), ints(0)));
            }
            const Ints bits = hn::Or(bits_of(to_edge), hn::And(all_bits(ignored), ints(no_key)));
            keys[kept] = hn::Or(hn::AndNot(ints(crowd::place_mask), bits), entries);
            kept += any(less(bits, limit)) ? 1 : 0;
            entries = entries + ints(1);
        }
        return kept;
    }

    /// One key more than the depth is kept, to show a tie for the last place.
    HWY_INLINE void sink_into(Ints* keys, std::uint32_t length) const {
        Ints entries[capacity];
        const std::uint32_t count =
            job_.has_layers ? compute_keys<true>(entries) : compute_keys<false>(entries);
        HWY_UNROLL(11)
        for (std::uint32_t i = 0; i < length; ++i) {
            keys[i] = ints(no_key);
        }
        for (std::uint32_t entry = 0; entry < count; ++entry) {
            const Ints key = entries[entry];
            HWY_UNROLL(11)
            for (std::uint32_t i = length - 1; i > 0; --i) {
                keys[i] = hn::Min(keys[i], hn::Max(keys[i - 1], key));
            }
            keys[0] = hn::Min(keys[0], key);
        }
    }

    HWY_NOINLINE void sink_all() {
        if (depth_ != crowd::min_watched) return sink_into(keys_, depth_ + 1);
        // The usual depth fits into registers.
        Ints keys[crowd::min_watched + 1];
        sink_into(keys, crowd::min_watched + 1);
        HWY_UNROLL(11)
        for (std::uint32_t i = 0; i <= crowd::min_watched; ++i) {
            keys_[i] = keys[i];
        }
    }

    HWY_NOINLINE void find_singly() {
        std::uint32_t counts[lane_count];
        for (std::uint32_t lane = 0; lane < lane_count; ++lane) {
            std::fill_n(single_places_[lane], depth_, group_.places[lane]);
            counts[lane] =
                lane < group_.size ? job_.find_neighbors(group_.places[lane], single_places_[lane]) : 0;
        }
        for (std::uint32_t i = 0; i < depth_; ++i) {
            keys_[i] = hn::AndNot(all_bits(less(ints(i), load(counts))), ints(no_key));
        }
    }

    Ints keys_[crowd::max_neighbors + 1];  ///< Rising.
    const CrowdJob& job_;
    const CrowdGroup& group_;
    RangeFinder finders_[2];  ///< One a size class.
    std::uint32_t depth_ = 0;
    float reach_ = 0;  ///< Of the list.
    float expected_reach_ = largest<float>;
    bool had_ties_ = false;
    bool listed_ = false;
    std::uint32_t count_ = 0;
    std::uint32_t places_[capacity + lane_count] = {};
    std::uint32_t single_places_[lane_count][crowd::max_neighbors];
    Candidates slots_;
    Candidates no_slots_;
};

VEER_KERNEL_END
