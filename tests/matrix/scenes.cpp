// Every built-in scene, and one with the components that those leave out: its opening, which suits an
// emulator, and the whole of it.

#include <cstdio>
#include <vector>

#include "hashes.hpp"
#include "tally.hpp"
#include "veer/save.hpp"
#include "veer/scene.hpp"

namespace veer::matrix {
namespace {

// A run ends with the scene, or when the entities of all its ticks add up to this much.
constexpr std::uint64_t opening_work = 20'000;
constexpr std::uint64_t whole_work = 1'000'000;

constexpr BuiltinScene assorted{.name = "assorted", .text = R"({
  "settings": { "space": "xyz", "seconds": 6 },
  "prefabs": { "flier": { "components": {
    "Agent": { "maxTurnRate": 3 }, "AvoidAgents": {}, "ObstacleRepulsion": {},
    "Boundary": { "radius": 12, "mode": "wrap" } } } },
  "entities": {
    "Hawk": { "prefab": "flier", "components": { "Wander": {}, "Face": {} } },
    "Rock": { "scatter": { "count": 4, "region": { "radius": 9 } }, "components": {
      "MeshPrimitive": { "primitive": "cylinder", "diameter": 3, "rotation": [0.3, 1, 0.7] }, "Collider": {} } },
    "Shy": { "prefab": "flier", "scatter": { "count": 3, "speed": 2 }, "components": {
      "Flee": { "target": "Hawk", "panicDistance": 8 }, "Evade": { "target": "Hawk" } } },
    "Hider": { "prefab": "flier", "scatter": { "count": 2 }, "components": { "Hide": { "target": "Hawk" } } },
    "Guard": { "prefab": "flier", "scatter": { "count": 2 }, "components": {
      "Interpose": { "first": "Hawk", "second": "Shy#0" }, "MatchVelocity": { "target": "Hawk" } } },
    "Buyer": { "prefab": "flier", "scatter": { "count": 6 }, "components": { "Queue": {},
      "ContextSteering": { "interests": [{ "target": [3, 2, 1] }], "dangers": [{ "target": "Hawk" }] } } },
    "Shot": { "components": { "Missile": { "velocity": [3, 1, 2], "turnRate": 1, "target": "Hawk" } } }
  }
})"};

/// Fails for a component that no scene here uses, as its bits would go unchecked.
void require_every_component() {
    std::string texts(assorted.text);
    for (const BuiltinScene& builtin : builtin_scenes()) {
        texts += builtin.text;
    }
    const Value schema = must(scene_schema());
    const Value& components = *schema.find("definitions")->find("components")->find("properties");
    for (const Value::Member& component : *components.members()) {
        if (texts.find('"' + component.key + '"') == std::string::npos) fail(component.key, "is in no scene");
    }
}

/// Steps until `last_tick` or for `work`, and tallies what a host sees on the way.
void play(World& world, std::uint64_t last_tick, std::uint64_t work, Tally& tally) {
    for (std::uint64_t done = 0; done < work && world.tick() < last_tick; done += world.size() + 1) {
        must(world.step());
        tally.add(world.events().size(), world.warnings().size());
        for (const Event& event : world.events()) {
            tally.add(event_name(event), std::string_view(to_json(world.describe(event))));
        }
    }
    tally.add(world.tick(), world.hash());
}

void use_machine(World& world, const BatchOptions& machine) {
    world.set_executor(machine.executor);
    must(world.set_simd(machine.simd));
}

void write_save(const World& world, const std::string& path) {
    const std::vector<std::byte> bytes = must(save_world(world));
    std::FILE* file = std::fopen(path.c_str(), "wb");
    if (file == nullptr) fail(path, "cannot be created");
    const bool whole = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    if (std::fclose(file) != 0 || !whole) fail(path, "cannot be written");
}

/// Replaces `world` with another platform's save of the same moment, which must be the one it would write.
void read_save(World& world, const std::string& path) {
    const std::vector<std::byte> own = must(save_world(world));
    std::FILE* file = std::fopen(path.c_str(), "rb");
    if (file == nullptr) fail(path, "cannot be opened");
    std::vector<std::byte> bytes(own.size() + 1);
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file));
    std::fclose(file);
    if (bytes != own) fail(path, "differs from this platform's save");
    world = must(load_world(bytes)).world;
}

void print_scene(const BuiltinScene& builtin, const Options& options) {
    const std::string name = "scene/" + std::string(builtin.name);
    Scene scene = load_scene(builtin.text);
    if (!scene.world) fail(name, to_string(scene.diagnostics.front()));
    World& world = *scene.world;
    use_machine(world, options.machine);
    const auto last_tick =
        static_cast<std::uint64_t>(scene.seconds.value_or(10) * world.settings().tick_rate);

    Tally tally;
    play(world, last_tick / 2, opening_work / 2, tally);
    const std::string save = "/" + std::string(builtin.name) + ".save";
    if (!options.write_saves.empty()) write_save(world, options.write_saves + save);
    if (!options.read_saves.empty()) {
        read_save(world, options.read_saves + save);
        use_machine(world, options.machine);
    }
    play(world, last_tick, opening_work / 2, tally);
    tally.print(name + "/opening");
    if (!options.whole_scenes) return;
    play(world, last_tick, whole_work, tally);
    tally.print(name + "/whole");
}

}  // namespace

void print_scenes(const Options& options) {
    require_every_component();
    print_scene(assorted, options);
    for (const BuiltinScene& builtin : builtin_scenes()) {
        print_scene(builtin, options);
    }
}

}  // namespace veer::matrix
