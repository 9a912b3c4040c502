#include <algorithm>

#include "world/fixture.hpp"

namespace veer::test {
namespace {

class Impulses : public testing::TestWithParam<Layout> {
protected:
    Vec2 place_of(Entity entity) const { return at.read_point(*world.position(entity)); }
    float speed_of(Entity entity) const { return at.read_vector(*world.velocity(entity)).x; }

    Layout at = GetParam();
    World world = at.world();
};

INSTANTIATE_TEST_SUITE_P(Layouts, Impulses, testing::ValuesIn(layouts), layout_name);

TEST_P(Impulses, OutrunMaxSpeedAndDieAwayAfterTheSameWayAtAnyRate) {
    const Entity orc = add(world, "Orc", at.point(0, 0), at.agent({0, 1}));
    const Vec3 forward = *world.forward(orc);
    or_throw(world.send(Command::impulse("Orc", at.vector(30, 0))));
    or_throw(world.impulse(orc, at.vector(10, 0)));
    or_throw(world.step());
    EXPECT_NEAR(speed_of(orc), 40 * 0.2 / (0.2 + 1 / at.tick_rate), 0.01);
    EXPECT_EQ(*world.forward(orc), forward);
    run(world, 2);
    EXPECT_NEAR(place_of(orc).x, 40 * 0.2, 0.03);
    EXPECT_EQ(*world.velocity(orc), at.vector(0, 1));
}

TEST_P(Impulses, GoThroughNothingSolidAndSlideAlongIt) {
    add(world, "Wall", at.point(3, 0), at.box(0.01F, 400), Collider{});
    for (const float speed : {50.0F, 5e3F, 5e6F}) {
        const Entity orc = add(world, "", at.point(0, 0), at.agent());
        or_throw(world.impulse(orc, at.vector(speed, speed == 50 ? 20 : 0)));
        run(world, 1.5, [&] { ASSERT_LT(place_of(orc).x, 2.5F); });
        if (speed == 50) {
            EXPECT_NEAR(place_of(orc).y, 4, 0.1);
        }
    }
}

TEST_P(Impulses, KeepWithinABoundary) {
    const Boundary pen{.center = at.point(0, 0), .radius = at.sized(4), .mode = BoundaryMode::contain};
    const Entity orc = add(world, "Orc", at.point(0, 0), at.agent(), pen);
    or_throw(world.impulse(orc, at.vector(300, 0)));
    run(world, 1, [&] { ASSERT_LE(place_of(orc).x, 4.001F); });
    EXPECT_GT(place_of(orc).x, 3);
}

TEST_P(Impulses, LeaveAUnitToGoBackToItsOrder) {
    for (const bool is_member : {false, at.space != Space::xyz}) {
        const Entity guard =
            add(world, "", at.point(0, 0), at.agent(), Arrive{at.point(0, 0), at.sized(2), at.sized(0.01F)});
        if (is_member) or_throw(world.emplace<CrowdAvoidance>(guard));
        run(world, 1);
        or_throw(world.impulse(guard, at.vector(40, 0)));
        float farthest = 0;
        run(world, 8, [&] {
            farthest = std::max(farthest, place_of(guard).x);
            ASSERT_TRUE(events_of<AgentUnreachable>(world).empty());
        });
        EXPECT_GT(farthest, 4);
        EXPECT_NEAR(place_of(guard).x, 0, 0.6);
        EXPECT_EQ(*world.velocity(guard), Vec3{});
        or_throw(world.destroy(guard));
    }
}

TEST(AnImpulse, MovesEachKindOfEntityInItsOwnWay) {
    World world = make_world();
    const Entity crate = add(world, "Crate", {});
    const Entity boss = add(world, "Boss", {0, 0, 10}, Agent{.impulse_time = 0});
    const Entity flyer = add(world, "Flyer", {0, 0, 20}, MovementPattern{.direction = {0, 0, 1}, .speed = 1});
    const Entity ball = add(world, "Ball", {0, 0, 30}, Ball{.drag = 0});
    for (const Entity entity : {crate, boss, flyer, ball}) {
        or_throw(world.impulse(entity, {10, 0, 0}));
    }
    run(world, 2);
    EXPECT_NEAR(world.position(crate)->x, 2, 0.02);
    EXPECT_EQ(*world.velocity(crate), Vec3{});
    EXPECT_EQ(world.position(boss)->x, 0);
    EXPECT_NEAR(world.position(flyer)->x, 2, 0.02);
    EXPECT_NEAR(world.position(flyer)->z, 22, 0.01);
    EXPECT_NEAR(world.position(ball)->x, 20, 0.01);
    EXPECT_FALSE(world.impulse(crate, {NAN, 0, 0}));
    EXPECT_FALSE(world.impulse(or_throw(world.create()), {1, 0, 0}));
}

TEST(AnImpulse, GoesOnWhileTheHostSetsTheVelocity) {
    World world = make_world();
    const Entity player = add(world, "Player", {}, Agent{});
    or_throw(world.impulse(player, {20, 0, 0}));
    run(world, 2, [&] { or_throw(world.set_velocity(player, {0, 0, 3})); });
    EXPECT_NEAR(world.position(player)->x, 4, 0.03);
}

TEST(AnImpulse, SharesAMembersMomentumWithTheOneThatItMeets) {
    for (const bool immovable : {false, true}) {
        World world = make_world();
        const Entity first = add(world, "First", {}, Agent{.max_speed = 0}, CrowdAvoidance{});
        const Entity second =
            add(world, "Second", {3, 0, 0}, Agent{.max_speed = 0}, CrowdAvoidance{.immovable = immovable});
        or_throw(world.impulse(first, {50, 0, 0}));
        run(world, 2);
        // Of a way of 10, 2 are free, and they share the rest.
        EXPECT_NEAR(world.position(second)->x, immovable ? 3 : 7, 0.1);
        EXPECT_NEAR(world.position(first)->x, world.position(second)->x - 1, 0.1);
    }
}

TEST(AnImpulse, CarriesARowAsFarAtAnyRate) {
    for (const double tick_rate : {20, 60, 120}) {
        World world = make_world(Space::xz, tick_rate);
        std::vector<Entity> row;
        for (const float x : {0.0F, 1.3F, 2.6F, 3.9F, 5.2F}) {
            row.push_back(add(world, "", {x, 0, 0}, Agent{.max_speed = 0}, CrowdAvoidance{}));
        }
        or_throw(world.impulse(row.front(), {100, 0, 0}));
        run(world, 4);
        // Of a way of 20, closing the gaps takes 3, and the five share the rest.
        EXPECT_NEAR(world.position(row.back())->x - 5.2, 3.4, 0.25) << tick_rate;
    }
}

TEST(AnImpulse, DiesAwayInARingOfMembersThatHoldEachOtherUp) {
    World world = make_world();
    const Vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1}};
    std::vector<Entity> ring;
    for (int index = 0; index < 4; ++index) {
        ring.push_back(add(world, "", corners[index], Agent{.max_speed = 0}, CrowdAvoidance{}));
        or_throw(world.impulse(ring.back(), (corners[(index + 1) % 4] - corners[index]) * 10.0F));
    }
    run(world, 10);
    const Vec3 place = *world.position(ring[0]);
    or_throw(world.destroy(ring[1]));
    run(world, 1);
    EXPECT_EQ(*world.position(ring[0]), place);
}

