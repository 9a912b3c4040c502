#pragma once

// The sums over an agent's neighbors. Every scale depends only on the agent and those neighbors.

#include <type_traits>

#include "features/flock/flock_job.hpp"
#include "features/flock/flock_sight.hpp"
#include "motion/coincident.hpp"
#include "simd/exact_sum.hpp"

VEER_KERNEL_BEGIN

/// What a pass over the neighbors adds up.
enum class Terms : int { pushes, velocities, offsets, velocities_and_offsets };

constexpr bool has_velocities(Terms terms) {
    return terms == Terms::velocities || terms == Terms::velocities_and_offsets;
}

constexpr bool has_offsets(Terms terms) {
    return terms == Terms::offsets || terms == Terms::velocities_and_offsets;
}

/// The result of a pass. Of `velocities` and `offsets` only the direction has a meaning.
template <int D>
struct Totals {
    Vectors<D> push;
    Vectors<D> velocities;
    Vectors<D> offsets;
    Ints neighbors;
};

/// The ranges of the two sums that have no natural bound.
struct Ranges {
    Floats velocity;
    Floats offset;
};

/// Adds up the neighbors' velocities, their offsets, or both.
template <int D, Terms Wanted, bool Selective, class Sum>
struct MeanSums {
    const Group<D>* group;
    const Sight* sight;
    Floats velocity_rounder;
    Floats offset_rounder;
    Sum velocities;
    Sum offsets;
    Ints neighbors;

    HWY_INLINE void add(Slots candidates) {
        const Columns position_columns = positions_of(*group->job->grid);
        const Columns velocity_columns = velocities_of(*group->job);
        auto velocity_block = BlockSum<D>::zero();
        auto offset_block = BlockSum<D>::zero();
        Ints negated_count = ints(0);
        for (const std::uint32_t slot : candidates) {
            Glimpse<D> glimpse = look_at<Selective>(*group, *sight, position_columns, slot);
            const Ints seen = all_bits(glimpse.seen);
            accumulate(negated_count, seen);
            if constexpr (has_offsets(Wanted)) offset_block.add(seen, glimpse.offset, offset_rounder);
            if constexpr (has_velocities(Wanted)) {
                velocity_block.add(seen, broadcast<D>(velocity_columns, slot), velocity_rounder);
            }
        }
        const Ints count = ints(0) - negated_count;
        if constexpr (has_offsets(Wanted)) offsets.add(offset_block, count, offset_rounder);
        if constexpr (has_velocities(Wanted)) velocities.add(velocity_block, count, velocity_rounder);
        neighbors = neighbors + count;
    }

    /// Cancels each agent's own terms, which is cheaper than testing every candidate.
    HWY_INLINE void subtract_self() {
        const Ints seen = all_bits(floats(0) < sight->cutoff);
        auto own = BlockSum<D>::zero();
        own.add(seen, group->velocity * floats(-1), velocity_rounder);
        velocities.add(own, ints(0) - seen, velocity_rounder);
        neighbors = neighbors + seen;
    }
};

/// Passes the candidates to `sums`, which holds them in a `Sum`.
template <class Sum, int D, class Sums>
HWY_INLINE void feed_sums(const Group<D>& group, const Candidates& candidates, Sums& sums) {
    if constexpr (std::is_same_v<Sum, ShortSum<D>>) {
        sums.add(Slots(candidates.slots, candidates.count));
    } else {
        feed(*group.job->grid, candidates, sums);
    }
}

template <Terms Wanted, bool Selective, class Sum, int D>
HWY_NOINLINE void sum_means_as(const Group<D>& group, const Sight& sight, const Candidates& candidates,
                               const Ranges& ranges, Totals<D>& totals) {
    MeanSums<D, Wanted, Selective, Sum> sums{
        &group,      &sight, rounder_for(ranges.velocity), rounder_for(ranges.offset), Sum::zero(),
        Sum::zero(), ints(0)};
    if constexpr (!Selective) sums.subtract_self();
    feed_sums<Sum>(group, candidates, sums);
    if constexpr (has_velocities(Wanted)) totals.velocities = sums.velocities.steps();
    if constexpr (has_offsets(Wanted)) totals.offsets = sums.offsets.steps();
    totals.neighbors = sums.neighbors;
}

