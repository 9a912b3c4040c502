#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "fuzz/targets.hpp"
#include "veer/save.hpp"
#include "veer/scene.hpp"

namespace veer::fuzz {
namespace {

void require_finite(std::span<const Vec3> column) {
    for (const Vec3 each : column) {
        require(std::isfinite(each.x) && std::isfinite(each.y) && std::isfinite(each.z), "motion is finite");
    }
}

void shrink_scatters(Value& value) {
    if (value.members() == nullptr) return;
    for (Value::Member& member : *value.members()) {
        if (member.key == "count") member.value = 12;
        shrink_scatters(member.value);
    }
}

}  // namespace

void require(bool holds, std::string_view promise) {
    if (holds) return;
    std::fprintf(stderr, "Broken promise: %.*s\n", static_cast<int>(promise.size()), promise.data());
    std::abort();
}

void exercise(World& world) {
    constexpr std::size_t most_entities = 300;  // Keeps an input quick.
    for (int tick = 0; tick < 4 && world.size() <= most_entities; ++tick) {
        require(world.step().has_value(), "a step succeeds");
        require_finite(world.positions());
        require_finite(world.velocities());
        require_finite(world.forwards());
    }
    if (world.size() > most_entities) return;

    const Result<LoadedWorld> loaded = load_world(*save_world(world));
    require(loaded.has_value(), loaded ? "" : loaded.error().message());
    require(loaded->world.hash() == world.hash(), "a save keeps the hash");
}

Value small_scene(std::string_view text) {
    Value scene = *from_json(text);
    shrink_scatters(scene);
    return scene;
}

std::vector<World> small_worlds(int ticks) {
    std::vector<World> worlds;
    for (const BuiltinScene& builtin : builtin_scenes()) {
        Scene scene = load_scene(to_json(small_scene(builtin.text)));
        require(scene.world.has_value(), "a built-in scene loads");
        for (int tick = 0; tick < ticks; ++tick) {
            require(scene.world->step().has_value(), "a step succeeds");
        }
        worlds.push_back(std::move(*scene.world));
    }
    return worlds;
}

}  // namespace veer::fuzz
