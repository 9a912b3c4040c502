// Crosses and triangles, members that enter in turn, and waves that wait for a boss.

#include "world/fixture.hpp"

namespace veer::test {
namespace {

std::vector<Vec2> places_of(WaveFormation formation, int count) {
    std::vector<Vec2> places(count);
    for (int index = 0; index < count; ++index) {
        places[index] = or_throw(wave_offset<Vec2>(index, {formation, count, 10, {1, 0}}));
    }
    return places;
}

World with_grunts() {
    World world = make_world(Space::xy);
    or_throw(world.emplace(or_throw(world.create_prefab("grunt")), Hitbox{}));
    return world;
}

/// The tick and the count of each wave.
std::vector<std::pair<int, int>> waves_in(World& world, double seconds) {
    std::vector<std::pair<int, int>> waves;
    run(world, seconds, [&] {
        for (const WaveStarted& wave : events_of<WaveStarted>(world)) {
            waves.emplace_back(world.tick(), wave.count);
        }
    });
    return waves;
}

TEST(Waves, StandInACrossOrATriangle) {
    using Places = std::vector<Vec2>;
    EXPECT_EQ(places_of(WaveFormation::cross, 1), (Places{{0, 0}}));
    EXPECT_EQ(places_of(WaveFormation::cross, 5),
              (Places{{-10, 0}, {0, 0}, {-10, 10}, {-10, -10}, {-20, 0}}));
    EXPECT_EQ(places_of(WaveFormation::cross, 9).back(), (Vec2{-40, 0}));
    EXPECT_EQ(places_of(WaveFormation::triangle, 6),
              (Places{{0, 0}, {-10, -5}, {-10, 5}, {-20, -10}, {-20, 0}, {-20, 10}}));
    EXPECT_EQ(places_of(WaveFormation::triangle, 4).back(), (Vec2{-20, 0}));
}

TEST(Waves, MembersEnterInTurnAndTheNextWaveWaitsForTheLast) {
    World world = with_grunts();
    const Entity level = add(
        world, "Level", {}, Spawner{{{.prefab = "grunt", .count = 3, .interval = 0.5}, {.prefab = "grunt"}}});
    std::vector<int> entries;
    run(world, 2, [&] {
        if (world.size() == 1) return;
        entries.push_back(static_cast<int>(world.tick()));
        if (entries.size() == 2) {
            EXPECT_EQ(world.get<Spawner>(level)->alive, 2);
        }
        or_throw(world.destroy(*world.view<Hitbox>().begin()));
    });
    EXPECT_EQ(entries, (std::vector{1, 31, 61, 62}));
}

TEST(Waves, TimedOnesEnterSideBySide) {
    World world = with_grunts();
    add(world, "Level", {},
        Spawner{{{.prefab = "grunt", .count = 4, .time = 0, .interval = 1},
                 {.prefab = "grunt", .count = 4, .time = 0.5, .interval = 0.25}}});
    run(world, 1.1);
    EXPECT_EQ(world.size(), 1U + 2 + 3);
    run(world, 3);
    EXPECT_EQ(world.size(), 1U + 8);
}

TEST(Waves, ABossSetsThemOffAndNoneComesAfterItsFall) {
    using Waves = std::vector<std::pair<int, int>>;
    World world = with_grunts();
    add(world, "Level", {},
        Spawner{{{.prefab = "grunt", .count = 2, .boss_health = 60},
                 {.prefab = "grunt", .count = 3, .delay = 0.5, .boss_health = 40},
                 {.prefab = "grunt", .count = 4, .boss_health = 10}}});
    EXPECT_EQ(waves_in(world, 1), Waves{});
    const Entity boss = add(world, "Boss", {}, Boss{});
    EXPECT_EQ(waves_in(world, 1), Waves{});
    or_throw(world.set(boss, "Hitbox", "health", 40));
    EXPECT_EQ(waves_in(world, 1), (Waves{{121, 2}, {151, 3}}));
    or_throw(world.set(boss, "Hitbox", "health", 0));
    EXPECT_EQ(waves_in(world, 1), (Waves{{181, 0}}));
}

TEST(Waves, ASpawnerWithAHitboxWatchesItsOwnHealth) {
    World world = with_grunts();
    add(world, "Other", {}, Boss{}, Hitbox{.health = 1});
    const Entity carrier =
        add(world, "Carrier", {}, Hitbox{}, Spawner{{{.prefab = "grunt", .boss_health = 50}}});
    EXPECT_TRUE(waves_in(world, 1).empty());
    or_throw(world.set(carrier, "Hitbox", "health", 50));
    EXPECT_EQ(waves_in(world, 1).size(), 1U);
    EXPECT_FALSE(
        world.emplace(or_throw(world.create()), Spawner{{{.prefab = "grunt", .time = 1, .boss_health = 5}}}));
}

TEST(Waves, GoOnIfTheBossFallsBeforeItsWaveIsNext) {
    using Waves = std::vector<std::pair<int, int>>;
    World world = with_grunts();
    or_throw(world.emplace(or_throw(world.create_prefab("boss")), Boss{}));
    add(world, "Level", {},
        Spawner{{{.prefab = "boss"},
                 {.prefab = "grunt", .count = 2, .time = 2},
                 {.prefab = "grunt", .count = 3, .boss_health = 50},
                 {.prefab = "boss", .time = 3},
                 {.prefab = "grunt", .count = 4, .boss_health = 50}}});
    const auto hurt_boss = [&](float health) {
        or_throw(world.set(*world.view<Boss>().begin(), "Hitbox", "health", health));
    };
    EXPECT_EQ(waves_in(world, 1), (Waves{{1, 1}}));
    hurt_boss(0);
    // The last wave waits for the second boss.
    EXPECT_EQ(waves_in(world, 3), (Waves{{120, 2}, {120, 0}, {180, 1}}));
    hurt_boss(50);
    EXPECT_EQ(waves_in(world, 1), (Waves{{241, 4}}));
}

}  // namespace
}  // namespace veer::test
