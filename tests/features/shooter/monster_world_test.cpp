// Cooldowns, targets and the missile that a monster fires.

#include "world/fixture.hpp"

namespace veer::test {
namespace {

std::size_t shots_fired(double interval, double tick_rate, double seconds) {
    World world = make_world(Space::xy, tick_rate);
    const Entity monster = add(world, "Monster", {}, MonsterAI{.shoot_interval = interval});
    std::size_t shots = 0;
    run(world, seconds, [&] {
        shots += events_of<MissileSpawned>(world).size();
        ASSERT_GE(world.get<MonsterAI>(monster)->shoot_cooldown, 0);
    });
    return shots;
}

TEST(Monster, CountsTimeExactly) {
    EXPECT_EQ(shots_fired(0.1, 60, 60), 600U);
    EXPECT_EQ(shots_fired(0.1F, 60, 60), 600U);
    EXPECT_EQ(shots_fired(0.1, 240, 60), 600U);
    EXPECT_EQ(shots_fired(0.5, 30, 60), 120U);
    EXPECT_EQ(shots_fired(0.01, 60, 10), 999U);
    EXPECT_EQ(shots_fired(0, 60, 10), 0U);
}

class Targeting : public testing::TestWithParam<Layout> {
protected:
    Entity add_player(std::string_view id, float a, float b) {
        const Entity player = add(world, id, layout.point(a, b));
        or_throw(world.add_tag(player, "player"));
        return player;
    }

    Layout layout = GetParam();
    World world = layout.world();
};

INSTANTIATE_TEST_SUITE_P(Layouts, Targeting, testing::ValuesIn(layouts), layout_name);

TEST_P(Targeting, DoesNotFlickBetweenPlayersAtNearlyOneDistance) {
    const MonsterAI settings{.target_tag = "player",
                             .retarget_margin = layout.sized(MonsterAI{}.retarget_margin)};
    const Entity monster = add(world, "Monster", layout.point(0, 0), settings);
    add_player("One", 10, 0);
    const Entity other = add_player("Two", -10.01F, 0);
    std::size_t changes = 0;
    run(world, 2, [&] {
        changes += events_of<TargetChanged>(world).size();
        or_throw(world.set_position(other, layout.point(world.tick() % 2 == 0 ? -10.01F : -9.99F, 0)));
    });
    EXPECT_EQ(changes, 1U);

    or_throw(world.set_position(other, layout.point(-5, 0)));
    or_throw(world.step());
    EXPECT_EQ(events_of<TargetChanged>(world).at(0).target.handle, other);
    EXPECT_EQ(world.get<MonsterAI>(monster)->current_target, other);
}

TEST_P(Targeting, DoesNotMistakeTheNextOwnerOfASlotForItsTarget) {
    const Entity player = add_player("Player", 0, 10);
    const Entity by_handle = add(world, "ByHandle", layout.point(0, 0), MonsterAI{.target = player});
    const Entity by_id = add(world, "ById", layout.point(0, 0), MonsterAI{.target = "Player"});
    const Entity by_tag = add(world, "ByTag", layout.point(0, 0), MonsterAI{.target_tag = "player"});
    const auto expect_targets = [&](bool expected) {
        or_throw(world.step());
        EXPECT_EQ(events_of<TargetChanged>(world).size(), 3U);
        for (const Entity monster : {by_handle, by_id, by_tag}) {
            EXPECT_EQ(world.get<MonsterAI>(monster)->has_target, expected) << world.id(monster);
        }
    };
    expect_targets(true);
    or_throw(world.destroy(player));
    ASSERT_EQ(add(world, "Newcomer", layout.point(0, 10)).index, player.index);
    expect_targets(false);
}

TEST(Monster, FiresTheDefaultMissileWhichFirstMovesOnTheNextTickAndExpires) {
    World world = make_world(Space::xy, 50);
    const Entity monster =
        add(world, "Monster", {}, Transform{{100, 40, 2}, {0, 0, 0.5F}}, MonsterAI{.shoot_interval = 10});
    or_throw(world.step());
    const MissileSpawned spawned = events_of<MissileSpawned>(world).at(0);
    const Entity missile = spawned.entity.handle;
    EXPECT_EQ(spawned.owner.handle, monster);
    EXPECT_EQ(spawned.position, (Vec3{120, 40, 2}));
    EXPECT_EQ(spawned.velocity, (Vec3{-200, 0, 0}));
    EXPECT_EQ(spawned.damage, 10);
    EXPECT_EQ(spawned.lifetime, 3);
    EXPECT_FALSE(spawned.from_player);
    EXPECT_EQ(*world.position(missile), spawned.position);
    EXPECT_EQ(world.get<Transform>(missile)->rotation, (Vec3{0, 0, 0.5F}));

    or_throw(world.step());
    EXPECT_EQ(*world.position(missile), (Vec3{116, 40, 2}));
    run(world, 148 / 50.0);
    ASSERT_TRUE(world.alive(missile));
    or_throw(world.step());
    EXPECT_FALSE(world.alive(missile));
    EXPECT_EQ(world.text(events_of<MissileExpired>(world).at(0).entity.id), world.text(spawned.entity.id));
}

TEST(Monster, AimsFromTheMuzzleAtALivingTarget) {
    const auto velocity_with = [](Aim aim) {
        World world = make_world(Space::xy, 50);
        // After the first step the player stands at (60, 0), 40 from the muzzle.
        add(world, "Player", {60, -2.4F, 0}, Agent{.velocity = {0, 120, 0}, .max_speed = 120});
        add(world, "Monster", {}, MonsterAI{.shoot_interval = 1, .target = "Player", .aim = aim});
        or_throw(world.step());
        return events_of<MissileSpawned>(world).at(0).velocity;
    };
    EXPECT_LT(norm(velocity_with(Aim::direct) - Vec3{200, 0, 0}), 1e-3);
    EXPECT_LT(norm(velocity_with(Aim::lead) - Vec3{160, 120, 0}), 1e-3);
    EXPECT_EQ(velocity_with(Aim::forward), (Vec3{-200, 0, 0}));
}

}  // namespace
}  // namespace veer::test