template <Terms Wanted, bool Selective, int D>
HWY_INLINE void sum_means_in(const Group<D>& group, const Sight& sight, const Candidates& candidates,
                             const Ranges& ranges, Totals<D>& totals) {
    if (candidates.is_one_block()) [[likely]] {
        sum_means_as<Wanted, Selective, ShortSum<D>>(group, sight, candidates, ranges, totals);
    } else {
        sum_means_as<Wanted, Selective, ExactSum<D>>(group, sight, candidates, ranges, totals);
    }
}

/// Finds the greatest coordinate among the neighbors' velocities, and among their offsets.
template <int D>
struct Peaks {
    const Group<D>* group;
    const Sight* sight;
    Floats velocity;
    Floats offset;

    void add(Slots candidates) {
        const Columns positions = positions_of(*group->job->grid);
        for (const std::uint32_t slot : candidates) {
            Glimpse<D> glimpse = look_at<true>(*group, *sight, positions, slot);
            const Floats speed = peak(broadcast<D>(velocities_of(*group->job), slot));
            velocity = hn::Max(velocity, hn::IfThenElseZero(glimpse.seen, speed));
            offset = hn::Max(offset, hn::IfThenElseZero(glimpse.seen, peak(glimpse.offset)));
        }
    }
};

/// The lanes whose mean is under 1024 steps, too few to give its direction well.
template <int D>
HWY_INLINE Which coarse(const Vectors<D>& steps, Ints neighbors) {
    return peak(steps) < hn::ConvertTo(float_tag, neighbors) * floats(1024);
}

/// Sums in ranges that follow from the agent's own parameters. Where a neighbor is too fast for them, or
/// the result too coarse, sums again in ranges that just hold the neighbors.
template <Terms Wanted, int D>
HWY_INLINE void sum_means(const Group<D>& group, const Sight& sight, const Candidates& candidates,
                          Totals<D>& totals) {
    Ranges ranges{range_above(group.max_speed * floats(16)), range_above(sight.radius)};
    const Which looking = floats(0) < sight.cutoff;
    const bool may_overflow =
        has_velocities(Wanted) && any(hn::And(looking, ranges.velocity <= floats(group.job->velocity_peak)));
    if (sight.selective || may_overflow) {
        sum_means_in<Wanted, true>(group, sight, candidates, ranges, totals);
    } else {
        sum_means_in<Wanted, false>(group, sight, candidates, ranges, totals);
    }

    const Which none = hn::FirstN(float_tag, 0);
    Which refit_velocity = has_velocities(Wanted) ? coarse(totals.velocities, totals.neighbors) : none;
    const Which refit_offset = has_offsets(Wanted) ? coarse(totals.offsets, totals.neighbors) : none;
    if (!may_overflow && !any(hn::Or(refit_velocity, refit_offset))) return;

    Peaks<D> peaks{&group, &sight, floats(0), floats(0)};
    feed(*group.job->grid, candidates, peaks);
    if (may_overflow) refit_velocity = hn::Or(refit_velocity, ranges.velocity <= peaks.velocity);
    refit_velocity = hn::And(refit_velocity, floats(0) < peaks.velocity);
    if (!any(hn::Or(refit_velocity, hn::And(refit_offset, floats(0) < peaks.offset)))) return;

    ranges.velocity = hn::IfThenElse(refit_velocity, range_above(peaks.velocity), ranges.velocity);
    ranges.offset = hn::IfThenElse(refit_offset, range_above(peaks.offset), ranges.offset);
    sum_means_in<Wanted, true>(group, sight, candidates, ranges, totals);
}

