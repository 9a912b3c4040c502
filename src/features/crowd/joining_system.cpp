// What a member of the crowd tells the kernel: how it wants to move, and where it means to stop.

#include "features/crowd/crowd_systems.hpp"
#include "features/routes/routes_components.hpp"
#include "veer/components/steering.hpp"
#include "world/solids/geometry.hpp"
#include "world/steering/behavior.hpp"

namespace veer::detail {
namespace {

/// The velocity toward which the blended acceleration leads. Alone, the agent then moves as it would
/// without the crowd; held up, it still shows the others how far and how fast it wants to go.
Vec3 asked_velocity(const Steerer& steerer, const Agent& limits, const Steering3& drive) {
    const Agent3& agent = steerer.agent();
    if (limits.min_speed > 0 || limits.max_turn_rate) {
        return agent.velocity +
               (drive.desired_velocity - agent.velocity) * (agent.response_time / steerer.dt());
    }
    const Vec3 intent = steerer.intent();
    if (steerer.halts() || is_zero(intent)) return {};
    const float acceleration = length(drive.acceleration);
    if (acceleration <= agent.max_acceleration * 0.999F)
        return agent.velocity + drive.acceleration * agent.response_time;
    const float change = max(distance(agent.velocity, intent), acceleration * agent.response_time);
    return agent.velocity + unit(drive.acceleration) * change;
}

/// Where a member means to come to rest.
struct Destination {
    Kinematic place;
    float slow_radius;
    float stop_radius;
};

/// Its Arrive target, or else the end of its open path once it is on the last leg.
std::optional<Destination> destination_of(const Simulation& simulation, std::uint32_t slot) {
    const auto steers = [](const auto* behavior) {
        return behavior != nullptr && behavior->enabled && behavior->weight != 0;
    };
    if (const auto* arrive = simulation.entities.find<Arrive>(slot); steers(arrive)) {
        const std::optional<Kinematic> target = locate(simulation, arrive->target);
        if (target) return Destination{*target, arrive->slow_radius, arrive->stop_radius};
    }
    if (const auto* path = simulation.entities.find<FollowPath>(slot); steers(path)) {
        const auto& state = *simulation.entities.find<StateOf<FollowPath>>(slot);
        if (state.is_last_leg)
            return Destination{{state.progress.to, {}}, path->slow_radius, path->stop_radius};
    }
    return std::nullopt;
}

/// Whether another behaviour takes the member briskly off its destination. It then has no goal, since a
/// settled agent would not move.
bool is_called_away(const Steerer& steerer, const Destination& destination, Vec2 preferred) {
    constexpr float brisk = 0.25F;       // As a share of the top speed.
    constexpr float noticeable = 0.05F;  // The same.
    constexpr float on_course = 0.5F;    // A cosine.
    constexpr float core = 3;            // In radii. Further out, it stays settled only behind a mate.
    const Agent3& agent = steerer.agent();
    const float speed = length(preferred);
    if (speed <= brisk * agent.max_speed) return false;

    const Vec2 offset = project<Vec2>(destination.place.position - agent.position, steerer.space());
    const float way = length(offset);
    const bool heads_there = dot(preferred, offset) > on_course * speed * way;
    if (heads_there && way > core * radius_of(steerer.simulation(), steerer.slot())) return false;
    const Vec3 undisturbed =
        arrive_velocity(agent, destination.place.position, destination.slow_radius, destination.stop_radius);
    const float slack = noticeable * agent.max_speed;
    // Toward the destination, a behaviour that only holds it back does not count. One that urges it on does.
    if (heads_there && speed < length(undisturbed) - slack) return false;
    return distance(steerer.intent(), undisturbed) > slack;
}

/// A member that is another's target must not have to give way to it, or it would be chased for ever. So
/// the other comes so slowly that closing the gap would take longer than its horizon. True when it has.
[[gnu::noinline]] bool approach_gently(const Simulation& simulation, std::uint32_t slot, std::uint32_t target,
                                       CrowdScratch::Member& member) {
    const float span = radius_of(simulation, slot) + radius_of(simulation, target);
    const float gap = distance(member.position, member.goal) - span * (1 + crowd::margin);
    const float horizon = simulation.entities.find<CrowdAvoidance>(slot)->time_horizon;
    const bool is_beside = gap < span * crowd::margin;
    const float closing_speed = is_beside ? 0 : gap / (1.25F * horizon + simulation.dt());
    member.preferred =
        limit(member.preferred, closing_speed + length(simulation.entities.velocities[target]));
    return is_beside;
}

[[gnu::flatten]] void join(Simulation& simulation, const Steerer& steerer, CrowdScratch::Member& member) {
    Storage& entities = simulation.entities;
    const std::uint32_t slot = steerer.slot();
    const Space space = simulation.space();
    const Steering3 drive{simulation.drives.velocities[slot], simulation.drives.accelerations[slot]};
    auto& state = *entities.find_to_write<StateOf<CrowdAvoidance>>(slot);
    state.is_steered = steerer.is_steered();
    if (steerer.agent().velocity != state.last_velocity) state.cruise = drive.desired_velocity;

    const Agent& limits = *entities.find<Agent>(slot);
    member.position = project<Vec2>(steerer.agent().position, space);
    member.velocity = project<Vec2>(steerer.agent().velocity, space);
    member.preferred =
        project<Vec2>(steerer.is_steered() ? asked_velocity(steerer, limits, drive) : state.cruise, space);
    member.preferred = limit(member.preferred, steerer.top_speed());
    member.memory = state.memory;
    member.slot = slot;
    member.has_goal = 0;
    state.is_beside_target = false;

    const std::optional<Destination> destination = destination_of(simulation, slot);
    if (!destination || is_called_away(steerer, *destination, member.preferred)) return;
    member.goal = project<Vec2>(destination->place.position, space);
    member.has_goal = 1;
    const std::uint32_t target = destination->place.slot;
    if (crowd_membership(entities, target) != nullptr && target != slot) {
        state.is_beside_target = approach_gently(simulation, slot, target, member);
    }
}

}  // namespace

void join_crowd(Simulation& simulation, Chunk& chunk) {
    CrowdScratch::Member* members = &simulation.scratch<CrowdAvoidance>().members[chunk.first_slot()];
    chunk.for_each_with<CrowdAvoidance>([&](const CrowdAvoidance& crowd, SlotMask places) {
        if (!crowd.enabled) return;
        for (const std::uint32_t place : SetBits(places)) {
            join(simulation, Steerer(chunk, place), members[place]);
        }
    });
}

}  // namespace veer::detail
