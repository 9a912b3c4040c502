#pragma once

#include <cstdint>
#include <vector>

#include "spatial/nearest.hpp"
#include "world/steering/steerer.hpp"

namespace veer::detail {

/// Where the agents stand at the start of a step, for behaviors that watch the nearest few.
class AgentIndex {
public:
    static constexpr int most_neighbors = 64;

    /// `typical_range` tunes the speed of searches and never changes their results.
    void build(Simulation& simulation, float typical_range);

    /// Calls `visit(slot)` for the `count` other agents nearest to the steered one and closer than `range`.
    template <class Visit>
    void visit_nearest(const Steerer& steerer, float range, int count, const Visit& visit) const {
        const Vec3 position = steerer.agent().position;
        const Vec3 center = steerer.space() == Space::xz ? Vec3{position.x, position.z, 0} : position;
        NearSlot found[most_neighbors + 1];  // One more, since it finds itself.
        const std::span room(found, static_cast<std::size_t>(count) + 1);
        const AnyPoint everyone;
        const std::size_t near_count =
            NearestSearch<AnyPoint>(grid_, center, everyone, room).run(min(range, Grid::max_radius));
        for (const NearSlot& near : room.first(near_count)) {
            const std::uint32_t slot = grid_.indices()[near.slot];
            if (slot != steerer.slot()) visit(slot);
        }
    }

private:
    Grid grid_;
    std::vector<std::uint8_t> left_out_;  // By slot.
};

}  // namespace veer::detail
