#include "simd/parallel.hpp"
#include "world/steering/chunk.hpp"
#include "world/systems.hpp"

namespace veer::detail {
namespace {

/// The behaviours that any entity has, in their order.
class ActiveBehaviors {
public:
    explicit ActiveBehaviors(const Storage& entities) {
        for (const ComponentId id : component_ids()) {
            if (entities.pool(id).empty()) continue;
            if (const auto steer = spec_of(id).steer) behaviors_[count_++] = steer;
        }
    }

    void run(Chunk& chunk) const {
        for (const auto steer : std::span(behaviors_).first(count_)) {
            steer(chunk);
        }
    }

private:
    std::array<void (*)(Chunk&), most_behaviors> behaviors_;
    std::size_t count_ = 0;
};

}  // namespace

void steer(Simulation& simulation) {
    constexpr std::size_t slots_a_task = 256;
    if (!simulation.entities.any<Agent>()) return;
    const ActiveBehaviors behaviors(simulation.entities);
    const auto steer_slots = [&](std::size_t begin, std::size_t end) {
        Chunk chunk(simulation);
        for_each_chunk(begin, end, [&](std::uint32_t first, std::uint32_t count) {
            if (!chunk.begin(first, count)) return;
            behaviors.run(chunk);
            chunk.drive();
        });
    };
    parallel_ranges(simulation.machine.executor, simulation.entities.slot_count(), slots_a_task, steer_slots);
}

}  // namespace veer::detail
