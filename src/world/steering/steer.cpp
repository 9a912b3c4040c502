// Blends each agent's behaviors into its drive. It reads only what the last tick left.

#include "math/memory.hpp"
#include "spatial/task_memory.hpp"
#include "world/steering/chunk.hpp"

namespace veer::detail {

template <>
struct ScratchOf<Agent> {
    static constexpr std::size_t slots_a_task = 256;
    TaskMemory<sizeof(Chunk), slots_a_task> chunks;
};

namespace {

void steer_slots(Simulation& simulation, std::size_t from, std::size_t to) {
    const auto steer_run = [&](TaskBlock<sizeof(Chunk)> block, std::size_t begin, std::size_t end) {
        Chunk& chunk = *new (block.room_for<Chunk>()) Chunk(simulation);
        for_each_chunk(from + begin, from + end, [&](std::uint32_t first, std::uint32_t count) {
            if (!chunk.begin(first, count)) return;
            for (const ComponentId id : simulation.behaviors) {
                if (simulation.spec(id).steer != nullptr) chunk.run(id);
            }
            chunk.drive();
        });
    };
    simulation.scratch<Agent>().chunks.run(simulation.machine.executor, to - from, steer_run);
}

void list_behaviors(Simulation& simulation) {
    simulation.behaviors.reserve(simulation.catalog->id_count());
    simulation.behaviors.clear();
    for (const ComponentId id : simulation.catalog->ids()) {
        if (simulation.entities.pool(id).empty()) continue;
        const ComponentSpec& spec = simulation.spec(id);
        if (spec.steer != nullptr || spec.after_blending != nullptr) simulation.behaviors.push_back(id);
    }
}

void steer(Simulation& simulation) {
    const std::uint32_t count = simulation.entities.slot_count();
    if (!simulation.scratch<Agent>().chunks.reserve(simulation.machine.executor, count)) {
        return simulation.warn(out_of_memory("step"));
    }
    const std::uint32_t watched = simulation.steer_watched ? simulation.steer_watched() : no_slot;
    steer_slots(simulation, 0, min(watched, count));
    if (watched < count) steer_slots(simulation, watched + 1, count);
}

}  // namespace

void register_steering(Catalog& catalog) {
    catalog.add_system({.name = "list behaviors",
                        .phase = Phase::planning,
                        .order = -1,
                        .component = id_of<Agent>,
                        .run = list_behaviors});
    catalog.add_system({.name = "steer", .phase = Phase::steering, .component = id_of<Agent>, .run = steer});
}

}  // namespace veer::detail
