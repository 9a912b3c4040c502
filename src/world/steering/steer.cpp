#include "math/memory.hpp"
#include "spatial/task_memory.hpp"
#include "world/steering/chunk.hpp"
#include "world/systems.hpp"

namespace veer::detail {

template <>
struct ScratchOf<Agent> {
    static constexpr std::size_t slots_a_task = 256;
    TaskMemory<sizeof(Chunk), slots_a_task> chunks;
};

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
    if (!simulation.entities.any<Agent>()) return;
    const ActiveBehaviors behaviors(simulation.entities);
    const auto steer_slots = [&](TaskBlock<sizeof(Chunk)> block, std::size_t begin, std::size_t end) {
        Chunk& chunk = *new (block.room_for<Chunk>()) Chunk(simulation);
        for_each_chunk(begin, end, [&](std::uint32_t first, std::uint32_t count) {
            if (!chunk.begin(first, count)) return;
            behaviors.run(chunk);
            chunk.drive();
        });
    };
    auto& chunks = simulation.scratch<Agent>().chunks;
    const Executor& executor = simulation.machine.executor;
    if (!chunks.reserve(executor, simulation.entities.slot_count())) {
        return simulation.warn(out_of_memory("step"));
    }
    chunks.run(executor, simulation.entities.slot_count(), steer_slots);
}

}  // namespace veer::detail
