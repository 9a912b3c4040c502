// The course of a level: bosses' phases and the play area.

#include "features/shooter/bullet_pattern_system.hpp"
#include "features/shooter/flight_system.hpp"
#include "features/shooter/shooter_systems.hpp"
#include "math/number_text.hpp"
#include "simd/parallel.hpp"
#include "world/entities/editing.hpp"
#include "world/steering/impulse.hpp"
#include "world/steering/steerer.hpp"

namespace veer::detail {
namespace {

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
    // It fits any entity, and checking it again would compile it.
    if (const BulletPattern* pattern = simulation.prefabs.find<BulletPattern>(prefab)) {
        reset_script(simulation, slot);
        store_component(simulation, {simulation.entities, slot}, *pattern);
    }
    adopt<MovementPattern>(simulation, slot, prefab);
    adopt<MeshPrimitive>(simulation, slot, prefab);
}

bool has_left_every_area(const Simulation& simulation, std::uint32_t slot) {
    const Storage& entities = simulation.entities;
    const Space space = simulation.space();
    const Vec3 position = in_space(entities.positions[slot], space);
    Vec3 velocity = own_velocity(entities, slot);
    float radius = entities.has<Hitbox>(slot) ? hitbox_radius(simulation, slot) : 0;

    if (is_steered_by_script(entities, slot)) return false;
    if (const Missile* missile = entities.find<Missile>(slot)) {
        // One that homes may turn back; its lifetime ends it.
        if (missile->turn_rate > 0 && locate(simulation, missile->target)) return false;
        // One with over a quarter turn still to make may come round, unless its widest circle is outside.
        const auto flown = static_cast<double>(entities.find<StateOf<Missile>>(slot)->ticks_flown);
        const float turn_rate = abs(missile->angular_velocity);
        const double seconds_left = missile->lifetime - flown * simulation.exact_dt();
        if (turn_rate * seconds_left > pi<double> / 2) {
            const float top_speed =
                length(velocity) + max(missile->acceleration, 0) * static_cast<float>(seconds_left);
            radius = 2 * top_speed / turn_rate;
        }
    }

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

/// Nearly everything is inside the first area, so tasks find that out by the fewest operations.
void mark_outsiders(const Simulation& simulation, Aabb area, std::vector<std::uint64_t>& outside) {
    constexpr std::size_t words_a_task = 256;
    constexpr Vec3 endless{infinity<float>, infinity<float>, infinity<float>};
    const Vec3 low = carrying(area.low, endless * -1.0F, simulation.space());
    const Vec3 high = carrying(area.high, endless, simulation.space());
    const std::span<const Vec3> positions = simulation.entities.positions;
    const Pool& placed = simulation.entities.pool(id_of<Transform>);
    outside.resize((positions.size() + 63) / 64);
    parallel_ranges(simulation.machine.executor, outside.size(), words_a_task,
                    [&](std::size_t begin, std::size_t end) {
                        for (std::size_t word = begin; word < end; ++word) {
                            std::uint64_t bits = 0;
                            for (const std::uint32_t slot : SetBits(placed.members(word), word)) {
                                const Vec3& at = positions[slot];
                                if (at.x < low.x || at.x > high.x || at.y < low.y || at.y > high.y ||
                                    at.z < low.z || at.z > high.z) [[unlikely]]
                                    bits |= bit_of(slot);
                            }
                            outside[word] = bits;
                        }
                    });
}

}  // namespace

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
    std::vector<std::uint64_t>& outside = simulation.scratch<Missile>().outside;
    mark_outsiders(simulation, simulation.scratch<Missile>().areas.front(), outside);
    for (std::size_t word = 0; word < outside.size(); ++word) {
        for (const std::uint32_t slot : SetBits(outside[word], word)) {
            if (entities.has<PlayArea>(slot) || !has_left_every_area(simulation, slot)) continue;
            if (entities.has<Missile>(slot)) {
                expire_missile(simulation, slot);
            } else {
                destroy_entity(simulation, {entities, slot});
            }
        }
    }
    simulation.invalidate_indexes();
}

}  // namespace veer::detail
