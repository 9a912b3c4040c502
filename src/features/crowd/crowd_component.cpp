#include "features/crowd/crowd_systems.hpp"

#include <utility>

#include "features/features.hpp"
#include "world/debug/sketch.hpp"
#include "world/solids/geometry.hpp"
#include "world/steering/behavior.hpp"
#include "world/steering/slot_loops.hpp"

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

constexpr Field crowd_state_fields[] = {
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
void dismiss_members(Simulation& simulation) {
    CrowdScratch& scratch = simulation.scratch<CrowdAvoidance>();
    scratch.has_targets = scratch.has_queues = scratch.needs_neighbors = scratch.has_heights = false;
    scratch.first_height = simulation.entities.positions[*simulation.entities.with<CrowdAvoidance>()].y;
    std::vector<CrowdMember>& members = scratch.members;
    members.resize(simulation.entities.slot_count());
    for_each_word(simulation, [&](std::size_t word) {
        for (const std::uint32_t slot :
             SetBits(word < scratch.slept.size() ? ~scratch.slept[word] : ~0ULL, word)) {
            if (slot < members.size()) members[slot].position = CrowdMember().position;
        }
    });
    scratch.noted.assign(word_count(simulation), 0);
    list_kinds(simulation);
    find_sleepers(simulation);
    scratch.slept = simulation.drives.sleepers;
}

/// Returns whether it has just become stuck.
bool note_outcome(Storage& entities, std::uint32_t slot) {
    const Vec3 velocity = entities.velocities[slot];
    CrowdState& state = *entities.find_to_write<CrowdState>(slot);
    if (!entities.find<CrowdAvoidance>(slot)->enabled) state = {.cruise = velocity};
    state.note_velocity(velocity);
    return !std::exchange(state.was_stuck, state.memory.stuck()) && state.was_stuck;
}

void announce_stalls(Simulation& simulation) {
    Storage& entities = simulation.entities;
    std::vector<std::uint64_t>& noted = simulation.scratch<CrowdAvoidance>().noted;
    if (simulation.standings.empty()) noted.clear();  // The crowd has not been through this step.
    noted.resize(word_count(simulation));
    const auto note_outcomes = [&](std::size_t word) {
        std::uint64_t stalled = 0;
        for (const std::uint32_t slot : SetBits(awake_in(simulation, id_of<CrowdAvoidance>, word), word)) {
            const bool is_known = (noted[word] & bit_of(slot)) != 0 && simulation.is_driven(slot) &&
                                  entities.velocities[slot] == simulation.drives.velocities[slot];
            if (!is_known && note_outcome(entities, slot)) stalled |= bit_of(slot);
        }
        return stalled;
    };
    sift_slots(simulation, note_outcomes, [&](std::uint32_t slot) {
        simulation.events.emplace_back(AgentStuck{entities.identity(slot)});
    });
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

constexpr Field agent_stuck[] = {field<&AgentStuck::entity>("entityId", "The agent.")};

}  // namespace

void register_crowd_avoidance(Catalog& catalog) {
    catalog.add<CrowdAvoidance>("Passes other members of the crowd and solids without overlap.", crowd_fields,
                                {.needs = id_of<Agent>,
                                 .order = 60,
                                 .check = checked_as<CrowdAvoidance, check_crowd>,
                                 .after_blending = join_crowd,
                                 .draw = drawn_as<CrowdAvoidance, draw_member>});
    catalog.add_state<CrowdAvoidance>(crowd_state_fields);
    catalog.add_event<AgentStuck>("An agent in a crowd makes no headway.", agent_stuck);

    const auto add_system = [&](std::string_view name, Phase phase, void (*run)(Simulation&)) {
        catalog.add_system({.name = name, .phase = phase, .component = id_of<CrowdAvoidance>, .run = run});
    };
    // Before routes are followed, which leaves out those who sleep.
    catalog.add_system({.name = "dismiss the crowd",
                        .phase = Phase::planning,
                        .order = -1,
                        .component = id_of<CrowdAvoidance>,
                        .run = dismiss_members});
    add_system("avoid the crowd", Phase::avoidance, avoid_crowd);
    add_system("announce stalls", Phase::after_moving, announce_stalls);
}

// Behaviors are summed in this order, so a change alters simulation bits.
void register_crowd(Catalog& catalog) {
    register_agent_avoidance(catalog);
    register_jostling(catalog);  // Before the crowd looks for sleepers.
    register_crowd_avoidance(catalog);
}

}  // namespace veer::detail
