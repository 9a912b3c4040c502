#pragma once

// Carries a group of agents between the host's arrays, the job's records and the lanes.

#include "features/crowd/crowd_job.hpp"
#include "simd/lane_numbers.hpp"

#include <hwy/cache_control.h>

VEER_KERNEL_BEGIN

namespace {

#include "features/crowd/rules.inl"

/// A PublicRecord in each lane.
struct PublicLanes {
    crowd::Body<Number2> body;
    Number layer;  // Integers, as is the mask.
    Number mask;
};

/// The numbers at the start of a CrowdMemory, before its flags.
constexpr std::size_t memory_numbers = offsetof(CrowdMemory, flags) / sizeof(float);
static_assert(offsetof(crowd::Memory<Vec2>, reached) == offsetof(CrowdMemory, flags));

/// A run of slots of one size class, one a lane, and what the host says of them. Lanes beyond `size` repeat
/// the last.
class CrowdGroup {
public:
    CrowdGroup(const CrowdJob& job, const SizeClass& own) : job_(job), own_(own) {}

    /// Sets all but the intent and what the body does not owe to its kind.
    HWY_INLINE void begin(std::uint32_t first_slot, std::uint32_t count) {
        size = count;
        store(hn::Min(hn::Iota(int_tag, 0), ints(count - 1)) + ints(own_.first_place + first_slot), places);
        const std::uint32_t* const of_slots = own_.grid->indices() + first_slot;
        if (count == lane_count) [[likely]] {
            store(load(of_slots), indices);
        } else {
            std::fill(std::copy_n(of_slots, count, indices), indices + lane_count, of_slots[count - 1]);
        }
        const Strided<const std::uint32_t> kind_indices = job_.input.kind_indices;
        const Ints kinds =
            job_.input.kinds.size() == 1 || kind_indices.count == 0 ? ints(0) : pick(kind_indices, indices);
        if (any(hn::Not(equal(kinds, kinds_)))) change_kinds(kinds);
    }

    /// Starts to fetch what the next two functions read.
    HWY_INLINE void prefetch() const {
        const CrowdInput& input = job_.input;
        HWY_UNROLL(8)
        for (const std::uint32_t index : indices) {
            const CrowdMemory& memory = job_.output.memories[index];
            hwy::Prefetch(&memory);
            hwy::Prefetch(&memory.flags);
            hwy::Prefetch(&input.preferred_velocities.axis(0)[index]);
        }
    }

    /// All but the position.
    HWY_INLINE void read_motion(crowd::Motion<Number2>& motion) const {
        const CrowdInput& input = job_.input;
        motion.velocity = pick(input.velocities, indices);
        motion.preferred = pick(input.preferred_velocities, indices);
        motion.goal = {0, 0};
        motion.has_goal = 0;
        if (input.goals.count == 0) return;
        const Condition has_goal{
            less(ints(0), input.goal_flags.count == 0 ? ints(1) : pick(input.goal_flags, indices))};
        motion.goal = select(has_goal, pick(input.goals, indices), motion.goal);
        motion.has_goal = only_if(has_goal, 1);
    }

    HWY_INLINE void read_memory(crowd::Memory<Number2>& memory) const {
        const Strided<const CrowdMemory> memories = job_.output.memories;
        gather<memory_numbers>([&](std::uint32_t lane) { return &memories[indices[lane]]; }, memory);
        const Ints flags = pick(
            Strided<const std::int32_t>{&memories.data->flags, memories.count, memories.stride}, indices);
        memory.reached = flag_of(flags, CrowdMemory::reached_flag);
        memory.settled = flag_of(flags, CrowdMemory::settled_flag);
        memory.stuck = flag_of(flags, CrowdMemory::stuck_flag);
    }

    SlotRange places_of_class() const { return {own_.first_place, own_.first_place + own_.grid->size()}; }

    PublicLanes shown;
    crowd::Intent<Number2> intent;
    Floats range;             ///< From `watched_range`.
    Ints watched;             ///< From `watched_count`.
    std::uint32_t depth = 0;  ///< The most that any lane watches.
    std::uint32_t size = 0;
    std::uint32_t places[lane_count];
    std::uint32_t indices[lane_count];  ///< In the host's arrays.

private:
    static HWY_INLINE Number flag_of(Ints flags, std::uint32_t flag) {
        return only_if(Condition{equal(hn::And(flags, ints(flag)), ints(flag))}, 1);
    }

    /// What follows from the kinds is kept while they stay the same.
    HWY_NOINLINE void change_kinds(Ints kinds) {
        kinds_ = kinds;
        std::uint32_t chosen[lane_count];
        store(kinds, chosen);
        crowd::Kind<Vec2> numbers[lane_count];
        float ranges[lane_count];
        std::uint32_t counts[lane_count];
        std::uint32_t layers[lane_count];
        std::uint32_t masks[lane_count];
        const float step = job_.timing.step;
        for (std::uint32_t lane = 0; lane < lane_count; ++lane) {
            const CrowdKind& kind = job_.input.kinds[chosen[lane]];
            numbers[lane] = crowd::numbers_of<Vec2>(kind);
            ranges[lane] = crowd::watched_range(kind.radius, kind.max_speed, kind.neighbor_distance, step);
            counts[lane] = crowd::watched_count(kind.max_neighbors);
            layers[lane] = kind.layer;
            masks[lane] = kind.mask;
        }
        crowd::Kind<Number2> kind;
        gather([&numbers](std::uint32_t lane) { return numbers + lane; }, kind);
        prepare_kind(kind, step, shown.body, intent);
        range = load(ranges);
        watched = load(counts);
        depth = *std::max_element(counts, counts + lane_count);
        shown.layer = from_bits(load(layers));
        shown.mask = from_bits(load(masks));
    }

