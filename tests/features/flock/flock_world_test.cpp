// Flocks and the boid forces, through the world.

#include "veer/random.hpp"
#include "veer/thread_pool.hpp"
#include "world/fixture.hpp"

namespace veer::test {
namespace {

class Flocks : public testing::TestWithParam<Layout> {
protected:
    Entity add_separating(std::string_view id, Vec3 position) {
        return add(world, id, position, layout.agent(), Separation{.radius = layout.sized(2)});
    }

    Layout layout = GetParam();
    World world = layout.world();
};

INSTANTIATE_TEST_SUITE_P(Layouts, Flocks, testing::ValuesIn(layouts), layout_name);

TEST_P(Flocks, ACoincidentPairPartsInOppositeDirections) {
    const Entity a = add_separating("A", layout.point(0, 0));
    const Entity b = add_separating("B", layout.point(0, 0));
    or_throw(world.step());
    EXPECT_GT(norm(*world.velocity(a)), 0);
    EXPECT_EQ(*world.velocity(a), -*world.velocity(b));
}

TEST_P(Flocks, APileSpreadsAlongEveryAxisOfTheSpace) {
    for (int i = 0; i < 50; ++i) {
        add_separating({}, layout.point(0, 0));
    }
    run(world, 2);
    Vec3 reach;
    for (const Vec3 position : world.positions()) {
        const Vec3 offset = position - layout.point(0, 0);
        reach =
            reach + Vec3{std::abs(offset.x), std::abs(offset.y), std::abs(offset.z)} * (0.02F / layout.scale);
    }
    EXPECT_GT(reach.x, 2);
    EXPECT_TRUE(layout.space == Space::xz ? reach.y == 0 : reach.y > 2) << reach;
    EXPECT_TRUE(layout.space == Space::xy ? reach.z == 0 : reach.z > 2) << reach;
}

TEST_P(Flocks, FindsNeighborsAcrossZeroAndFarFromIt) {
    add_separating("Remote", layout.point(1e7F, 0));
    for (const auto& [left, right] : {std::pair{-0.3F, 0.2F}, std::pair{60'000.0F, 60'001.0F}}) {
        const Entity a = add_separating({}, layout.point(left, 0));
        const Entity b = add_separating({}, layout.point(right, 0));
        or_throw(world.step());
        EXPECT_LT(layout.read_vector(*world.velocity(a)).x, 0);
        EXPECT_GT(layout.read_vector(*world.velocity(b)).x, 0);
    }
    EXPECT_EQ(*world.velocity(*world.find("Remote")), Vec3{});
}

TEST_P(Flocks, WhatIsDespawnedExertsNoForceOnThatTickAndNobodyElseNotices) {
    const auto build = [&] {
        world = layout.world();
        add(world, "Other", layout.point(1, 0), layout.agent());
        add_separating("Neighbor", layout.point(0, 0));
        add(world, "Follower", layout.point(0, 30), layout.agent(),
            LeaderFollow{.entity_id = "Other", .follow_distance = layout.sized(5)});
        add(world, "Prey", layout.point(0, -5), layout.agent(),
            PredatorFlee{.predators = {{"Other", layout.sized(10), layout.sized(20)}}});
        add_separating("Bystander", layout.point(100, 0));
        add_separating("Friend", layout.point(101, 0.5F));
    };
    const auto acceleration = [&](const char* id) { return world.steering(*world.find(id))->acceleration; };

    build();
    or_throw(world.step());
    const Vec3 undisturbed = acceleration("Bystander");
    for (const char* id : {"Neighbor", "Follower", "Prey"}) {
        EXPECT_GT(norm(acceleration(id)), 0) << id;
    }

    build();
    or_throw(world.send(Command::despawn("Other")));
    or_throw(world.send(Command::despawn("Other")));
    or_throw(world.step());
    for (const char* id : {"Neighbor", "Follower", "Prey"}) {
        EXPECT_EQ(acceleration(id), Vec3{}) << id;
    }
    EXPECT_EQ(acceleration("Bystander"), undisturbed);
    EXPECT_EQ(world.size(), 5U);
    ASSERT_EQ(world.warnings().size(), 1U);
    EXPECT_STREQ(world.warnings()[0].message(), "despawn \"Other\": entityId: there is no such entity");
}

TEST_P(Flocks, KeepsItsBodiesApartWithTheDefaultWeights) {
    Random random(11);
    for (int index = 0; index < 81; ++index) {
        const int row = index / 9;
        const auto angle = static_cast<float>(random() * 6.28);
        add(world, "", layout.point(2.5F * static_cast<float>(index % 9), 2.5F * static_cast<float>(row)),
            layout.agent({2 * std::cos(angle), 2 * std::sin(angle)}),
            Separation{.radius = layout.sized(Separation{}.radius)},
            Alignment{.radius = layout.sized(Alignment{}.radius)},
            Cohesion{.radius = layout.sized(Cohesion{}.radius)});
    }
    for (int look = 0; look < 60; ++look) {
        run(world, 0.3);
        const std::span<const Vec3> places = world.positions();
        for (std::size_t first = 0; first < places.size(); ++first) {
            for (std::size_t second = 0; second < first; ++second) {
                ASSERT_GT(norm(places[first] - places[second]), layout.scale) << "look " << look;
            }
        }
    }
}

TEST_P(Flocks, ALoneFollowerKeepsPaceAndComesToRestShortOfItsLeader) {
    const Entity leader = add(world, "Leader", layout.point(0, 0), layout.agent({1.8F, 2.4F}));
    const Entity follower = add(world, "Follower", layout.point(-20, 6), layout.agent({0, -4}),
                                LeaderFollow{.entity_id = "Leader", .follow_distance = layout.sized(5)});
    const auto gap = [&] { return norm(*world.position(leader) - *world.position(follower)) / layout.scale; };
    run(world, 25, [&] { ASSERT_GT(gap(), 3); });
    EXPECT_NEAR(gap(), 5, 0.5);
    EXPECT_LT(norm(*world.velocity(follower) - *world.velocity(leader)) / layout.scale, 0.3);

    or_throw(world.set_velocity(leader, {}));
    run(world, 10, [&] { ASSERT_GT(gap(), 3); });
    EXPECT_LT(norm(*world.velocity(follower)) / layout.scale, 0.001);
    or_throw(world.set_position(follower, *world.position(leader) + layout.vector(9, -12)));
    run(world, 12, [&] { ASSERT_GT(gap(), 4.5); });
    EXPECT_LT(norm(*world.velocity(follower)) / layout.scale, 0.001);
    EXPECT_NEAR(gap(), 5, 0.1);
}

/// A mixed school of `count` among rocks, with its members made in the given order.
World school(Space space, int count, bool reversed) {
    World world = make_world(space);
    add(world, "Rock", {2, 0, 0}, MeshPrimitive{.primitive = Primitive::sphere, .diameter = 4}, Collider{});
    for (int made = 0; made < count; ++made) {
        const int i = reversed ? count - 1 - made : made;
        Random random(static_cast<std::uint64_t>(i / 2));  // Pairs start on one point.
        const auto draw = [&] { return static_cast<float>(random() * 30 - 15); };
        const Vec3 position{draw(), draw(), draw()};
        const Entity fish =
            add(world, "Fish#" + std::to_string(i), position,
                Agent{.velocity = position * 0.1F, .max_speed = static_cast<float>(4 + i % 3)},
                Separation{.weight = 1.5F}, Alignment{.tag = i % 2 == 0 ? "even" : "odd"},
                Cohesion{.field_of_view = 4.0F, .max_neighbors = 7}, Wander{.weight = 0.3F}, AvoidObstacles{},
                Boundary{.radius = 25});
        or_throw(world.add_tag(fish, i % 2 == 0 ? "even" : "odd"));
    }
    return world;
}

TEST(Flock, ListingOrderChangesNoBit) {
    for (const Space space : {Space::xz, Space::xyz}) {
        World forward = school(space, 200, false);
        World backward = school(space, 200, true);
        run(forward, 10);
        run(backward, 10);
        for (const Entity fish : forward.view<Agent>()) {
            const Entity twin = *backward.find(forward.id(fish));
            ASSERT_EQ(*forward.position(fish), *backward.position(twin));
            ASSERT_EQ(*forward.velocity(fish), *backward.velocity(twin));
        }
    }
}

TEST(Flock, ThreadsAndInstructionSetsChangeNoBit) {
    World reference = school(Space::xyz, 1500, false);
    run(reference, 0.2);
    ThreadPool pool = or_throw(ThreadPool::make(3));
    for (const Simd simd : {Simd::scalar, Simd::sse4, Simd::avx2, Simd::neon}) {
        if (!simd_available(simd)) continue;
        World world = school(Space::xyz, 1500, false);
        or_throw(world.set_simd(simd));
        world.set_executor(pool.executor());
        run(world, 0.2);
        EXPECT_EQ(world.hash(), reference.hash()) << simd_name(simd);
    }
}

TEST(Flock, AgreesWithTheFunctions) {
    World world = make_world(Space::xyz);
    std::vector<Agent3> agents;
    Random random(3);
    const auto draw = [&] { return static_cast<float>(random() * 12 - 6); };
    for (std::uint64_t id = 0; id < 100; ++id) {
        agents.push_back({.position = {draw(), draw(), draw()},
                          .velocity = Vec3{draw(), draw(), draw()} * 0.4F,
                          .id = id});
        add(world, {}, agents.back().position, Agent{.velocity = agents.back().velocity},
            Separation{.weight = 1.5F}, Alignment{.weight = 0.7F}, Cohesion{.weight = 0.5F});
    }
    or_throw(world.step());
    for (const Entity entity : world.view()) {
        const Agent3& agent = agents[entity.index];
        const Vec3 expected =
            *combine_weighted<Vec3>({{separation(agent, agents, {.radius = 3})->acceleration, 1.5F},
                                     {alignment(agent, agents)->acceleration, 0.7F},
                                     {cohesion(agent, agents)->acceleration, 0.5F}},
                                    20);
        EXPECT_LT(norm(world.steering(entity)->acceleration - expected), 0.02);
    }
}

TEST(Flock, ATagPicksTheNeighborsAndOnlyAgentsCount) {
    World world;
    const Entity self = add(world, "Self", {}, Cohesion{.tag = "friend"});
    add(world, "Stranger", {0, 0, 1}, Agent{});
    or_throw(world.add_tag(add(world, "Statue", {0, 0, -2}), "friend"));
    or_throw(world.add_tag(add(world, "Friend", {3, 0, 0}, Agent{}), "friend"));
    or_throw(world.step());
    EXPECT_LT(norm(world.steering(self)->acceleration - Vec3{20, 0, 0}), 1e-4);
}

TEST(Flock, WarnsWhenItsRulesNameTooManyTags) {
    World world;
    for (int i = 0; i < 32; ++i) {
        or_throw(world.step());
        ASSERT_TRUE(world.warnings().empty());
        add(world, {}, {}, Cohesion{.tag = "kind" + std::to_string(i)});
    }
    or_throw(world.step());
    ASSERT_EQ(world.warnings().size(), 1U);
    EXPECT_EQ(world.warnings()[0].code(), ErrorCode::limit_exceeded);
}

TEST(BoidForces, CountAsAccelerations) {
    World world;
    add(world, "Mark", {0, 0, 0});
    add(world, "Wall", {102, 0, 0}, MeshPrimitive{}, Collider{});
    const Entity prey =
        add(world, {}, {5, 0, 0}, PredatorFlee{.predators = {{"Mark", 10, 8}, {"Gone", 10, 8}}});
    const Entity follower = add(world, {}, {0, 0, 9}, LeaderFollow{.entity_id = "Mark", .follow_weight = 2});
    const Entity stray = add(world, {}, {-85, 0, 0}, Agent{}, Boundary{.radius = 100, .force = 6});
    const Entity boid = add(world, {}, {100, 0, 0}, Agent{.velocity = {1, 0, 0}}, ObstacleRepulsion{});
    or_throw(world.step());
    EXPECT_EQ(world.steering(prey)->acceleration, (Vec3{4, 0, 0}));
    EXPECT_EQ(world.steering(follower)->acceleration, (Vec3{0, 0, -8}));
    EXPECT_NEAR(world.steering(stray)->acceleration.x, 3, 1e-5);
    EXPECT_NEAR(world.steering(boid)->acceleration.x, -5 * 0.25, 1e-5);
}

}  // namespace
}  // namespace veer::test
