// Movement patterns, waves, bosses and the play area.

#include <algorithm>

#include "veer/scene.hpp"
#include "world/fixture.hpp"

namespace veer::test {
namespace {

template <class... Components>
Entity add_prefab(World& world, std::string_view name, const Components&... components) {
    const Entity prefab = or_throw(world.create_prefab(name));
    (or_throw(world.emplace(prefab, components)), ...);
    return prefab;
}

template <class Component>
std::vector<Entity> all_with(const World& world) {
    const auto view = world.view<Component>();
    return {view.begin(), view.end()};
}

class Level : public testing::TestWithParam<Layout> {
protected:
    const Layout& at = GetParam();
    World world = at.world();

    MovementPattern path(PatternKind pattern, Vec2 direction = {-1, 0}) const {
        return {pattern, at.vector(direction.x, direction.y), at.sized(100), at.sized(50), 0.5F};
    }
};

TEST_P(Level, SineAndZigzagKeepToTheirLineForTenMinutes) {
    for (const PatternKind pattern : {PatternKind::sine, PatternKind::zigzag}) {
        world = at.world();
        const Entity level = add(world, "Level", at.point(0, 0), path(pattern));
        const Entity slanted = add(world, "Slanted", at.point(0, 0), path(pattern, {3, 4}));
        double widest = 0;
        double widest_slanted = 0;
        run(world, 600, [&] {
            widest = std::max<double>(widest, std::abs(at.read_point(world.positions()[level.index]).y));
            const Vec2 point = at.read_point(world.positions()[slanted.index]);
            widest_slanted = std::max(widest_slanted, std::abs(0.8 * point.x - 0.6 * point.y));
        });
        EXPECT_NEAR(widest, 50, 1e-4);
        EXPECT_NEAR(widest_slanted, 50, 0.02);  // A float's steps are 0.004 wide out there.
        const Vec2 end = at.read_point(*world.position(level));
        EXPECT_NEAR(end.x, -60'000, 0.02);
        EXPECT_NEAR(end.y, 0, 1e-4);
    }
}

TEST_P(Level, FollowFliesAtTheMonstersTargetAndGoesOnWithoutOne) {
    const Entity player = add(world, "Player", at.point(30, 40));
    or_throw(world.add_tag(player, "player"));
    const Entity monster =
        add(world, "Monster", at.point(0, 0), path(PatternKind::follow), MonsterAI{.target_tag = "player"});
    const auto misses = [&](float a, float b) { return norm(*world.position(monster) - at.point(a, b)); };
    run(world, 0.3);
    EXPECT_LT(misses(18, 24), at.sized(1e-3F));
    run(world, 1);
    EXPECT_LT(misses(30, 40), at.sized(1e-3F));
    or_throw(world.destroy(player));
    run(world, 1);
    EXPECT_LT(misses(-70, 40), at.sized(1e-3F));
}

TEST_P(Level, WavesComeByTimeOrWhenTheLastIsGone) {
    add_prefab(world, "grunt", Hitbox{});
    add(world, "Spawner", {},
        Spawner{.waves = {{.prefab = "grunt", .time = 0.5},
                          {.prefab = "grunt", .count = 2, .time = 1},
                          {.prefab = "grunt", .count = 3, .delay = 0.5}}});
    std::vector<double> times;
    const auto note_waves = [&] {
        times.insert(times.end(), events_of<WaveStarted>(world).size(),
                     static_cast<double>(world.tick()) / at.tick_rate);
    };
    const auto remove_at = [&](double seconds, const char* id) {
        or_throw(world.schedule(ticks_in(world, seconds), Command::despawn(id)));
    };
    remove_at(2, "grunt#1");
    remove_at(3, "grunt#2");
    run(world, 5, note_waves);
    EXPECT_EQ(times, (std::vector<double>{0.5, 1, 3.5}));
    EXPECT_EQ(all_with<Hitbox>(world).size(), 4U);
}

TEST_P(Level, ASerpentFliesInItsLeadersTrack) {
    add_prefab(world, "snake", path(PatternKind::sine));
    const Wave wave{
        .prefab = "snake", .count = 3, .formation = WaveFormation::serpent, .spacing = at.sized(30)};
    add(world, "Spawner", at.point(0, 0), Spawner{.waves = {wave}});
    run(world, 0.7);
    const std::vector<Entity> snakes = all_with<MovementPattern>(world);
    const Vec3 passed = *world.position(snakes.at(0));
    for (const Entity follower : {snakes.at(1), snakes.at(2)}) {
        run(world, 0.3);
        EXPECT_LT(norm(*world.position(follower) - passed), at.sized(1e-3F));
    }
}

INSTANTIATE_TEST_SUITE_P(Layouts, Level, testing::ValuesIn(layouts), layout_name);

TEST(Pattern, MatchesThePlainFunctionAndCarriesTheThirdCoordinate) {
    World world = make_world(Space::xy);
    const Entity monster =
        add(world, "M", {5, 6, 7}, MovementPattern{.pattern = PatternKind::zigzag, .phase = 1});
    run(world, 1.25);
    const Vec2 offset = *pattern_offset<Vec2>(1.25, {.pattern = PatternKind::zigzag, .phase = 1});
    EXPECT_LT(norm(*world.position(monster) - Vec3{5 + offset.x, 6 + offset.y, 7}), 1e-4);
    EXPECT_NEAR(std::abs(world.velocity(monster)->y), 100, 1e-3);
}

TEST(Pattern, GoesOnFromWhereItIsAfterAnEdit) {
    World world = make_world();
    const Entity monster = add(world, "M", {}, MovementPattern{.pattern = PatternKind::sine});
    for (const char* field : {"amplitude", "frequency", "phase", "speed"}) {
        run(world, 0.4);
        const Vec3 before = *world.position(monster);
        or_throw(world.set(monster, "MovementPattern", field, 2));
        or_throw(world.step());
        EXPECT_LT(norm(*world.position(monster) - before), 2) << field;
    }
    or_throw(world.set_position(monster, {500, 0, 500}));
    run(world, 1);
    EXPECT_LT(norm(*world.position(monster) - Vec3{498, 0, 500}), 1e-3);
}

TEST(Pattern, IsHeldByABoundaryAndRefusesASecondMover) {
    World world = make_world();
    const auto inside = [&](BoundaryMode mode) {
        return add(world, "", {}, MovementPattern{}, Boundary{.type = BoundaryType::box, .mode = mode});
    };
    const Entity held = inside(BoundaryMode::contain);
    const Entity wrapped = inside(BoundaryMode::wrap);
    run(world, 0.8);
    EXPECT_EQ(world.position(held)->x, -50);
    EXPECT_NEAR(world.position(wrapped)->x, 20, 1e-3);
    EXPECT_TRUE(fails_with(world.emplace(held, Seek{}), "MovementPattern"));
}

std::vector<double> first_shots(std::uint64_t seed) {
    World world = make_world(Space::xz, 60, seed);
    add_prefab(world, "grunt", MonsterAI{.shoot_interval = 9, .shoot_cooldown = 1});
    add(world, "Spawner", {}, Spawner{.waves = {{.prefab = "grunt", .count = 50, .first_shot_spread = 2}}});
    or_throw(world.step());
    std::vector<double> cooldowns;
    for (const Entity monster : all_with<MonsterAI>(world)) {
        cooldowns.push_back(world.get<MonsterAI>(monster)->shoot_cooldown);
    }
    return cooldowns;
}

TEST(Waves, FirstShotsAreSpreadByTheSeed) {
    const std::vector<double> cooldowns = first_shots(1);
    ASSERT_EQ(cooldowns.size(), 50U);
    EXPECT_NEAR(*std::min_element(cooldowns.begin(), cooldowns.end()), 1.15, 0.15);
    EXPECT_NEAR(*std::max_element(cooldowns.begin(), cooldowns.end()), 2.85, 0.15);
    EXPECT_EQ(first_shots(1), cooldowns);
    EXPECT_NE(first_shots(2), cooldowns);
}

TEST(Waves, AnUnknownPrefabIsAWarningAndTheLevelGoesOn) {
    World world = make_world();
    add_prefab(world, "grunt", Hitbox{});
    const Entity spawner = add(world, "Gate", {}, Spawner{});
    const auto wave = [](const char* prefab) { return Value(Value::Members{{"prefab", prefab}}); };
    or_throw(world.set(spawner, "Spawner", "waves", Value::Items{wave("ghost"), wave("grunt")}));
    or_throw(world.step());
    ASSERT_EQ(world.warnings().size(), 1U);
    EXPECT_STREQ(world.warnings()[0].message(), "Gate.Spawner.waves[0].prefab: there is no prefab \"ghost\"");
    or_throw(world.step());
    EXPECT_EQ(world.get<Spawner>(spawner)->survivors, 1);
}

TEST(Waves, ASpawnerThatIsOffStandsStill) {
    World world = make_world();
    add_prefab(world, "grunt", Hitbox{});
    const Entity spawner =
        add(world, "Gate", {}, Spawner{.waves = {{.prefab = "grunt", .time = 1}}, .enabled = false});
    run(world, 2);
    or_throw(world.set(spawner, "Spawner", "enabled", true));
    run(world, 0.9);
    EXPECT_EQ(world.size(), 1U);
    run(world, 0.1);
    EXPECT_EQ(world.size(), 2U);
}

TEST(Boss, TakesOnEachPhaseOnceAndKeepsItsHealthAndPlace) {
    World world = make_world();
    add_prefab(world, "angry", MonsterAI{.shoot_interval = 2}, Hitbox{.health = 999});
    add_prefab(world, "fleeing", MovementPattern{.speed = 7});
    const Entity boss = add(world, "Boss", {3, 0, 4}, MonsterAI{},
                            Boss{.phases = {{60, "angry"}, {30, "fleeing"}, {20, "missing"}}});
    const auto phases_after_hit = [&](float damage) {
        add(world, "", *world.position(boss), Missile{.from_player = true, .damage = damage});
        or_throw(world.step());
        return events_of<PhaseChanged>(world).size();
    };
    EXPECT_EQ(phases_after_hit(39), 0U);
    EXPECT_EQ(phases_after_hit(1), 1U);
    EXPECT_EQ(events_of<MissileSpawned>(world).size(), 1U);
    EXPECT_EQ(phases_after_hit(1), 0U);
    EXPECT_EQ(phases_after_hit(50), 2U);
    EXPECT_EQ(world.warnings().size(), 1U);
    EXPECT_EQ(world.get<Hitbox>(boss)->health, 9);
    EXPECT_EQ(world.get<MonsterAI>(boss)->shoot_interval, 2);
    EXPECT_EQ(world.get<MovementPattern>(boss)->speed, 7);
    EXPECT_EQ(world.position(boss), (Vec3{3, 0, 4}));
}

TEST(PlayArea, RemovesWhatLeavesButNotWhatComesInOrSwingsOver) {
    World world = make_world(Space::xy);
    add(world, "Area", {}, PlayArea{.min = {0, 0, 0}, .max = {200, 100, 0}});
    const Entity crossing = add(world, "Crossing", {300, 90, 5},
                                MovementPattern{.pattern = PatternKind::sine}, Hitbox{.radius = 20});
    const Entity waiting = add(world, "Waiting", {300, 0, 0}, Hitbox{});
    add(world, "Shot", {100, 50, 0}, Missile{.velocity = {0, 100, 0}, .lifetime = 99});
    std::size_t expired = 0;
    run(world, 4.1, [&] { expired += events_of<MissileExpired>(world).size(); });
    EXPECT_EQ(expired, 1U);
    EXPECT_TRUE(world.alive(crossing));
    std::size_t destroyed = 0;
    run(world, 0.2, [&] { destroyed += events_of<EntityDestroyed>(world).size(); });
    EXPECT_EQ(destroyed, 1U);
    EXPECT_FALSE(world.alive(crossing));
    EXPECT_TRUE(world.alive(waiting));
}

TEST(PlayArea, KeepsWhatSwingsInsideItAndWhatHomesBack) {
    World world = make_world(Space::xy);
    add(world, "Area", {}, PlayArea{.min = {0, 0, 0}, .max = {800, 450, 0}});
    add(world, "Diagonal", {700, 400, 0},
        MovementPattern{
            .pattern = PatternKind::sine, .direction = {-1, 0.4F, 0}, .amplitude = 100, .frequency = 0.2F});
    add(world, "Wrapping", {30, 200, 0}, MovementPattern{.pattern = PatternKind::sine},
        Boundary{.type = BoundaryType::box, .min = {}, .max = {800, 450, 0}, .mode = BoundaryMode::wrap});
    add(world, "Homing", {400, 440, 0}, Missile{.velocity = {0, 200, 0}});
    or_throw(world.set(*world.find("Homing"), "Missile", "target", "Area"));
    or_throw(world.set(*world.find("Homing"), "Missile", "turnRate", 4));
    run(world, 2);
    EXPECT_EQ(world.size(), 4U);
}

TEST(PlayArea, KeepsAMissileThatSpeedsUpRoundACurveBackIn) {
    World world = make_world(Space::xy);
    add(world, "Area", {}, PlayArea{.min = {-100, -100, 0}, .max = {100, 100, 0}});
    const Missile spiral{.velocity = {5, 0, 0}, .lifetime = 4, .acceleration = 100, .angular_velocity = 2};
    const Entity close = add(world, "Close", {110, 0, 0}, spiral);
    const Entity distant = add(world, "Distant", {510, 0, 0}, spiral);  // Its widest circle is 405 across.
    run(world, 1.5);
    EXPECT_FALSE(world.alive(distant));
    ASSERT_TRUE(world.alive(close));
    EXPECT_NEAR(world.position(close)->x, 110 + 77.5 * std::sin(3) + 25 * (std::cos(3) - 1), 0.01);
}

TEST(PlayArea, KeepsAMonsterThatIsKnockedOutWhileItHeadsIn) {
    World world = make_world(Space::xy);
    add(world, "Area", {}, PlayArea{.min = {0, 0, 0}, .max = {800, 450, 0}});
    const Entity grunt = add(world, "Grunt", {780, 200, 0}, Hitbox{.radius = 16},
                             MovementPattern{.direction = {-1, 0, 0}, .speed = 70});
    or_throw(world.impulse(grunt, {600, 0, 0}));
    run(world, 2);
    ASSERT_TRUE(world.alive(grunt));
    EXPECT_NEAR(world.position(grunt)->x, 780 + 120 - 140, 0.5);
}

BulletPattern playing(std::string_view script) {
    BulletPattern pattern{.script = or_throw(bullet_script(or_throw(from_json(script))))};
    pattern.missile.direction = {0, -1, 0};
    return pattern;
}

TEST(Boss, StopsWhenAPhaseReplacesTheScriptThatMovedIt) {
    World world = make_world(Space::xy);
    add_prefab(world, "still", playing(R"([{"wait": 9}])"));
    const Entity boss = add(world, "Boss", {}, playing(R"([{"changeSpeed": 50}, {"wait": 9}])"),
                            Boss{.phases = {{60, "still"}}});
    run(world, 1);
    EXPECT_NEAR(world.velocity(boss)->y, -50, 1e-3);
    or_throw(world.impulse(boss, {100, 0, 0}));
    or_throw(world.set(boss, "Hitbox", "health", 60));
    or_throw(world.step());
    const float height = world.position(boss)->y;
    run(world, 3);
    EXPECT_EQ(world.position(boss)->y, height);
    EXPECT_NEAR(world.position(boss)->x, 20, 0.5);
    EXPECT_EQ(*world.velocity(boss), Vec3{});
}

TEST(AScriptedShooter, IsKnockedBackOnceAndKeepsItsCourseAndAim) {
    World world = make_world(Space::xy);
    const BulletPattern pattern = playing(R"([{"changeSpeed": 10, "over": 2},
        {"repeat": "forever", "do": [{"fire": {"direction": {"relative": 0}}}, {"wait": 0.1}]}])");
    const Entity knocked = add(world, "Knocked", {}, pattern);
    const Entity calm = add(world, "Calm", {-50, 0, 0}, pattern);
    run(world, 0.1);
    or_throw(world.impulse(knocked, {100, 0, 0}));
    or_throw(world.step());
    EXPECT_NEAR(world.velocity(knocked)->x, 100 * 0.2 / (0.2 + 1.0 / 60), 0.01);
    int shots = 0;
    run(world, 3, [&] {
        for (const MissileSpawned& shot : events_of<MissileSpawned>(world)) {
            ++shots;
            EXPECT_NEAR(shot.velocity.x, 0, 1e-3);
        }
    });
    EXPECT_EQ(shots, 60);
    EXPECT_NEAR(world.position(knocked)->x, 20, 0.05);
    EXPECT_NEAR(world.position(knocked)->y, world.position(calm)->y, 1e-3);
    EXPECT_EQ(*world.velocity(knocked), *world.velocity(calm));
}

TEST(AScriptedShooter, IsNotKnockedThroughAWall) {
    World world = make_world(Space::xy, 20);
    add(world, "Wall", {}, Wall{.points = {{50, -500, 0}, {50, 500, 0}}});
    const Entity boss = add(world, "Boss", {}, playing(R"([{"wait": 100}])"));
    or_throw(world.impulse(boss, {400, 0, 0}));
    run(world, 2, [&] { ASSERT_LT(world.position(boss)->x, 50); });
    EXPECT_GT(world.position(boss)->x, 45);
}

TEST(LevelRules, ASpawnerCountsTheSurvivorsOfEveryWave) {
    World world = make_world(Space::xy);
    or_throw(world.create_prefab("a"));
    const Entity level = add(
        world, "Level", {},
        Spawner{.waves = {{.prefab = "a", .count = 2, .time = 0}, {.prefab = "a", .count = 3, .time = 0.1}}});
    run(world, 1);
    EXPECT_EQ(world.get<Spawner>(level)->survivors, 3);
    EXPECT_EQ(world.get<Spawner>(level)->alive, 5);
}

TEST(LevelRules, AMonsterWithoutItsPatternHasNoVelocity) {
    World world = make_world(Space::xy);
    const Entity monster = add(world, "A", {}, MovementPattern{});
    run(world, 1);
    or_throw(world.remove<MovementPattern>(monster));
    EXPECT_EQ(*world.velocity(monster), Vec3{});
}

TEST(LevelRules, ContradictionsAreRefused) {
    World world = make_world();
    const Entity entity = add(world, "A", {});
    EXPECT_TRUE(fails_with(world.emplace(entity, Boss{.phases = {{5, "a"}, {9, "b"}}}), "phases[1].health"));
    EXPECT_TRUE(
        fails_with(world.emplace(entity, Spawner{.waves = {{.time = 2}, {.time = 1}}}), "waves[1].time"));
    EXPECT_TRUE(fails_with(world.emplace(entity, PlayArea{.min = {2000, 0, 0}}), "PlayArea.min"));
    EXPECT_TRUE(fails_with(world.emplace(entity, MovementPattern{.direction = {0, 1, 0}}), "direction"));
    EXPECT_TRUE(
        fails_with(world.emplace(entity, MonsterAI{.shoot_interval = 0.2, .burst_count = 3}), "burstCount"));
}

}  // namespace
}  // namespace veer::test
