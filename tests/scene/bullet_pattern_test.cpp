// Bullet scripts as scenes write them. tests/bulletml compares those in ticks with libbulletml.

#include <cmath>
#include <map>
#include <numbers>

#include "scene/scenes.hpp"
#include "veer/components.hpp"
#include "veer/save.hpp"
#include "veer/throwing.hpp"

namespace veer::test {
namespace {

/// "A" at the origin fires at a point below it.
std::string scripted(const std::string& script, const std::string& settings = R"("space": "xy")") {
    return R"({"settings": {)" + settings + R"(}, "entities": {"A": {"components": {"BulletPattern": {
        "target": [0, -100], "missile": {"speed": 50, "lifetime": 20}, "script": )" +
           script + "}}}}}";
}

struct Shot {
    int tick = 0;
    double direction = 0;
    double speed = 0;

    friend bool operator==(const Shot& a, const Shot& b) {
        return a.tick == b.tick && std::abs(std::remainder(a.direction - b.direction, 360)) < 1e-3 &&
               std::abs(a.speed - b.speed) < 1e-3;
    }
    friend std::ostream& operator<<(std::ostream& out, const Shot& shot) {
        return out << "tick " << shot.tick << " toward " << shot.direction << " at " << shot.speed;
    }
};

using Shots = std::vector<Shot>;

Shots shots_in(World& world, int ticks) {
    Shots shots;
    for (; ticks > 0; --ticks) {
        or_throw(world.step());
        EXPECT_TRUE(world.warnings().empty());
        for (const Event& event : world.events()) {
            const auto* fired = event_if<MissileSpawned>(event);
            if (fired == nullptr) continue;
            const double up = fired->velocity.y + fired->velocity.z;
            shots.push_back({static_cast<int>(world.tick()),
                             std::atan2(fired->velocity.x, up) * 180 / std::numbers::pi,
                             std::hypot(fired->velocity.x, up)});
        }
    }
    return shots;
}

Shots shots_of(const std::string& script, int ticks, const std::string& settings = R"("space": "xy")") {
    World world = load(scripted(script, settings));
    return shots_in(world, ticks);
}

std::string first_warning(World& world, int ticks) {
    for (; ticks > 0; --ticks) {
        or_throw(world.step());
        if (!world.warnings().empty()) return world.warnings().front().message();
    }
    return "";
}

TEST(BulletScript, MeasuresDirectionsAndSpeeds) {
    const std::string script = R"([{"fire": {}}, {"fire": {"direction": 10, "speed": 20}},
        {"fire": {"direction": {"sequence": 5}, "speed": {"sequence": 1}}}, {"wait": 0.5},
        {"fire": {"direction": {"absolute": 90}}}, {"fire": {"direction": {"relative": 10}}}])";
    const Shots expected{{1, 180, 50}, {1, 190, 20}, {1, 195, 21}, {31, 90, 50}, {31, 280, 50}};
    EXPECT_EQ(shots_of(script, 60), expected);
    EXPECT_EQ(shots_of(script, 60, R"("space": "xz")"), expected);
}

TEST(BulletScript, KeepsItsRateAtAnyTickRate) {
    for (const int rate : {10, 60, 144}) {
        const std::string settings = R"("space": "xy", "tickRate": )" + std::to_string(rate);
        const Shots shots =
            shots_of(R"([{"repeat": "forever", "do": [{"fire": {}}, {"wait": 0.04}]}])", 4 * rate, settings);
        EXPECT_NEAR(static_cast<double>(shots.size()), 100, 1) << rate;
    }
}

TEST(BulletScript, PassesParametersAndRunsTopsSideBySide) {
    EXPECT_EQ(shots_of(R"({
        "top2": [{"wait": 0.1}, {"fire": "slow"}],
        "top1": [{"call": "fan", "with": [2, "$rank * 60"]}, {"repeat": 0, "do": {"fire": {}}}],
        "fan": [{"repeat": "$1", "do": [{"fire": {"bullet": "fast", "with": ["$2 + $index"]}}, {"wait": 0.2}]}],
        "fast": {"speed": "$1"}, "slow": {"speed": 1}})",
                       60),
              (Shots{{1, 180, 30}, {7, 180, 1}, {13, 180, 31}}));
}

