#include "world/rollback/checkpoint.hpp"

#include <algorithm>

#include "simd/parallel.hpp"
#include "world/simulation.hpp"

namespace veer::detail {
namespace {

/// Copies large arrays on the host's threads, so that a checkpoint is no serial part of a step.
class Copier {
public:
    explicit Copier(const Executor& executor) : executor_(executor) {}

    template <class Item>
    void operator()(const std::vector<Item>& from, std::vector<Item>& to) const {
        constexpr std::size_t bytes_a_task = 1U << 17U;
        to.resize(from.size());
        if (from.empty()) return;
        parallel_ranges(executor_, from.size(), bytes_a_task / sizeof(Item),
                        [&](std::size_t begin, std::size_t end) {
                            std::copy(from.data() + begin, from.data() + end, to.data() + begin);
                        });
    }

    template <class Plain>
    void operator()(const Plain& from, Plain& to) const {
        to = from;
    }

private:
    const Executor& executor_;
};

}  // namespace

Checkpoint::Extent Checkpoint::extent_needed(const Simulation& simulation) {
    const QueuedCommand* command = simulation.commands.first();
    if (command != nullptr && command->tick <= simulation.clock.tick + 1) return Extent::entities;

    Extent extent = Extent::clock;
    for (const ComponentId id : component_ids()) {
        if (simulation.entities.pool(id).empty()) continue;
        const ComponentSpec& spec = spec_of(id);
        if (spec.changes_entities) return Extent::entities;
        if (spec.is_written || spec.after_moving != nullptr) extent = Extent::motion;
    }
    return extent;
}

void Checkpoint::copy(Extent extent, const Storage& from, Storage& to, const Simulation& simulation) {
    const Copier copier(simulation.machine.executor);
    if (extent == Extent::entities) Storage::visit(copier, from, to);
    if (extent != Extent::motion) return;
    copier(from.positions, to.positions);
    copier(from.rotations, to.rotations);
    copier(from.velocities, to.velocities);
    copier(from.forwards, to.forwards);
    for (const ComponentId id : component_ids()) {
        if (simulation.entities.pool(id).empty() || !spec_of(id).is_written) continue;
        Pool::visit(copier, from.pool(id), to.pool(id));
    }
}

void Checkpoint::keep(const Simulation& simulation) {
    extent_ = Extent::none;
    const Extent extent = extent_needed(simulation);
    copy(extent, simulation.entities, entities_, simulation);
    if (extent == Extent::entities) prefabs_ = simulation.prefabs;
    tick_ = simulation.clock.tick;
    next_number_ = simulation.clock.next_number;
    extent_ = extent;
}

void Checkpoint::put_back(Simulation& simulation) const {
    if (extent_ == Extent::none) return;
    // No array of a Storage ever gives memory back, so each still has room for what it held.
    copy(extent_, entities_, simulation.entities, simulation);
    if (extent_ == Extent::entities) simulation.prefabs = prefabs_;
    simulation.clock = {.tick = tick_, .next_number = next_number_};
}

}  // namespace veer::detail
