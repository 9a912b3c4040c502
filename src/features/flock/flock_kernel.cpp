// Restates separation, alignment and cohesion (src/behaviors) for a group of agents at a time.

#include <algorithm>
#include <bit>
#include <numeric>

#include "features/flock/flock_job.hpp"
#include "features/flock/flock_response.hpp"
#include "features/flock/flock_sums.hpp"

VEER_KERNEL_BEGIN
namespace {

struct LaneRule {
    float radius[lane_count];
    float weight[lane_count];
    float cone[lane_count];
    std::uint32_t mask[lane_count];
    std::uint32_t max_neighbors[lane_count];
    float reach;  ///< The largest radius.
};

/// The parameters of each lane's species. A lane is rewritten only when its species changes.
struct LaneSpecies {
    std::uint32_t index[lane_count];
    float max_speed[lane_count];
    float max_acceleration[lane_count];
    float response_rate[lane_count];
    float largest_weight[lane_count];
    LaneRule rules[rule_count];
    float wide_reach;  ///< The largest radius of alignment and cohesion.
    std::uint32_t needs;

    void assign(Ints indices, std::span<const SpeciesParameters> table) {
        store(indices, index);
        needs = 0;
        for (std::uint32_t lane = 0; lane < lane_count; ++lane) {
            const SpeciesParameters& species = table[index[lane]];
            max_speed[lane] = species.max_speed;
            max_acceleration[lane] = species.max_acceleration;
            response_rate[lane] = species.response_rate;
            largest_weight[lane] = species.largest_weight;
            needs |= species.needs;
            for (int rule = 0; rule < rule_count; ++rule) {
                rules[rule].radius[lane] = species.rules[rule].radius;
                rules[rule].weight[lane] = species.rules[rule].weight;
                rules[rule].cone[lane] = species.rules[rule].cone;
                rules[rule].mask[lane] = species.rules[rule].mask;
                rules[rule].max_neighbors[lane] = species.rules[rule].max_neighbors;
            }
        }
        for (LaneRule& rule : rules) {
            rule.reach = highest(load(rule.radius));
        }
        wide_reach = std::max(rules[alignment_rule].reach, rules[cohesion_rule].reach);
    }
};

template <int D>
HWY_INLINE Vectors<D> heading_of(const Vectors<D>& velocity) {
    const Floats magnitude = peak(velocity);
    Vectors<D> scaled = velocity * (floats(1) / range_above(magnitude));
    Vectors<D> unit = scaled * (floats(1) / hn::Sqrt(dot(scaled, scaled)));
    return select(floats(0) < magnitude, unit, zero_vectors<D>());
}

/// GCC copies a whole struct in half vectors, and the next load then waits for both.
template <int D>
HWY_INLINE void assign(Vectors<D>& to, const Vectors<D>& from) {
    to.x = from.x;
    to.y = from.y;
    to.z = from.z;
}

template <int D>
class FlockKernel {
public:
    HWY_INLINE explicit FlockKernel(const FlockJob& job)
        : responses_(job), job_(job), grid_(*job.grid), finder_(*job.grid) {
        group_.job = &job;
        species_.assign(ints(0), job.species);
    }

    /// `slots` lie in `segment`, so that a group's agents are close together.
    void steer(const Grid::Segment& segment, SlotRange slots) {
        constexpr float dense = 12;  // Agents in a stretch of one row width.
        const bool is_dense = segment.crowded() || segment.bins_per_unit * grid_.row_width() > dense;
        dense_slots_ = is_dense && segment.slots.size() > 2 * most_ranked ? segment.slots : SlotRange{};
        for (std::uint32_t first = slots.begin; first < slots.end; first += lane_count) {
            load_group({first, std::min(first + lane_count, slots.end)});
            steer_group();
            if (grid_.size() > most_cached_agents && first % line < lane_count) prefetch_ahead();
        }
    }

    /// Writes what is still queued.
    void finish() { responses_.flush(); }

private:
    static constexpr std::uint32_t line = 16;  // The slots in a cache line of a column.
    static constexpr std::size_t most_cached_species = 1000;

    /// The groups move along several rows of the grid at once, which the processor does not foresee.
    HWY_NOINLINE void prefetch_ahead() const {
        const auto ahead_of = [this](SlotRange range) {
            return std::min(range.end + 3 * line, grid_.size());
        };
        for (const SlotRange range : finder_.ranges()) {
            grid_.prefetch_slot(ahead_of(range));
        }
        prefetch(grid_.indices() + ahead_of(group_.slots));
        prefetch(job_.species_indices + ahead_of(group_.slots));
        if (job_.species.size() > most_cached_species) prefetch_species();
    }

    HWY_INLINE void prefetch_species() const {
        const std::uint32_t next = group_.slots.end + lane_count;
        for (std::uint32_t slot = next; slot < std::min(next + line, grid_.size()); ++slot) {
            const SpeciesParameters& species = job_.species[job_.species_indices[slot]];
            prefetch(&species.max_speed);
            prefetch(&species.needs);
        }
    }