TEST(BulletScript, ABulletSlowsSplitsAndOutlivesItsShooter) {
    World world = load(scripted(R"([{"fire": {"speed": 60, "bullet": {"missile": {"damage": 3}, "do": [
        {"changeSpeed": 0, "over": 1}, {"wait": 2},
        {"repeat": 2, "do": {"fire": {"direction": {"relative": "90 + 180 * $index"}}}}, "vanish"]}}}, "vanish"])"));
    EXPECT_EQ(shots_in(world, 100), (Shots{{1, 180, 60}}));
    ASSERT_EQ(world.size(), 1U);
    EXPECT_NEAR(position(world, "Missile#0").y, -30.5, 1e-3);  // 60 + 59 + ... + 1, over 60.
    EXPECT_EQ(field(world, "Missile#0", "Missile", "damage"), "3");
    EXPECT_EQ(shots_in(world, 100), (Shots{{122, 270, 50}, {122, 90, 50}}));
    EXPECT_EQ(world.size(), 2U);
    EXPECT_EQ(field(world, "Missile#1", "Missile", "damage"), "10");
}

TEST(BulletScript, TurnsTheShortWayAndAccelerates) {
    World world = load(scripted(R"([{"fire": {"direction": {"absolute": 350}, "bullet": {"do": [
        {"changeDirection": {"absolute": 10}, "over": 1}, {"accelerate": {"y": -20}, "over": 0.5}]}}}])"));
    shots_in(world, 32);
    const Vec3 halfway = *world.velocity(entity(world, "Missile#0"));
    EXPECT_NEAR(halfway.x, 0, 1e-4);
    EXPECT_NEAR(halfway.y, 30, 1e-4);
    shots_in(world, 30);
    EXPECT_FALSE(world.has<BulletPattern>(entity(world, "Missile#0")));
}

TEST(BulletScript, ARelativeShotFollowsACurve) {
    EXPECT_EQ(shots_of(R"([{"fire": {"bullet": {"missile": {"angularVelocity": 1.5707963, "acceleration": 10},
        "do": [{"wait": 1}, {"fire": {"direction": {"relative": 0}, "speed": {"relative": 0}}}]}}}])",
                       70)
                  .back(),
              (Shot{62, 90, 60}));
}

TEST(BulletScript, DrawsTheWorldsRandomNumbers) {
    World world = load(scripted(R"([{"repeat": 2, "do": {"fire": {"speed": "100 * $rand"}}}])"));
    const Shots shots = shots_in(world, 1);
    const auto draw = [&](std::uint32_t index) {
        return 100 * world.random(entity(world, "A"), "BulletPattern", index);
    };
    EXPECT_EQ(shots, (Shots{{1, 180, draw(0)}, {1, 180, draw(1)}}));
}

TEST(BulletScript, PausesAndStartsAnewWithAnotherScript) {
    World world = load(scripted(R"([{"wait": 0.1}, {"fire": {}}])"));
    const Entity shooter = entity(world, "A");
    shots_in(world, 3);
    or_throw(world.set(shooter, "BulletPattern", "enabled", false));
    shots_in(world, 10);
    or_throw(world.set(shooter, "BulletPattern", "enabled", true));
    EXPECT_EQ(shots_in(world, 10), (Shots{{17, 180, 50}}));
    or_throw(world.set(shooter, "BulletPattern", "script",
                       or_throw(from_json(R"([{"fire": {"speed": 7, "direction": 1}}])"))));
    EXPECT_EQ(shots_in(world, 10), (Shots{{24, 181, 7}}));
    EXPECT_EQ(field(world, "A", "BulletPattern", "script"), R"([{"fire":{"direction":1,"speed":7}}])");
}