/// A push is at most 1 long.
constexpr float push_range = 2;
constexpr float push_step = push_range / (1 << 22);
/// Below this squared distance, a direction cannot be had by dividing by the distance.
constexpr float touching = 0x1p-100F;

/// Adds up the pushes from neighbors that do not touch, and counts all neighbors.
template <int D, bool Selective, class Sum>
struct PushSums {
    const Group<D>* group;
    const Sight* sight;
    Sum pushes;
    Ints neighbors;
    Ints summed;

    /// Roots and divisions are slow, and in space half of the candidates push no lane.
    static constexpr bool drops_idle = D == 3 && lane_count > 1;

    HWY_INLINE void add(Slots candidates) {
        const Columns positions = positions_of(*group->job->grid);
        std::uint32_t pushing[drops_idle ? Candidates::block : 1];
        if constexpr (drops_idle) candidates = count_and_drop_idle(candidates, pushing);

        const Floats inverse_radius = floats(1) / sight->radius;
        const Floats rounder = rounder_for(floats(push_range));
        auto block = BlockSum<D>::zero();
        Ints negated_seen = ints(0);
        Ints negated_pushed = ints(0);
        for (const std::uint32_t slot : candidates) {
            Glimpse<D> glimpse = look_at<Selective>(*group, *sight, positions, slot);
            const Ints pushed = all_bits(is_pushed(glimpse));
            const Floats factor = inverse_radius - floats(1) / hn::Sqrt(glimpse.distance_squared);
            block.add(pushed, glimpse.offset * factor, rounder);
            accumulate(negated_pushed, pushed);
            if constexpr (!drops_idle) accumulate(negated_seen, all_bits(glimpse.seen));
        }
        pushes.add(block, ints(0) - negated_pushed, rounder);
        neighbors = neighbors - negated_seen;
        summed = summed - negated_pushed;
    }

    static HWY_INLINE Which is_pushed(const Glimpse<D>& glimpse) {
        return hn::And(glimpse.seen, floats(touching) < glimpse.distance_squared);
    }

    HWY_INLINE Slots count_and_drop_idle(Slots candidates, std::uint32_t* pushing) {
        const Columns positions = positions_of(*group->job->grid);
        Ints negated_seen = ints(0);
        std::size_t count = 0;
        for (const std::uint32_t slot : candidates) {
            Glimpse<D> glimpse = look_at<Selective>(*group, *sight, positions, slot);
            accumulate(negated_seen, all_bits(glimpse.seen));
            pushing[count] = slot;
            count += any(is_pushed(glimpse)) ? 1 : 0;
        }
        neighbors = neighbors - negated_seen;
        return {pushing, count};
    }
};

/// `vector_of(lane)` in each of `lanes`, and zero in the others.
template <int D, class VectorOf>
HWY_INLINE Vectors<D> lane_by_lane(std::uint32_t lanes, const VectorOf& vector_of) {
    float axes[3][lane_count] = {};
    for (std::uint32_t lane = 0; lane < lane_count; ++lane) {
        if ((lanes >> lane & 1) == 0) continue;
        const Vec3 vector = vector_of(lane);
        axes[0][lane] = vector.x;
        axes[1][lane] = vector.y;
        axes[2][lane] = vector.z;
    }
    return load<D>({axes[0], axes[1], axes[2]}, 0);
}

/// Adds the pushes from neighbors that touch. For those on the very point it restates
/// `coincident_direction`.
template <int D>
struct TouchingSums {
    const Group<D>* group;
    const Sight* sight;
    ExactSum<D> pushes;