    HWY_INLINE void load_group(SlotRange slots) {
        const Which used = hn::FirstN(float_tag, slots.size());
        const Columns positions = positions_of(grid_);
        const Columns velocities = velocities_of(job_);
        group_.slots = slots;
        group_.slot = ints(slots.begin) + hn::And(all_bits(used), hn::Iota(int_tag, 0));
        group_.position = select(used, load<D>(positions, slots.begin), broadcast<D>(positions, slots.begin));
        group_.velocity =
            select(used, load<D>(velocities, slots.begin), broadcast<D>(velocities, slots.begin));

        const std::uint32_t* indices = job_.species_indices + slots.begin;
        const Ints species = hn::IfThenElse(hn::RebindMask(int_tag, used), load(indices), ints(indices[0]));
        if (!hn::AllTrue(float_tag, equal(species, load(species_.index))))
            species_.assign(species, job_.species);
        group_.max_speed = load(species_.max_speed);

        constexpr std::uint32_t any_selection = needs_selection * ((1U << rule_count) - 1);
        const bool selective = (species_.needs & any_selection) != 0;
        group_.heading = selective ? heading_of(group_.velocity) : zero_vectors<D>();
    }

    HWY_INLINE void steer_group() {
        float close_reach = species_.rules[separation_rule].reach;
        float wide_reach = species_.wide_reach;
        if (dense_slots_.size() > 0) [[unlikely]] {
            wide_reach = reach_among_many(alignment_rule);
            close_reach = (species_.needs & needs_two_rankings) != 0 ? reach_among_many(separation_rule)
                                                                     : std::min(close_reach, wide_reach);
            if ((species_.needs & needs_two_passes) != 0)
                wide_reach = std::max(wide_reach, reach_among_many(cohesion_rule));
        }
        if (close_reach > 0 || wide_reach > 0) {
            find_candidates<D>(finder_, group_.position, close_reach, close_, wide_reach, wide_);
        }

        Response<D>& response = start_response();
        // Separation comes straight after alignment, whose ranking it may share.
        has_ranking_ = false;
        const bool two_passes = (species_.needs & needs_two_passes) != 0;
        Totals<D> wide = two_passes ? totals_for<Terms::velocities>(alignment_rule, wide_)
                                    : totals_for<Terms::velocities_and_offsets>(alignment_rule, wide_);
        Totals<D> close = totals_for<Terms::pushes>(separation_rule, close_);
        if (two_passes) wide.offsets = totals_for<Terms::offsets>(cohesion_rule, wide_).offsets;
        assign(response.rules[separation_rule], close.push);
        assign(response.rules[alignment_rule], wide.velocities);
        assign(response.rules[cohesion_rule], wide.offsets);
        response.reacting[separation_rule] = less(ints(0), close.neighbors);
    }

    /// How far a rule needs to look. With `max_neighbors`, that is no further than it would have to among the
    /// agents in the slots beside the group's.
    HWY_NOINLINE float reach_among_many(RuleIndex index) {
        const LaneRule& rule = species_.rules[index];
        if ((species_.needs & needs_limit << index) == 0) return rule.reach;

        const std::uint32_t most = *std::max_element(rule.max_neighbors, rule.max_neighbors + lane_count);
        const std::uint32_t aside = 16 + 2 * std::min(most, most_ranked);
        const std::uint32_t begin =
            group_.slots.begin - std::min(aside, group_.slots.begin - dense_slots_.begin);
        nearest_.listed = true;
        nearest_.count = std::min(group_.slots.end + aside, dense_slots_.end) - begin;
        std::iota(nearest_.slots, nearest_.slots + nearest_.count, begin);

        Sight sight = sight_for(index);
        apply_limits(group_, nearest_, rule.max_neighbors, sight);
        // The margins take in those at the very cutoff, and squares that underflow.
        return std::min(highest(hn::Sqrt(sight.cutoff)) * 1.001F + 1e-18F, rule.reach);
    }

    HWY_INLINE Response<D>& start_response() {
        Response<D>& response = responses_.add(group_.slots);
        assign(response.velocity, group_.velocity);
        response.max_speed = group_.max_speed;
        response.max_acceleration = load(species_.max_acceleration);
        response.response_rate = load(species_.response_rate);
        response.largest_weight = load(species_.largest_weight);
        for (int rule = 0; rule < rule_count; ++rule) {
            response.weights[rule] = load(species_.rules[rule].weight);
        }
        return response;
    }

    HWY_INLINE Sight sight_for(RuleIndex index) const {
        const LaneRule& rule = species_.rules[index];
        const Floats radius = load(rule.radius);
        const Which moving = floats(0) < peak(group_.heading);
        return {radius, radius * radius,
                hn::IfThenElse(moving, load(rule.cone), floats(RuleParameters::all_round)), load(rule.mask),
                (species_.needs & needs_selection << index) != 0};
    }

