// The samples are scenes as each version of the format had them. They are never edited.

#include <algorithm>
#include <fstream>
#include <sstream>

#include "scene/scenes.hpp"
#include "support/result.hpp"
#include "veer/components.hpp"
#include "veer/throwing.hpp"

namespace veer::test {
namespace {

std::string sample(const std::string& name) {
    std::ostringstream text;
    text << std::ifstream(VEER_SAMPLES "/" + name).rdbuf();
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

TEST(SceneSamples, KeepEveryFieldOfFormatOne) {
    const std::string text = sample("format1.json");
    const World world = load(text);
    const Value scene = or_throw(from_json(text));
    const Value::Members& prefabs = *scene.find("prefabs")->members();
    EXPECT_EQ(prefabs.size(), 45U);
    for (const Value::Member& prefab : prefabs) {
        const std::string& name = prefab.key;
        const Value loaded = or_throw(world.get(world.find_prefab(Name(name)).value(), name));
        EXPECT_TRUE(holds(loaded, *prefab.value.find("components")->find(name)))
            << name << ": " << to_json(loaded);
    }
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
