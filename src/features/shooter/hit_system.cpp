// All hits of a step count as simultaneous: each missile meets the hitboxes as the step found them.

#include "features/shooter/hit_system.hpp"

#include <algorithm>

#include "features/shooter/flight_system.hpp"
#include "world/entities/editing.hpp"

namespace veer::detail {
namespace {

struct Bubble {
    Vec3 center;
    float radius = 0;
};

/// A ball around all of a sweep, with room for the rounding of floats.
Bubble around(const MovingBall<Vec3d>& sweep) {
    const Vec3d center = (sweep.from + sweep.to) * 0.5;
    const double radius = distance(sweep.from, sweep.to) / 2 + sweep.radius;
    return {to_float(center), static_cast<float>(radius + 1e-6 * (radius + largest_component(center)))};
}

/// A hitbox is taken to have come at its velocity, so that one which was put elsewhere sweeps nothing.
MovingBall<Vec3d> sweep_of_hitbox(const Simulation& simulation, std::uint32_t slot) {
    const Vec3d end = to_double(in_space(simulation.entities.positions[slot], simulation.space()));
    const Vec3d move = to_double(simulation.entities.velocities[slot]) * simulation.exact_dt();
    return {end - move, end, hitbox_radius(simulation, slot)};
}

/// The hitbox that the missile meets first, by the share `last` of the step; of two at once, that with the
/// lower key. Lists the others that it grazes until then.
std::uint32_t first_hit(Simulation& simulation, const Missile& missile, const MovingBall<Vec3d>& sweep,
                        double last) {
    const Storage& entities = simulation.entities;
    ShooterScratch& scratch = simulation.scratch<Missile>();
    scratch.grazed.clear();
    std::uint32_t first = no_slot;
    const auto consider = [&](const OwnedSolid& enemy, const Nearest& /*nearest*/) {
        if (enemy.owner == entities.slot_of(missile.owner)) return;
        if (entities.find<Hitbox>(enemy.owner)->graze_radius > 0) scratch.grazed.push_back(enemy.owner);
        const std::optional<double> share = first_touch(sweep, sweep_of_hitbox(simulation, enemy.owner));
        if (!share || *share > last) return;
        if (*share == last && first != no_slot && enemy.key > entities.keys()[first]) return;
        first = enemy.owner;
        last = *share;
    };
    const Bubble ball = around(sweep);
    scratch.grazed.reserve(entities.pool(id_of<Hitbox>).size());  // Nothing may allocate within the visit.
    scratch.hitboxes[enemies_of(missile)].visit_near(ball.center, ball.radius, ColliderSet::no_owner,
                                                     consider);

    std::erase_if(scratch.grazed, [&](std::uint32_t slot) {
        MovingBall<Vec3d> halo = sweep_of_hitbox(simulation, slot);
        halo.radius = entities.find<Hitbox>(slot)->graze_radius;
        const std::optional<double> share = first_touch(sweep, halo);
        return slot == first || !share || *share > last;
    });
    return first;
}

/// Reports those of the listed grazes that are the missile's first of their targets.
void report_grazes(Simulation& simulation, std::uint32_t slot) {
    Storage& entities = simulation.entities;
    ShooterScratch& scratch = simulation.scratch<Missile>();
    std::vector<EntityRef>& known = scratch.grazes;
    known.clear();
    if (const Grazes* before = entities.find<Grazes>(slot))
        known.assign(before->targets.begin(), before->targets.end());
    std::erase_if(known, [&](EntityRef target) { return entities.slot_of(target) == no_slot; });
    const std::size_t known_before = known.size();
    std::ranges::sort(scratch.grazed, {}, [&](std::uint32_t target) { return entities.keys()[target]; });
    for (const std::uint32_t target : scratch.grazed) {
        if (std::ranges::find(known, EntityRef(entities.handle(target))) != known.end()) continue;
        known.emplace_back(entities.handle(target));
        simulation.events.emplace_back(MissileGrazed{entities.identity(slot), entities.identity(target)});
    }
    if (known.size() == known_before) return;
    Grazes grazes;
    borrow_list(simulation.spec(id_of<Grazes>).record.fields.front(),
                {std::as_bytes(std::span(known)).data(), known.size()}, &grazes);
    store_component(simulation, {entities, slot}, grazes);
}

/// The share of the move at which the missile meets a solid, if it does.
std::optional<double> first_solid(const Simulation& simulation, std::uint32_t slot, const Missile& missile,
                                  Vec3 from, Vec3 to) {
    const Vec3 move = to - from;
    const bool is_clear =
        simulation.host_cast.cast == nullptr && simulation.colliders.set.is_clear(from, move, missile.radius);
    if (is_clear || is_zero(move)) return std::nullopt;
    const CastRequest request{from, unit(move), length(move), missile.radius};
    std::optional<CastHit> hit;
    if (simulation.host_cast.cast != nullptr) {
        hit = cast_quietly(simulation, slot, request);
    } else {
        SolidFilter filter = filter_for(simulation, slot);
        filter.ignored = simulation.entities.slot_of(missile.owner);
        if (const std::optional<ColliderHit> found = simulation.colliders.set.cast(request, filter))
            hit = found->hit;
    }
    return hit ? std::optional<double>(hit->distance / request.max_distance) : std::nullopt;
}

}  // namespace

void index_hitboxes(Simulation& simulation) {
    const Storage& entities = simulation.entities;
    std::array<ColliderSet, 2>& teams = simulation.scratch<Missile>().hitboxes;
    std::array<Aabb, 2>& bounds = simulation.scratch<Missile>().team_bounds;
    constexpr Vec3 far_corner{largest<float>, largest<float>, largest<float>};
    bounds.fill({far_corner, far_corner * -1.0F});
    for (ColliderSet& team : teams) {
        team.clear(simulation.space());
    }
    for (const std::uint32_t slot : entities.with<Hitbox>()) {
        const Hitbox& hitbox = *entities.find<Hitbox>(slot);
        MovingBall<Vec3d> sweep = sweep_of_hitbox(simulation, slot);
        sweep.radius = max(sweep.radius, hitbox.graze_radius);
        const Bubble ball = around(sweep);
        const auto team = static_cast<std::size_t>(hitbox.team);
        teams[team].add({.primitive = Primitive::sphere, .position = ball.center, .radius = ball.radius},
                        slot, entities.keys()[slot]);
        bounds[team] = merge(bounds[team], box_around(ball.center, ball.radius));
    }
    for (ColliderSet& team : teams) {
        team.build();
    }
}

void expire_missile(Simulation& simulation, std::uint32_t slot) {
    simulation.events.emplace_back(MissileExpired{simulation.entities.identity(slot)});
    simulation.entities.destroy(slot);
}

void end_move(Simulation& simulation, std::uint32_t slot, Vec3 from, double life_left) {
    Storage& entities = simulation.entities;
    ShooterScratch& scratch = simulation.scratch<Missile>();
    const Missile& missile = *entities.find<Missile>(slot);
    from = in_space(from, simulation.space());
    const Vec3 to = in_space(entities.positions[slot], simulation.space());
    std::optional<double> wall;
    if (missile.stops_at_solids) wall = first_solid(simulation, slot, missile, from, to);

    const float reach = missile.radius + 1e-6F * (missile.radius + largest_component(to));
    if (overlap(merge(box_around(from, reach), box_around(to, reach)),
                scratch.team_bounds[enemies_of(missile)])) {
        // A hitbox that is also solid is hit, however the two tests round.
        const double last = min(life_left, wall.value_or(1) + 1e-3);
        const std::uint32_t target =
            first_hit(simulation, missile, {to_double(from), to_double(to), missile.radius}, last);
        if (!scratch.grazed.empty()) report_grazes(simulation, slot);
        if (target != no_slot) {
            simulation.events.emplace_back(
                MissileHit{entities.identity(slot), entities.identity(target), missile.damage});
            scratch.strikes.push_back({target, missile.damage});
            return entities.destroy(slot);
        }
    }
    const bool is_spent = life_left < 2 && entities.find<StateOf<Missile>>(slot)->ticks_flown >=
                                               ticks_to_live(missile, simulation.settings.tick_rate);
    if (wall || is_spent) expire_missile(simulation, slot);
}

void deal_damage(Simulation& simulation) {
    using Strike = ShooterScratch::Strike;
    std::vector<Strike>& strikes = simulation.scratch<Missile>().strikes;
    // A float's rounding depends on the order of subtraction, which must not be that of the slots.
    std::sort(strikes.begin(), strikes.end(), [](const Strike& a, const Strike& b) {
        return a.target != b.target ? a.target < b.target : a.damage < b.damage;
    });
    for (const Strike& strike : strikes) {
        float& health = simulation.entities.find_to_write<Hitbox>(strike.target)->health;
        health = max(0.0F, health - strike.damage);
    }
    strikes.clear();
}

}  // namespace veer::detail
