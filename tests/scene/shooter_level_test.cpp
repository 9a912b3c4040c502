#include <map>

#include "scene/scenes.hpp"
#include "veer/components.hpp"

namespace veer {
namespace {

using test::refuses;

struct Outcome {
    std::vector<std::string> story;  ///< The waves and phases, in order.
    std::map<std::string, int> events;
    int monsters_shot_down = 0;
};

Outcome play(World& world, double seconds) {
    Outcome outcome;
    while (static_cast<double>(world.tick()) < seconds * world.settings().tick_rate) {
        EXPECT_TRUE(world.step());
        EXPECT_TRUE(world.warnings().empty()) << world.warnings().front().message();
        std::vector<Entity> struck;
        for (const Event& event : world.events()) {
            ++outcome.events[std::string(event_name(event))];
            if (const auto* wave = std::get_if<WaveStarted>(&event)) {
                outcome.story.push_back("wave of " + std::to_string(wave->count));
            } else if (const auto* phase = std::get_if<PhaseChanged>(&event)) {
                outcome.story.push_back("phase " + std::to_string(phase->phase));
            } else if (const auto* hit = std::get_if<MissileHit>(&event)) {
                struck.push_back(hit->target.handle);
            } else if (const auto* gone = std::get_if<EntityDestroyed>(&event)) {
                outcome.monsters_shot_down +=
                    std::count(struck.begin(), struck.end(), gone->entity.handle) > 0;
            }
        }
    }
    return outcome;
}

TEST(ShooterLevel, ThePlayersBeatThreeWavesAndTheBoss) {
    for (const std::uint64_t seed : {1, 2, 3, 4}) {
        SCOPED_TRACE(seed);
        Scene scene = load_scene(find_builtin_scene("shooter")->text, {.seed = seed});
        World& world = scene.world.value();
        Outcome outcome = play(world, scene.seconds.value());

        const std::vector<std::string> story = {"wave of 7", "wave of 9", "wave of 6",
                                                "wave of 1", "phase 1",   "phase 2"};
        EXPECT_EQ(outcome.story, story);
        EXPECT_EQ(outcome.events["entity.destroyed"], 23);
        EXPECT_GE(outcome.monsters_shot_down, 20);
        EXPECT_EQ(test::field(world, "Level", "Spawner", "survivors"), "0");

        const auto health = [&](const char* id) {
            return world.get<Hitbox>(test::entity(world, id))->health;
        };
        EXPECT_LT(health("Player1") + health("Player2"), 800) << "the monsters never hit";

        const auto missiles = world.view<Missile>();
        EXPECT_EQ(outcome.events["missile.spawned"], outcome.events["missile.hit"] +
                                                         outcome.events["missile.expired"] +
                                                         std::distance(missiles.begin(), missiles.end()));
    }
}

TEST(ShooterLevel, AnUnknownPrefabIsAnErrorAtItsPlace) {
    EXPECT_TRUE(
        refuses(R"({"prefabs": {"grunt": {}}, "entities": {"S": {"components": {"Spawner": {"waves": [
{"prefab": "grunt"},
{"prefab": "grnut"}]}}}}})",
                "scene:3:12: error: S.Spawner.waves[1].prefab: unknown prefab \"grnut\"; did you mean"));
    EXPECT_TRUE(refuses(R"({"prefabs": {"a": {"components": {"Boss": {"phases": [
{"health": 5, "prefab": "b"}]}}}}})",
                        "scene:2:25: error: a.Boss.phases[0].prefab: unknown prefab"));
    EXPECT_TRUE(refuses(test::entity_with(R"("Spawner": {"waves": [{"prefab": ""}]})"), "waves[0].prefab"));
    EXPECT_TRUE(refuses(R"({"entities": {"S": {"components": {"Spawner": {}}}}, "timeline": [
{"tick": 1, "command": "set", "entityId": "S", "component": "Spawner", "field": "waves",
"value": [{"prefab": "b"}]}]})",
                        "scene:3:22: error"));
}

TEST(ShooterLevel, ANegativeNumberIsAnErrorThatNamesItsField) {
    const std::pair<const char*, const char*> cases[] = {
        {R"("MonsterAI": {"shootInterval": -1})", "MonsterAI.shootInterval"},
        {R"("MonsterAI": {"missile": {"damage": -1}})", "MonsterAI.missile.damage"},
        {R"("MonsterAI": {"missile": {"lifetime": -1}})", "MonsterAI.missile.lifetime"},
        {R"("Weapon": {"damage": -1})", "Weapon.damage"},
        {R"("Hitbox": {"health": -1})", "Hitbox.health"},
        {R"("MovementPattern": {"amplitude": -1})", "MovementPattern.amplitude"},
        {R"("Spawner": {"waves": [{"prefab": "a", "delay": -1}]})", "Spawner.waves[0].delay"},
    };
    for (const auto& [components, field] : cases) {
        EXPECT_TRUE(refuses(test::entity_with(components), std::string(field) + ": must be at least 0"));
    }
}

}  // namespace
}  // namespace veer
