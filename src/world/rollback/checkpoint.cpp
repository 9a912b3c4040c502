#include "world/rollback/checkpoint.hpp"

#include <algorithm>

#include "simd/parallel.hpp"
#include "world/simulation.hpp"

namespace veer::detail {
namespace {

/// Copies large arrays on the host's threads, so that a checkpoint is no serial part of a step.
class PartCopier {
public:
    explicit PartCopier(const Executor& executor) : executor_(executor) {}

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

void Checkpoint::open(const Simulation& simulation) {
    const Catalog& catalog = *simulation.catalog;
    if (kept_pools_.empty()) entities_ = Storage(catalog);
    kept_pools_.assign(catalog.id_count(), 0);
    kept_ = {};
    tick_ = simulation.clock.tick;
    next_number_ = simulation.clock.next_number;
    is_open_ = true;
    for (const ComponentId id : catalog.ids()) {
        if (simulation.entities.pool(id).empty()) continue;
        if (catalog.spec(id).is_written && !catalog.spec(id).is_column()) keep_pool(simulation, id);
    }
}

void Checkpoint::keep_motion(const Simulation& simulation) {
    if (!is_open_ || kept_.motion) return;
    const PartCopier copier(simulation.machine.executor);
    Storage::visit_motion(copier, simulation.entities, entities_);
    kept_.motion = true;
}

void Checkpoint::keep_slots(const Simulation& simulation) {
    if (!is_open_ || kept_.slots) return;
    keep_motion(simulation);
    const PartCopier copier(simulation.machine.executor);
    Storage::visit_slots(copier, simulation.entities, entities_);
    kept_.slots = true;
}

void Checkpoint::keep_pool(const Simulation& simulation, ComponentId id) {
    if (!is_open_ || kept_pools_[static_cast<std::size_t>(id)] != 0) return;
    const PartCopier copier(simulation.machine.executor);
    Pool::visit(copier, simulation.entities.pool(id), entities_.pool(id));
    kept_pools_[static_cast<std::size_t>(id)] = 1;
}

void Checkpoint::keep_entities(const Simulation& simulation) {
    keep_slots(simulation);
    for (const ComponentId id : simulation.catalog->ids()) {
        if (!simulation.entities.pool(id).empty()) keep_pool(simulation, id);
    }
}

void Checkpoint::keep_prefabs(const Simulation& simulation) {
    if (!is_open_ || kept_.prefabs) return;
    prefabs_ = simulation.prefabs;
    kept_.prefabs = true;
}

void Checkpoint::keep_commands(const Simulation& simulation) {
    if (!is_open_ || kept_.commands) return;
    commands_ = simulation.commands;
    kept_.commands = true;
}

// No array of the state ever gives memory back, so each still has room for what it held.
void Checkpoint::put_back(Simulation& simulation) const {
    if (!is_open_) return;
    const PartCopier copier(simulation.machine.executor);
    if (kept_.motion) Storage::visit_motion(copier, entities_, simulation.entities);
    if (kept_.slots) Storage::visit_slots(copier, entities_, simulation.entities);
    for (const ComponentId id : simulation.catalog->ids()) {
        if (kept_pools_[static_cast<std::size_t>(id)] != 0)
            Pool::visit(copier, entities_.pool(id), simulation.entities.pool(id));
    }
    if (kept_.prefabs) simulation.prefabs = prefabs_;
    if (kept_.commands) simulation.commands = commands_;
    simulation.clock = {.tick = tick_, .next_number = next_number_};
}

}  // namespace veer::detail
