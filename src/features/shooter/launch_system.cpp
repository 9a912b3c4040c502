#include "features/shooter/launch_system.hpp"

#include "features/shooter/flight_system.hpp"
#include "math/number_text.hpp"
#include "world/entities/editing.hpp"

namespace veer::detail {
namespace {

std::int64_t room_for_missiles(const Storage& entities) {
    const std::int64_t missiles = entities.pool(id_of<Missile>).size();
    return max(min(most_missiles - missiles, std::int64_t{most_entities} - entities.size()), 0);
}

bool are_alike(const Missile& a, const Missile& b) {
    const auto same = [](auto first, auto second) {
        return first == second && sign_bit(first) == sign_bit(second);
    };
    return a.owner == b.owner && same(a.angular_velocity, b.angular_velocity) &&
           same(a.acceleration, b.acceleration) && same(a.lifetime, b.lifetime) && same(a.radius, b.radius) &&
           same(a.damage, b.damage) && same(a.turn_rate, b.turn_rate) && a.from_player == b.from_player &&
           a.stops_at_solids == b.stops_at_solids && a.target == b.target;
}

}  // namespace

Missile missile_of(const MissileSettings& settings, EntityRef owner, Team team, const Target& target) {
    return {.owner = owner,
            .from_player = team == Team::player,
            .damage = settings.damage,
            .lifetime = settings.lifetime,
            .radius = settings.radius,
            .turn_rate = settings.turn_rate,
            .target = settings.turn_rate > 0 ? target : Target(),
            .acceleration = settings.acceleration,
            .angular_velocity = settings.angular_velocity,
            .stops_at_solids = settings.stops_at_solids};
}

std::int64_t grant_shots(Simulation& simulation, Name shooter, std::int64_t wanted) {
    std::int64_t& shots_left = simulation.scratch<Missile>().shots_left;
    const std::int64_t room = room_for_missiles(simulation.entities);
    const std::int64_t granted = min(wanted, min(room, shots_left));
    shots_left -= granted;
    if (granted == wanted) return granted;

    const NameText id = simulation.names.brief(shooter);
    const NumberText rest(wanted - granted);
    if (granted == room) {
        simulation.warn({ErrorCode::limit_exceeded,
                         {id},
                         {"could not spawn ", rest, " missiles; the world is at its limit"}});
    } else {
        simulation.warn(
            {ErrorCode::limit_exceeded,
             {id},
             {"held back ", rest, " shots; a step fires at most ", NumberText(most_shots_a_step)}});
    }
    return granted;
}

std::uint32_t Launcher::find_twin(const Missile& missile) const {
    for (const std::uint32_t slot : std::span(kinds_).first(min(kinds_made_, kinds_.size()))) {
        if (are_alike(*simulation_.entities.find<Missile>(slot), missile)) return slot;
    }
    return no_slot;
}

std::uint32_t Launcher::launch(const Missile& missile, const Identity& owner, const Transform& start,
                               Vec3 velocity, Vec3 heading) {
    Storage& entities = simulation_.entities;
    const std::uint32_t slot = entities.create(make_up_id(simulation_, stem_));
    if (const std::uint32_t twin = find_twin(missile); twin != no_slot) {
        static constexpr std::array<std::byte, sizeof(StateOf<Missile>)> no_flight{};
        entities.pool(id_of<Transform>).share(slot, twin);
        entities.pool(id_of<Missile>).share(slot, twin);
        entities.pool(id_of<StateOf<Missile>>).put(slot, no_flight, false);
    } else {
        store_component(simulation_, {entities, slot}, missile);
        kinds_[kinds_made_++ % kinds_.size()] = slot;
    }
    velocity = within_world(in_space(velocity, simulation_.space()));
    entities.positions.edit(slot) = start.position;
    entities.rotations.edit(slot) = start.rotation;
    entities.velocities.edit(slot) = velocity;
    entities.forwards.edit(slot) =
        is_zero(velocity) ? in_space(heading, simulation_.space()) : unit(velocity);
    simulation_.events.emplace_back(MissileSpawned{.entity = entities.identity(slot),
                                                   .owner = owner,
                                                   .position = start.position,
                                                   .velocity = velocity,
                                                   .damage = missile.damage,
                                                   .lifetime = missile.lifetime,
                                                   .from_player = missile.from_player});
    return slot;
}

}  // namespace veer::detail
