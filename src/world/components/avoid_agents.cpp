#include "batch/parallel.hpp"
#include "behaviors/closest_approach.hpp"
#include "spatial/nearest.hpp"
#include "veer/components/crowd.hpp"
#include "world/components/behavior.hpp"
#include "world/geometry.hpp"

namespace veer::detail {
namespace {

constexpr int most_neighbors = 64;

constexpr auto avoid_agents_fields = behavior_fields<AvoidAgents>(
    field<&AvoidAgents::neighbor_distance>("neighborDistance", "It watches agents whose centre is closer.")
        .in("units")
        .at_least(0),
    field<&AvoidAgents::max_neighbors>("maxNeighbors", "It watches this many, the nearest.")
        .between(0, most_neighbors),
    field<&AvoidAgents::time_horizon>("timeHorizon", "A later closest approach is ignored.")
        .in("s")
        .above(0));

void index_agents(Simulation& simulation) {
    const Storage& entities = simulation.entities;
    AgentGrid& agents = simulation.agents;
    agents.left_out.resize(entities.slot_count());
    for (std::uint32_t slot = 0; slot < entities.slot_count(); ++slot) {
        agents.left_out[slot] = entities.has<Agent>(slot) ? 0 : 1;
    }
    const float range = entities.find<AvoidAgents>(*entities.with<AvoidAgents>())->neighbor_distance;
    const GridInput input{.positions = vectors(entities.positions, simulation.space()),
                          .row_width = max(range / 2, Grid::min_radius),
                          .ids = strided(entities.keys()),
                          .excluded = agents.left_out.data()};
    const Executor& executor = simulation.machine.executor;
    const auto run = [&](std::size_t tasks, auto work) { parallel_for(executor, tasks, work); };
    if (const Status built = agents.grid.build(input, concurrency_of(executor), run); !built)
        simulation.warn(built.error());
}

template <Vector V>
void turn_aside(const AvoidAgents& avoid, Steerer& steerer) {
    const Simulation& simulation = steerer.simulation();
    const Storage& entities = simulation.entities;
    const Grid& grid = simulation.agents.grid;
    const Space space = steerer.space();
    const BasicAgent<V> agent = project<V>(steerer.agent(), space);

    // One more, since it finds itself.
    NearSlot found[most_neighbors + 1];
    const std::span room(found, static_cast<std::size_t>(avoid.max_neighbors) + 1);
    const AnyPoint everyone;
    const std::size_t count = NearestSearch<AnyPoint>(grid, vector_cast<Vec3>(agent.position), everyone, room)
                                  .run(avoid.neighbor_distance);

    const V intended = project<V>(steerer.intent(), space);
    const float radius = radius_of(simulation, steerer.slot());
    V change;
    for (const NearSlot& near : room.first(count)) {
        const std::uint32_t slot = grid.indices()[near.slot];
        if (slot == steerer.slot()) continue;
        const BasicAgent<V> other{.position = project<V>(entities.positions[slot], space),
                                  .velocity = project<V>(entities.velocities[slot], space),
                                  .id = entities.keys()[slot]};
        change = change + passing_change(agent, intended, other, radius + radius_of(simulation, slot),
                                         avoid.time_horizon);
    }
    // The other behaviours go on asking for `intended`, so the change alone is added.
    steerer.push(unproject(divide(change, agent.response_time), space));
}

void steer_avoid_agents(const AvoidAgents& avoid, Steerer& steerer) {
    if (steerer.space() == Space::xyz) return turn_aside<Vec3>(avoid, steerer);
    turn_aside<Vec2>(avoid, steerer);
}

}  // namespace

template <>
constinit const ComponentSpec Registered<AvoidAgents>::spec = behavior<AvoidAgents, steer_avoid_agents>(
    "AvoidAgents", "Turns aside from where other agents will be, also in 3D.", avoid_agents_fields,
    {.before_steering = index_agents});

}  // namespace veer::detail
