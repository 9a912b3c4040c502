// Crowd avoidance with one agent a lane. The rules are those of the plain function, from the same file.

#include "features/crowd/crowd_neighbors.hpp"

VEER_KERNEL_BEGIN

namespace {

class CrowdKernel {
public:
    CrowdKernel(const CrowdJob& job, const SizeClass& own)
        : group_(job, own),
          finder_(job, group_),
          job_(job),
          has_obstacles_(job.obstacles.solids != nullptr),
          is_uniform_(job.all_alike && !job.has_layers) {
        for (FoundWalls& found : walls_) {
            found.effect = crowd::no_walls<Vec2>;
            found.count = 0;
        }
        for (Neighbor<Number2>& neighbor : neighbors_) {
            gather([&job](std::uint32_t /*lane*/) { return job.public_records; }, neighbor.body);
            neighbor.heedless = Number(0) < Number(0);
        }
        gather_wall_effects();
    }

    /// The slots lie in one segment of a grid, so that they are near each other.
    void decide(std::uint32_t begin, std::uint32_t end) {
        for (; begin < end; begin += lane_count) {
            group_.begin(begin, std::min(end - begin, lane_count));
            gather<12>([this](std::uint32_t lane) { return job_.public_records + group_.places[lane]; },
                       group_.shown);
            group_.prefetch();
            finder_.find();
            read_intents();
            if (has_obstacles_) find_walls();
            decide_group();
            if (job_.aftercare.visit) look_after();
        }
    }

private:
    /// To read the host's arrays again is faster than to keep an intent for every agent.
    void read_intents() {
        crowd::Motion<Number2> motion;
        group_.read_motion(motion);
        crowd::Memory<Number2> memory;
        group_.read_memory(memory);
        note_goal(memory, motion, group_.shown.body.radius);
        prepare_intent(motion, memory, group_.intent);
    }

    void find_walls() {
        crowd::Intent<Vec2> intents[lane_count];
        scatter(group_.intent, [&intents](std::uint32_t lane) { return intents + lane; });
        for (std::uint32_t lane = 0; lane < group_.size; ++lane) {
            job_.find_walls(group_.places[lane], group_.indices[lane], intents[lane], walls_[lane]);
        }
        gather_wall_effects();
    }

    void gather_wall_effects() {
        gather([this](std::uint32_t lane) { return &walls_[lane].effect; }, wall_effect_);
    }

    HWY_NOINLINE void add_walls(Decision<Number2>& decision) const {
        for (std::uint32_t rank = 0; rank < crowd::max_walls; ++rank) {
            float fields[4][lane_count] = {};
            for (std::uint32_t lane = 0; lane < group_.size; ++lane) {
                if (rank >= walls_[lane].count) continue;
                const crowd::WallContact<Vec2>& contact = walls_[lane].contacts[rank];
                fields[0][lane] = contact.normal.x;
                fields[1][lane] = contact.normal.y;
                fields[2][lane] = contact.gap;
                fields[3][lane] = 1;
            }
            const Condition present{floats(0) < load(fields[3])};
            if (!any(present)) return;
            decision.add_wall({{load(fields[0]), load(fields[1])}, load(fields[2])}, present);
        }
    }

    /// Reads `Fields` of the records of the neighbors of one rank, from field `First` on.
    template <std::size_t Fields, std::size_t First, class Wide>
    HWY_INLINE void read_fields(std::uint32_t rank, Wide& wide) const {
        const PublicRecord* records[lane_count];
        HWY_UNROLL(8)
        for (std::uint32_t lane = 0; lane < lane_count; ++lane) {
            records[lane] = job_.public_records + finder_.neighbor(rank, lane);
        }
        gather<Fields, First>([&records](std::uint32_t lane) { return records[lane]; }, wide);
    }

    HWY_NOINLINE void read_kinds(std::uint32_t first, std::uint32_t count) {
        for (std::uint32_t i = 0; i < count; ++i) {
            PublicLanes shown;
            read_fields<4, 12>(first + i, shown);
            neighbors_[i].body.radius = shown.body.radius;
            neighbors_[i].body.right_of_way = shown.body.right_of_way;
            if (!job_.has_layers) continue;
            neighbors_[i].heedless = {
                equal(hn::And(bits_of(shown.mask.lanes), bits_of(group_.shown.layer.lanes)), ints(0))};
        }
    }

    /// Returns whether there is a mate among them.
    HWY_NOINLINE bool read_goals(std::uint32_t first, std::uint32_t count) {
        Condition mates = Number(0) < Number(0);
        for (std::uint32_t i = 0; i < count; ++i) {
            read_fields<4, 8>(first + i, neighbors_[i].body);
            mates = mates || are_mates(group_.shown.body, neighbors_[i].body);
        }
        return any(mates);
    }

