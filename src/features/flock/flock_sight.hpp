#pragma once

// Who counts as whose neighbor.

#include "features/flock/flock_job.hpp"
#include "simd/least_keys.hpp"
#include "spatial/candidate_lanes.hpp"
#include "spatial/nearest.hpp"

VEER_KERNEL_BEGIN

/// The agents in the lanes. Lanes beyond `slots` repeat the first agent.
template <int D>
struct Group {
    Vectors<D> position;
    Vectors<D> velocity;
    /// The unit velocity; zero at rest. Set only where a rule is selective.
    Vectors<D> heading;
    Ints slot;
    Floats max_speed;
    SlotRange slots;
    const FlockJob* job;
};

/// One rule's view from each lane.
struct Sight {
    Floats radius;
    /// Neighbors have a squared distance below this. It may be less than the radius squared; 0 sees nobody.
    Floats cutoff;
    Floats cone;
    Ints mask;
    /// False if the distance alone decides in every lane.
    bool selective;
};

HWY_INLINE Columns velocities_of(const FlockJob& job) {
    return {job.grid->cargo(0), job.grid->cargo(1), job.grid->cargo(2)};
}

/// One candidate as the lanes see it.
template <int D>
struct Glimpse {
    Vectors<D> offset;  ///< From the lane's agent to the candidate.
    Floats distance_squared;
    Which seen;
};

/// Unless `Selective`, only the distance is tested, and so an agent sees itself.
template <bool Selective, int D>
HWY_INLINE Glimpse<D> look_at(const Group<D>& group, const Sight& sight, Columns positions,
                              std::uint32_t slot) {
    Vectors<D> offset = broadcast<D>(positions, slot) - group.position;
    const Floats distance_squared = dot(offset, offset);
    Which seen = distance_squared < sight.cutoff;
    if constexpr (Selective) {
        const Floats ahead = dot(offset, group.heading);
        const Which outside_view = ahead * hn::Abs(ahead) < sight.cone * distance_squared;
        const Which masked = equal(hn::And(sight.mask, ints(group.job->groups[slot])), ints(0));
        seen = hn::AndNot(hn::Or(hn::Or(outside_view, masked), equal(group.slot, ints(slot))), seen);
    }
    return {offset, distance_squared, seen};
}

HWY_INLINE float lane_of(Floats values, std::uint32_t lane) {
    float all[lane_count];
    store(values, all);
    return all[lane];
}

/// The selective test of `look_at` for one agent, as a filter for NearestSearch.
struct AgentSight {
    std::uint32_t own_slot;
    Vec3 position;
    Vec3 heading;
    float cone;
    std::uint32_t mask;
    const std::uint32_t* groups;

    bool outside_view(float ahead, float distance_squared) const {
        return ahead * (ahead < 0 ? -ahead : ahead) < cone * distance_squared;
    }

    bool accepts(std::uint32_t slot, Vec3 offset, float distance_squared) const {
        const float ahead = offset.x * heading.x + offset.y * heading.y + offset.z * heading.z;
        return slot != own_slot && (groups[slot] & mask) != 0 && !outside_view(ahead, distance_squared);
    }

    /// Pairs the box's corner that is furthest ahead with the distance that favours it most.
    /// Rounding never reverses an order, so the bound needs no margin.
    bool may_accept(const Grid::Branch& branch) const {
        if ((branch.groups & mask) == 0) return false;
        if (cone == RuleParameters::all_round) return true;
        const GridBox& box = branch.box;
        const Vec3 low = Vec3{box.low[0], box.low[1], box.low[2]} - position;
        const Vec3 high = Vec3{box.high[0], box.high[1], box.high[2]} - position;
        const auto foremost = [](float from, float to, float along) {
            return (along < 0 ? from : to) * along;
        };
        const auto furthest = [](float from, float to) { return -from > to ? from : to; };
        const float ahead = foremost(low.x, high.x, heading.x) + foremost(low.y, high.y, heading.y) +
                            foremost(low.z, high.z, heading.z);
        const Vec3 corner{furthest(low.x, high.x), furthest(low.y, high.y), furthest(low.z, high.z)};
        return !outside_view(ahead, cone < 0 ? squared_length(corner) : squared_gap(box, position));
    }
};

