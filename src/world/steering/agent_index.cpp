#include "world/steering/agent_index.hpp"

#include "simd/parallel.hpp"

namespace veer::detail {

void AgentIndex::build(Simulation& simulation, float typical_range) {
    const Storage& entities = simulation.entities;
    left_out_.resize(entities.slot_count());
    for (std::uint32_t slot = 0; slot < entities.slot_count(); ++slot) {
        left_out_[slot] = entities.has<Agent>(slot) ? 0 : 1;
    }
    const GridInput input{.positions = vectors(entities.positions, simulation.space()),
                          .row_width = max(typical_range / 2, Grid::min_radius),
                          .ids = strided(entities.keys()),
                          .excluded = left_out_.data()};
    const Executor& executor = simulation.machine.executor;
    if (const Status built = grid_.build(input, concurrency_of(executor), runner_of(executor)); !built) {
        simulation.warn(built.error());
    }
}

}  // namespace veer::detail
