// The course of a level: bosses' phases, the play area and waves.

#include "features/shooter/flight_system.hpp"
#include "features/shooter/shooter_systems.hpp"
#include "math/hash.hpp"
#include "math/number_text.hpp"
#include "world/entities/editing.hpp"
#include "world/steering/steerer.hpp"

namespace veer::detail {
namespace {

/// Alive at once. A prefab may send waves of itself, so no count of a scene can bound them.
constexpr std::int64_t most_wave_members = 1'000'000;

/// The prefab's slot, or no_slot and a warning that names item `index` of `list` on the entity in `slot`.
std::uint32_t prefab_for(Simulation& simulation, std::uint32_t slot, std::string_view list, int index,
                         Name name) {
    const std::uint32_t prefab = simulation.prefabs.slot_of(name);
    if (prefab != no_slot) return prefab;
    simulation.warn({ErrorCode::not_found,
                     {simulation.names.brief(simulation.entities.id(slot)), ".", list, "[", NumberText(index),
                      "].prefab"},
                     {"there is no prefab \"", simulation.names.brief(name), "\""}});
    return no_slot;
}

/// Gives the boss the prefab's component, if there is one.
template <class Component>
void adopt(Simulation& simulation, std::uint32_t slot, std::uint32_t prefab) {
    const Component* stored = simulation.prefabs.find<Component>(prefab);
    if (stored == nullptr) return;
    Component component = *stored;
    if constexpr (std::is_same_v<Component, MonsterAI>) {
        const MonsterAI* before = simulation.entities.find<MonsterAI>(slot);
        if (before != nullptr) component.current_target = before->current_target;
        simulation.entities.pool(id_of<StateOf<MonsterAI>>).erase(slot);  // Ends a burst of the old phase.
    }
    const Place place{simulation.entities, slot};
    const Status fits = check_component(simulation, place, id_of<Component>, &component);
    if (fits) return store_component(simulation, place, component);
    simulation.warn({fits.error().code(),
                     {simulation.names.brief(simulation.entities.id(slot)), ".Boss.phases"},
                     {fits.error().message()}});
}

void begin_phase(Simulation& simulation, std::uint32_t slot, Boss& boss) {
    const int index = boss.phase++;
    simulation.events.emplace_back(PhaseChanged{simulation.entities.identity(slot), boss.phase});
    const std::uint32_t prefab =
        prefab_for(simulation, slot, "Boss.phases", index, boss.phases[index].prefab);
    adopt<MonsterAI>(simulation, slot, prefab);
    adopt<MovementPattern>(simulation, slot, prefab);
    adopt<MeshPrimitive>(simulation, slot, prefab);
}

bool has_left_every_area(const Simulation& simulation, std::uint32_t slot) {
    const Storage& entities = simulation.entities;
    const Space space = simulation.space();
    const Vec3 position = in_space(entities.positions[slot], space);
    Vec3 velocity = entities.velocities[slot];
    float radius = entities.has<Hitbox>(slot) ? hitbox_radius(simulation, slot) : 0;

    // A missile that homes may turn back; its lifetime ends it.
    const Missile* missile = entities.find<Missile>(slot);
    if (missile != nullptr && missile->turn_rate > 0 && locate(simulation, missile->target)) return false;

    // A swing over the edge comes back, so the whole width of the swing must be outside.
    const MovementPattern* path = entities.find<MovementPattern>(slot);
    if (path != nullptr && (path->pattern == PatternKind::sine || path->pattern == PatternKind::zigzag)) {
        radius += 2 * path->amplitude;
        velocity = unit(in_space(path->direction, space)) * path->speed;
    }
    for (const Aabb& area : simulation.scratch<Missile>().areas) {
        if (!has_left(area.low, area.high, position, velocity, radius)) return false;
    }
    return true;
}

void count_survivors(Storage& entities) {
    for (const std::uint32_t slot : entities.with<Spawner>()) {
        entities.find_to_write<Spawner>(slot)->survivors = 0;
        entities.find_to_write<Spawner>(slot)->alive = 0;
    }
    for (const std::uint32_t slot : entities.with<WaveMember>()) {
        const WaveMember& member = *entities.find<WaveMember>(slot);
        Spawner* spawner = entities.find_to_write<Spawner>(entities.slot_of(member.spawner));
        if (spawner == nullptr) continue;
        ++spawner->alive;
        if (member.wave == spawner->waves_started) ++spawner->survivors;
    }
}

/// A copy of the wave that the spawner in `slot` is to send now, if any.
std::optional<Wave> due_wave(const Simulation& simulation, std::uint32_t slot) {
    const Spawner& spawner = *simulation.entities.find<Spawner>(slot);
    const StateOf<Spawner>& state = *simulation.entities.find<StateOf<Spawner>>(slot);
    if (static_cast<std::size_t>(spawner.waves_started) >= spawner.waves.size()) return std::nullopt;
    const Wave& wave = spawner.waves[spawner.waves_started];
    const std::int64_t wait = ticks_in(wave.time.value_or(0) + wave.delay, simulation.settings.tick_rate);
    const std::int64_t waited =
        wave.time || spawner.waves_started == 0 ? state.ticks : state.ticks_waited - 1;
    return waited >= wait ? std::optional(wave) : std::nullopt;
}

/// Puts a new monster in its place in the formation. A serpent lies along its leader's path.
void line_up(Simulation& simulation, std::uint32_t slot, const Wave& wave, int index, Vec3 front) {
    Storage& entities = simulation.entities;
    const Space space = simulation.space();
    const MovementPattern* own = entities.find<MovementPattern>(slot);
    MovementPattern path = own != nullptr ? *own : MovementPattern();
    const Bearing bearing = bearing_of(in_space(path.direction, space), space);
    Vec3d offset = place_in(wave.formation, index, wave.count, wave.spacing, bearing);

    if (wave.formation == WaveFormation::serpent && own != nullptr && path.speed > 0) {
        const PatternOptions<Vec3d> options{path.pattern,   {},        path.speed, path.amplitude,
                                            path.frequency, path.phase};
        const double behind = index * static_cast<double>(wave.spacing) / path.speed;
        offset = along_path(-behind, bearing, options);
        path.phase = static_cast<float>(phase_behind(behind, options));
        store_component(simulation, {entities, slot}, path);
    }
    ensure_component(simulation, {entities, slot}, id_of<Transform>);
    entities.positions[slot] = within_world(to_float(to_double(front) + offset));
}

void send_wave(Simulation& simulation, std::uint32_t slot, const Wave& wave) {
    Storage& entities = simulation.entities;
    const int number = ++entities.find_to_write<Spawner>(slot)->waves_started;
    const std::uint32_t prefab = prefab_for(simulation, slot, "Spawner.waves", number - 1, wave.prefab);
    const int wanted = prefab == no_slot ? 0 : wave.count;
    const std::int64_t room = min(most_wave_members - entities.pool(id_of<WaveMember>).size(),
                                  std::int64_t{most_entities} - entities.size());
    const auto count = static_cast<int>(clamp(room, 0, wanted));
    const Vec3 front = entities.positions[slot] + wave.offset;

    for (int index = 0; index < count; ++index) {
        const std::uint32_t member =
            copy_entity(simulation, {simulation.prefabs, prefab}, make_up_id(simulation, wave.prefab));
        store_component(simulation, {entities, member}, WaveMember{entities.handle(slot), number});
        line_up(simulation, member, wave, index, front);
        if (MonsterAI* monster = entities.find_to_write<MonsterAI>(member)) {
            const double share = random_unit(simulation.settings.seed, entities.keys()[slot], number, index);
            monster->shoot_cooldown =
                min(monster->shoot_cooldown + share * wave.first_shot_spread, max_cooldown_seconds);
        }
    }
    entities.find_to_write<Spawner>(slot)->survivors = count;
    entities.find_to_write<Spawner>(slot)->alive += count;
    entities.find_to_write<StateOf<Spawner>>(slot)->ticks_waited = 0;
    simulation.events.emplace_back(WaveStarted{entities.identity(slot), number, count});
    if (count == wanted) return;
    simulation.warn(
        {ErrorCode::limit_exceeded,
         {simulation.names.brief(entities.id(slot))},
         {"could not spawn ", NumberText(wanted - count), " monsters; the world is at its limit"}});
}

}  // namespace

void change_phases(Simulation& simulation) {
    Storage& entities = simulation.entities;
    for (const std::uint32_t slot : entities.with<Boss>()) {
        Boss& boss = *entities.find_to_write<Boss>(slot);
        const float health = entities.find<Hitbox>(slot)->health;
        while (static_cast<std::size_t>(boss.phase) < boss.phases.size() &&
               health <= boss.phases[boss.phase].health) {
            begin_phase(simulation, slot, boss);
        }
    }
}

void clear_play_area(Simulation& simulation) {
    Storage& entities = simulation.entities;
    const Space space = simulation.space();
    simulation.scratch<Missile>().areas.clear();
    for (const std::uint32_t slot : entities.with<PlayArea>()) {
        const PlayArea& area = *entities.find<PlayArea>(slot);
        simulation.scratch<Missile>().areas.push_back({in_space(area.min, space), in_space(area.max, space)});
    }
    for (const std::uint32_t slot : entities.with<Transform>()) {
        if (entities.has<PlayArea>(slot) || !has_left_every_area(simulation, slot)) continue;
        if (entities.has<Missile>(slot)) {
            simulation.events.emplace_back(MissileExpired{entities.identity(slot)});
            entities.destroy(slot);
        } else {
            destroy_entity(simulation, {entities, slot});
        }
    }
    simulation.invalidate_indexes();
}

void send_waves(Simulation& simulation) {
    Storage& entities = simulation.entities;
    count_survivors(entities);
    std::vector<ShooterScratch::Turn>& turns = simulation.scratch<Missile>().turns;
    turns.clear();
    for (const std::uint32_t slot : entities.with<Spawner>()) {
        const Spawner& spawner = *entities.find<Spawner>(slot);
        if (!spawner.enabled) continue;
        StateOf<Spawner>& state = *entities.find_to_write<StateOf<Spawner>>(slot);
        ++state.ticks;
        state.ticks_waited = spawner.survivors == 0 ? state.ticks_waited + 1 : 0;
        turns.push_back({entities.keys()[slot], slot});
    }
    sort_turns(simulation);
    for (const ShooterScratch::Turn& turn : turns) {
        while (const std::optional<Wave> wave = due_wave(simulation, turn.slot)) {
            send_wave(simulation, turn.slot, *wave);
        }
    }
}

}  // namespace veer::detail
