// CrowdAvoidance and Wall.

#include "world/components/crowd.hpp"

#include <array>

#include "batch/parallel.hpp"
#include "veer/components/steering.hpp"
#include "world/components/behavior.hpp"
#include "world/components/follow_path.hpp"
#include "world/debug/sketch.hpp"
#include "world/geometry.hpp"

namespace veer::detail {
namespace {

using CrowdState = StateOf<CrowdAvoidance>;

constexpr Field crowd_fields[] = {
    field<&CrowdAvoidance::neighbor_distance>("neighborDistance",
                                              "It plans around agents whose edge is this near.")
        .in("units")
        .at_least(0),
    field<&CrowdAvoidance::max_neighbors>("maxNeighbors", "It plans around this many, the nearest.")
        .between(0, crowd::max_neighbors),
    field<&CrowdAvoidance::time_horizon>("timeHorizon", "How far ahead it looks for collisions.")
        .in("s")
        .above(0),
    field<&CrowdAvoidance::right_of_way>("rightOfWay",
                                         "Of two agents, the one with less does more of the avoiding.")
        .between(0, 1),
    field<&CrowdAvoidance::immovable>("immovable", "It never gives way."),
    field<&CrowdAvoidance::layer>("layer", "The layers that it is on, one bit each.").between(0, 0xFFFFFFFF),
    field<&CrowdAvoidance::mask>("mask", "The layers that it avoids.").between(0, 0xFFFFFFFF),
    field<&CrowdAvoidance::enabled>("enabled", "If not, it neither avoids nor is avoided."),
};

constexpr Field point_fields[] = {
    field<&Vec2::x>("x", "").between(-crowd::max_coordinate, crowd::max_coordinate),
    field<&Vec2::y>("y", "").between(-crowd::max_coordinate, crowd::max_coordinate)};
constexpr Record point_record = record<Vec2>("Point", "", point_fields);

constexpr Field memory_fields[] = {
    field<&CrowdMemory::held>("held", "").of(point_record),
    field<&CrowdMemory::slide>("slide", "").of(point_record),
    field<&CrowdMemory::anchor>("anchor", "").of(point_record),
    field<&CrowdMemory::goal>("goal", "").of(point_record),
    field<&CrowdMemory::turn>("turn", "").between(-3, 3),
    field<&CrowdMemory::detour>("detour", "").between(-3, 3),
    field<&CrowdMemory::waited>("waited", ""),
    field<&CrowdMemory::queued>("queued", ""),
    field<&CrowdMemory::flags>("flags", ""),
};
constexpr Record memory_record = record<CrowdMemory>("CrowdMemory", "", memory_fields);

constexpr Field state_fields[] = {
    field<&CrowdState::memory>("memory", "").of(memory_record),
    field<&CrowdState::cruise>("cruise", ""),
    field<&CrowdState::last_velocity>("lastVelocity", ""),
    field<&CrowdState::is_steered>("isSteered", ""),
    field<&CrowdState::is_beside_target>("isBesideTarget", ""),
    field<&CrowdState::was_stuck>("wasStuck", ""),
};

Status check_crowd(const CrowdAvoidance& /*crowd*/, Space space) {
    if (space != Space::xyz) return {};
    return Error(ErrorCode::invalid_argument, "CrowdAvoidance",
                 "needs the space xz or xy; in xyz use AvoidAgents");
}

/// Nobody is a member until it has joined.
void make_room(Simulation& simulation) {
    constexpr std::size_t slots_a_task = 8192;
    std::vector<CrowdScratch::Member>& members = simulation.crowd.members;
    members.resize(simulation.entities.slot_count());
    parallel_ranges(simulation.machine.executor, members.size(), slots_a_task,
                    [&](std::size_t begin, std::size_t end) {
                        for (CrowdScratch::Member& member : std::span(members).subspan(begin, end - begin)) {
                            member.position = CrowdScratch::Member().position;
                        }
                    });
}

/// Returns whether it has just become stuck, which is left for `announce_stalls` to note.
bool note_outcome(Storage& entities, std::uint32_t slot) {
    const CrowdAvoidance* crowd = entities.find<CrowdAvoidance>(slot);
    if (crowd == nullptr) return false;
    const Vec3 velocity = entities.velocities[slot];
    CrowdState& state = *entities.find_to_write<CrowdState>(slot);
    if (!crowd->enabled) state = {.cruise = velocity};
    if (state.is_steered) state.cruise = velocity;
    state.last_velocity = velocity;
    state.was_stuck = state.was_stuck && state.memory.stuck();
    return state.memory.stuck() && !state.was_stuck;
}

/// Tasks note which stretches of slots have news, so that one thread has little to look through.
void announce_stalls(Simulation& simulation) {
    constexpr std::size_t least_stretch = 64;
    constexpr std::size_t slots_a_task = 2048;
    Storage& entities = simulation.entities;
    std::array<bool, 4096> has_news;
    const std::size_t stretches = min(entities.slot_count() / least_stretch + 1, has_news.size());
    const auto slots_of = [&](std::size_t stretch) {
        return share_of(entities.slot_count(), stretch, stretches);
    };
    parallel_ranges(simulation.machine.executor, stretches, slots_a_task / least_stretch,
                    [&](std::size_t begin, std::size_t end) {
                        for (std::size_t stretch = begin; stretch < end; ++stretch) {
                            const SlotRange slots = slots_of(stretch);
                            has_news[stretch] = false;
                            for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
                                if (note_outcome(entities, slot)) has_news[stretch] = true;
                            }
                        }
                    });
    for (std::size_t stretch = 0; stretch < stretches; ++stretch) {
        if (!has_news[stretch]) continue;
        const SlotRange slots = slots_of(stretch);
        for (std::uint32_t slot = slots.begin; slot < slots.end; ++slot) {
            if (!note_outcome(entities, slot)) continue;
            simulation.events.emplace_back(AgentStuck{entities.identity(slot)});
            entities.find_to_write<CrowdState>(slot)->was_stuck = true;
        }
    }
}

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
    Sighting place;
    float slow_radius;
    float stop_radius;
};

