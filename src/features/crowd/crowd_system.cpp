// Hands the crowd and its surroundings to the batch kernel, and takes the corrected velocities back.

#include "features/crowd/crowd_systems.hpp"

#include <algorithm>

#include "math/try.hpp"
#include "world/solids/geometry.hpp"
#include "world/steering/slot_loops.hpp"

namespace veer::detail {
namespace {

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

/// Each slot's kind; empty if all have the first. An idle member that others are bound for holds its ground,
/// or they would drive it before them.
std::span<const std::uint32_t> kinds_by_slot(CrowdScratch& scratch) {
    const std::vector<std::uint32_t>& classes = scratch.classes.indices();
    if (!scratch.has_targets) return classes;
    const auto count = static_cast<std::uint32_t>(scratch.kinds.size());
    for (std::uint32_t index = 0; index < count; ++index) {
        const CrowdKind kind = scratch.kinds[index];
        scratch.kinds.emplace_back(kind).immovable = true;
    }
    scratch.kind_indices.assign(classes.begin(), classes.end());
    scratch.kind_indices.resize(scratch.members.size());
    for (const CrowdMember& member : scratch.members) {
        if (!is_finite(member.position.x) || member.target == no_slot) continue;
        const CrowdMember& target = scratch.members[member.target];
        std::uint32_t& kind = scratch.kind_indices[member.target];
        if (is_zero(target.preferred) && target.target == no_slot && kind < count) kind += count;
    }
    return scratch.kind_indices;
}

bool any_boundary(const Storage& entities, BoundaryMode mode) {
    bool found = false;
    entities.pool(id_of<Boundary>).for_each_row([&](const void* row) {
        found = found || (as<Boundary>(row).enabled && as<Boundary>(row).mode == mode);
    });
    return found;
}

std::optional<boids::Bounds<Vec2>> region_of(const Simulation& simulation, std::uint32_t slot,
                                             BoundaryMode mode) {
    const Boundary* boundary = boundary_of(simulation.entities, slot);
    if (boundary == nullptr || boundary->mode != mode) return std::nullopt;
    const auto flat = [&](Vec3 point) { return project<Vec2>(point, simulation.space()); };
    return boids::Bounds<Vec2>{boundary->type, flat(boundary->center), boundary->radius, flat(boundary->min),
                               flat(boundary->max)};
}

Status run_kernel(Simulation& simulation, std::vector<CrowdMember>& members,
                  std::span<const std::uint32_t> kinds, std::span<const std::uint64_t> ids) {
    CrowdScratch& scratch = simulation.scratch<CrowdAvoidance>();
    const CrowdInput input{.positions = vectors(members, &CrowdMember::position),
                           .velocities = vectors(members, &CrowdMember::velocity),
                           .preferred_velocities = vectors(members, &CrowdMember::preferred),
                           .goals = vectors(members, &CrowdMember::goal),
                           .goal_flags = strided(members, &CrowdMember::has_goal),
                           .kinds = scratch.kinds,
                           .kind_indices = strided(kinds),
                           .ids = strided(ids),
                           .time_step = simulation.dt()};
    const CrowdOutput output{vectors(members, &CrowdMember::velocity),
                             strided(members, &CrowdMember::memory)};
    const auto surroundings = [&](std::uint32_t index) {
        const std::uint32_t slot = members[index].slot;
        return Surroundings{filter_for(simulation, slot), region_of(simulation, slot, BoundaryMode::contain)};
    };
    CrowdObstacles obstacles;
    const bool has_enclosures = any_boundary(simulation.entities, BoundaryMode::contain);
    if (!simulation.colliders.set.empty() || has_enclosures)
        obstacles = {&simulation.colliders.set, simulation.space(), surroundings, has_enclosures};
    const auto heed = [&](SeenAgent self, std::span<const SeenAgent> neighbors) {
        heed_neighbors(simulation, members, self, neighbors);
    };
    Aftercare aftercare;
    if (scratch.needs_neighbors) aftercare = {strided(members, &CrowdMember::needs_neighbors), heed};
    const BatchOptions& machine = simulation.machine;
    const Result<BatchReport> report = scratch.kernel.avoid(input, output, obstacles, machine.executor,
                                                            *resolve_simd(machine.simd), aftercare);
    return report ? Status() : report.error();
}

/// Calls `visit(Vec2)` with each place beyond the seam at which a member near it is seen.
template <class Visit>
void visit_images(const boids::Bounds<Vec2>& region, Vec2 position, float range, const Visit& visit) {
    if (region.type == BoundaryType::sphere) {
        const Vec2 outward = direction_to(region.center, position);
        if (distance(region.center, position) > region.radius - min(range, region.radius / 2))
            visit(position - outward * (2 * region.radius));
        return;
    }
    const auto shift_along = [&](float Vec2::* axis) {
        const float size = region.max.*axis - region.min.*axis;
        const float from_low = position.*axis - region.min.*axis;
        if (min(from_low, size - from_low) > range) return 0.0F;
        return from_low < size / 2 ? size : -size;
    };
    const Vec2 shift{shift_along(&Vec2::x), shift_along(&Vec2::y)};
    if (shift.x != 0) visit(position + Vec2{shift.x, 0});
    if (shift.y != 0) visit(position + Vec2{0, shift.y});
    if (shift.x != 0 && shift.y != 0) visit(position + shift);
}

Status run_floor(Simulation& simulation, std::span<const CrowdScratch::Span> spans,
                 std::span<const std::uint32_t> kinds) {
    CrowdScratch& scratch = simulation.scratch<CrowdAvoidance>();
    scratch.floor.clear();
    scratch.floor_kinds.clear();
    scratch.floor_ids.clear();
    const auto kind_in = [&](std::uint32_t slot) { return kinds.empty() ? 0 : kinds[slot]; };
    const auto add = [&](std::uint32_t slot) -> CrowdMember& {
        scratch.floor_kinds.push_back(kind_in(slot));
        scratch.floor_ids.push_back(simulation.entities.keys()[slot]);
        return scratch.floor.emplace_back(scratch.members[slot]);
    };
    float range = 0;
    for (const CrowdScratch::Span& span : spans) {
        add(span.slot);
        const CrowdKind& kind = scratch.kinds[kind_in(span.slot)];
        range = max(range, 2 * kind.radius + max(kind.neighbor_distance, kind.radius));
    }
    for (const CrowdScratch::Span& span : spans) {
        const auto region = region_of(simulation, span.slot, BoundaryMode::wrap);
        if (!region) continue;
        visit_images(*region, scratch.members[span.slot].position, range, [&](Vec2 place) {
            CrowdMember& image = add(span.slot);
            image.position = place;
            image.needs_neighbors = 0;
        });
    }
    VEER_TRY(run_kernel(simulation, scratch.floor, scratch.floor_kinds, scratch.floor_ids));
    for (const CrowdMember& member : std::span(scratch.floor).first(spans.size())) {
        scratch.members[member.slot] = member;
    }
    return {};
}

/// Members whose heights overlap, also through others, are on one floor.
Status run_floors(Simulation& simulation, std::span<const std::uint32_t> kinds) {
    CrowdScratch& scratch = simulation.scratch<CrowdAvoidance>();
    std::vector<CrowdScratch::Span>& spans = scratch.spans;
    spans.clear();
    float lowest_head = infinity<float>;
    float highest_feet = -infinity<float>;
    for (std::size_t word = 0; word * 64 < scratch.members.size(); ++word) {
        for (const std::uint32_t slot : SetBits(awake_in(simulation, id_of<CrowdAvoidance>, word), word)) {
            if (!is_finite(scratch.members[slot].position.x)) continue;
            const SolidFilter heights = filter_for(simulation, slot);
            spans.push_back({heights.feet, heights.head, slot});
            lowest_head = min(lowest_head, heights.head);
            highest_feet = max(highest_feet, heights.feet);
        }
    }
    if (highest_feet <= lowest_head) return run_floor(simulation, spans, kinds);

    std::ranges::sort(spans, {},
                      [](const CrowdScratch::Span& span) { return std::pair(span.feet, span.slot); });
    for (std::size_t first = 0, end = 0; first < spans.size(); first = end) {
        for (float head = spans[first].feet; end < spans.size() && spans[end].feet <= head; ++end) {
            head = max(head, spans[end].head);
        }
        VEER_TRY(run_floor(simulation, std::span(spans).subspan(first, end - first), kinds));
    }
    return {};
}

/// Returns whether the member is `noted`.
bool take_result(Simulation& simulation, const CrowdScratch& scratch, std::uint32_t slot) {
    const CrowdMember& member = scratch.members[slot];
    if (!is_finite(member.position.x)) return false;
    if (!scratch.bystanders.empty() && (scratch.bystanders[slot / 64] & bit_of(slot)) != 0) {
        simulation.drive(slot, {});
        simulation.standings[slot] = Standing::settled;
        return false;
    }
    const auto tick_rate = static_cast<float>(simulation.settings.tick_rate);
    const Vec3 velocity = unproject(member.velocity, simulation.space());
    simulation.drive(slot, velocity, (velocity - simulation.entities.velocities[slot]) * tick_rate);
    auto& state = *simulation.entities.find_to_write<StateOf<CrowdAvoidance>>(slot);
    state.memory = member.memory;
    state.note_velocity(velocity);
    simulation.standings[slot] = member.memory.settled() ? Standing::settled : member.standing;
    return state.was_stuck == member.memory.stuck();
}

}  // namespace

void list_kinds(Simulation& simulation) {
    const Storage& entities = simulation.entities;
    CrowdScratch& scratch = simulation.scratch<CrowdAvoidance>();
    scratch.classes.sort(entities.pools_of<CrowdAvoidance, Agent, MeshPrimitive>(), entities.slot_count());
    const std::vector<std::uint32_t>& examples = scratch.classes.examples();
    const auto is_member = [&](std::uint32_t slot) { return crowd_membership(entities, slot) != nullptr; };
    const auto first_member = std::ranges::find_if(examples, is_member);
    scratch.kinds.clear();
    if (first_member == examples.end()) return;

    // The other slots are no part of the crowd, but need a valid kind.
    for (const std::uint32_t slot : examples) {
        scratch.kinds.push_back(kind_of(simulation, is_member(slot) ? slot : *first_member));
    }
}

void avoid_crowd(Simulation& simulation) {
    CrowdScratch& scratch = simulation.scratch<CrowdAvoidance>();
    if (scratch.kinds.empty()) return;
    pack_groups(simulation);
    if (scratch.needs_neighbors) simulation.entities.prepare_motion();  // A turn changes the course.

    const std::span<const std::uint32_t> kinds = kinds_by_slot(scratch);
    // Then it pays to hand the kernel a list of the others.
    const bool most_sleep = scratch.sleeper_count > scratch.members.size() / 4 * 3;
    const bool is_plain =
        !most_sleep && !scratch.has_heights && !any_boundary(simulation.entities, BoundaryMode::wrap);
    const Status avoided = is_plain
                               ? run_kernel(simulation, scratch.members, kinds, simulation.entities.keys())
                               : run_floors(simulation, kinds);
    if (!avoided) return simulation.warn(avoided.error());
    simulation.standings.assign(scratch.members.size(), Standing::alone);
    for_each_word(simulation, [&](std::size_t word) {
        for (const std::uint32_t slot : SetBits(awake_in(simulation, id_of<CrowdAvoidance>, word), word)) {
            if (take_result(simulation, scratch, slot)) scratch.noted[word] |= bit_of(slot);
        }
    });
}

}  // namespace veer::detail
