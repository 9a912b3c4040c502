#include "features/crowd/crowd_component.hpp"
#include "motion/closest_approach.hpp"
#include "world/debug/sketch.hpp"
#include "world/solids/geometry.hpp"
#include "world/steering/agent_index.hpp"
#include "world/steering/behavior.hpp"

namespace veer::detail {

template <>
struct ScratchOf<AvoidAgents> {
    AgentIndex agents;
};

namespace {

constexpr auto avoid_agents_fields = behavior_fields<AvoidAgents>(
    field<&AvoidAgents::search_radius>("searchRadius", "It watches agents whose center is closer.")
        .radius_around(Around::self)
        .at_least(0),
    field<&AvoidAgents::max_neighbors>("maxNeighbors", "It watches this many, the nearest.")
        .between(0, AgentIndex::most_neighbors),
    field<&AvoidAgents::time_horizon>("timeHorizon", "A later closest approach is ignored.")
        .in("s")
        .above(0));

void index_agents(Simulation& simulation) {
    const Storage& entities = simulation.entities;
    const float range = entities.find<AvoidAgents>(*entities.with<AvoidAgents>())->search_radius;
    simulation.scratch<AvoidAgents>().agents.build(simulation, range);
}

template <Vector V>
void turn_aside(const AvoidAgents& avoid, Steerer& steerer) {
    const Simulation& simulation = steerer.simulation();
    const Storage& entities = simulation.entities;
    const AgentIndex& agents = simulation.scratch<AvoidAgents>().agents;
    const Space space = steerer.space();
    const BasicAgent<V> agent = project<V>(steerer.agent(), space);

    const V intended = project<V>(steerer.intent(), space);
    const float radius = radius_of(simulation, steerer.slot());
    V change;
    agents.visit_nearest(steerer, avoid.search_radius, avoid.max_neighbors, [&](std::uint32_t slot) {
        const BasicAgent<V> other{.position = project<V>(entities.positions[slot], space),
                                  .velocity = project<V>(entities.velocities[slot], space),
                                  .id = entities.keys()[slot]};
        change = change + passing_change(agent, intended, other, radius + radius_of(simulation, slot),
                                         avoid.time_horizon);
    });
    // The other behaviors go on asking for `intended`, so the change alone is added.
    steerer.push(unproject(divide(change, agent.response_time), space));
}

void steer_avoid_agents(const AvoidAgents& avoid, Steerer& steerer) {
    if (steerer.space() == Space::xyz) return turn_aside<Vec3>(avoid, steerer);
    turn_aside<Vec2>(avoid, steerer);
}

void draw_watched(const AvoidAgents& avoid, Sketch& sketch) {
    sketch.neighbors(
        static_cast<std::size_t>(avoid.max_neighbors), [&](std::uint32_t /*other*/, Vec3 offset) {
            return length(offset) < avoid.search_radius ? std::optional(length(offset)) : std::nullopt;
        });
}

}  // namespace

void register_agent_avoidance(Catalog& catalog) {
    add_behavior<AvoidAgents, steer_avoid_agents>(
        catalog, "Turns aside from where other agents will be, also in 3D.", avoid_agents_fields,
        {.order = 30, .draw = drawn_as<AvoidAgents, draw_watched>});
    catalog.add_system({.name = "index agents",
                        .phase = Phase::planning,
                        .component = id_of<AvoidAgents>,
                        .run = index_agents});
}

}  // namespace veer::detail
