// What cannot turn tightly plans its turn, and motion far from the origin is not rounded away.

#include <algorithm>

#include "world/fixture.hpp"

namespace veer::test {
namespace {

class Handling : public testing::TestWithParam<Layout> {
protected:
    /// How near the agent's way comes to `goal` in `seconds`, in the case's units.
    double nearest_pass(Entity agent, Vec3 goal, double seconds) {
        const Agent limits = *world.get<Agent>(agent);
        Vec3 from = *world.position(agent);
        Vec3 heading = *world.forward(agent);
        double nearest = HUGE_VAL;
        double fastest_turn = 0;
        double slowest = HUGE_VAL;
        run(world, seconds, [&] {
            const Vec3 to = *world.position(agent);
            const Vec3 way = to - from;
            const Vec3 offset = goal - from;
            const double along =
                (way.x * offset.x + way.y * offset.y + way.z * offset.z) / norm(way) / norm(way);
            nearest = std::min(nearest, norm(offset - way * static_cast<float>(std::clamp(along, 0.0, 1.0))));
            fastest_turn = std::max(fastest_turn, norm(*world.forward(agent) - heading) * layout.tick_rate);
            slowest = std::min(slowest, norm(*world.velocity(agent)));
            from = to;
            heading = *world.forward(agent);
        });
        EXPECT_LE(fastest_turn, limits.max_turn_rate.value_or(1000) * 1.001);
        EXPECT_GE(slowest, limits.min_speed * 0.9999);
        return nearest / layout.scale;
    }

    Agent plane(float min_speed, float max_speed, float acceleration, std::optional<float> turn_rate) const {
        Agent agent = layout.agent({0.6F * max_speed, 0.8F * max_speed}, max_speed, acceleration);
        agent.min_speed = layout.sized(min_speed);
        agent.max_turn_rate = turn_rate;
        return agent;
    }

