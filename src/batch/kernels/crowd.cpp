// Crowd avoidance with one agent a lane. The rules are those of the plain function, from the same file.

#include "batch/kernels/crowd_neighbors.hpp"

VEER_KERNEL_BEGIN

namespace {

#include "behaviors/crowd/rules.inl"

class CrowdKernel {
public:
    explicit CrowdKernel(const CrowdJob& job)
        : finder_(job, group_),
          job_(job),
          has_obstacles_(job.obstacles.walls != nullptr || job.obstacles.colliders != nullptr) {
        for (FoundWalls& found : walls_) {
            found.effect = crowd::no_walls<Vec2>;
            found.count = 0;
        }
        gather_wall_effects();
    }

    /// The places lie in one segment of a grid, so that they are near each other.
    void decide(std::uint32_t begin, std::uint32_t end) {
        for (; begin < end; begin += lane_count) {
            load_group(begin, std::min(end - begin, lane_count));
            finder_.find();
            if (has_obstacles_) find_walls();
            decide_group();
        }
    }

private:
    void load_group(std::uint32_t first, std::uint32_t size) {
        const PublicRecord* shown[lane_count];
        const PrivateRecord* kept[lane_count];
        group_.size = size;
        for (std::uint32_t lane = 0; lane < lane_count; ++lane) {
            const std::uint32_t place = first + std::min(lane, size - 1);
            group_.places[lane] = place;
            shown[lane] = job_.public_records + place;
            kept[lane] = job_.private_records + place;
        }
        gather(shown, group_.shown);
        gather(kept, group_.kept);
    }

    void find_walls() {
        for (std::uint32_t lane = 0; lane < group_.size; ++lane) {
            job_.find_walls(group_.places[lane], walls_[lane]);
        }
        gather_wall_effects();
    }

    void gather_wall_effects() {
        const crowd::WallEffect<Vec2>* effects[lane_count];
        for (std::uint32_t lane = 0; lane < lane_count; ++lane) {
            effects[lane] = &walls_[lane].effect;
        }
        gather(effects, wall_effect_);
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

    /// False if no lane has a neighbour of that rank.
    HWY_INLINE bool load_neighbor(std::uint32_t rank, Neighbor<Number2>& neighbor) const {
        const PublicRecord* records[lane_count];
        neighbor.present = {finder_.neighbors(rank, records)};
        if (!any(neighbor.present)) return false;
        gather(records, neighbor.body);
        neighbor.heedless = {job_.has_layers ? heedless(records) : less(ints(0), ints(0))};
        neighbor.last = {equal(ints(rank + 1), bits_of(group_.kept.watched.lanes))};
        return true;
    }

    HWY_INLINE Which heedless(const PublicRecord* const* records) const {
        std::uint32_t masks[lane_count];
        for (std::uint32_t lane = 0; lane < lane_count; ++lane) {
            masks[lane] = records[lane]->mask;
        }
        return equal(hn::And(load(masks), bits_of(group_.shown.layer.lanes)), ints(0));
    }

    void decide_group() {
        Decision<Number2> decision(group_.shown.body, group_.kept.mind, wall_effect_, job_.timing);
        if (has_obstacles_) add_walls(decision);
        for (std::uint32_t first = 0; first < finder_.depth(); first += neighbor_batch) {
            Neighbor<Number2> neighbors[neighbor_batch];
            const std::uint32_t most = std::min(finder_.depth() - first, neighbor_batch);
            std::uint32_t count = 0;
            while (count < most && load_neighbor(first + count, neighbors[count])) {
                ++count;
            }
            decision.add_neighbors(neighbors, count);
        }
        write(decision.outcome());
    }

    void write(const crowd::Outcome<Number2>& wide) const {
        crowd::Outcome<Vec2> outcomes[lane_count];
        scatter(wide, outcomes);
        const CrowdOutput output = job_.output;
        for (std::uint32_t lane = 0; lane < group_.size; ++lane) {
            const std::uint32_t index = job_.private_records[group_.places[lane]].index;
            output.velocities.axis(0)[index] = outcomes[lane].velocity.x;
            output.velocities.axis(1)[index] = outcomes[lane].velocity.y;
            crowd::remember(outcomes[lane], walls_[lane].effect.slide, output.memories[index]);
        }
    }

    CrowdGroup group_;
    crowd::WallEffect<Number2> wall_effect_;
    NeighborFinder finder_;
    const CrowdJob& job_;
    bool has_obstacles_;
    FoundWalls walls_[lane_count];
};

HWY_NOINLINE void decide_slots(const CrowdJob& job, const SizeClass& own, SlotRange slots) {
    CrowdKernel kernel(job);
    while (slots.size() > 0) {
        const Grid::Segment* segment = own.grid->segment_at(own.grid->position(slots.begin));
        const std::uint32_t end = std::min(segment->slots.end, slots.end);
        kernel.decide(own.first_place + slots.begin, own.first_place + end);
        slots.begin = end;
    }
}

}  // namespace

void avoid_in_crowd(const CrowdJob& job, const SizeClass& own, SlotRange slots) noexcept {
    decide_slots(job, own, slots);
}

VEER_KERNEL_END