/// Its Arrive target, or else the end of its open path once it is on the last leg.
std::optional<Destination> destination_of(const Simulation& simulation, std::uint32_t slot) {
    const auto steers = [](const auto* behavior) {
        return behavior != nullptr && behavior->enabled && behavior->weight != 0;
    };
    if (const auto* arrive = simulation.entities.find<Arrive>(slot); steers(arrive)) {
        const std::optional<Sighting> target = sight(simulation, arrive->target);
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

void draw_member(const CrowdAvoidance& crowd, Sketch& sketch) {
    const Simulation& simulation = sketch.simulation();
    const float range = radius_of(simulation, sketch.slot()) + crowd.neighbor_distance;
    sketch.round(DebugTopic::radius, sketch.position(), range, "neighborDistance");
    const auto nearness = [&](std::uint32_t other, Vec3 offset) -> std::optional<float> {
        const CrowdAvoidance* member = crowd_membership(simulation.entities, other);
        if (member == nullptr || (member->layer & crowd.mask) == 0) return std::nullopt;
        const float to_edge = length(offset) - radius_of(simulation, other);
        return to_edge < range ? std::optional(to_edge) : std::nullopt;
    };
    sketch.neighbors(static_cast<std::size_t>(crowd.max_neighbors), nearness);

    const CrowdMemory& memory = sketch.state<CrowdAvoidance>().memory;
    if (memory.stuck() || memory.settled()) sketch.note("crowd", memory.stuck() ? "stuck" : "settled");
}

constexpr Field wall_fields[] = {
    field<&Wall::points>("points", "Its corners, in world coordinates.").in("units"),
    field<&Wall::solid>("solid", "Closes it into a polygon."),
    field<&Wall::enabled>("enabled", "Whether it stands."),
};

Status check_wall(const Wall& wall, Space space) {
    if (space == Space::xyz) {
        return Error(ErrorCode::invalid_argument, "Wall", "needs the space xz or xy; in xyz use Collider");
    }
    if (wall.points.empty() && !wall.solid) return {};
    const Status status = check_outline(vectors(wall.points, space), wall.solid);
    if (status) return {};
    return Error(status.error().code(), {"Wall.", status.error().place()}, {status.error().cause()});
}

}  // namespace

[[gnu::flatten]] void join_crowd(Simulation& simulation, const Steerer& steerer, const Agent& limits) {
    Storage& entities = simulation.entities;
    const std::uint32_t slot = steerer.slot();
    const Space space = simulation.space();
    const Steering3 drive{simulation.drives.velocities[slot], simulation.drives.accelerations[slot]};
    CrowdState& state = *entities.find_to_write<CrowdState>(slot);
    state.is_steered = steerer.is_steered();
    if (steerer.agent().velocity != state.last_velocity) state.cruise = drive.desired_velocity;

    CrowdScratch::Member& member = simulation.crowd.members[slot];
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

template <>
constinit const ComponentSpec Registered<CrowdAvoidance>::spec = {
    .record = record<CrowdAvoidance>(
        "CrowdAvoidance", "Passes other members of the crowd and walls without overlap.", crowd_fields),
    .needs = id_of<Agent>,
    .check = checked_as<CrowdAvoidance, check_crowd>,
    .before_steering = make_room,
    .after_moving = announce_stalls,
    .draw = drawn_as<CrowdAvoidance, draw_member>};

template <>
constinit const ComponentSpec Registered<CrowdState>::spec =
    state_spec<CrowdAvoidance>("CrowdAvoidance.state", state_fields);

template <>
constinit const ComponentSpec Registered<Wall>::spec = {
    .record = record<Wall>("Wall", "Walls or a polygon that members of the crowd do not cross.", wall_fields),
    .check = checked_as<Wall, check_wall>};

}  // namespace veer::detail