    Ints kinds_ = ints(~0U);
    const CrowdJob& job_;
    const SizeClass& own_;
};

/// Writes the records of one group of slots after another.
class Describer {
public:
    Describer(const CrowdJob& job, const SizeClass& own) : group_(job, own), job_(job), own_(own) {}

    /// Writes a record for every lane, also beyond `size`.
    void describe(std::uint32_t first_slot, std::uint32_t size) {
        group_.begin(first_slot, size);
        crowd::Motion<Number2> motion;
        motion.position = {load(own_.grid->column(0) + first_slot), load(own_.grid->column(1) + first_slot)};
        group_.read_motion(motion);
        crowd::Memory<Number2> memory;
        group_.read_memory(memory);
        note_magnitudes(motion, memory);
        crowd::Body<Number2>& body = group_.shown.body;
        note_goal(memory, motion, body.radius);
        prepare_intent(motion, memory, group_.intent);
        prepare_body(motion, memory, group_.intent, body);

        const std::uint32_t first_place = own_.first_place + first_slot;
        store(read_ids(body), job_.id_prefixes + first_place);
        PublicRecord* const records = job_.public_records + first_place;
        scatter(group_.shown, [records](std::uint32_t lane) { return records + lane; });
    }

    /// Restates `in_bounds`, for all the agents so far.
    bool all_in_bounds() const {
        return !any(hn::Or(less(bits_of(floats(crowd::max_coordinate)), peak_),
                           less(bits_of(floats(crowd::max_angle)), peak_angle_)));
    }

private:
    static HWY_INLINE Ints peak_of(const Number2& v) {
        return hn::Max(bits_of(abs(v.x).lanes), bits_of(abs(v.y).lanes));
    }

    HWY_INLINE void note_magnitudes(const crowd::Motion<Number2>& motion,
                                    const crowd::Memory<Number2>& memory) {
        const Ints given =
            hn::Max(hn::Max(peak_of(motion.velocity), peak_of(motion.preferred)), peak_of(motion.goal));
        const Ints vectors = hn::Max(hn::Max(peak_of(memory.held), peak_of(memory.slide)),
                                     hn::Max(peak_of(memory.anchor), peak_of(memory.goal)));
        peak_ = hn::Max(hn::Max(peak_, given), hn::Max(vectors, peak_of({memory.waited, memory.queued})));
        peak_angle_ = hn::Max(peak_angle_, peak_of({memory.turn, memory.detour}));
    }

    /// Restates `lot_of`. Returns the ids' prefixes.
    HWY_INLINE Ints read_ids(crowd::Body<Number2>& body) const {
        std::uint32_t upper[lane_count];
        HWY_UNROLL(8)
        for (std::uint32_t lane = 0; lane < lane_count; ++lane) {
            const std::uint64_t id = job_.scrambled_ids[group_.indices[lane]];
            upper[lane] = static_cast<std::uint32_t>(id >> 33);
        }
        const Ints prefixes = load(upper);
        body.lot = hn::ConvertTo(float_tag, hn::ShiftRight<7>(prefixes)) * floats(0x1p-24F);
        return prefixes;
    }

    CrowdGroup group_;
    Ints peak_ = ints(0);  ///< Magnitudes, as bits: NaN is then the greatest.
    Ints peak_angle_ = ints(0);
    const CrowdJob& job_;
    const SizeClass& own_;
};

/// Gives the host the results of the agents at the first `size` of `indices`.
HWY_INLINE void write_results(const Number2& velocity, const crowd::Memory<Number2>& memory,
                              const std::uint32_t* indices, std::uint32_t size, const CrowdOutput output) {
    float along_x[lane_count];
    float along_y[lane_count];
    std::uint32_t flags[lane_count];
    store(velocity.x.lanes, along_x);
    store(velocity.y.lanes, along_y);
    store(hn::ConvertTo(int_tag, flags_of(memory).lanes), flags);
    CrowdMemory unused;
    CrowdMemory* records[lane_count];
    std::fill_n(records, lane_count, &unused);
    for (std::uint32_t lane = 0; lane < size; ++lane) {
        const std::uint32_t index = indices[lane];
        output.velocities.axis(0)[index] = along_x[lane];
        output.velocities.axis(1)[index] = along_y[lane];
        records[lane] = &output.memories[index];
        records[lane]->flags = static_cast<std::int32_t>(flags[lane]);
    }
    scatter<memory_numbers>(memory, [&records](std::uint32_t lane) { return records[lane]; });
}

}  // namespace

VEER_KERNEL_END
