#include "world/checkpoint.hpp"

#include "world/simulation.hpp"

namespace veer::detail {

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

void Checkpoint::copy(Extent extent, const Storage& from, Storage& to, const Storage& in_use) {
    if (extent == Extent::entities) to = from;
    if (extent != Extent::motion) return;
    to.positions = from.positions;
    to.rotations = from.rotations;
    to.velocities = from.velocities;
    to.forwards = from.forwards;
    for (const ComponentId id : component_ids()) {
        if (!in_use.pool(id).empty() && spec_of(id).is_written) to.pool(id) = from.pool(id);
    }
}

void Checkpoint::keep(const Simulation& simulation) {
    extent_ = Extent::none;
    const Extent extent = extent_needed(simulation);
    copy(extent, simulation.entities, entities_, simulation.entities);
    tick_ = simulation.clock.tick;
    next_number_ = simulation.clock.next_number;
    extent_ = extent;
}

void Checkpoint::put_back(Simulation& simulation) const {
    if (extent_ == Extent::none) return;
    // No array of a Storage ever gives memory back, so each still has room for what it held.
    copy(extent_, entities_, simulation.entities, simulation.entities);
    simulation.clock = {.tick = tick_, .next_number = next_number_};
}

}  // namespace veer::detail
