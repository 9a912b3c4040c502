#include "behaviors/monster.hpp"
#include "math/number_text.hpp"
#include "world/components/shooter.hpp"
#include "world/editing.hpp"
#include "world/geometry.hpp"
#include "world/steerer.hpp"
#include "world/systems/systems.hpp"

namespace veer::detail {
namespace {

std::uint32_t nearest_tagged(Simulation& simulation, std::uint32_t slot, const MonsterAI& monster) {
    const Storage& entities = simulation.entities;
    RetargetOptions options{.retarget_margin = monster.retarget_margin};
    const std::uint32_t current = entities.slot_of(monster.current_target);
    if (current != no_slot) options.current = entities.keys()[current];

    TargetPicker picker(options);
    const std::span<const std::uint32_t> candidates =
        simulation.tags.placed_with(entities, monster.target_tag);
    for (const std::uint32_t other : candidates) {
        const Vec3 offset =
            in_space(entities.positions[other] - entities.positions[slot], simulation.space());
        if (other != slot) picker.consider(entities.keys()[other], length(offset));
    }
    const std::optional<std::uint64_t> chosen = picker.choice();
    for (const std::uint32_t other : candidates) {
        if (entities.keys()[other] == chosen) return other;
    }
    return no_slot;
}

void choose_target(Simulation& simulation, std::uint32_t slot, MonsterAI& monster) {
    const Storage& entities = simulation.entities;
    std::uint32_t target = entities.slot_of(monster.target.entity());
    if (!entities.has<Transform>(target)) {
        target = monster.target.is_point() ? no_slot : nearest_tagged(simulation, slot, monster);
    }
    const Identity chosen = entities.identity(target);
    if (chosen.handle != monster.current_target.handle()) {
        simulation.events.emplace_back(TargetChanged{entities.identity(slot), chosen});
    }
    monster.current_target = chosen.handle;
    monster.has_target = target != no_slot || monster.target.is_point();
}

MissileLaunch<Vec3> aim(const Simulation& simulation, std::uint32_t slot, const MonsterAI& monster) {
    const Space space = simulation.space();
    const Vec3 position = simulation.entities.positions[slot];
    Shooter<Vec3> shooter{.position = in_space(position, space),
                          .rotation = simulation.entities.rotations[slot]};
    const std::optional<Sighting> target =
        sight(simulation, monster.target.is_point() ? monster.target : Target(monster.current_target));
    if (target) shooter.target = AimTarget<Vec3>{target->position, target->velocity};

    MissileLaunch<Vec3> launch =
        missile_for(shooter, {.aim = monster.aim,
                              .muzzle_offset = in_space(monster.muzzle_offset, space),
                              .direction = in_space(monster.missile.direction, space),
                              .speed = monster.missile.speed});
    launch.position = within_world(carrying(launch.position, position + monster.muzzle_offset, space));
    return launch;
}

/// False if the world has no room for it.
bool spawn_missile(Simulation& simulation, std::uint32_t owner, const MissileLaunch<Vec3>& launch,
                   const MissileSettings& settings) {
    Storage& entities = simulation.entities;
    if (entities.pool(id_of<Missile>).size() >= most_missiles || entities.size() >= most_entities)
        return false;

    const Place place{entities, entities.create(make_up_id(simulation, "Missile"))};
    store_component(simulation, place, Transform{launch.position, launch.rotation});
    store_component(simulation, place,
                    Missile{.velocity = launch.velocity,
                            .owner = entities.handle(owner),
                            .damage = settings.damage,
                            .lifetime = settings.lifetime});
    simulation.events.emplace_back(MissileSpawned{.entity = entities.identity(place.slot),
                                                  .owner = entities.identity(owner),
                                                  .position = launch.position,
                                                  .velocity = launch.velocity,
                                                  .damage = settings.damage,
                                                  .lifetime = settings.lifetime});
    return true;
}

}  // namespace

void shoot(Simulation& simulation) {
    Storage& entities = simulation.entities;
    for (const std::uint32_t slot : entities.with<MonsterAI>()) {
        MonsterAI& monster = *entities.find_to_write<MonsterAI>(slot);
        choose_target(simulation, slot, monster);
        const CooldownStep step =
            advance_cooldown(monster.shoot_cooldown, monster.shoot_interval, simulation.exact_dt());
        monster.shoot_cooldown = step.cooldown;
        if (step.shots == 0) continue;

        const MissileLaunch<Vec3> launch = aim(simulation, slot, monster);
        std::int64_t unfired = step.shots;
        while (unfired > 0 && spawn_missile(simulation, slot, launch, monster.missile)) {
            --unfired;
        }
        if (unfired == 0) continue;
        simulation.warn({ErrorCode::limit_exceeded,
                         {simulation.names.brief(entities.id(slot))},
                         {"could not spawn ", NumberText(unfired), " missiles; the world is at its limit"}});
    }
}

}  // namespace veer::detail
