// The samples are scenes as each version of the format had them. They are never edited. The save and the
// recording are 0.1.0's of that scene's first 30 ticks, with an entity "OwnNAME" spawned from each prefab.

#include <algorithm>
#include <fstream>
#include <sstream>

#include "scene/scenes.hpp"
#include "support/result.hpp"
#include "veer/components.hpp"
#include "veer/recording.hpp"
#include "veer/save.hpp"
#include "veer/throwing.hpp"

namespace veer::test {
namespace {

std::string sample(const std::string& name) {
    std::ostringstream text;
    text << std::ifstream(VEER_SAMPLES "/" + name, std::ios::binary).rdbuf();
    return text.str();
}

/// `loaded` may have further fields. Numbers are compared as floats, and null stands for the default.
bool holds(const Value& loaded, const Value& written) {
    if (written.is_null()) return true;
    if (const Value::Members* members = written.members()) {
        return std::ranges::all_of(*members, [&](const auto& member) {
            const Value* own = loaded.find(member.key);
            return member.value.is_null() || (own != nullptr && holds(*own, member.value));
        });
    }
    if (written.items() != nullptr && loaded.items() != nullptr) {
        return std::ranges::equal(*loaded.items(), *written.items(), holds);
    }
    if (written.number() != nullptr && loaded.number() != nullptr) {
        return static_cast<float>(*loaded.number()) == static_cast<float>(*written.number());
    }
    return loaded == written;
}

void expect_every_field(const World& world) {
    const Value scene = or_throw(from_json(sample("format1.json")));
    const Value::Members& prefabs = *scene.find("prefabs")->members();
    EXPECT_EQ(prefabs.size(), 45U);
    for (const Value::Member& prefab : prefabs) {
        const std::string& name = prefab.key;
        const Value loaded = or_throw(world.get(world.find_prefab(Name(name)).value(), name));
        EXPECT_TRUE(holds(loaded, *prefab.value.find("components")->find(name)))
            << name << ": " << to_json(loaded);
    }
}

TEST(SceneSamples, KeepEveryFieldOfFormatOne) {
    expect_every_field(load(sample("format1.json")));
}

TEST(SceneSamples, ASaveWithEveryComponentAndItsStateOpensWhole) {
    const std::string bytes = sample("format1.save");
    World world = or_throw(load_world(std::as_bytes(std::span(bytes)))).world;
    expect_every_field(world);
    EXPECT_EQ(world.tick(), 30U);
    EXPECT_EQ(world.size(), 59U);
    EXPECT_NEAR(position(world, "OwnWander").x, 15.3254, 1e-4);
    EXPECT_NEAR(position(world, "Missile#3").z, 26.3461, 1e-4);
    ASSERT_TRUE(succeeds(world.step()));
    EXPECT_TRUE(world.find("Missile#8")) << "the monster's cooldown was about to end";
}

TEST(SceneSamples, ARecordingWithEveryComponentPlaysToItsEnd) {
    const std::string bytes = sample("format1.recording");
    Replay replay = or_throw(Replay::open(std::as_bytes(std::span(bytes))));
    expect_every_field(replay.world());
    ASSERT_EQ(replay.last_tick(), 30U);
    while (replay.world().tick() < 30) {
        ASSERT_TRUE(succeeds(replay.step()));
    }
    EXPECT_EQ(replay.world().size(), 59U);
    EXPECT_EQ(field(replay.world(), "Late", "Agent", "maxSpeed"), "7");
}

TEST(SceneSamples, KeepEveryCommandOfFormatOne) {
    World world = load(sample("format1.json"));
    EXPECT_EQ(world.settings().tick_rate, 50);
    EXPECT_EQ(world.settings().seed, 77U);
    EXPECT_EQ(world.size(), 6U);
    while (world.tick() < 5) {
        ASSERT_TRUE(succeeds(world.step()));
    }
    EXPECT_EQ(position(world, "Late"), (Vec3{3, 0, 4}));
    EXPECT_EQ(field(world, "Late", "Agent", "maxSpeed"), "7");
    EXPECT_EQ(field(world, "Fish#2", "Agent", "maxSpeed"), "8");
    EXPECT_EQ(field(world, "Striker", "AIGoalSeek", "enabled"), "false");
    EXPECT_FALSE(world.find("B"));
    std::vector<Vec3> shots;
    for (const Entity missile : world.view<Missile>()) {
        shots.push_back(world.velocity(missile).value());
    }
    EXPECT_EQ(shots, (std::vector<Vec3>{{-200, 0, 0}}));
}

}  // namespace
}  // namespace veer::test
