// Crowds beside the rest of the world.

#include "features/crowd/crowd_field.hpp"
#include "support/vectors.hpp"
#include "veer/thread_pool.hpp"
#include "world/access.hpp"

namespace veer::test {
namespace {

TEST(CrowdAvoidance, AloneAnAgentMovesAsItWouldWithout) {
    const auto run = [](bool in_crowd, const Agent& limits) {
        World world;
        const Entity agent = *world.create("A");
        EXPECT_TRUE(succeeds(world.emplace(agent, limits)));
        EXPECT_TRUE(succeeds(world.emplace(agent, CrowdAvoidance{.enabled = in_crowd})));
        EXPECT_TRUE(succeeds(world.emplace(agent, Arrive{Vec3{10, 0, 0}})));
        std::vector<Vec3> path;
        for (int tick = 0; tick < 900; ++tick) {
            EXPECT_TRUE(succeeds(world.step()));
            path.push_back(*world.position(agent));
        }
        EXPECT_EQ(*world.velocity(agent), Vec3{});
        return path;
    };
    for (const Agent& limits : {Agent{}, Agent{.velocity = {0, 0, 2}, .max_acceleration = 1}}) {
        const std::vector<Vec3> with = run(true, limits);
        const std::vector<Vec3> without = run(false, limits);
        for (std::size_t tick = 0; tick < with.size(); ++tick) {
            ASSERT_TRUE(is_near(with[tick], without[tick], 0.01)) << tick;
        }
    }
}

TEST(CrowdAvoidance, WithNoBehaviorItTakesUpItsVelocityAgain) {
    CrowdField field;
    const Entity agent = field.add({-5, 0}, std::nullopt);
    field.add({0, 0}, std::nullopt, {.immovable = true});
    ASSERT_TRUE(succeeds(field.world.set_velocity(agent, {1, 0, 0})));
    field.run_to(20);
    EXPECT_GT(field.position(0).x, 5);
    EXPECT_TRUE(is_near(*field.world.velocity(agent), {1, 0, 0}, 1e-3));
    EXPECT_LE(field.overlap, 0.002F);
}

TEST(CrowdAvoidance, AnAgentSentToAnotherStopsBesideIt) {
    CrowdField field;
    const Entity host = field.add({0, 0}, std::nullopt);
    const Entity guest = field.add({-8, 1}, std::nullopt);
    ASSERT_TRUE(succeeds(field.world.emplace(guest, Arrive{host})));
    field.run_to(20);
    EXPECT_TRUE(is_near(field.position(0), {}, 0.05));
    EXPECT_LT(detail::length(field.position(1)), 1.25F);
    EXPECT_TRUE(field.all_at_rest());
    EXPECT_EQ(field.arrivals[guest.index], 1);
}

TEST(CrowdAvoidance, AGoalUnderTheImmovableCountsAsReachedBesideIt) {
    CrowdField field;
    field.add({0, 0}, std::nullopt, {.immovable = true});
    const Entity guest = field.add({-8, 1}, Vec2{0.2F, 0});
    field.run_to(20);
    EXPECT_TRUE(field.all_at_rest());
    EXPECT_EQ(field.arrivals[guest.index], 1);
}

TEST(CrowdAvoidance, ASettledGroupLeavesForANewGoal) {
    CrowdField field;
    field.add_circle(12, 5);
    int trips = 0;
    for (const float x : {0.0F, 15.0F}) {
        for (const Entity agent : field.agents) {
            ASSERT_TRUE(succeeds(field.world.emplace(agent, Arrive{Vec3{x, 0, 0}})));
        }
        field.run_to(field.seconds() + 25);
        ++trips;
        EXPECT_TRUE(field.all_at_rest());
        EXPECT_TRUE(field.all([&](std::size_t i) {
            return detail::distance(field.position(i), {x, 0}) < 4 &&
                   field.arrivals[field.agents[i].index] == trips;
        }));
    }
}

/// Rows of `width`, going left from x = -3.
void add_rows(CrowdField& field, int count, int width, std::optional<Vec2> goal) {
    for (int i = 0; i < count; ++i) {
        const int row = i / width;
        const Vec2 place{static_cast<float>(-row),
                         static_cast<float>(i % width) - static_cast<float>(width - 1) / 2};
        field.add(Vec2{-3, 0} + place * 1.2F, goal);
    }
}

TEST(CrowdAvoidance, ARestingGroupStaysWhenItsTargetGoes) {
    for (const double tick_rate : {10, 60}) {
        CrowdField field({.tick_rate = tick_rate});
        add_rows(field, 6, 3, std::nullopt);
        const Entity flag = *field.world.create();
        ASSERT_TRUE(succeeds(field.world.emplace(flag, Transform{})));
        for (const Entity agent : field.agents) {
            ASSERT_TRUE(succeeds(field.world.emplace(agent, Arrive{flag})));
        }
        field.run_to(15);
        ASSERT_TRUE(field.all_at_rest());
        ASSERT_TRUE(succeeds(field.world.destroy(flag)));
        for (int tick = 0; tick < 20; ++tick) {
            ASSERT_TRUE(succeeds(field.world.step()));
            ASSERT_TRUE(field.all_at_rest());
        }
    }
}

TEST(CrowdAvoidance, ASettledGroupFleesAndComesBack) {
    CrowdField field({.tick_rate = 30});
    add_rows(field, 6, 3, Vec2{});
    const Entity wolf = *field.world.create();
    ASSERT_TRUE(succeeds(field.world.emplace(wolf, Transform{})));
    for (const Entity agent : field.agents) {
        const Flee flee{.target = wolf, .panic_distance = 8, .priority = 5};
        ASSERT_TRUE(succeeds(field.world.emplace(agent, flee)));
    }
    for (const Vec2 lair : {Vec2{2, 2}, Vec2{-3, 0}, Vec2{0, -3}, Vec2{3, -1}}) {
        ASSERT_TRUE(succeeds(field.world.set_position(wolf, {100, 0, 0})));
        field.run_to(field.seconds() + 20);
        EXPECT_TRUE(field.all_at_rest());
        EXPECT_TRUE(field.all([&](std::size_t i) { return detail::length(field.position(i)) < 3; }));

        ASSERT_TRUE(succeeds(field.world.set_position(wolf, {lair.x, 0, lair.y})));
        field.run_to(field.seconds() + 10);
        EXPECT_TRUE(field.all([&](std::size_t i) { return detail::distance(field.position(i), lair) > 5; }));
    }
}

TEST(CrowdAvoidance, AGroupSettlesAtTheEndOfItsPath) {
    for (const double tick_rate : {10, 30}) {
        CrowdField field({.tick_rate = tick_rate});
        add_rows(field, 20, 5, std::nullopt);
        for (const Entity agent : field.agents) {
            ASSERT_TRUE(succeeds(field.world.emplace(agent, FollowPath{{{-2, 0, 0}, {5, 0, 0}, {5, 0, 8}}})));
        }
        field.run_to(60);
        EXPECT_TRUE(field.all_at_rest());
        EXPECT_TRUE(field.all([&](std::size_t i) {
            return detail::distance(field.position(i), {5, 8}) < 7 &&
                   field.arrivals[field.agents[i].index] == 1;
        }));
    }
}

TEST(CrowdAvoidance, NobodyJoinsAGroupThroughAWall) {
    for (const float start : {-5.0F, -20.0F}) {
        CrowdField field({.tick_rate = 30});
        field.add_wall({{0, -20}, {0, 20}});
        const Entity outside = field.add({start, 0}, Vec2{0.6F, 0});
        const Entity inside = field.add({5, 0}, Vec2{0.6F, 0});
        field.run_to(40);
        EXPECT_EQ(field.arrivals[outside.index], 0);
        EXPECT_EQ(field.stalls[outside.index], 1);
        EXPECT_EQ(field.arrivals[inside.index], 1);
    }
}

TEST(CrowdAvoidance, TwoThatMeetInADoorTakeTurns) {
    for (const double tick_rate : {10, 30, 60, 240}) {
        for (const float thickness : {0.3F, 1.0F, 2.0F}) {
            CrowdField field({.tick_rate = tick_rate});
            field.add_box_collider({0, 15.75F}, {thickness, 30});
            field.add_box_collider({0, -15.75F}, {thickness, 30});
            field.add({-5, 0}, Vec2{5, 0});
            field.add({5, 0}, Vec2{-5, 0});
            EXPECT_TRUE(field.run_until_arrived(30)) << thickness << " thick at " << tick_rate;
            EXPECT_LE(field.overlap, 0.002F);
        }
    }
}

TEST(CrowdAvoidance, AnAgentGoesRoundAPillarDeadAhead) {
    for (const double tick_rate : {10, 30, 240}) {
        CrowdField field({.tick_rate = tick_rate});
        const Entity pillar = *field.world.create();
        ASSERT_TRUE(succeeds(
            field.world.emplace(pillar, MeshPrimitive{.primitive = Primitive::sphere, .diameter = 2})));
        ASSERT_TRUE(succeeds(field.world.emplace(pillar, Collider{})));
        const Entity agent = field.add({-5, 0}, Vec2{5, 0});
        EXPECT_TRUE(field.run_until_arrived(15)) << tick_rate;
        EXPECT_EQ(field.stalls[agent.index], 0);
    }
}

TEST(CrowdAvoidance, AgentsAndWallsComeAndGoAtAnyTick) {
    CrowdField field;
    field.add({-5, 0}, Vec2{5, 0});
    const Entity gate = *field.world.create();
    ASSERT_TRUE(succeeds(field.world.emplace(gate, Wall{{{0, 0, -90}, {0, 0, 90}}})));
    const Entity blocker = field.add({3.5F, 0}, std::nullopt, {.immovable = true});
    field.run_to(10);
    EXPECT_TRUE(is_near(field.position(0), {-0.5F, 0}, 0.1));

    field.agents.pop_back();
    ASSERT_TRUE(succeeds(field.world.destroy(blocker)));
    ASSERT_TRUE(succeeds(field.world.set(gate, "Wall", "enabled", false)));
    EXPECT_TRUE(field.run_until_arrived(14));
    EXPECT_NEAR(field.position(0).y, 0, 0.1);
}

TEST(CrowdAvoidance, AnAgentInsideAColliderWalksOutCalmly) {
    CrowdField field;
    field.add_box_collider({}, {6, 6});
    field.add({1, 0}, std::nullopt);
    Vec2 last{1, 0};
    field.run_until(5, [&] {
        EXPECT_LE(detail::distance(std::exchange(last, field.position(0)), field.position(0)), 0.1501F);
        return false;
    });
    EXPECT_TRUE(is_near(field.position(0), {3.6F, 0}, 0.11));
    EXPECT_TRUE(field.all_at_rest());
}

void add_jam(CrowdField& field) {
    field.add_circle(300, 60);
    field.add_circle(40, 8);
    field.add_wall({{-1, 3}, {1, 3}, {0, 4}}, true);
    field.add_box_collider({0, -3}, {2, 1});
}

TEST(CrowdAvoidance, GivesTheSameBitsOnEveryTargetAndThreadCount) {
    const ThreadPool pool = *ThreadPool::make(3);
    const auto hash_with = [](Simd simd, const Executor& executor) {
        CrowdField field;
        add_jam(field);
        field.add_circle(300, 70);
        EXPECT_TRUE(succeeds(field.world.set_simd(simd)));
        field.world.set_executor(executor);
        field.run_to(6);
        return field.world.hash();
    };
    const std::uint64_t expected = hash_with(Simd::scalar, {});
    for (const Simd simd : {Simd::sse4, Simd::avx2, Simd::neon, Simd::wasm}) {
        if (!simd_available(simd)) continue;
        EXPECT_EQ(hash_with(simd, pool.executor()), expected) << simd_name(simd);
    }
}

TEST(CrowdAvoidance, AllThatItRemembersIsInTheWorldsState) {
    CrowdField original;
    add_jam(original);
    original.run_to(6);
    World copy;
    static_cast<detail::State&>(detail::WorldAccess::of(copy)) = detail::WorldAccess::of(original.world);
    original.run_to(9);
    while (copy.tick() < original.world.tick()) {
        ASSERT_TRUE(succeeds(copy.step()));
    }
    EXPECT_EQ(copy.hash(), original.world.hash());
}

TEST(CrowdAvoidance, NamesBadInput) {
    World world;
    const Entity entity = *world.create();
    EXPECT_TRUE(fails_with(world.emplace(entity, CrowdAvoidance{.time_horizon = 0}), "timeHorizon"));
    EXPECT_TRUE(fails_with(world.emplace(entity, CrowdAvoidance{.right_of_way = 2}), "rightOfWay"));
    EXPECT_TRUE(
        fails_with(world.emplace(entity, Wall{{{0, 0, 0}, {0, 5, 0}}}), "Wall.points[1]: must differ"));
    const Wall bow_tie{{{0, 0, 0}, {2, 0, 2}, {2, 0, 0}, {0, 0, 2}}, true};
    EXPECT_TRUE(fails_with(world.emplace(entity, bow_tie), "must not cross itself"));

    EXPECT_TRUE(fails_with(world.emplace(entity, Wall{.solid = true}), "Wall.points"));

    World space = *World::make({.space = Space::xyz});
    EXPECT_TRUE(fails_with(space.emplace(*space.create(), CrowdAvoidance{}), "use AvoidAgents"));
}

/// The least distance between any two that fly from `starts` to the opposite points, all of which they reach.
float closest_pass(const std::vector<Vec3>& starts, double tick_rate, bool avoiding) {
    World world = *World::make({.space = Space::xyz, .tick_rate = tick_rate});
    for (const Vec3 start : starts) {
        const Entity flyer = *world.create();
        EXPECT_TRUE(succeeds(world.emplace(flyer, Arrive{-start})));
        EXPECT_TRUE(succeeds(world.emplace(flyer, AvoidAgents{.enabled = avoiding})));
        EXPECT_TRUE(succeeds(world.set_position(flyer, start)));
    }
    float closest = 100;
    while (static_cast<double>(world.tick()) < 15 * tick_rate) {
        EXPECT_TRUE(succeeds(world.step()));
        const std::span<const Vec3> positions = world.positions();
        for (std::size_t i = 0; i < starts.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                closest = std::min(closest, detail::distance(positions[i], positions[j]));
            }
        }
    }
    for (std::size_t i = 0; i < starts.size(); ++i) {
        EXPECT_TRUE(is_near(world.positions()[i], -starts[i], 0.5));
    }
    return closest;
}

TEST(AvoidAgents, FlyersThatWouldMeetPassClear) {
    const std::vector<Vec3> vertical = {{0, 15, 0}, {0, -15, 0}};
    const std::vector<Vec3> axes = {{15, 0, 0},  {-15, 0, 0}, {0, 15, 0},
                                    {0, -15, 0}, {0, 0, 15},  {0, 0, -15}};
    std::vector<Vec3> sphere(20);
    Sampler sampler(3);
    for (Vec3& start : sphere) {
        start = detail::unit(sampler.point(1)) * 20;
    }
    for (const std::vector<Vec3>& starts : {vertical, axes, sphere}) {
        EXPECT_LT(closest_pass(starts, 30, false), 0.2F);
        for (const double tick_rate : {30, 240}) {
            EXPECT_GT(closest_pass(starts, tick_rate, true), 0.95F) << starts.size() << " at " << tick_rate;
        }
    }
}

}  // namespace
}  // namespace veer::test