    /// Whether all of them have the agents' right of way, heed them and can be moved.
    HWY_INLINE bool are_equals(std::uint32_t count) const {
        const crowd::Body<Number2>& self = group_.shown.body;
        Condition unequal = is_immovable(self);
        for (std::uint32_t i = 0; i < (is_uniform_ ? 0 : count); ++i) {
            unequal = unequal || neighbors_[i].heedless ||
                      0 < abs(neighbors_[i].body.right_of_way - self.right_of_way);
        }
        return !any(unequal);
    }

    /// Reads only the fields that can matter. The others keep the values of earlier neighbors.
    HWY_INLINE Company read_neighbors(std::uint32_t first, std::uint32_t count) {
        if (!is_uniform_) read_kinds(first, count);
        const crowd::Body<Number2>& self = group_.shown.body;
        Condition travelling = is_travelling(self);
        Condition similar_goals = Number(0) < Number(0);
        Ints ranks = ints(first);
        for (std::uint32_t i = 0; i < count; ++i) {
            Neighbor<Number2>& neighbor = neighbors_[i];
            read_fields<8, 0>(first + i, neighbor.body);
            const Number between = neighbor.body.goal.x - self.goal.x;
            similar_goals =
                similar_goals || between * between < same_goal_squared(self.radius + neighbor.body.radius);
            travelling = travelling && is_travelling(neighbor.body);
            ranks = ranks + ints(1);
            neighbor.present = {finder_.present(first + i)};
            neighbor.last = {equal(ranks, group_.watched)};
        }
        const bool needs_goals = any(similar_goals && !(self.goal_distance < 0)) || finder_.may_coincide();
        const bool has_mates = needs_goals && read_goals(first, count);
        return !has_mates && !any(!travelling) && are_equals(count) ? Company::passersby : Company::anyone;
    }

    void decide_group() {
        auto& decision = *new (decision_room_)
                             Decision<Number2>(group_.shown.body, group_.intent, wall_effect_, job_.timing);
        if (has_obstacles_) add_walls(decision);
        for (std::uint32_t first = 0; first < finder_.found(); first += neighbor_batch) {
            const std::uint32_t count = std::min(finder_.found() - first, neighbor_batch);
            if (read_neighbors(first, count) == Company::passersby) {
                decision.add_neighbors<Company::passersby>(neighbors_, count);
            } else {
                decision.add_neighbors<Company::anyone>(neighbors_, count);
            }
        }
        crowd::Outcome<Number2> outcome = decision.outcome();
        write_results(outcome.velocity, remember(outcome, group_.intent, wall_effect_), group_.indices,
                      group_.size, job_.output);
    }

    HWY_NOINLINE void look_after() const {
        const std::uint32_t most = std::min(finder_.found(), crowd::min_watched);
        for (std::uint32_t lane = 0; lane < group_.size; ++lane) {
            if (job_.aftercare.flags[group_.indices[lane]] == 0) continue;
            std::uint32_t places[crowd::min_watched];
            std::uint32_t count = 0;
            for (; count < most && (lane_bits(finder_.present(count)) >> lane & 1U) != 0; ++count) {
                places[count] = finder_.neighbor(count, lane);
            }
            job_.look_after(group_.places[lane], {places, count});
        }
    }

    CrowdGroup group_;
    Neighbor<Number2> neighbors_[neighbor_batch];
    crowd::WallEffect<Number2> wall_effect_;
    NeighborFinder finder_;
    const CrowdJob& job_;
    bool has_obstacles_;
    bool is_uniform_;  ///< No neighbor's kind needs to be read.
    FoundWalls walls_[lane_count];
    /// Too large for the stack.
    alignas(Decision<Number2>) std::byte decision_room_[sizeof(Decision<Number2>)];
};

HWY_NOINLINE void decide_slots(const CrowdJob& job, CrowdBlock block, const SizeClass& own, SlotRange slots) {
    CrowdKernel& kernel = *new (block.room_for<CrowdKernel>()) CrowdKernel(job, own);
    while (slots.size() > 0) {
        const Grid::Segment* segment = own.grid->segment_at(own.grid->position(slots.begin));
        const std::uint32_t end = std::min(segment->slots.end, slots.end);
        kernel.decide(slots.begin, end);
        slots.begin = end;
    }
}

HWY_NOINLINE bool describe_slots(const CrowdJob& job, const SizeClass& own, SlotRange slots) {
    static_assert(widest_group % lane_count == 0);
    Describer describer(job, own);
    for (std::uint32_t slot = slots.begin; slot < slots.end; slot += lane_count) {
        describer.describe(slot, std::min(slots.end - slot, lane_count));
    }
    return describer.all_in_bounds();
}

}  // namespace

bool describe_crowd(const CrowdJob& job, const SizeClass& own, SlotRange slots) noexcept {
    return describe_slots(job, own, slots);
}

void avoid_in_crowd(const CrowdJob& job, CrowdBlock block, const SizeClass& own, SlotRange slots) noexcept {
    decide_slots(job, block, own, slots);
}

VEER_KERNEL_END
