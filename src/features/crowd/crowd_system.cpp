// Hands the crowd and its walls to the batch kernel, and takes the corrected velocities back.

#include "features/crowd/crowd_systems.hpp"

#include <algorithm>
#include <bit>

#include "simd/parallel.hpp"
#include "world/solids/geometry.hpp"

namespace veer::detail {
namespace {

using Member = CrowdScratch::Member;

CrowdKind kind_of(const Simulation& simulation, std::uint32_t slot) {
    const CrowdAvoidance& crowd = *simulation.entities.find<CrowdAvoidance>(slot);
    const Agent& agent = *simulation.entities.find<Agent>(slot);
    return {.radius = radius_of(simulation, slot),
            .max_speed = agent.max_speed,
            .max_acceleration = agent.max_acceleration,
            .response_time = agent.response_time,
            .neighbor_distance = crowd.neighbor_distance,
            .time_horizon = crowd.time_horizon,
            .right_of_way = crowd.right_of_way,
            .max_neighbors = static_cast<std::uint32_t>(crowd.max_neighbors),
            .layer = static_cast<std::uint32_t>(crowd.layer),
            .mask = static_cast<std::uint32_t>(crowd.mask),
            .immovable = crowd.immovable};
}

/// False if there is no member.
bool list_kinds(Simulation& simulation) {
    const Storage& entities = simulation.entities;
    CrowdScratch& scratch = simulation.scratch<CrowdAvoidance>();
    scratch.classes.sort(entities.pools_of<CrowdAvoidance, Agent, MeshPrimitive>(), entities.slot_count());
    const std::vector<std::uint32_t>& examples = scratch.classes.examples();
    const auto is_member = [&](std::uint32_t slot) { return crowd_membership(entities, slot) != nullptr; };
    const auto first_member = std::ranges::find_if(examples, is_member);
    if (first_member == examples.end()) return false;

    // The other slots are no part of the crowd, but need a valid kind.
    scratch.kinds.clear();
    for (const std::uint32_t slot : examples) {
        scratch.kinds.push_back(kind_of(simulation, is_member(slot) ? slot : *first_member));
    }
    return true;
}

template <class Visit>
void for_each_wall(const Simulation& simulation, const Visit& visit) {
    for (const std::uint32_t slot : simulation.entities.with<Wall>()) {
        const Wall& wall = *simulation.entities.find<Wall>(slot);
        if (wall.enabled && !wall.points.empty()) visit(vectors(wall.points, simulation.space()), wall.solid);
    }
}

/// Rebuilds the walls' tree if they have changed.
void index_walls(Simulation& simulation) {
    CrowdScratch& scratch = simulation.scratch<CrowdAvoidance>();
    std::vector<std::uint32_t>& listed = scratch.listed_walls;
    listed.clear();
    for_each_wall(simulation, [&](VectorsIn points, bool solid) {
        listed.push_back(static_cast<std::uint32_t>(2 * points.count + (solid ? 1 : 0)));
        for (std::size_t i = 0; i < points.count; ++i) {
            listed.push_back(std::bit_cast<std::uint32_t>(points.axis(0)[i]));
            listed.push_back(std::bit_cast<std::uint32_t>(points.axis(1)[i]));
        }
    });
    if (listed == scratch.built_walls) return;

    scratch.built_walls = listed;
    scratch.walls.clear();
    for_each_wall(simulation, [&](VectorsIn points, bool solid) { scratch.walls.add(points, solid); });
    scratch.walls.build();
}

void take_results(Simulation& simulation, std::size_t begin, std::size_t end) {
    const std::vector<Member>& members = simulation.scratch<CrowdAvoidance>().members;
    const auto tick_rate = static_cast<float>(simulation.settings.tick_rate);
    for (auto slot = static_cast<std::uint32_t>(begin); slot < end; ++slot) {
        if (crowd_membership(simulation.entities, slot) == nullptr) continue;
        const Member& member = members[slot];
        const Vec3 velocity = unproject(member.velocity, simulation.space());
        simulation.drive(slot, velocity, (velocity - simulation.entities.velocities[slot]) * tick_rate);
        simulation.entities.find_to_write<StateOf<CrowdAvoidance>>(slot)->memory = member.memory;
    }
}

}  // namespace

void avoid_crowd(Simulation& simulation) {
    constexpr std::size_t slots_a_task = 2048;
    if (!list_kinds(simulation)) return;
    index_walls(simulation);

    CrowdScratch& scratch = simulation.scratch<CrowdAvoidance>();
    std::vector<Member>& members = scratch.members;
    const CrowdInput input{.positions = vectors(members, &Member::position),
                           .velocities = vectors(members, &Member::velocity),
                           .preferred_velocities = vectors(members, &Member::preferred),
                           .goals = vectors(members, &Member::goal),
                           .goal_flags = strided(members, &Member::has_goal),
                           .kinds = scratch.kinds,
                           .kind_indices = strided(scratch.classes.indices()),
                           .ids = strided(simulation.entities.keys()),
                           .time_step = simulation.dt()};
    const CrowdOutput output{vectors(members, &Member::velocity), strided(members, &Member::memory)};
    const bool has_colliders = simulation.host_cast.cast == nullptr && !simulation.colliders.set.empty();
    const CrowdObstacles obstacles{.walls = scratch.walls.empty() ? nullptr : &scratch.walls,
                                   .colliders = has_colliders ? &simulation.colliders.set : nullptr,
                                   .space = simulation.space(),
                                   .owners = strided(members, &Member::slot)};
    const BatchOptions& machine = simulation.machine;
    const Result<BatchReport> report =
        scratch.kernel.avoid(input, output, obstacles, machine.executor, *resolve_simd(machine.simd));
    if (!report) return simulation.warn(report.error());
    parallel_ranges(machine.executor, members.size(), slots_a_task,
                    [&](std::size_t begin, std::size_t end) { take_results(simulation, begin, end); });
}

}  // namespace veer::detail