    void add(Slots candidates) {
        const Grid& grid = *group->job->grid;
        const std::uint32_t first = group->slots.begin;
        const Which used = hn::FirstN(float_tag, group->slots.size());
        const std::uint32_t looking = lane_bits(hn::And(used, floats(0) < sight->cutoff));
        Vectors<D> own_place =
            lane_by_lane<D>(looking, [&](std::uint32_t lane) { return hashed_place(grid.id(first + lane)); });
        const Floats rounder = rounder_for(floats(push_range));
        auto block = BlockSum<D>::zero();
        Ints count = ints(0);
        for (const std::uint32_t slot : candidates) {
            Glimpse<D> glimpse = look_at<true>(*group, *sight, positions_of(grid), slot);
            const Which touches =
                hn::And(hn::And(used, glimpse.seen), glimpse.distance_squared <= floats(touching));
            if (!any(touches)) continue;

            Vectors<D> push = leaving(own_place, hashed_place(grid.id(slot)));
            const Which apart = hn::And(touches, floats(0) < peak(glimpse.offset));
            if (any(apart)) [[unlikely]]
                push = select(apart, pushes_from(slot, apart), push);
            block.add(all_bits(touches), push, rounder);
            count = count - all_bits(touches);
        }
        pushes.add(block, count, rounder);
    }

    static HWY_INLINE Vectors<D> leaving(const Vectors<D>& own_place, Vec3 other) {
        Vectors<D> away = own_place - Vectors<D>{floats(other.x), floats(other.y), floats(other.z)};
        return away * (floats(1) / hn::Max(hn::Sqrt(dot(away, away)), floats(1)));
    }

    HWY_INLINE Vectors<D> pushes_from(std::uint32_t slot, Which lanes) const {
        float radii[lane_count];
        store(sight->radius, radii);
        return lane_by_lane<D>(lane_bits(lanes), [&](std::uint32_t lane) {
            return touching_push(*group->job->grid, group->slots.begin + lane, slot, radii[lane]);
        });
    }
};

template <bool Selective, class Sum, int D>
HWY_INLINE PushSums<D, Selective, Sum> pushes_from_afar(const Group<D>& group, const Sight& sight,
                                                        const Candidates& candidates) {
    const Ints self = Selective ? ints(0) : all_bits(floats(0) < sight.cutoff);
    PushSums<D, Selective, Sum> sums{&group, &sight, Sum::zero(), self, ints(0)};
    feed_sums<Sum>(group, candidates, sums);
    return sums;
}

/// For any number of neighbors, also such as touch.
template <bool Selective, int D>
HWY_NOINLINE void sum_any_pushes(const Group<D>& group, const Sight& sight, const Candidates& candidates,
                                 Totals<D>& totals) {
    auto sums = pushes_from_afar<Selective, ExactSum<D>>(group, sight, candidates);
    TouchingSums<D> all{&group, &sight, sums.pushes};
    if (any(less(sums.summed, sums.neighbors))) feed(*group.job->grid, candidates, all);
    totals.push = all.pushes.steps() * floats(push_step);
    totals.neighbors = sums.neighbors;
}

template <bool Selective, int D>
HWY_NOINLINE void sum_pushes(const Group<D>& group, const Sight& sight, const Candidates& candidates,
                             Totals<D>& totals) {
    if (candidates.is_one_block()) [[likely]] {
        auto sums = pushes_from_afar<Selective, ShortSum<D>>(group, sight, candidates);
        totals.push = sums.pushes.steps() * floats(push_step);
        totals.neighbors = sums.neighbors;
        if (!any(less(sums.summed, sums.neighbors))) return;
    }
    sum_any_pushes<Selective>(group, sight, candidates, totals);
}

/// Sets `neighbors` and the wanted members of `totals`.
template <Terms Wanted, int D>
HWY_INLINE void sum_terms(const Group<D>& group, const Sight& sight, const Candidates& candidates,
                          Totals<D>& totals) {
    if constexpr (Wanted != Terms::pushes) {
        sum_means<Wanted>(group, sight, candidates, totals);
    } else if (sight.selective) {
        sum_pushes<true>(group, sight, candidates, totals);
    } else {
        sum_pushes<false>(group, sight, candidates, totals);
    }
}

VEER_KERNEL_END