TEST(AnImpulse, WakesAMemberOfALargeCrowdAtRest) {
    World world = make_world(Space::xz, 30);
    for (int index = 0; index < 400; ++index) {
        const Vec3 post{static_cast<float>(index) * 5, 0, 0};
        add(world, "", post, Arrive{.target = post}, CrowdAvoidance{});
    }
    run(world, 1);
    const Entity guard = *world.find("#200");
    or_throw(world.impulse(guard, {0, 0, 40}));
    run(world, 0.5);
    EXPECT_GT(world.position(guard)->z, 4);
    run(world, 6);
    EXPECT_NEAR(world.position(guard)->z, 0, 0.5);
}

TEST(ABlast, OpensAPackedCrowdWithoutOverlapAndItClosesAgain) {
    World world = make_world(Space::xz, 30);
    std::vector<Entity> members;
    for (int index = 0; index < 100; ++index) {
        const int row = index / 10;
        const Vec3 place =
            Vec3{static_cast<float>(index % 10) - 4.5F, 0, static_cast<float>(row) - 4.5F} * 1.3F;
        members.push_back(add(world, "", place, Arrive{.target = Vec3{}}, CrowdAvoidance{}));
    }
    run(world, 6);
    const Query middle{.radius = 1.5F, .as_points = true};
    const std::size_t packed = or_throw(world.query(middle));
    for (const Entity member : members) {
        const Vec3 place = *world.position(member);
        const float distance = std::hypot(place.x, place.z);
        if (distance < 4)
            or_throw(world.impulse(member, (place + Vec3{0.01F, 0, 0}) * (40 / (distance + 0.01F))));
    }
    std::size_t fewest = 100;
    const auto watch = [&] {
        fewest = std::min(fewest, or_throw(world.query(middle)));
        for (const Entity member : members) {
            ASSERT_EQ(or_throw(world.query({.center = *world.position(member), .radius = 0.45F})), 1U);
        }
    };
    run(world, 2, watch);
    EXPECT_LT(fewest, packed / 2);
    EXPECT_EQ(or_throw(world.query({.radius = 7.5F})), 100U);
    run(world, 13, watch);
    EXPECT_EQ(or_throw(world.query({.radius = 10})), 100U);  // Those at the rim give way as it settles.
    EXPECT_GT(or_throw(world.query(middle)), packed / 2);
}

}  // namespace
}  // namespace veer::test