/// Lists the nearest that `filter` accepts, and returns how many they are.
HWY_NOINLINE inline std::uint32_t list_accepted(const Grid& grid, const AgentSight& filter,
                                                const RuleParameters& rule, Candidates& out) {
    static_assert(Flock::max_neighbors <= Candidates::capacity);
    NearSlot nearest[Flock::max_neighbors];
    NearestSearch search(grid, filter.position, filter, std::span(nearest, rule.max_neighbors));
    out.listed = true;
    out.count = static_cast<std::uint32_t>(search.run(rule.radius));
    for (std::uint32_t i = 0; i < out.count; ++i) {
        out.slots[i] = nearest[i].slot;
    }
    return out.count;
}

/// Lists exactly the neighbors of one lane's agent under a rule with `max_neighbors`.
template <int D>
HWY_NOINLINE void list_nearest(const Group<D>& group, const Sight& sight, std::uint32_t lane,
                               const RuleParameters& rule, Candidates& out) {
    const Grid& grid = *group.job->grid;
    const std::uint32_t slot = group.slots.begin + lane;
    const Vec3 heading{lane_of(group.heading.x, lane), lane_of(group.heading.y, lane),
                       lane_of(group.heading.z, lane)};
    list_accepted(
        grid, {slot, grid.position(slot), heading, lane_of(sight.cone, lane), rule.mask, group.job->groups},
        rule, out);
}

/// Agents in a pile on one point have the same neighbors: those of the pile with the lowest ids. This lists
/// them for the point of `lane`, and returns those of `lanes`, which follow `rule`, that have just these.
template <int D>
HWY_NOINLINE Which list_pile(const Group<D>& group, std::uint32_t lane, Which lanes,
                             const RuleParameters& rule, Candidates& out) {
    const Grid& grid = *group.job->grid;
    const Which none = hn::FirstN(float_tag, 0);
    const Vec3 point = grid.position(group.slots.begin + lane);
    lanes = hn::And(lanes, peak(group.position -
                                broadcast<D>(positions_of(grid), group.slots.begin + lane)) == floats(0));
    if (hn::CountTrue(float_tag, lanes) < 2) return none;

    const AgentSight all_round{grid.size(),      point, {}, RuleParameters::all_round, rule.mask,
                               group.job->groups};
    if (list_accepted(grid, all_round, rule, out) < rule.max_neighbors) return none;
    for (const std::uint32_t slot : Slots(out.slots, out.count)) {
        if (grid.position(slot) != point) return none;
        lanes = hn::AndNot(equal(group.slot, ints(slot)), lanes);
    }
    return lanes;
}

/// The largest `max_neighbors` that is worked out across lanes.
constexpr std::uint32_t most_ranked = 32;

/// The lanes that see more than `limits` of the candidates.
template <int D>
Which seeing_more_than(const Group<D>& group, const Sight& sight, Slots candidates, Ints limits) {
    const Columns positions = positions_of(*group.job->grid);
    Ints count = ints(0);
    for (const std::uint32_t slot : candidates) {
        count = count - all_bits(look_at<true>(group, sight, positions, slot).seen);
    }
    return less(limits, count);
}

