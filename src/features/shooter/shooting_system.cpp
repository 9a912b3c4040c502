#include "features/shooter/bullet_pattern_system.hpp"
#include "features/shooter/flight_system.hpp"
#include "features/shooter/shooter_systems.hpp"
#include "world/commands/commands.hpp"
#include "world/entities/editing.hpp"
#include "world/steering/steerer.hpp"

namespace veer::detail {
namespace {

/// Volleys that one entity fires in this step, whether a monster or a command asked for them.
struct Order {
    std::uint32_t slot = 0;
    Aim aim = Aim::forward;
    Target target;
    Vec3 muzzle_offset;
    MissileSettings missile;
    Volley volley;
    std::int64_t volleys = 1;
    std::int64_t volleys_before = 0;
    Team team_without_hitbox = Team::monster;
};

MissileLaunch<Vec3> aim(const Simulation& simulation, const Order& order) {
    const Space space = simulation.space();
    const Vec3 position = simulation.entities.positions[order.slot];
    Shooter<Vec3> shooter{.position = in_space(position, space),
                          .rotation = simulation.entities.rotations[order.slot]};
    const std::optional<Kinematic> target = locate(simulation, order.target);
    if (target) shooter.target = AimTarget<Vec3>{target->position, target->velocity};

    MissileLaunch<Vec3> launch = missile_for(shooter, {.aim = order.aim,
                                                       .muzzle_offset = in_space(order.muzzle_offset, space),
                                                       .direction = in_space(order.missile.direction, space),
                                                       .speed = order.missile.speed});
    launch.position = within_world(carrying(launch.position, position + order.muzzle_offset, space));
    return launch;
}

void carry_out(Simulation& simulation, Launcher& launcher, const Order& order) {
    const MissileLaunch<Vec3> launch = aim(simulation, order);
    const Bearing bearing = bearing_of(launch.direction, simulation.space());
    const Identity owner = simulation.entities.identity(order.slot);
    const Hitbox* hitbox = simulation.entities.find<Hitbox>(order.slot);
    const Missile missile =
        missile_of(order.missile, owner.handle, hitbox != nullptr ? hitbox->team : order.team_without_hitbox,
                   order.target);

    const int count = order.volley.count;
    const std::int64_t fired = grant_shots(simulation, owner.id, order.volleys * count);
    for (std::int64_t shot = 0; shot < fired; ++shot) {
        const double angle =
            shot_angle(order.volley, static_cast<int>(shot % count), order.volleys_before + shot / count);
        const Vec3d heading = angle == 0 ? bearing.ahead : turned(bearing, angle);
        const Vec3 velocity = angle == 0 ? launch.velocity : to_float(heading * order.missile.speed);
        launcher.launch(missile, owner, {launch.position, launch.rotation}, velocity, to_float(heading));
    }
}

void fire_weapon(Simulation& simulation, Launcher& launcher, const ShooterScratch::Trigger& trigger) {
    Storage& entities = simulation.entities;
    const std::uint32_t slot = entities.slot_of(trigger.entity);
    if (slot == no_slot) return;  // It was destroyed in this step, with an event.
    const bool is_armed = entities.has<Weapon>(slot);
    const Weapon weapon = is_armed ? *entities.find<Weapon>(slot) : Weapon();
    const std::int64_t before = is_armed ? entities.find_to_write<StateOf<Weapon>>(slot)->volleys_fired++ : 0;
    carry_out(simulation, launcher,
              {.slot = slot,
               .target = nearest_tagged(simulation, slot, weapon.target_tag, {}),
               .muzzle_offset = weapon.muzzle_offset,
               .missile = {.damage = weapon.damage,
                           .speed = weapon.speed,
                           .direction = trigger.direction.value_or(weapon.direction),
                           .lifetime = weapon.lifetime,
                           .radius = weapon.radius,
                           .turn_rate = weapon.turn_rate,
                           .acceleration = weapon.acceleration,
                           .angular_velocity = weapon.angular_velocity,
                           .stops_at_solids = weapon.stops_at_solids},
               .volley = weapon.volley,
               .volleys_before = before,
               .team_without_hitbox = Team::player});
}

void choose_target(Simulation& simulation, std::uint32_t slot, MonsterAI& monster) {
    const Storage& entities = simulation.entities;
    const Target target = find_target(simulation, slot, monster);
    if (target.entity() != monster.current_target) {
        const Identity chosen = entities.identity(entities.slot_of(target.entity()));
        simulation.events.emplace_back(TargetChanged{entities.identity(slot), chosen});
    }
    monster.current_target = target.entity();
    monster.has_target = target.is_point() || !target.entity().empty();
}

/// Runs the monster's timers, and gives the number of volleys that are due.
std::int64_t count_down(MonsterAI& monster, StateOf<MonsterAI>& state, double dt) {
    const CooldownStep step = advance_cooldown(monster.shoot_cooldown, monster.shoot_interval, dt);
    monster.shoot_cooldown = step.cooldown;
    const BurstStep burst = advance_burst({.left = state.burst_left, .cooldown = state.burst_cooldown},
                                          step.shots, monster.burst_count, monster.burst_interval, dt);
    state.burst_left = burst.left;
    state.burst_cooldown = burst.cooldown;
    return burst.volleys;
}

void fire_monster(Simulation& simulation, Launcher& launcher, const ShooterScratch::Turn& turn) {
    const MonsterAI& monster = *simulation.entities.find<MonsterAI>(turn.slot);
    std::int64_t& fired = simulation.entities.find_to_write<StateOf<MonsterAI>>(turn.slot)->volleys_fired;
    const std::int64_t before = std::exchange(fired, fired + turn.volleys);
    carry_out(simulation, launcher,
              {.slot = turn.slot,
               .aim = monster.aim,
               .target = monster.target.is_point() ? monster.target : monster.current_target,
               .muzzle_offset = monster.muzzle_offset,
               .missile = monster.missile,
               .volley = monster.volley,
               .volleys = turn.volleys,
               .volleys_before = before});
}

void shoot(Simulation& simulation) {
    Storage& entities = simulation.entities;
    ShooterScratch& scratch = simulation.scratch<Missile>();
    scratch.turns.clear();
    for (const std::uint32_t slot : entities.with<MonsterAI>()) {
        MonsterAI& monster = *entities.find_to_write<MonsterAI>(slot);
        choose_target(simulation, slot, monster);
        const std::int64_t volleys =
            count_down(monster, *entities.find_to_write<StateOf<MonsterAI>>(slot), simulation.exact_dt());
        if (volleys > 0) scratch.turns.push_back({entities.keys()[slot], slot, volleys});
    }
    sort_turns(simulation);

    // Players come first, so that monsters at a limit do not disarm them.
    Launcher launcher(simulation);
    scratch.shots_left = most_shots_a_step;
    for (const ShooterScratch::Trigger& trigger : scratch.triggers) {
        fire_weapon(simulation, launcher, trigger);
    }
    for (const ShooterScratch::Turn& turn : scratch.turns) {
        fire_monster(simulation, launcher, turn);
    }
    if (has_scripted_shots(simulation)) fire_scripted_shots(simulation, launcher);
}

struct FireArguments {
    EntityRef entity_id;
    std::optional<Vec3> direction;
};

constexpr Field fire_fields[] = {
    field<&FireArguments::entity_id>("entityId", "Who fires.").required(),
    field<&FireArguments::direction>("direction", "Where to. None: where its Weapon points."),
};

Status pull_trigger(Simulation& simulation, const QueuedCommand& command) {
    const auto& arguments = as<FireArguments>(command.arguments());
    const Result<std::uint32_t> slot = find_subject(simulation, arguments.entity_id);
    VEER_TRY(slot);
    if (!simulation.entities.has<Transform>(*slot)) return missing_component(Transform::type_name);
    if (arguments.direction) VEER_TRY(check_direction("direction", *arguments.direction, simulation.space()));
    simulation.scratch<Missile>().triggers.push_back(
        {simulation.entities.handle(*slot), arguments.direction});
    return {};
}

bool has_triggers(const Simulation& simulation) {
    return simulation.has_scratch<Missile>() && !simulation.scratch<Missile>().triggers.empty();
}

}  // namespace

void register_shooting(Catalog& catalog) {
    const auto release_triggers = [](Simulation& simulation) {
        simulation.scratch<Missile>().triggers.clear();
    };
    const auto has_shooters = [](const Simulation& simulation) {
        return simulation.entities.any<MonsterAI>() || has_triggers(simulation) ||
               has_scripted_shots(simulation);
    };
    catalog.add_command(
        {record<FireArguments>("fire", "Fires an entity's Weapon once.", fire_fields), pull_trigger});
    catalog.add_system({.name = "release triggers",
                        .phase = Phase::before_steering,
                        .order = -1,
                        .has_work = has_triggers,
                        .run = release_triggers});
    catalog.add_system({.name = "shoot", .phase = Phase::contact, .has_work = has_shooters, .run = shoot});
}

}  // namespace veer::detail
