#include "features/basic/basic_components.hpp"
#include "features/crowd/crowd_component.hpp"
#include "veer/components/steering.hpp"
#include "world/solids/geometry.hpp"

namespace veer::detail {

template <>
struct StateOf<Arrive> {
    std::optional<Vec3> announced;  // The place whose AgentArrived has been sent.
};

namespace {

constexpr auto arrive_fields = behavior_fields<Arrive>(
    field<&Arrive::target>("target", "An entity's id or a point.").needed(),
    field<&Arrive::slow_radius>("slowRadius", "It slows inside this, and sooner if it must.")
        .radius_around(Around::target)
        .at_least(0),
    field<&Arrive::stop_radius>("stopRadius", "It rests inside this.")
        .radius_around(Around::target)
        .at_least(0));

constexpr Field arrive_state_fields[] = {field<&StateOf<Arrive>::announced>("announced", "")};

constexpr Field arrived_fields[] = {field<&AgentArrived::entity>("entityId", "The agent.")};

/// A low weight weakens the brakes, which the approach must allow for.
Agent3 weakened(Agent3 agent, const Arrive& arrive) {
    const float strength = clamp(arrive.weight, 1e-3F, 1);
    agent.max_acceleration *= strength;
    agent.response_time /= strength;
    return agent;
}

void steer_arrive(const Arrive& arrive, Steerer& steerer) {
    const std::optional<Kinematic> target = locate(steerer.simulation(), arrive.target);
    if (!target) return;
    steerer.bound_for(*target);
    if (can_rest_at(steerer.agent(), target->position, arrive.stop_radius, steerer.dt()))
        return steerer.halt();
    const Agent3 agent = weakened(steerer.agent(), arrive);
    steerer.desire(arrive_velocity(agent, target->position, arrive.slow_radius, arrive.stop_radius));
}

float slowing_distance(const Arrive& arrive, const Agent3& agent, Vec3 target) {
    return cruising_distance(weakened(agent, arrive), target, arrive.slow_radius, arrive.stop_radius);
}

[[gnu::flatten]] void steer_chunk(Chunk& chunk) {
    seek_or_steer<Arrive, steer_arrive, slowing_distance>(chunk);
}

/// An arrival is announced once. Another follows only when the target has moved, or the agent has been
/// carried off by more than its radius: being jostled on the spot is no news, nor is making way in a crowd.
void announce_arrivals(Simulation& simulation) {
    Storage& entities = simulation.entities;
    for (const std::uint32_t slot : entities.with<Arrive>()) {
        std::optional<Vec3>& announced = entities.find_to_write<StateOf<Arrive>>(slot)->announced;
        if (!announced && !is_zero(entities.velocities[slot])) continue;
        const Arrive& arrive = *entities.find<Arrive>(slot);
        const std::optional<Kinematic> target = locate(simulation, arrive.target);
        if (!arrive.enabled || !target) continue;

        const auto is_near = [&](Vec3 point, float reach) {
            return is_at_target(Agent3{.position = point}, target->position, reach);
        };
        const Vec3 position = in_space(entities.positions[slot], simulation.space());
        const bool in_crowd = crowd_membership(entities, slot) != nullptr;
        if (announced) {
            const bool carried_off =
                !in_crowd && !is_near(position, arrive.stop_radius + radius_of(simulation, slot));
            if (!is_near(*announced, arrive.stop_radius) || carried_off) announced.reset();
        } else if (is_near(position, arrive.stop_radius) || (in_crowd && has_settled(entities, slot))) {
            announced = target->position;
            simulation.events.emplace_back(AgentArrived{entities.identity(slot)});
        }
    }
}

}  // namespace

void register_arrive(Catalog& catalog) {
    add_behavior<Arrive, steer_arrive>(catalog, "Heads for the target and comes to rest there.",
                                       arrive_fields, {.steer = steer_chunk});
    catalog.add_state<Arrive>(arrive_state_fields);
    catalog.add_event<AgentArrived>("An agent came to rest at its target.", arrived_fields);
    catalog.add_system({.name = "announce arrivals",
                        .phase = Phase::after_moving,
                        .component = id_of<Arrive>,
                        .changes = Changes::nothing,
                        .run = announce_arrivals});
}

}  // namespace veer::detail
