// A member that is knocked back stops at those in its way, and they share its momentum.

#include <algorithm>

#include "features/crowd/crowd_component.hpp"
#include "world/solids/geometry.hpp"
#include "world/steering/impulse.hpp"

namespace veer::detail {

template <>
struct ScratchOf<Knockback> {
    /// Where a move meets another member.
    struct Bump {
        std::uint32_t other = no_slot;
        float share = 1;  ///< Of the way.
        Vec3 normal;      ///< Toward the other.
    };

    struct Flyer {
        float lead = 0;  ///< How far it is ahead of the others, along its own way.
        std::uint64_t key = 0;
        std::uint32_t slot = 0;
        Bump bump;
    };

    std::vector<Flyer> flyers;
    BallTree members;  ///< Each with room for its move.
};

namespace {

using Flyer = ScratchOf<Knockback>::Flyer;
using Bump = ScratchOf<Knockback>::Bump;

Vec3 knockback_of(const Storage& entities, std::uint32_t slot) {
    const Knockback* knock = entities.find<Knockback>(slot);
    return knock != nullptr ? knock->velocity : Vec3{};
}

bool are_in_each_others_way(const Simulation& simulation, std::uint32_t slot, std::uint32_t other) {
    const Storage& entities = simulation.entities;
    if ((entities.find<CrowdAvoidance>(slot)->mask & entities.find<CrowdAvoidance>(other)->layer) == 0)
        return false;
    if (simulation.space() != Space::xz || entities.positions[slot].y == entities.positions[other].y)
        return true;
    return filter_for(simulation, slot).is_level_with(filter_for(simulation, other));
}

Bump first_bump(const Simulation& simulation, std::uint32_t slot, Vec3 from, Vec3 way) {
    const Storage& entities = simulation.entities;
    const float radius = radius_of(simulation, slot);
    const float travel = length(way);
    const Vec3 heading = unit(way);
    Bump first;
    const auto consider = [&](const IndexedBall& member) {
        const std::uint32_t other = member.index;
        const Vec3 offset = in_space(entities.positions[other], simulation.space()) - from;
        const float along = dot(offset, heading);
        if (other == slot || along <= 0) return;
        const float span = radius + radius_of(simulation, other);
        const float miss = length(offset - heading * along);
        // Rounding must not stop one that slides past another.
        if (miss >= 0.999F * min(span, length(offset))) return;
        const float free = max(along - sqrt((span - miss) * (span + miss)), 0);
        const float share = free / travel;
        const bool is_first = share < first.share || (share == first.share && first.other != no_slot &&
                                                      entities.keys()[other] < entities.keys()[first.other]);
        if (is_first && are_in_each_others_way(simulation, slot, other))
            first = {other, share, unit(offset - heading * free)};
    };
    simulation.scratch<Knockback>().members.visit_touching(from + way * 0.5F, radius + travel / 2, consider);
    return first;
}

/// An inelastic collision, with masses by area.
void share_momentum(Simulation& simulation, std::uint32_t slot, const Bump& bump) {
    const Storage& entities = simulation.entities;
    const float closing = dot(knockback_of(entities, slot) - knockback_of(entities, bump.other), bump.normal);
    if (closing <= 0) return;
    const bool stands_firm =
        entities.find<CrowdAvoidance>(bump.other)->immovable || impulse_time_of(entities, bump.other) == 0;
    const float own_share =
        radius_of(simulation, slot) / (radius_of(simulation, slot) + radius_of(simulation, bump.other));
    const float own_mass = own_share * own_share;
    const float given = stands_firm ? 0 : own_mass / (own_mass + (1 - own_share) * (1 - own_share));
    add_knockback(simulation, slot, bump.normal * (-closing * (1 - given)));
    add_knockback(simulation, bump.other, bump.normal * (closing * given));
}

/// Those in front come first, so that a group that flies together does not stumble over itself.
void list_flyers(const Simulation& simulation, std::vector<Flyer>& flyers) {
    const Storage& entities = simulation.entities;
    flyers.clear();
    std::optional<Aabb> extent;
    for (const std::uint32_t slot : entities.with<Knockback>()) {
        if (crowd_membership(entities, slot) == nullptr) continue;
        flyers.push_back({0, entities.keys()[slot], slot});
        const Aabb place{entities.positions[slot], entities.positions[slot]};
        extent = merge(extent.value_or(place), place);
    }
    if (!extent) return;
    const Vec3 middle = (extent->low + extent->high) * 0.5F;
    for (Flyer& flyer : flyers) {
        flyer.lead = dot(entities.positions[flyer.slot] - middle, unit(knockback_of(entities, flyer.slot)));
    }
    std::ranges::sort(flyers, {}, [](const Flyer& flyer) { return std::pair(-flyer.lead, flyer.key); });
}

/// Fills the tree with the members that a flyer might reach.
void index_reachable(const Simulation& simulation, ScratchOf<Knockback>& scratch) {
    const Storage& entities = simulation.entities;
    const auto ball_of = [&](std::uint32_t slot) -> IndexedBall {
        const float stride =
            entities.has<Knockback>(slot) ? length(knockback_of(entities, slot)) * simulation.dt() : 0;
        return {in_space(entities.positions[slot], simulation.space()), radius_of(simulation, slot) + stride,
                slot};
    };
    const auto box_of = [](const IndexedBall& ball) { return box_around(ball.center, 2 * ball.radius); };
    Aabb fray = box_of(ball_of(scratch.flyers.front().slot));
    for (const Flyer& flyer : scratch.flyers) {
        fray = merge(fray, box_of(ball_of(flyer.slot)));
    }
    scratch.members.clear();
    for (const std::uint32_t slot : entities.with<CrowdAvoidance>()) {
        const IndexedBall ball = ball_of(slot);
        if (overlap(box_of(ball), fray) && crowd_membership(entities, slot) != nullptr)
            scratch.members.add(ball);
    }
    scratch.members.build();
}

void jostle(Simulation& simulation) {
    const Storage& entities = simulation.entities;
    ScratchOf<Knockback>& scratch = simulation.scratch<Knockback>();
    list_flyers(simulation, scratch.flyers);
    if (scratch.flyers.empty()) return;

    index_reachable(simulation, scratch);

    // Momentum is handed on after all the moves, which thus stay within the room that they have in the tree.
    for (Flyer& flyer : scratch.flyers) {
        // It must find its place in a group anew.
        simulation.entities.find_to_write<StateOf<CrowdAvoidance>>(flyer.slot)->memory.flags &=
            ~CrowdMemory::settled_flag;
        move_knocked(simulation, flyer.slot, [&](Vec3 from, Vec3 way) {
            flyer.bump = first_bump(simulation, flyer.slot, from, way);
            return flyer.bump.share;
        });
    }
    for (const Flyer& flyer : scratch.flyers) {
        if (flyer.bump.other != no_slot) share_momentum(simulation, flyer.slot, flyer.bump);
    }
    for (const std::uint32_t slot : entities.with<Knockback>()) {
        if (crowd_membership(entities, slot) != nullptr)
            simulation.entities.find_to_write<Knockback>(slot)->has_moved = true;
    }
}

}  // namespace

void register_jostling(Catalog& catalog) {
    catalog.add_system({.name = "jostle",
                        .phase = Phase::planning,
                        .order = -1,
                        .component = id_of<Knockback>,
                        .run = jostle});
}

}  // namespace veer::detail
