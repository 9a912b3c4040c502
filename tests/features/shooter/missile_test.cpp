// Aiming, volleys, flight and hits.

#include <algorithm>
#include <numeric>

#include "veer/random.hpp"
#include "world/fixture.hpp"

namespace veer::test {
namespace {

template <class Kind>
std::vector<Kind> collect(World& world, double seconds) {
    std::vector<Kind> all;
    run(world, seconds, [&] {
        const std::vector<Kind> now = events_of<Kind>(world);
        all.insert(all.end(), now.begin(), now.end());
    });
    return all;
}

class Missiles : public testing::TestWithParam<Layout> {
protected:
    const Layout& at = GetParam();
    World world = at.world();

    Hitbox player(float radius) const { return {.radius = at.sized(radius), .team = Team::player}; }

    /// Fires once, from its center.
    MonsterAI gun(Aim aim, float speed) const {
        return {.shoot_interval = 100,
                .target = "Player",
                .aim = aim,
                .muzzle_offset = {},
                .missile = {.speed = at.sized(speed), .direction = at.vector(-1, 0)}};
    }
};

TEST_P(Missiles, LeadHitsACrossingPlayerAndDirectMisses) {
    add(world, "Player", at.point(0, -60), at.agent({0, 80}, 80), player(1));
    const Entity leader = add(world, "Leader", at.point(300, 0), gun(Aim::lead, 200));
    add(world, "Direct", at.point(300, 0), gun(Aim::direct, 200));
    const std::vector<MissileSpawned> fired = collect<MissileSpawned>(world, 0.1);
    const std::vector<MissileHit> hits = collect<MissileHit>(world, 4);
    ASSERT_EQ(fired.size(), 2U);
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_EQ(hits[0].entity, fired[fired[0].owner.handle == leader ? 0 : 1].entity);
}

TEST_P(Missiles, AFastMissileHitsASmallHitboxOnce) {
    const Entity target = add(world, "Player", at.point(0, 0), player(1));
    add(world, "Behind", at.point(-10, 0), player(1));
    add(world, "Gun", at.point(537, 0), gun(Aim::direct, 6000));
    const std::vector<MissileHit> hits = collect<MissileHit>(world, 4);
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_EQ(hits[0].target.handle, target);
    EXPECT_EQ(hits[0].damage, 10);
    EXPECT_EQ(world.get<Hitbox>(target)->health, 90);
    EXPECT_EQ(world.size(), 3U);
}

TEST_P(Missiles, AFastHitboxCannotJumpOverAMissile) {
    add(world, "Player", at.point(-537, 0), at.agent({6000, 0}, 6000), player(1));
    add(world, "Mine", at.point(0, 0.9F), Missile{});
    add(world, "Aside", at.point(0, 1.1F), Missile{});
    const std::vector<MissileHit> hits = collect<MissileHit>(world, 1);
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_EQ(hits[0].entity.id, Name("Mine"));
}

TEST_P(Missiles, HomingTurnsNoFasterThanItsLimitAndHits) {
    add(world, "Player", at.point(-100, 200), at.agent({20, 0}, 20), player(5));
    MonsterAI homer = gun(Aim::forward, 200);
    homer.missile.turn_rate = 3;
    add(world, "Gun", at.point(0, 0), homer);
    or_throw(world.step());
    const Entity missile = events_of<MissileSpawned>(world).at(0).entity.handle;
    Vec3 heading = *world.forward(missile);
    std::size_t hits = 0;
    run(world, 3, [&] {
        hits += events_of<MissileHit>(world).size();
        if (!world.alive(missile)) return;
        EXPECT_LE(norm(*world.forward(missile) - heading), 3.001 / at.tick_rate);
        EXPECT_NEAR(norm(*world.velocity(missile)) / at.scale, 200, 0.01);
        heading = *world.forward(missile);
    });
    EXPECT_EQ(hits, 1U);
}

TEST_P(Missiles, HomingComesRoundToATargetInsideItsTurn) {
    for (const double tick_rate : {20.0, at.tick_rate}) {
        for (int trial = 0; trial < 30; ++trial) {
            const auto angle = static_cast<float>(trial) * 0.83F;
            const auto gap = static_cast<float>(20 + trial % 5 * 30);
            Vec3 place = at.point(gap * std::cos(angle), gap * std::sin(angle));
            if (at.space == Space::xyz) place.y = at.sized(static_cast<float>(trial % 3 * 40 - 40));
            world = make_world(at.space, tick_rate);
            add(world, "Player", place, player(3));
            Missile missile;
            missile.velocity = at.vector(120, 160);
            missile.radius = 0;
            missile.lifetime = 4.5F;
            missile.turn_rate = 2.5F;
            missile.target = "Player";
            add(world, "Shot", at.point(0, 0), missile);
            std::size_t hits = 0;
            run(world, 4.5, [&] { hits += events_of<MissileHit>(world).size(); });
            EXPECT_EQ(hits, 1U) << "trial " << trial << " at " << tick_rate;
        }
    }
}

TEST_P(Missiles, BurstsKeepTheirRhythmAndTheirCount) {
    add(world, "Gun", {}, MonsterAI{.shoot_interval = 1, .volley = {.count = 2}, .burst_count = 3});
    std::vector<long> milliseconds;
    run(world, 2, [&] {
        const double seconds = static_cast<double>(world.tick() - 1) / at.tick_rate;
        milliseconds.insert(milliseconds.end(), events_of<MissileSpawned>(world).size(),
                            std::lround(seconds * 1000));
    });
    EXPECT_EQ(milliseconds,
              (std::vector<long>{0, 0, 100, 100, 200, 200, 1000, 1000, 1100, 1100, 1200, 1200}));
}

TEST_P(Missiles, ARingIsEvenAndStaysInItsPlane) {
    MonsterAI ring = gun(Aim::forward, 100);
    ring.volley = {.shape = VolleyShape::ring, .count = 12};
    add(world, "Gun", at.point(0, 0), ring);
    const std::vector<MissileSpawned> fired = collect<MissileSpawned>(world, 0.1);
    ASSERT_EQ(fired.size(), 12U);
    for (std::size_t index = 0; index < 12; ++index) {
        const Vec2 a = at.read_vector(fired[index].velocity);
        const Vec2 b = at.read_vector(fired[(index + 2) % 12].velocity);
        EXPECT_NEAR(std::hypot(a.x, a.y), 100, 1e-3);
        EXPECT_NEAR(std::hypot(a.x - b.x, a.y - b.y), 100, 1e-3);
    }
}

INSTANTIATE_TEST_SUITE_P(Layouts, Missiles, testing::ValuesIn(layouts), layout_name);

TEST(Missile, ASpiralTurnsWithEachVolleyAlsoWithinATick) {
    World world = make_world();
    add(world, "Gun", {}, MonsterAI{.shoot_interval = 0.01, .volley = {.spin = 0.25F}});
    const std::vector<MissileSpawned> fired = collect<MissileSpawned>(world, 0.5);
    ASSERT_EQ(fired.size(), 49U);
    for (int index = 0; index < 49; ++index) {
        EXPECT_NEAR(fired[index].velocity.x, -200 * std::cos(0.25 * index), 1e-3);
        EXPECT_NEAR(fired[index].velocity.z, -200 * std::sin(0.25 * index), 1e-3);
    }
}

TEST(Missile, PassesItsOwnerAndItsTeam) {
    World world = make_world();
    const Entity owner = add(world, "Owner", {}, Hitbox{.radius = 5}, MonsterAI{.shoot_interval = 100});
    add(world, "Friend", {-20, 0, 0}, Hitbox{.radius = 5});
    const Entity foe = add(world, "Foe", {-50, 0, 0}, Hitbox{.radius = 5, .health = 4, .team = Team::player});
    or_throw(world.step());
    or_throw(world.set(owner, "Hitbox", "team", "player"));
    const std::vector<EntityDestroyed> destroyed = collect<EntityDestroyed>(world, 1);
    ASSERT_EQ(destroyed.size(), 1U);
    EXPECT_EQ(destroyed[0].entity.handle, foe);
    EXPECT_EQ(world.get<Hitbox>(owner)->health, 100);
    EXPECT_EQ(world.size(), 2U);
}

TEST(Missile, HitsNothingBeyondTheEndOfItsLife) {
    for (const auto& [lifetime, hits] : {std::pair{0.0, 0U}, {0.024, 0U}, {0.026, 1U}}) {
        World world = make_world();
        add(world, "Player", {151, 0, 0}, Hitbox{.radius = 1, .team = Team::player});
        add(world, "Missile", {}, Missile{.velocity = {6000, 0, 0}, .lifetime = lifetime});
        EXPECT_EQ(collect<MissileHit>(world, 1).size(), hits) << lifetime;
        EXPECT_EQ(world.size(), 1U);
    }
}

TEST(Missile, FliesByAClosedFormAndAnEditStartsANewLeg) {
    World world = make_world(Space::xyz);
    const Vec3 origin{1e5F, 0.1F, -3};
    const Vec3 velocity{0.1F, 7, 1.3F};
    const Entity missile = add(world, "M", origin, Missile{.velocity = velocity, .lifetime = 12});
    run(world, 10);
    const Vec3 turning_point = *world.position(missile);
    EXPECT_EQ(turning_point, *missile_position(origin, velocity, 10));
    EXPECT_EQ(turning_point.x, 100001);  // A sum of steps would not have moved at all.

    or_throw(world.set_velocity(missile, {0, 0, 2}));
    run(world, 0.5);
    EXPECT_EQ(*world.position(missile), (turning_point + Vec3{0, 0, 1}));
    or_throw(world.set_position(missile, {}));
    run(world, 1);
    EXPECT_EQ(*world.position(missile), (Vec3{0, 0, 2}));
    EXPECT_EQ(collect<MissileExpired>(world, 0.5).size(), 1U);
    EXPECT_EQ(events_of<MissileExpired>(world).size(), 1U);
}

TEST(Missile, ThePlayersCommandFiresAMissileThatFirstMovesOnTheNextTick) {
    World world = make_world(Space::xy);
    add(world, "Ship", {0, 5, 0});
    add(world, "Monster", {100, 5, 0}, Hitbox{});
    or_throw(world.send(Command::fire("Ship")));
    or_throw(world.send(Command::fire("Ship", Vec3{0, -3, 0})));
    or_throw(world.step());
    const std::vector<MissileSpawned> fired = events_of<MissileSpawned>(world);
    ASSERT_EQ(fired.size(), 2U);
    EXPECT_TRUE(fired[0].from_player);
    EXPECT_EQ(world.position(fired[0].entity.handle), (Vec3{20, 5, 0}));
    EXPECT_EQ(fired[1].velocity, (Vec3{0, -200, 0}));
    EXPECT_EQ(collect<MissileHit>(world, 1).size(), 1U);
}

TEST(Missile, AWeaponHomesOnTheNearestTagged) {
    World world = make_world();
    add(world, "Ship", {}, Weapon{.damage = 7, .turn_rate = 6, .target_tag = "foe", .volley = {.count = 3}});
    const Entity near = add(world, "Near", {0, 0, 150}, Hitbox{.radius = 5});
    or_throw(world.add_tag(near, "foe"));
    or_throw(world.add_tag(add(world, "Far", {0, 0, -160}, Hitbox{.radius = 5}), "foe"));
    or_throw(world.send(Command::fire("Ship")));
    run(world, 3);
    EXPECT_EQ(world.get<Hitbox>(near)->health, 79);
}

TEST(Missile, AFireCommandThatCannotBeCarriedOutLeavesAWarning) {
    World world = make_world();
    add(world, "Ship", {});
    or_throw(world.create("Nowhere"));
    for (const Command& command :
         {Command::fire("Nobody"), Command::fire("Nowhere"), Command::fire("Ship", Vec3{0, 1, 0})}) {
        or_throw(world.send(command));
        or_throw(world.step());
        EXPECT_EQ(world.warnings().size(), 1U);
        EXPECT_TRUE(world.events().empty());
    }
}

/// Who hit whom with what, and the health that is left, when the fighters are made in `order`.
std::vector<std::string> brawl(const std::vector<int>& order) {
    World world = make_world();
    for (const int number : order) {
        Random random(number / 4 * 2 + number % 2);  // Pairs stand on one point, so that hits tie.
        const bool is_player = number % 2 == 0;
        const Vec3 position{static_cast<float>(200 * random()), 0, static_cast<float>(200 * random())};
        const Entity fighter = add(world, "F" + std::to_string(number), position,
                                   Hitbox{6, 30, is_player ? Team::player : Team::monster},
                                   MonsterAI{.shoot_interval = 0.2,
                                             .target_tag = is_player ? "monster" : "player",
                                             .missile = {.damage = 0.37F * static_cast<float>(number)},
                                             .volley = {.count = 3}});
        or_throw(world.add_tag(fighter, is_player ? "player" : "monster"));
    }
    std::vector<std::string> log;
    run(world, 3, [&] {
        for (const MissileHit& hit : events_of<MissileHit>(world)) {
            const float health = world.get<Hitbox>(hit.target.handle).value_or(Hitbox{.health = 0}).health;
            log.push_back(std::to_string(world.tick()) + world.text(hit.entity.id) +
                          world.text(hit.target.id) + " " +
                          std::to_string(std::bit_cast<std::uint32_t>(health)));
        }
    });
    std::sort(log.begin(), log.end());
    return log;
}

TEST(Missile, HitsDoNotDependOnTheOrderOfListing) {
    std::vector<int> order(40);
    std::iota(order.begin(), order.end(), 0);
    const std::vector<std::string> forward = brawl(order);
    EXPECT_GT(forward.size(), 100U);
    std::reverse(order.begin(), order.end());
    EXPECT_EQ(brawl(order), forward);
}

TEST(Missile, TheIndexOfHitboxesMissesNoHit) {
    for (const float shift : {0.0F, -3e6F}) {
        World world = make_world(Space::xyz);
        Random random(9);
        const auto draw = [&](double size) { return static_cast<float>(size * (random() - 0.5)); };
        const auto point = [&] { return Vec3{draw(200) + shift, draw(200), draw(20)}; };
        std::vector<MovingBall<Vec3>> boxes;
        for (int index = 0; index < 40; ++index) {
            const Vec3 center = point();
            boxes.push_back({center, center, 4 + draw(8)});
            add(world, "", center, Hitbox{boxes.back().radius, 1e6, Team::player});
        }
        std::size_t expected = 0;
        for (int index = 0; index < 1000; ++index) {
            const Vec3 from = point();
            const Vec3 velocity{draw(3000), draw(3000), draw(300)};
            add(world, "", from, Missile{.velocity = velocity, .radius = 1});
            const MovingBall<Vec3> path{from, *missile_position(from, velocity, 1 / 60.0), 1};
            const auto is_hit = [&](const MovingBall<Vec3>& box) {
                return swept_hit(path, box)->has_value();
            };
            expected += std::any_of(boxes.begin(), boxes.end(), is_hit) ? 1 : 0;
        }
        or_throw(world.step());
        EXPECT_GT(expected, 50U);
        EXPECT_EQ(events_of<MissileHit>(world).size(), expected);
    }
}

TEST(Missile, AtTheLimitTheWorldSaysWhatItCouldNotSpawn) {
    World world = make_world(Space::xz, 1);
    add(world, "Gun", {},
        MonsterAI{.shoot_interval = 0.1, .missile = {.lifetime = 60}, .volley = {.count = 10'000}});
    run(world, 11);
    EXPECT_EQ(world.size(), 1'000'001U);
    ASSERT_EQ(world.warnings().size(), 1U);
    EXPECT_STREQ(world.warnings()[0].message(),
                 "Gun: could not spawn 10000 missiles; the world is at its limit");
}

/// Eleven full volleys and a player's shot in one step.
World after_too_many_shots(bool is_reversed) {
    World world = make_world();
    for (int gun = 0; gun < 11; ++gun) {
        const std::string id = "Gun#" + std::to_string(is_reversed ? 10 - gun : gun);
        add(world, id, {}, MonsterAI{.shoot_interval = 1, .volley = {.count = 10'000}});
    }
    add(world, "Ship", {});
    or_throw(world.send(Command::fire("Ship")));
    or_throw(world.step());
    return world;
}

TEST(Missile, AStepHoldsBackShotsBeyondItsLimit) {
    World world = after_too_many_shots(false);
    const std::vector<MissileSpawned> fired = events_of<MissileSpawned>(world);
    ASSERT_EQ(fired.size(), 100'000U);
    EXPECT_TRUE(fired.front().from_player);
    ASSERT_EQ(world.warnings().size(), 2U);
    EXPECT_EQ(world.warnings()[1].cause(), "held back 10000 shots; a step fires at most 100000");

    const World reversed = after_too_many_shots(true);
    ASSERT_EQ(reversed.warnings().size(), 2U);
    EXPECT_STREQ(reversed.warnings()[1].message(), world.warnings()[1].message());

    or_throw(world.send(Command::fire("Ship")));
    or_throw(world.step());
    EXPECT_EQ(events_of<MissileSpawned>(world).size(), 1U);
}

TEST(Missile, AMonsterMayAskForAMillionShotsASecond) {
    World world = make_world();
    const Entity gun = add(world, "Gun", {});
    MonsterAI monster{.shoot_interval = 0.01F, .volley = {.count = 10'000}, .burst_interval = 0.001};
    EXPECT_TRUE(succeeds(world.emplace(gun, monster)));
    monster.shoot_interval = 0.01;
    monster.burst_count = 2;
    EXPECT_TRUE(fails_with(
        world.emplace(gun, monster),
        "MonsterAI.shootInterval: with volley.count and burstCount asks for 2000000 shots a second"));
}

}  // namespace
}  // namespace veer::test
