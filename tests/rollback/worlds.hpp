#pragma once

#include <cstddef>
#include <vector>

#include "veer/difference.hpp"
#include "veer/save.hpp"
#include "veer/scene.hpp"
#include "world/fixture.hpp"

namespace veer::test {

using Bytes = std::vector<std::byte>;

inline Bytes snapshot_of(const World& world) {
    Bytes bytes(world.snapshot_size());
    or_throw(world.snapshot(bytes));
    return bytes;
}

inline World copy_of(const World& world) {
    World copy;
    or_throw(copy.restore(snapshot_of(world)));
    return copy;
}

inline World reloaded(const World& world) {
    return or_throw(load_world(or_throw(save_world(world)))).world;
}

inline void step(World& world, int ticks) {
    for (; ticks > 0; --ticks) {
        or_throw(world.step());
    }
}

/// "entity field first second", or "equal".
inline std::string told(const std::optional<Difference>& difference) {
    if (!difference) return "equal";
    return difference->entity + " " + difference->field + " " + to_json(difference->first) + " " +
           to_json(difference->second);
}

/// `count` wandering fish, "Fish#0" onward, far apart.
inline World school(int count) {
    World world;
    const Entity fish = or_throw(world.create_prefab("fish"));
    or_throw(world.emplace<Separation>(fish));
    or_throw(world.emplace<Alignment>(fish));
    or_throw(world.emplace<Cohesion>(fish));
    or_throw(world.emplace<Wander>(fish));
    for (int index = 0; index < count; ++index) {
        const Entity entity = or_throw(world.spawn(fish, "Fish#" + std::to_string(index)));
        or_throw(world.set_position(entity, {20 * static_cast<float>(index), 0, 0}));
    }
    return world;
}

/// A little of everything that state is made of, at tick 0: a prefab, tags, lists, references by id and by
/// handle, a free slot, a reused slot and commands to come.
inline World menagerie() {
    World world = make_world(Space::xz, 50, 77);
    const Entity fish = or_throw(world.create_prefab("fish"));
    or_throw(world.emplace<Wander>(fish, {.circle_radius = 0.25F}));
    or_throw(world.add_tag(fish, "small"));
    or_throw(world.destroy(or_throw(world.create())));
    const Entity shark =
        add(world, "Shark#1#2", {1, 2, -0.0F}, Agent{.velocity = {0, 0, 3}, .max_turn_rate = 2.0F},
            Seek{.target = {4, 0, 5}}, Boundary{.mode = BoundaryMode::wrap});
    const Entity gone = or_throw(world.create("Gone"));
    or_throw(world.emplace<PredatorFlee>(or_throw(world.spawn(fish, "Fish#0")),
                                         {.predators = {{shark, 7}, {"Unheard"}}}));
    add(world, "Gun", {9, 0, 9}, MonsterAI{.shoot_interval = 0.1, .target = shark, .missile = {.speed = 30}});
    add(world, "Rock", {0, 0, 4}, MeshPrimitive{.color = Color{1, 2, 3}}, Collider{});
    or_throw(world.destroy(gone));
    or_throw(world.schedule(20, Command::spawn("Late", "fish", Vec3{1, 0, 1})));
    or_throw(world.schedule(30, Command::set("Gun", "MonsterAI", "missile.speed", 12.5)));
    or_throw(world.schedule(30, Command::set("Late", "Transform", "position", Vec2{3, 4})));
    or_throw(world.schedule(40, Command::despawn("Fish#0")));
    return world;
}

}  // namespace veer::test
