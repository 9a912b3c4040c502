// What a member of the crowd tells the kernel: how it wants to move, and where it means to stop.

#include "features/crowd/crowd_systems.hpp"
#include "world/solids/solid_target.hpp"
#include "world/steering/behavior.hpp"

namespace veer::detail {
namespace {

/// The velocity toward which the blended acceleration leads. Alone, the agent then moves as it would
/// without the crowd; held up, it still shows the others how far and how fast it wants to go.
Vec3 asked_velocity(const Steerer& steerer, const Agent& limits, const Steering3& drive) {
    const Agent3& agent = steerer.agent();
    if (limits.min_speed > 0) {
        return agent.velocity +
               (drive.desired_velocity - agent.velocity) * (agent.response_time / steerer.dt());
    }
    if (steerer.halts() || steerer.intends_to_rest()) return {};
    if (squared_length(drive.acceleration) <= agent.max_acceleration * agent.max_acceleration * 0.998F)
        return agent.velocity + drive.acceleration * agent.response_time;
    const float change =
        max(distance(agent.velocity, steerer.intent()), length(drive.acceleration) * agent.response_time);
    return agent.velocity + unit(drive.acceleration) * change;
}

/// Whether another behavior takes the member briskly off its destination. It then has no goal, since a
/// settled agent would not move.
bool is_called_away(const Steerer& steerer, const Destination& destination, Vec2 preferred) {
    constexpr float brisk = 0.25F;       // As a share of the top speed.
    constexpr float noticeable = 0.05F;  // The same.
    constexpr float on_course = 0.5F;    // A cosine.
    constexpr float core = 3;            // In radii. Further out, it stays settled only behind a mate.
    const Agent3& agent = steerer.agent();
    // Nearly every member is on its way, and is known by squares alone.
    const float squared_speed = squared_length(preferred);
    if (squared_speed <= brisk * brisk * agent.max_speed * agent.max_speed) return false;
    const Vec2 offset = project<Vec2>(destination.next - agent.position, steerer.space());
    const double along = dot(preferred, offset);
    const bool heads_there =
        along > 0 && along * along > double{on_course * on_course * squared_speed} * squared_length(offset);
    if (heads_there && destination.remaining > core * radius_of(steerer.simulation(), steerer.slot()))
        return false;
    const Vec3 undisturbed = destination.order->rests ? Vec3{} : velocity_toward(destination, agent);
    const float slack = noticeable * agent.max_speed;
    // Toward the destination, a behavior that only holds it back does not count. One that urges it on does.
    if (heads_there && length(preferred) < length(undisturbed) - slack) return false;
    return distance(steerer.intent(), undisturbed) > slack;
}

/// A member that is another's target must not have to give way to it, or it would be chased for ever. While
/// it moves, the other therefore comes so slowly that closing the gap would take longer than its horizon.
[[gnu::noinline]] void approach_member(const Simulation& simulation, CrowdMember& member) {
    const float span = radius_of(simulation, member.slot) + radius_of(simulation, member.target);
    const float gap = distance(member.position, member.goal) - span * (1 + crowd::margin);
    const float target_speed = length(simulation.entities.velocities[member.target]);
    const float horizon = simulation.entities.find<CrowdAvoidance>(member.slot)->time_horizon;
    const bool is_beside = gap < span * crowd::margin / 2;
    const float closing_time = target_speed == 0 ? 0.5F : 1.25F * horizon;
    // Only a target that draws away calls for speed, or two that are bound for each other would never rest.
    const Vec2 velocity = project<Vec2>(simulation.entities.velocities[member.target], simulation.space());
    const float pace = dot(velocity, member.goal - member.position) > 0 ? target_speed : 0;
    member.preferred =
        limit(member.preferred, (is_beside ? 0 : gap / (closing_time + simulation.dt())) + pace);
    if (is_beside) member.standing = Standing::settled;
}

/// A solid target's side is as good as the target, if the member's way ends there.
[[gnu::noinline]] void approach_solid(const Simulation& simulation, const Destination& destination,
                                      CrowdMember& member) {
    const Space space = simulation.space();
    const std::uint32_t target = destination.target.slot;
    const float radius = radius_of(simulation, member.slot);
    if (nearest_side(simulation, target, destination.end).distance > 2 * radius) return;
    member.solid_target = target;
    member.goal = project<Vec2>(destination.target.position, space);
    const Nearest side = nearest_side(simulation, target, unproject(member.position, space));
    if (side.distance < radius * (1 + 2 * crowd::margin)) {
        member.preferred = limit(member.preferred, length(destination.target.velocity));
        member.standing = Standing::settled;
        member.memory.flags |= CrowdMemory::settled_flag;
    } else if (member.memory.settled() || member.memory.queued > 0) {
        member.preferred = project<Vec2>(to_float(side.normal), space) * -length(member.preferred);
    }
}

void raise_flag(std::atomic<bool>& flag) {
    if (!flag.load(std::memory_order_relaxed)) flag.store(true, std::memory_order_relaxed);
}

void check_progress(const Steerer& steerer, CrowdMember& member) {
    const Order& order = progress_of(steerer.simulation(), member.order, member.slot);
    if (order.waited >= held_up_time) member.needs_neighbors = 1;
    // With a wall on that side, a crowd whose detours are all at their widest would press into it for ever.
    const bool is_widest = member.memory.turn + member.memory.detour > 0.99F * crowd::max_detour ||
                           member.memory.detour < -0.99F * crowd::max_detour;
    if (order.waited > 0 && is_widest && length(member.velocity) < steerer.agent().max_speed / 50)
        member.memory.turn = member.memory.detour = 0;
}

void set_goal(Vec2 goal, CrowdScratch& scratch, CrowdMember& member) {
    member.goal = goal;
    member.has_goal = 1;
    if (is_queued(member)) raise_flag(scratch.has_queues);
}

void join_order(const Simulation& simulation, const Steerer& steerer, const Destination& destination,
                CrowdScratch& scratch, CrowdMember& member) {
    member.order = destination.component;
    if (is_called_away(steerer, destination, member.preferred)) {
        member.standing = Standing::called_away;
        return;
    }
    const Order& order = *destination.order;
    member.standing = Standing::travelling;
    // A path may pass its own end long before it is done.
    const bool passes_end =
        destination.stage != destination.target.position && destination.end == destination.target.position &&
        distance(steerer.agent().position, destination.end) < 3 * radius_of(simulation, member.slot);
    if (!destination.ends || order.rests || passes_end) return;
    set_goal(project<Vec2>(destination.end, simulation.space()), scratch, member);
    const std::uint32_t target = destination.target.slot;
    if (target == no_slot || target == member.slot) return;
    if (crowd_membership(simulation.entities, target) == nullptr) {
        if (is_solid_target(simulation, member.slot, target)) approach_solid(simulation, destination, member);
        return;
    }
    if (destination.end != destination.target.position) return;
    member.target = target;
    raise_flag(scratch.has_targets);
    approach_member(simulation, member);
}

/// True if it has to get out of the way of a moving solid. Other members are the kernel's to avoid.
[[gnu::noinline]] bool step_aside(const Simulation& simulation, const Steerer& steerer, CrowdMember& member) {
    const CrowdAvoidance& crowd = *simulation.entities.find<CrowdAvoidance>(member.slot);
    const auto is_heeded = [&](std::uint32_t other) {
        return other != steerer.target_slot() && crowd_membership(simulation.entities, other) == nullptr;
    };
    const Vec3 wanted = unproject(member.memory.settled() ? Vec2{} : member.preferred, simulation.space());
    const std::optional<Vec3> aside =
        crowd.immovable ? std::nullopt
                        : sidestep(simulation, member.slot, wanted, crowd.time_horizon, is_heeded);
    if (!aside) return false;
    member.preferred = project<Vec2>(*aside, simulation.space());
    member.standing = Standing::called_away;
    return true;
}

[[gnu::noinline]] bool is_run_into(const Simulation& simulation, std::uint32_t slot, Vec3 position) {
    const float radius = radius_of(simulation, slot);
    bool touches = false;
    simulation.colliders.set.visit_moving(
        position, radius, filter_for(simulation, slot),
        [&](const OwnedSolid& item) { touches = touches || item.solid.nearest(position).distance < radius; });
    return touches;
}

[[gnu::flatten]] void join(Simulation& simulation, const Steerer& steerer, CrowdScratch& scratch,
                           bool is_checked) {
    Storage& entities = simulation.entities;
    const std::uint32_t slot = steerer.slot();
    const Space space = simulation.space();
    const Steering3 drive{simulation.drives.velocities[slot], simulation.drives.accelerations[slot]};
    auto& state = *entities.find_to_write<StateOf<CrowdAvoidance>>(slot);
    state.is_steered = steerer.is_steered();
    if (steerer.agent().velocity != state.last_velocity) state.cruise = drive.desired_velocity;

    const Agent& limits = *entities.find<Agent>(slot);
    const Vec3 asked = steerer.is_steered() ? asked_velocity(steerer, limits, drive) : state.cruise;
    CrowdMember& member = scratch.members[slot];
    member.position = project<Vec2>(steerer.agent().position, space);
    member.velocity = project<Vec2>(steerer.agent().velocity, space);
    member.preferred = project<Vec2>(asked, space);
    // Most ask for their top speed, give or take a rounding that the kernel sees to.
    if (squared_length(member.preferred) > 1.00002F * steerer.top_speed() * steerer.top_speed())
        member.preferred = limit(member.preferred, steerer.top_speed());
    member.goal = {};
    member.memory = state.memory;
    member.slot = slot;
    member.target = member.solid_target = no_slot;
    member.order = ComponentId::none;
    member.has_goal = 0;
    member.is_run_into =
        simulation.colliders.set.may_have_moving() && is_run_into(simulation, slot, steerer.agent().position);
    member.needs_neighbors = limits.max_turn_rate || limits.min_speed > 0 || member.is_run_into ? 1 : 0;
    member.standing = Standing::alone;
    if (space == Space::xz && entities.positions[slot].y != scratch.first_height)
        raise_flag(scratch.has_heights);

    if (simulation.colliders.top_speed == 0 || !step_aside(simulation, steerer, member)) {
        if (const std::optional<Steerer::Cruise> cruise = steerer.cruise()) {
            // What join_order() comes to for most members of a large crowd.
            member.order = cruise->order;
            member.standing = Standing::travelling;
            set_goal(project<Vec2>(cruise->target, space), scratch, member);
        } else if (const std::optional<Destination> destination = destination_of(simulation, slot)) {
            join_order(simulation, steerer, *destination, scratch, member);
        }
    }
    if (is_checked && member.order != ComponentId::none && member.standing != Standing::called_away)
        check_progress(steerer, member);
    state.is_beside_target = member.standing == Standing::settled;
    if (member.needs_neighbors != 0) raise_flag(scratch.needs_neighbors);
}

}  // namespace

void join_crowd(Simulation& simulation, Chunk& chunk) {
    CrowdScratch& scratch = simulation.scratch<CrowdAvoidance>();
    // A chunk lies in one word of slots, or in two.
    const std::uint32_t first = chunk.first_slot();
    const bool are_checked[] = {is_checked_now(simulation, first), is_checked_now(simulation, first + 64)};
    chunk.for_each_with<CrowdAvoidance>([&](const CrowdAvoidance& crowd, SlotMask places) {
        if (!crowd.enabled) return;
        for (const std::uint32_t place : SetBits(places)) {
            join(simulation, Steerer(chunk, place), scratch, are_checked[(first % 64 + place) / 64]);
        }
    });
}

}  // namespace veer::detail
