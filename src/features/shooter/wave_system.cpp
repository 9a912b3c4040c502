// Spawners: when a wave is due, and how its members enter.

#include <algorithm>

#include "features/shooter/flight_system.hpp"
#include "features/shooter/shooter_systems.hpp"
#include "math/hash.hpp"
#include "math/number_text.hpp"
#include "world/entities/editing.hpp"

namespace veer::detail {
namespace {

/// Alive at once. A prefab may send waves of itself, so no count of a scene can bound them.
constexpr std::int64_t most_wave_members = 1'000'000;

/// Null if the spawner has no such wave, as after an edit.
const Wave* wave_numbered(const Spawner& spawner, int number) {
    const auto index = static_cast<std::size_t>(number - 1);
    return index < spawner.waves.size() ? &spawner.waves[index] : nullptr;
}

/// Members that are still to enter count as alive.
void count_survivors(Storage& entities) {
    const auto count = [](Spawner& spawner, int wave, int members) {
        spawner.alive = static_cast<int>(min(std::int64_t{spawner.alive} + members, 1'000'000'000));
        if (wave == spawner.waves_started)
            spawner.survivors = min(spawner.survivors + members, spawner.alive);
    };
    for (const std::uint32_t slot : entities.with<Spawner>()) {
        Spawner& spawner = *entities.find_to_write<Spawner>(slot);
        spawner.survivors = spawner.alive = 0;
        for (const EnteringWave& entering : entities.find<StateOf<Spawner>>(slot)->entering) {
            if (const Wave* wave = wave_numbered(spawner, entering.wave))
                count(spawner, entering.wave, max(wave->count - entering.entered, 0));
        }
    }
    for (const std::uint32_t slot : entities.with<WaveMember>()) {
        const WaveMember& member = *entities.find<WaveMember>(slot);
        if (Spawner* spawner = entities.find_to_write<Spawner>(entities.slot_of(member.spawner)))
            count(*spawner, member.wave, 1);
    }
}

/// The lowest health of all bosses; none if there is no boss.
using BossHealth = std::optional<float>;

void count_boss(const Storage& entities, std::uint32_t slot, BossHealth& lowest) {
    const float health = entities.find<Hitbox>(slot)->health;
    lowest = min(lowest.value_or(health), health);
}

/// A copy of the wave that the spawner in `slot` is to send now, if any. It is empty if its boss has fallen.
std::optional<Wave> due_wave(Simulation& simulation, std::uint32_t slot, BossHealth boss_health) {
    const Spawner& spawner = *simulation.entities.find<Spawner>(slot);
    StateOf<Spawner>& state = *simulation.entities.find_to_write<StateOf<Spawner>>(slot);
    const Wave* next = wave_numbered(spawner, spawner.waves_started + 1);
    if (next == nullptr) return std::nullopt;
    Wave wave = *next;
    std::int64_t waited = wave.time || spawner.waves_started == 0 ? state.ticks : state.ticks_waited - 1;
    if (wave.boss_health) {
        if (const Hitbox* own = simulation.entities.find<Hitbox>(slot)) boss_health = own->health;
        if (state.has_seen_boss && !boss_health) {
            wave.count = 0;
            return wave;
        }
        if (state.ticks_boss_weak == 0 && !(boss_health && *boss_health <= *wave.boss_health))
            return std::nullopt;
        waited = state.ticks_boss_weak++;
    }
    const std::int64_t wait = ticks_in(wave.time.value_or(0) + wave.delay, simulation.settings.tick_rate);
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
    entities.positions.edit(slot) = within_world(to_float(to_double(front) + offset));
}

/// Has the members of wave `number` from `first` to `end` enter. False if some could not.
bool send_members(Simulation& simulation, std::uint32_t slot, const Wave& wave, int number, int first,
                  int end, BossHealth& boss_health) {
    Storage& entities = simulation.entities;
    const std::uint32_t prefab = prefab_for(simulation, slot, "Spawner.waves", number - 1, wave.prefab);
    if (prefab == no_slot) return false;
    const std::int64_t room = min(most_wave_members - entities.pool(id_of<WaveMember>).size(),
                                  std::int64_t{most_entities} - entities.size());
    const int granted = first + static_cast<int>(clamp(room, 0, end - first));
    const Vec3 front = entities.positions[slot] + wave.offset;

    for (int index = first; index < granted; ++index) {
        const std::uint32_t member =
            copy_entity(simulation, {simulation.prefabs, prefab}, make_up_id(simulation, wave.prefab));
        store_component(simulation, {entities, member}, WaveMember{entities.handle(slot), number});
        line_up(simulation, member, wave, index, front);
        if (entities.has<Boss>(member)) count_boss(entities, member, boss_health);
        if (MonsterAI* monster = entities.find_to_write<MonsterAI>(member)) {
            const double share = random_unit(simulation.settings.seed, entities.keys()[slot], number, index);
            monster->shoot_cooldown =
                min(monster->shoot_cooldown + share * wave.first_shot_spread, max_cooldown_seconds);
        }
    }
    if (granted == end) return true;
    simulation.warn(
        {ErrorCode::limit_exceeded,
         {simulation.names.brief(entities.id(slot))},
         {"could not spawn ", NumberText(wave.count - granted), " monsters; the world is at its limit"}});
    return false;
}

/// The end of the members from `first` on that are due `age` ticks after their wave began.
int members_due(const Wave& wave, int first, std::int64_t age, double tick_rate) {
    while (first < wave.count && ticks_in(first * wave.interval, tick_rate) <= age) {
        ++first;
    }
    return first;
}

void store_entering(Simulation& simulation, std::uint32_t slot, const std::vector<EnteringWave>& entering) {
    const StateOf<Spawner>& old = *simulation.entities.find<StateOf<Spawner>>(slot);
    StateOf<Spawner> state{old.ticks, old.ticks_waited, old.ticks_boss_weak, old.has_seen_boss};
    const Field& list = *field_named(simulation.spec(id_of<StateOf<Spawner>>).record, "entering");
    borrow_list(list, {std::as_bytes(std::span(entering)).data(), entering.size()}, &state);
    store_component(simulation, {simulation.entities, slot}, state);
}

void begin_wave(Simulation& simulation, std::uint32_t slot, const Wave& wave,
                std::vector<EnteringWave>& entering, BossHealth& boss_health) {
    Storage& entities = simulation.entities;
    const int number = ++entities.find_to_write<Spawner>(slot)->waves_started;
    const int due = members_due(wave, 0, 0, simulation.settings.tick_rate);
    const std::uint32_t before = entities.size();
    const bool goes_on =
        send_members(simulation, slot, wave, number, 0, due, boss_health) && due < wave.count;
    const int count = goes_on ? wave.count : static_cast<int>(entities.size() - before);

    Spawner& spawner = *entities.find_to_write<Spawner>(slot);
    StateOf<Spawner>& state = *entities.find_to_write<StateOf<Spawner>>(slot);
    spawner.survivors = count;
    spawner.alive = min(spawner.alive + count, 1'000'000'000);
    state.ticks_waited = state.ticks_boss_weak = 0;
    if (goes_on) entering.push_back({number, due, state.ticks});
    simulation.events.emplace_back(WaveStarted{entities.identity(slot), number, count});
}

void continue_waves(Simulation& simulation, std::uint32_t slot, std::vector<EnteringWave>& entering,
                    BossHealth& boss_health) {
    const Storage& entities = simulation.entities;
    const std::int64_t now = entities.find<StateOf<Spawner>>(slot)->ticks;
    std::size_t kept = 0;
    for (const EnteringWave& each : entering) {
        const Wave* listed = wave_numbered(*entities.find<Spawner>(slot), each.wave);
        if (listed == nullptr) continue;
        const Wave wave = *listed;
        const int due = members_due(wave, each.entered, now - each.began, simulation.settings.tick_rate);
        if (due > each.entered &&
            !send_members(simulation, slot, wave, each.wave, each.entered, due, boss_health))
            continue;
        if (due < wave.count) entering[kept++] = {each.wave, due, each.began};
    }
    entering.resize(kept);
}

}  // namespace

void send_waves(Simulation& simulation) {
    Storage& entities = simulation.entities;
    count_survivors(entities);
    ShooterScratch& scratch = simulation.scratch<Missile>();
    scratch.turns.clear();
    for (const std::uint32_t slot : entities.with<Spawner>()) {
        const Spawner& spawner = *entities.find<Spawner>(slot);
        if (!spawner.enabled) continue;
        StateOf<Spawner>& state = *entities.find_to_write<StateOf<Spawner>>(slot);
        ++state.ticks;
        state.ticks_waited = spawner.survivors == 0 ? state.ticks_waited + 1 : 0;
        scratch.turns.push_back({entities.keys()[slot], slot});
    }
    sort_turns(simulation);
    BossHealth boss_health;
    for (const std::uint32_t slot : entities.with<Boss>()) {
        count_boss(entities, slot, boss_health);
    }
    for (const ShooterScratch::Turn& turn : scratch.turns) {
        const List<EnteringWave>& before = entities.find<StateOf<Spawner>>(turn.slot)->entering;
        const bool was_entering = !before.empty();
        scratch.entering.assign(before.begin(), before.end());
        continue_waves(simulation, turn.slot, scratch.entering, boss_health);
        while (const std::optional<Wave> wave = due_wave(simulation, turn.slot, boss_health)) {
            begin_wave(simulation, turn.slot, *wave, scratch.entering, boss_health);
        }
        if (was_entering || !scratch.entering.empty())
            store_entering(simulation, turn.slot, scratch.entering);
    }
    if (!boss_health) return;
    for (const ShooterScratch::Turn& turn : scratch.turns) {
        entities.find_to_write<StateOf<Spawner>>(turn.slot)->has_seen_boss = true;
    }
}

}  // namespace veer::detail