/// Fills `ranks` with the bits of each lane's least squared distances in rising order, and then of its
/// cutoff.
template <bool Selective, int D>
HWY_INLINE void rank_distances(const Group<D>& group, const Sight& sight, Slots candidates, Ints* ranks,
                               std::uint32_t rank_count) {
    const Columns positions = positions_of(*group.job->grid);
    const Ints cutoff = bits_of(sight.cutoff);
    HWY_UNROLL(8)
    for (std::uint32_t rank = 0; rank < rank_count; ++rank) {
        ranks[rank] = cutoff;
    }
    const auto key_of = [&](std::uint32_t slot) HWY_ATTR {
        Glimpse<D> glimpse = look_at<Selective>(group, sight, positions, slot);
        const Which hidden = Selective ? hn::Not(glimpse.seen) : equal(group.slot, ints(slot));
        return hn::Max(bits_of(glimpse.distance_squared), hn::And(all_bits(hidden), cutoff));
    };
    for (std::size_t done = 0; done < candidates.size(); done += key_batch) {
        Ints keys[key_batch];
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < key_batch; ++i) {
            keys[i] = done + i < candidates.size() ? key_of(candidates[done + i]) : cutoff;
        }
        merge_batch(keys, ranks, rank_count);
    }
}

/// So few ranks stay in registers.
constexpr std::uint32_t few_ranks = 8;

template <bool Selective, int D>
HWY_NOINLINE void rank_at_least(const Group<D>& group, const Sight& sight, Slots candidates, Ints* ranks,
                                std::uint32_t rank_count) {
    if (rank_count > few_ranks) return rank_distances<Selective>(group, sight, candidates, ranks, rank_count);
    Ints held[few_ranks];
    rank_distances<Selective>(group, sight, candidates, held, few_ranks);
    HWY_UNROLL(8)
    for (std::uint32_t rank = 0; rank < few_ranks; ++rank) {
        ranks[rank] = held[rank];
    }
}

/// Lists those of `candidates` that are within some lane's cutoff.
template <int D>
HWY_NOINLINE void keep_within_cutoff(const Group<D>& group, const Sight& sight, const Candidates& candidates,
                                     Candidates& out) {
    const Columns positions = positions_of(*group.job->grid);
    Vectors<D> position = group.position;
    const Floats cutoff = sight.cutoff;
    std::uint32_t count = 0;
    for (const std::uint32_t slot : Slots(candidates.slots, candidates.count)) {
        Vectors<D> offset = broadcast<D>(positions, slot) - position;
        out.slots[count] = slot;
        count += any(dot(offset, offset) < cutoff) ? 1 : 0;
    }
    out.listed = true;
    out.count = count;
}

/// Lowers each lane's cutoff so that it sees no more than its limit (0: none).
/// Returns the lanes where a distance cannot do that; `list_nearest` must serve those.
template <int D>
HWY_NOINLINE Which apply_limits(const Group<D>& group, const Candidates& candidates,
                                const std::uint32_t* limits, Sight& sight) {
    const Ints limit = load(limits);
    const Which limited = less(ints(0), limit);
    if (!candidates.listed) return limited;

    const Slots slots(candidates.slots, candidates.count);
    Which unsettled = less(ints(most_ranked), limit);
    if (any(unsettled)) unsettled = hn::And(unsettled, seeing_more_than(group, sight, slots, limit));

    std::uint32_t deepest = 0;
    for (const std::uint32_t each : std::span(limits, lane_count)) {
        if (each <= most_ranked) deepest = std::max(deepest, each);
    }
    if (deepest == 0) return unsettled;

    Ints ranks[most_ranked + 1];
    if (sight.selective) {
        rank_at_least<true>(group, sight, slots, ranks, deepest + 1);
    } else {
        rank_at_least<false>(group, sight, slots, ranks, deepest + 1);
    }
    for (std::uint32_t rank = 1; rank <= deepest; ++rank) {
        const Which cut = hn::And(equal(limit, ints(rank)), from_bits(ranks[rank]) < sight.cutoff);
        unsettled = hn::Or(unsettled, hn::And(cut, equal(ranks[rank], ranks[rank - 1])));
        sight.cutoff = hn::IfThenElse(cut, from_bits(ranks[rank]), sight.cutoff);
    }
    return unsettled;
}

VEER_KERNEL_END