    template <Terms Wanted>
    HWY_INLINE Totals<D> totals_for(RuleIndex rule, const Candidates& candidates) {
        Totals<D> totals{zero_vectors<D>(), zero_vectors<D>(), zero_vectors<D>(), ints(0)};
        if (species_.rules[rule].reach == 0) return totals;
        if ((species_.needs & needs_limit << rule) != 0) {
            sum_nearest<Wanted>(rule, candidates, totals);
        } else {
            sum_terms<Wanted>(group_, sight_for(rule), candidates, totals);
        }
        return totals;
    }

    /// For a rule with `max_neighbors`.
    template <Terms Wanted>
    HWY_NOINLINE void sum_nearest(RuleIndex rule, const Candidates& candidates, Totals<D>& totals) {
        Sight sight = sight_for(rule);
        if (rule == separation_rule && has_ranking_ && (species_.needs & needs_two_rankings) == 0) {
            sight.cutoff = hn::Min(sight.cutoff, ranked_cutoff_);
            const bool is_shorter = candidates.listed && candidates.count < nearest_.count;
            return sum_terms<Wanted>(group_, sight, is_shorter ? candidates : nearest_, totals);
        }
        const Which unsettled = apply_limits(group_, candidates, species_.rules[rule].max_neighbors, sight);
        sight.cutoff = hn::IfThenZeroElse(unsettled, sight.cutoff);
        ranked_cutoff_ = sight.cutoff;
        has_ranking_ = candidates.listed && !any(unsettled);
        if (candidates.listed) keep_within_cutoff(group_, sight, candidates, nearest_);
        if (any(floats(0) < sight.cutoff))
            sum_terms<Wanted>(group_, sight, candidates.listed ? nearest_ : candidates, totals);
        sum_searched<Wanted>(rule, sight, hn::And(unsettled, hn::FirstN(float_tag, group_.slots.size())),
                             totals);
    }

    /// Ties and dense crowds are searched an agent or a pile at a time.
    template <Terms Wanted>
    HWY_INLINE void sum_searched(RuleIndex index, Sight& sight, Which waiting, Totals<D>& totals) {
        sight.selective = true;
        while (any(waiting)) {
            const auto lane = static_cast<std::uint32_t>(std::countr_zero(lane_bits(waiting)));
            const RuleParameters& rule = job_.species[species_.index[lane]].rules[index];
            const Which alike = equal(load(species_.index), ints(species_.index[lane]));
            Which served = list_pile(group_, lane, hn::And(waiting, alike), rule, nearest_);
            if (!any(served)) {
                list_nearest(group_, sight, lane, rule, nearest_);
                served = only_lane(lane);
            }
            waiting = hn::AndNot(served, waiting);
            sight.cutoff = hn::IfThenElseZero(served, sight.radius * sight.radius);
            Totals<D> found = totals;
            sum_terms<Wanted>(group_, sight, nearest_, found);
            totals = {select(served, found.push, totals.push),
                      select(served, found.velocities, totals.velocities),
                      select(served, found.offsets, totals.offsets), totals.neighbors + found.neighbors};
        }
    }

    ResponseQueue<D> responses_;
    Group<D> group_;
    Floats ranked_cutoff_;
    LaneSpecies species_;
    bool has_ranking_ = false;  ///< `ranked_cutoff_` and `nearest_` hold the last rule's neighbors.
    const FlockJob& job_;
    const Grid& grid_;
    RangeFinder finder_;
    SlotRange dense_slots_{};  ///< The segment's, if it is dense.
    Candidates close_;         ///< For separation.
    Candidates wide_;          ///< For alignment and cohesion.
    Candidates nearest_;       ///< For a rule with `max_neighbors`.
};

template <int D>
HWY_NOINLINE void steer_slots(const FlockJob& job, FlockBlock block, SlotRange slots) {
    FlockKernel<D>& kernel = *new (block.room_for<FlockKernel<D>>()) FlockKernel<D>(job);
    while (slots.size() > 0) {
        const Grid::Segment* segment = job.grid->segment_at(job.grid->position(slots.begin));
        const std::uint32_t end = std::min(segment->slots.end, slots.end);
        kernel.steer(*segment, {slots.begin, end});
        slots.begin = end;
    }
    kernel.finish();
}

}  // namespace

std::uint32_t greatest_magnitude(std::span<const float> values) noexcept {
    Ints peaks = ints(0);
    for (; values.size() >= lane_count; values = values.subspan(lane_count)) {
        peaks = hn::Max(peaks, bits_of(hn::Abs(load(values.data()))));
    }
    for (const float value : values) {
        peaks = hn::Max(peaks, bits_of(hn::Abs(floats(value))));
    }
    return static_cast<std::uint32_t>(hn::GetLane(hn::MaxOfLanes(int_tag, peaks)));
}

void steer_flock(const FlockJob& job, FlockBlock block, SlotRange slots) noexcept {
    if (job.grid->dimensions() == 3) {
        steer_slots<3>(job, block, slots);
    } else {
        steer_slots<2>(job, block, slots);
    }
}

VEER_KERNEL_END
