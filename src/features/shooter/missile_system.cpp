// All hits of a step count as simultaneous: each missile meets the hitboxes as the step found them.

#include <algorithm>

#include "features/shooter/flight_system.hpp"
#include "features/shooter/shooter_systems.hpp"
#include "motion/remainder.hpp"
#include "world/entities/editing.hpp"
#include "world/steering/steerer.hpp"

namespace veer::detail {
namespace {

struct Touch {
    std::uint32_t target = no_slot;
    double share = 0;  ///< Of the step.
};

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

ColliderSet& hitboxes_of(Simulation& simulation, Team team) {
    return simulation.scratch<Missile>().hitboxes[static_cast<std::size_t>(team)];
}

void index_hitboxes(Simulation& simulation) {
    const Storage& entities = simulation.entities;
    for (ColliderSet& team : simulation.scratch<Missile>().hitboxes) {
        team.clear(simulation.space());
    }
    for (const std::uint32_t slot : entities.with<Hitbox>()) {
        const Bubble ball = around(sweep_of_hitbox(simulation, slot));
        hitboxes_of(simulation, entities.find<Hitbox>(slot)->team)
            .add({.primitive = Primitive::sphere, .position = ball.center, .radius = ball.radius}, slot,
                 entities.keys()[slot]);
    }
    for (ColliderSet& team : simulation.scratch<Missile>().hitboxes) {
        team.build();
    }
}

/// The hitbox that the missile meets first; of two at once, that with the lower key.
Touch first_hit(Simulation& simulation, const Missile& missile, Vec3 from, Vec3 to) {
    const ColliderSet& enemies = hitboxes_of(simulation, missile.from_player ? Team::monster : Team::player);
    if (enemies.empty()) return {};
    const Space space = simulation.space();
    const Storage& entities = simulation.entities;
    const MovingBall<Vec3d> sweep{to_double(in_space(from, space)), to_double(in_space(to, space)),
                                  missile.radius};
    const Bubble ball = around(sweep);

    Touch first;
    const auto consider = [&](const OwnedSolid& enemy, const Nearest& /*nearest*/) {
        const std::optional<double> share = first_touch(sweep, sweep_of_hitbox(simulation, enemy.owner));
        if (!share || enemy.owner == entities.slot_of(missile.owner)) return;
        const bool is_first = first.target == no_slot || *share < first.share ||
                              (*share == first.share && enemy.key < entities.keys()[first.target]);
        if (is_first) first = {enemy.owner, *share};
    };
    enemies.visit_near(ball.center, ball.radius, ColliderSet::no_owner, consider);
    return first;
}

/// `max_angle` is the most that it can turn in the step of `dt`.
template <Vector V>
Vec3 homed_in(Space space, Vec3 position, Vec3 velocity, Vec3 target, double max_angle, double dt) {
    const double stride = length(to_double(velocity)) * dt;
    const Vec3d offset = to_double(target) - to_double(in_space(position, space));
    // A missile that can turn about within a step needs no room.
    if (max_angle < pi<double>)
        max_angle *= turn_share(unit(to_double(velocity)), offset, stride / max_angle + stride);
    return unproject(
        homed(project<V>(position, space), project<V>(velocity, space), project<V>(target, space), max_angle),
        space);
}

/// Comes before any missile moves, since a missile may be a target.
void home_missiles(Simulation& simulation) {
    Storage& entities = simulation.entities;
    const Space space = simulation.space();
    const double dt = simulation.exact_dt();
    const auto home = space == Space::xyz ? homed_in<Vec3> : homed_in<Vec2>;
    for (const std::uint32_t slot : entities.with<Missile>()) {
        const Missile& missile = *entities.find<Missile>(slot);
        if (missile.turn_rate == 0) continue;
        const std::optional<Kinematic> target = locate(simulation, missile.target);
        if (!target) continue;
        const Vec3 velocity = home(space, entities.positions[slot], entities.velocities[slot],
                                   target->position, missile.turn_rate * dt, dt);
        write_velocity({entities, slot}, within_world(velocity), space);
    }
}

/// Far from the origin, a missile that starts a leg with every step would lose to rounding with every step.
/// This makes up for that, and begins the next leg where it ends.
Vec3 turn_far_out(StateOf<Missile>& flight, Vec3& remainder, Vec3 step) {
    const Vec3 from = flight.leg_origin;
    const Vec3 to = within_world(from + with_remainder(from, step, remainder));
    remainder = remainder_after(from, step, remainder, to);
    flight.leg_origin = to;
    flight.leg_ticks = 0;
    return to;
}

void fly(Simulation& simulation, std::uint32_t slot, double dt) {
    Storage& entities = simulation.entities;
    const Missile& missile = *entities.find<Missile>(slot);
    StateOf<Missile>& flight = *entities.find_to_write<StateOf<Missile>>(slot);
    const Vec3 from = entities.positions[slot];
    const bool has_turned = missile.turn_rate > 0 && entities.velocities[slot] != flight.leg_velocity;
    match_leg(flight, from, entities.velocities[slot], dt);
    const auto leg_ticks = static_cast<double>(++flight.leg_ticks);
    const Vec3 to =
        has_turned && is_far(in_space(from, simulation.space()))
            ? turn_far_out(flight, entities.remainders[slot], flight.leg_velocity * simulation.dt())
            : position_on_leg(flight.leg_origin, flight.leg_velocity, leg_ticks, dt);
    entities.positions[slot] = to;

    const double tick_rate = simulation.settings.tick_rate;
    const double life_left = missile.lifetime * tick_rate - static_cast<double>(flight.ticks_flown++);
    const Touch touch = first_hit(simulation, missile, from, to);
    if (touch.target != no_slot && touch.share <= life_left) {
        simulation.events.emplace_back(
            MissileHit{entities.identity(slot), entities.identity(touch.target), missile.damage});
        simulation.scratch<Missile>().strikes.push_back({touch.target, missile.damage});
        entities.destroy(slot);
    } else if (life_left < 2 && flight.ticks_flown >= ticks_to_live(missile, tick_rate)) {
        simulation.events.emplace_back(MissileExpired{entities.identity(slot)});
        entities.destroy(slot);
    }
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

}  // namespace

void fly_missiles(Simulation& simulation) {
    Storage& entities = simulation.entities;
    if (entities.any<Missile>()) {
        index_hitboxes(simulation);
        home_missiles(simulation);
        const double dt = simulation.exact_dt();
        for (const std::uint32_t slot : entities.with<Missile>()) {
            fly(simulation, slot, dt);
        }
        deal_damage(simulation);
        simulation.invalidate_indexes();
    }
    for (const std::uint32_t slot : entities.with<Hitbox>()) {
        if (entities.find<Hitbox>(slot)->health == 0) destroy_entity(simulation, {entities, slot});
    }
}

}  // namespace veer::detail