    Layout layout = GetParam();
    World world = layout.world();
};

INSTANTIATE_TEST_SUITE_P(Layouts, Handling, testing::ValuesIn(layouts), layout_name);
INSTANTIATE_TEST_SUITE_P(Slow, Handling, testing::Values(Layout{.name = "20Hz", .tick_rate = 20}),
                         layout_name);

TEST_P(Handling, AnAircraftPassesOverAPlaceInsideItsTurn) {
    for (const Agent& agent : {plane(8, 8, 80, 1.2F), plane(8, 8, 20, 3), plane(6, 9, 20, 0.8F),
                               plane(8, 8, 20, std::nullopt), plane(3, 5, 20, 1)}) {
        for (int trial = 0; trial < 24; ++trial) {
            const auto angle = static_cast<float>(trial) * 0.83F;
            const auto gap = static_cast<float>(2 + trial % 4 * 2);
            Vec3 goal = layout.point(gap * std::cos(angle), gap * std::sin(angle));
            if (layout.space == Space::xyz) goal.y = layout.sized(static_cast<float>(trial % 3 * 3 - 3));
            world = layout.world();
            const Entity craft = add(world, "Craft", layout.point(0, 0), agent);
            if (trial % 3 == 0) or_throw(world.emplace(craft, Seek{.target = goal, .priority = trial % 2}));
            if (trial % 3 == 1) or_throw(world.emplace(craft, Pursuit{.target = goal}));
            if (trial % 3 == 2)
                or_throw(world.emplace(craft, Arrive{goal, layout.sized(2), layout.sized(0.01F)}));
            EXPECT_LT(nearest_pass(craft, goal, 14), 0.3) << "trial " << trial << ", " << agent.min_speed;
        }
    }
}

TEST_P(Handling, AnAircraftTurnsAtOnceForAPlaceThatItCanReach) {
    const Entity craft =
        add(world, "Craft", layout.point(0, 0), plane(8, 8, 80, 1), Seek{.target = layout.point(-24, 18)});
    const Vec3 heading = *world.forward(craft);
    or_throw(world.step());
    EXPECT_NEAR(norm(*world.forward(craft) - heading) * layout.tick_rate, 1, 0.01);
}

TEST_P(Handling, AMoreUrgentBehaviorTurnsAnAircraftThatIsFlyingOut) {
    const Entity craft =
        add(world, "Craft", layout.point(0, 0), plane(8, 8, 80, 1), Seek{.target = layout.point(-5, 2)});
    const Vec3 heading = *world.forward(craft);
    or_throw(world.step());
    EXPECT_LT(norm(*world.forward(craft) - heading), 1e-6);
    or_throw(world.emplace(craft, Flee{.target = layout.point(5, -2), .priority = 1}));
    or_throw(world.step());
    EXPECT_NEAR(norm(*world.forward(craft) - heading) * layout.tick_rate, 1, 0.01);
}

TEST_P(Handling, AChaserBrakesWhenItsTargetIsGoneUnlessItHasSomethingElseToDo) {
    const Entity prey = add(world, "Prey", layout.point(50, 20));
    const Entity seeker = add(world, "", layout.point(0, 0), layout.agent(), Seek{.target = "Prey"});
    const Entity pursuer = add(world, "", layout.point(0, 0), layout.agent(), Pursuit{.target = "Prey"});
    const Entity busy = add(world, "", layout.point(0, 0), layout.agent(), Seek{.target = "Prey"},
                            Flee{.target = layout.point(-9, 0)});
    run(world, 2);
    or_throw(world.destroy(prey));
    run(world, 1);
    EXPECT_EQ(*world.velocity(seeker), Vec3{});
    EXPECT_EQ(*world.velocity(pursuer), Vec3{});
    EXPECT_NEAR(norm(*world.velocity(busy)) / layout.scale, 5, 0.01);
}

TEST(FarAway, ASlowBodyCoversItsWay) {
    for (const double tick_rate : {20, 60, 120}) {
        for (const float x : {3000.0F, 100'000.0F, -300'000.0F}) {
            World world = make_world(tick_rate == 60 ? Space::xyz : Space::xz, tick_rate);
            if (tick_rate > 20) add(world, "Rock", {}, MeshPrimitive{}, Collider{});
            const Vec3 velocity{0.24F, 0, -0.18F};
            const Vec3 start{x, 0, x / 2};
            const Entity agent = add(world, "Agent", start, Agent{.velocity = velocity});
            const Entity ball = add(world, "Ball", -start, Ball{.velocity = velocity, .drag = 0});
            run(world, 10);
            EXPECT_LT(norm(*world.position(agent) - start - velocity * 10), 0.02) << x;
            EXPECT_LT(norm(*world.position(ball) + start - velocity * 10), 0.02) << x;
        }
    }
}

TEST(FarAway, ASlowAgentSlidesAlongAWall) {
    World world = make_world();
    add(world, "Wall", {200'000, 0, 2}, MeshPrimitive{.width = 40}, Collider{});
    const Entity agent = add(world, "A", {200'000, 0, 0.5F}, Agent{.velocity = {0.3F, 0, 0.3F}});
    run(world, 10);
    EXPECT_NEAR(world.position(agent)->x, 200'003, 0.05);
    EXPECT_LE(world.position(agent)->z, 1);
}

TEST(FarAway, KernelsAndFormulasAgree) {
    const auto drift = [](Simd simd, int gap) {
        World world = make_world(Space::xz);
        or_throw(world.set_simd(simd));
        std::vector<Entity> agents;
        for (int index = 0; index < 45; ++index) {
            const float places[] = {3, 1023.9F, -1024.1F, 70'000, -4e6F};
            const Vec3 position{places[index % 5], places[index % 4], places[index % 3]};
            agents.push_back(
                add(world, "", position, Agent{.velocity = {0.01F * static_cast<float>(index), 0, 0.2F}}));
            for (int empty = 0; empty < gap; ++empty) {
                add(world, "", {}, Boundary{});
            }
        }
        run(world, 3);
        std::vector<Vec3> positions(agents.size());
        std::ranges::transform(agents, positions.begin(),
                               [&](Entity agent) { return *world.position(agent); });
        return std::pair(positions, world.hash());
    };
    const auto scalar = drift(Simd::scalar, 0);
    EXPECT_EQ(drift(Simd::scalar, 16).first, scalar.first);
    for (const Simd simd : {Simd::sse4, Simd::avx2, Simd::neon, Simd::wasm}) {
        if (!simd_available(simd)) continue;
        EXPECT_EQ(drift(simd, 0), scalar) << simd_name(simd);
    }
}

TEST(FarAway, WritingBackAPositionLosesNoMotion) {
    World world = make_world();
    const Entity agent = add(world, "A", {300'000, 0, 0}, Agent{.velocity = {0.3F, 0, 0}});
    run(world, 10, [&] { or_throw(world.set_position(agent, *world.position(agent))); });
    EXPECT_EQ(world.position(agent)->x, 300'003);
}

TEST(FarAway, APlaceThatCannotResolveAnAgentIsRefused) {
    World world = make_world();
    const Vec3 remote{0, 0, -3e7F};
    const Entity agent = add(world, "A", {}, Agent{});
    const Entity star = add(world, "Star", remote);
    const std::uint64_t before = world.hash();
    EXPECT_TRUE(fails_with(world.set_position(agent, remote), "position: so far from the origin"));
    EXPECT_TRUE(fails_with(world.emplace(agent, Transform{.position = remote}), "so far from the origin"));
    EXPECT_TRUE(fails_with(world.emplace(star, Agent{}), "Agent: so far from the origin"));
    EXPECT_TRUE(fails_with(world.emplace(star, Wander{}), "Agent: so far from the origin"));
    EXPECT_EQ(world.hash(), before);
    EXPECT_TRUE(succeeds(world.emplace(star, Agent{.radius = 10.0F})));
}

}  // namespace
}  // namespace veer::test