TEST(BulletScript, GoesOnAlikeFromASaveAtAnyMoment) {
    World world = load(or_throw(find_builtin_scene("barrage")).text);
    for (int round = 0; round < 12; ++round) {
        World loaded = or_throw(load_world(or_throw(save_world(world)))).world;
        shots_in(world, 97);
        shots_in(loaded, 97);
        ASSERT_EQ(world.hash(), loaded.hash()) << round;
    }
}

TEST(BulletScript, AnEndlessLoopIsStoppedOnceWithAWarning) {
    World world = load(scripted(R"([{"repeat": "forever", "do": {"fire": {}}}])"));
    EXPECT_EQ(first_warning(world, 1),
              "A.BulletPattern: was stopped after 1000000 operations in one tick; put a wait in its loop");
    EXPECT_EQ(world.size(), 1U);
    EXPECT_EQ(first_warning(world, 5), "");

    world = load(scripted(R"({"top": [{"wait": 0.01}, {"call": "top"}, {"fire": {}}]})"));
    EXPECT_TRUE(
        first_warning(world, 600).starts_with("A.BulletPattern: was stopped, since its calls go too deep"));
    EXPECT_EQ(shots_of(R"({"top": [{"fire": {}}, {"wait": 0.01}, {"call": "top"}]})", 600).size(), 1000U);
}

TEST(BulletScript, OneThatMultipliesMeetsTheLimitOfAStep) {
    World world = load(scripted(
        R"({"top": [{"fire": "b"}], "b": {"do": [{"repeat": 400, "do": {"fire": "b"}}, "vanish"]}})"));
    EXPECT_EQ(first_warning(world, 3), "A: held back 60000 shots; a step fires at most 100000");
    EXPECT_EQ(world.size(), 100'001U);
}

TEST(BulletScript, AFaultIsNamedWithItsLine) {
    const auto refused = [](const std::string& script, std::string_view words) {
        return refuses(scripted(script), words);
    };
    EXPECT_TRUE(refused("[{\"wait\": 1},\n\n{\"fire\": {\"speed\": \"2 *\"}}]",
                        "scene:4:20: error: A.BulletPattern.script[1].fire.speed: needs a number"));
    EXPECT_TRUE(refused(R"([{"wiat": 1}])", "\"wait\""));
    EXPECT_TRUE(refused(R"([{"wait": 1, "fire": {}}])", "\"wait\""));
    EXPECT_TRUE(refused(R"([{"repeat": 2}])", "lacks \"do\""));
    EXPECT_TRUE(refused(R"({"top": [{"fire": "sede"}], "seed": {"speed": 1}})", "\"seed\""));
    EXPECT_TRUE(refused(R"({"top": [{"call": "seed"}], "seed": {"speed": 1}})", "names a bullet"));
    EXPECT_TRUE(
        refused(R"({"top": [{"fire": "seed"}], "seed": {"speed": "$2"}})", "uses $2, but is given 0"));
    EXPECT_TRUE(refused(R"({"main": [{"wait": 1}]})", "begins with \"top\""));
    EXPECT_TRUE(refused(R"([{"wait": "$index"}])", "outside a repeat"));
    EXPECT_TRUE(refused(R"([{"changeSpeed": {"aim": 1}}])", "\"aim\""));
    EXPECT_TRUE(
        refused(R"([{"fire": {"bullet": {"missile": {"radius": -1}}}}])", "radius: must be at least 0"));
    World world;
    EXPECT_FALSE(world.emplace(or_throw(world.create()), BulletPattern{.script = "not encoded"}));
}

TEST(BulletScript, TheBarrageSceneShowsEveryPart) {
    World world = load(or_throw(find_builtin_scene("barrage")).text);
    std::map<std::string_view, int> counts;
    while (world.tick() < 1440) {
        or_throw(world.step());
        for (const Event& event : world.events()) {
            ++counts[event_name(event)];
        }
    }
    EXPECT_EQ(counts["wave.started"], 3);
    EXPECT_EQ(counts["boss.phaseChanged"], 1);
    EXPECT_GT(counts["missile.grazed"], 10);
    EXPECT_TRUE(world.find("Ship"));
}

}  // namespace
}  // namespace veer::test
