#include "features/tactics/queue.hpp"

#include "features/tactics/tactics_components.hpp"
#include "world/solids/geometry.hpp"
#include "world/steering/agent_index.hpp"

namespace veer::detail {

template <>
struct StateOf<Queue> {
    Vec3 heading;       // Where its other behaviors wanted to go.
    EntityRef blocker;  // Who it waited for.
};

template <>
struct ScratchOf<Queue> {
    AgentIndex agents;
    std::vector<Vec3> headings;           // By slot: the last tick's, since the states are being written.
    std::vector<std::uint32_t> blockers;  // The same.
};

namespace {

constexpr int queuers_watched = 12;

constexpr auto queue_fields = behavior_fields<Queue>(
    field<&Queue::gap>("gap", "What it leaves between its body and the next.").in("units").at_least(0));

constexpr Field queue_state_fields[] = {
    field<&StateOf<Queue>::heading>("heading", ""),
    field<&StateOf<Queue>::blocker>("blocker", ""),
};

void index_queuers(Simulation& simulation) {
    Storage& entities = simulation.entities;
    ScratchOf<Queue>& scratch = simulation.scratch<Queue>();
    scratch.headings.assign(entities.slot_count(), {});
    scratch.blockers.assign(entities.slot_count(), no_slot);
    for (const std::uint32_t slot : entities.with<Queue>()) {
        const StateOf<Queue> last = std::exchange(*entities.find_to_write<StateOf<Queue>>(slot), {});
        scratch.headings[slot] = last.heading;
        scratch.blockers[slot] = entities.slot_of(last.blocker);
    }
    const std::uint32_t first = *entities.with<Queue>();
    scratch.agents.build(simulation, 4 * radius_of(simulation, first) + entities.find<Queue>(first)->gap);
}

/// Of agents that wait for each other in a ring, as at a crossroads, the one with the lowest key goes.
bool breaks_a_ring(const Storage& entities, const ScratchOf<Queue>& scratch, std::uint32_t slot) {
    constexpr int longest_ring = 16;
    std::uint32_t other = scratch.blockers[slot];
    for (int hop = 0; hop < longest_ring && other != no_slot; ++hop) {
        if (other == slot) return true;
        if (entities.keys()[other] < entities.keys()[slot]) return false;
        other = scratch.blockers[other];
    }
    return false;
}

void steer_in_queue(const Queue& queue, Steerer& steerer) {
    const Simulation& simulation = steerer.simulation();
    const Storage& entities = simulation.entities;
    const ScratchOf<Queue>& scratch = simulation.scratch<Queue>();
    const Agent3& agent = steerer.agent();
    const Vec3 direction = unit(steerer.intent());
    steerer.state<Queue>().heading = direction;
    if (is_zero(direction) || queue.weight == 0) return;

    const float radius = radius_of(simulation, steerer.slot());
    const float range = 4 * radius + queue.gap + queue_horizon(agent);
    float speed = length(steerer.intent());
    std::uint32_t blocker = no_slot;
    scratch.agents.visit_nearest(steerer, range, queuers_watched, [&](std::uint32_t slot) {
        const Queuer<Vec3> other{in_space(entities.positions[slot], steerer.space()),
                                 entities.velocities[slot], scratch.headings[slot], entities.keys()[slot]};
        const float clearance = radius + radius_of(simulation, slot);
        const float allowed = speed_behind(agent, direction, other, clearance + queue.gap, clearance);
        if (allowed < speed) blocker = slot;
        speed = min(speed, allowed);
    });
    if (blocker == no_slot) return;
    steerer.state<Queue>().blocker = entities.handle(blocker);
    if (breaks_a_ring(entities, scratch, steerer.slot())) return;

    steerer.overrule();
    constexpr float standstill = 0.01F;  // Of its full speed.
    if (speed <= standstill * agent.max_speed && can_rest_at(agent, agent.position, 0.0F, steerer.dt())) {
        return steerer.halt();
    }
    steerer.desire(direction * speed);
}

}  // namespace

void register_queue(Catalog& catalog) {
    add_behavior<Queue, steer_in_queue>(
        catalog, "Slows what its other behaviors ask for, so as to wait behind the agents in its way.",
        queue_fields, {.order = 20});
    catalog.add_state<Queue>(queue_state_fields);
    catalog.add_system(
        {.name = "index queuers", .phase = Phase::planning, .component = id_of<Queue>, .run = index_queuers});
}

}  // namespace veer::detail
