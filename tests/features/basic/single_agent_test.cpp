// What one agent does over time, in every layout.

#include <algorithm>

#include "world/fixture.hpp"

namespace veer::test {
namespace {

class SingleAgent : public testing::TestWithParam<Layout> {
protected:
    Arrive arrive_at(float a, float b) const {
        return {
            .target = layout.point(a, b), .slow_radius = layout.sized(2), .stop_radius = layout.sized(0.01F)};
    }
    Vec2 place(Entity entity) const { return layout.read_point(*world.position(entity)); }
    double distance_to(Entity entity, float a, float b) const {
        return norm(*world.position(entity) - layout.point(a, b)) / layout.scale;
    }

    Layout layout = GetParam();
    World world = layout.world();
};

INSTANTIATE_TEST_SUITE_P(Layouts, SingleAgent, testing::ValuesIn(layouts), layout_name);

TEST_P(SingleAgent, ArrivesOnceWithoutOvershootAndKeepsFacingAhead) {
    for (const float max_acceleration : {20.0F, 0.5F}) {
        world = layout.world();
        const Entity agent =
            add(world, "A", layout.point(0, 0), layout.agent({}, 5, max_acceleration), arrive_at(10, 0));
        float farthest = 0;
        std::size_t arrivals = 0;
        run(world, 20, [&] {
            farthest = std::max(farthest, place(agent).x);
            arrivals += events_of<AgentArrived>(world).size();
        });
        EXPECT_LE(farthest, 10.001);
        EXPECT_LE(distance_to(agent, 10, 0), 0.01 * (1 + 1e-6));
        EXPECT_EQ(*world.velocity(agent), Vec3{});
        EXPECT_EQ(*world.forward(agent), (Vec3{layout.mirror, 0, 0}));
        EXPECT_EQ(arrivals, 1U);
    }
}

TEST_P(SingleAgent, ArrivesFromASidewaysStartWithoutOrbiting) {
    const Entity agent = add(world, "A", layout.point(0, 1), layout.agent({5, 0}, 5, 2), arrive_at(0, 0));
    run(world, 20);
    EXPECT_LE(distance_to(agent, 0, 0), 0.01 * (1 + 1e-6));
    EXPECT_EQ(*world.velocity(agent), Vec3{});
}

TEST_P(SingleAgent, AnnouncesAnotherArrivalWhenTheTargetMovesALittle) {
    const Entity agent = add(world, "A", layout.point(0, 0), layout.agent(), arrive_at(1, 0));
    run(world, 5);
    or_throw(world.emplace(agent, arrive_at(1.2F, 0)));
    std::size_t arrivals = 0;
    run(world, 5, [&] { arrivals += events_of<AgentArrived>(world).size(); });
    EXPECT_EQ(arrivals, 1U);
}

TEST_P(SingleAgent, PursuitHeadsForTheInterceptionPoint) {
    add(world, "Prey", layout.point(40, 0), layout.agent({0, 3}));
    const Entity hunter = add(world, "Hunter", layout.point(0, 0), layout.agent(), Pursuit{.target = "Prey"});
    or_throw(world.step());
    // The meeting is at (40, 30), after 10 s.
    const Vec2 heading = layout.read_vector(*world.forward(hunter)) * layout.scale;
    EXPECT_NEAR(heading.x, 0.8, 1e-5);
    EXPECT_NEAR(heading.y, 0.6, 1e-5);

    double nearest = 100;
    run(world, 11, [&] {
        nearest = std::min(nearest, norm(*world.position(hunter) - *world.position(*world.find("Prey"))));
    });
    EXPECT_LT(nearest / layout.scale, 0.2);
}

TEST_P(SingleAgent, PursuitWithNoSpeedOnEitherSideStaysPut) {
    add(world, "Prey", layout.point(3, 0), layout.agent({}, 0));
    const Entity hunter =
        add(world, "Hunter", layout.point(0, 0), layout.agent({}, 0), Pursuit{.target = "Prey"});
    run(world, 1);
    EXPECT_EQ(*world.position(hunter), layout.point(0, 0));
}

TEST_P(SingleAgent, FleesOnlyWithinThePanicDistanceAndThenCoasts) {
    const Flee flee{.target = layout.point(0, 0), .panic_distance = layout.sized(4)};
    const Entity near = add(world, "Near", layout.point(1, 0), layout.agent(), flee);
    const Entity far = add(world, "Far", layout.point(0, 5), layout.agent(), flee);
    run(world, 3);
    EXPECT_GT(place(near).x, 12);
    EXPECT_EQ(world.steering(near)->acceleration, Vec3{});
    EXPECT_EQ(*world.position(far), layout.point(0, 5));
}

TEST_P(SingleAgent, EvadeRunsFromTheMeetingPoint) {
    add(world, "Threat", layout.point(40, 0), layout.agent({0, 3}));
    const Entity agent = add(world, "A", layout.point(0, 0), layout.agent(), Evade{.target = "Threat"});
    or_throw(world.step());
    const Vec2 heading = layout.read_vector(*world.forward(agent)) * layout.scale;
    EXPECT_NEAR(heading.x, -0.8, 1e-5);
    EXPECT_NEAR(heading.y, -0.6, 1e-5);
}

TEST_P(SingleAgent, GoesRoundALargeColliderAlikeOnEitherSide) {
    float widest[2] = {};
    for (const int side : {1, -1}) {
        world = layout.world();
        add(world, "Rock", layout.point(20, 0), layout.sphere(10), Collider{});
        const Entity agent = add(world, "A", layout.point(0, 0), layout.agent(), arrive_at(40, 0),
                                 AvoidObstacles{.look_ahead = layout.sized(5), .side_preference = side});
        double nearest = 100;
        float& offset = widest[side == 1 ? 0 : 1];
        run(world, 25, [&] {
            nearest = std::min(nearest, distance_to(agent, 20, 0));
            if (std::abs(place(agent).y) > std::abs(offset)) offset = place(agent).y;
        });
        EXPECT_GE(nearest, 10.5);
        EXPECT_LE(distance_to(agent, 40, 0), 0.01 * (1 + 1e-6));
    }
    EXPECT_GT(std::abs(widest[0]), 10.5);
    EXPECT_NEAR(widest[0], -widest[1], 0.01);
}

TEST_P(SingleAgent, GoesRoundFlatFacesAndAGapTooNarrow) {
    const auto expect_arrival = [&](const std::string& obstacle) {
        const Entity agent = add(world, "A", layout.point(0, 0), layout.agent(), arrive_at(30, 0),
                                 AvoidObstacles{.look_ahead = layout.sized(5)});
        run(world, 20);
        EXPECT_LE(distance_to(agent, 30, 0), 0.01 * (1 + 1e-6)) << obstacle;
        world = layout.world();
    };
    for (const Vec2 size : {Vec2{1, 1}, Vec2{4, 4}, Vec2{10, 10}, Vec2{0.3F, 20}}) {
        for (const float offset : {0.0F, 0.3F, -2.0F}) {
            add(world, "Box", layout.point(15, offset), layout.box(size.x, size.y), Collider{});
            expect_arrival("a box " + std::to_string(size.y) + " wide at " + std::to_string(offset));
        }
    }
    add(world, "One", layout.point(15, 1.2F), layout.sphere(1), Collider{});
    add(world, "Two", layout.point(15, -1.2F), layout.sphere(1), Collider{});
    expect_arrival("two pillars");
}

TEST_P(SingleAgent, DoesNotAvoidTheSolidThingThatItChases) {
    add(world, "Player", layout.point(10, 0), layout.sphere(0.5F), Collider{});
    const Entity agent = add(world, "A", layout.point(0, 0), layout.agent(), Pursuit{.target = "Player"},
                             AvoidObstacles{.look_ahead = layout.sized(5)});
    run(world, 4);
    EXPECT_NEAR(distance_to(agent, 10, 0), 1, 0.01);
}

TEST_P(SingleAgent, IsShovedByAColliderFasterThanItself) {
    const Entity truck =
        add(world, "Truck", layout.point(0, 0), layout.box(2, 8), Collider{}, layout.agent({12, 0}, 12));
    const Entity agent = add(world, "A", layout.point(5, 0), layout.agent());
    run(world, 2, [&] { ASSERT_GT(place(agent).x, place(truck).x + 1.49 - 12 / layout.tick_rate); });
}

TEST_P(SingleAgent, ArrivesWithASlowTurnRate) {
    for (const Vec2 target : {Vec2{0, 3}, Vec2{3, 3}, Vec2{-5, 2}}) {
        world = layout.world();
        Agent limits = layout.agent({0.01F, 0});
        limits.max_turn_rate = 0.5F;
        const Entity agent = add(world, "A", layout.point(0, 0), limits, arrive_at(target.x, target.y));
        run(world, 20);
        EXPECT_LE(distance_to(agent, target.x, target.y), 0.01 * (1 + 1e-6));
        EXPECT_EQ(*world.velocity(agent), Vec3{});
    }
}

TEST_P(SingleAgent, ArrivesWithoutOvershootAtALowWeight) {
    Arrive arrive = arrive_at(10, 0);
    arrive.weight = 0.2F;
    const Entity agent = add(world, "A", layout.point(0, 0), layout.agent(), arrive);
    run(world, 20, [&] { ASSERT_LE(place(agent).x, 10.001); });
    EXPECT_LE(distance_to(agent, 10, 0), 0.01 * (1 + 1e-6));
}

TEST_P(SingleAgent, AContainedWandererKeepsOffTheEdge) {
    const Entity agent = add(
        world, "A", layout.point(0, 0), layout.agent(), Wander{},
        Boundary{.center = layout.point(0, 0), .radius = layout.sized(10), .mode = BoundaryMode::contain});
    int ticks_at_edge = 0;
    run(world, 120, [&] { ticks_at_edge += distance_to(agent, 0, 0) > 9.5 ? 1 : 0; });
    EXPECT_LT(ticks_at_edge, ticks_in(world, 12));
}

TEST_P(SingleAgent, NeverCrossesAThinWallAtAnySpeed) {
    for (const float speed : {5.0F, 30.0F, 300.0F}) {
        world = layout.world();
        add(world, "Wall", layout.point(10, 0), layout.box(0.3F, 400), Collider{});
        const Entity agent = add(world, "A", layout.point(0, 0), layout.agent({speed, 0}, speed),
                                 Seek{.target = layout.point(20, 3)});
        Vec2 farthest;
        run(world, 5,
            [&] { farthest = {std::max(farthest.x, place(agent).x), std::max(farthest.y, place(agent).y)}; });
        EXPECT_LE(farthest.x, 9.35F) << speed;
        EXPECT_GT(farthest.x, 9.3F) << speed;
        EXPECT_GT(farthest.y, 2.5) << "it slides along the wall";
    }
}

TEST_P(SingleAgent, IsNotDeflectedByAColliderBehindItsTarget) {
    add(world, "Rock", layout.point(12, 0), layout.sphere(1), Collider{});
    const Entity agent = add(world, "A", layout.point(0, 0), layout.agent(), arrive_at(10, 0),
                             AvoidObstacles{.look_ahead = layout.sized(5)});
    run(world, 10, [&] { ASSERT_EQ(place(agent).y, 0); });
    EXPECT_LE(distance_to(agent, 10, 0), 0.01 * (1 + 1e-6));
}

TEST_P(SingleAgent, ContainBrakesInTimeAndNeverLeaves) {
    const Boundary boundary{
        .center = layout.point(0, 0), .radius = layout.sized(50), .mode = BoundaryMode::contain};
    const Entity coasting = add(world, "Coasting", layout.point(0, 0), layout.agent({10, 0}, 10), boundary);
    const Entity seeking = add(world, "Seeking", layout.point(49, 0), layout.agent({6, 8}, 10), boundary,
                               Seek{.target = layout.point(100, 100)});
    Vec3 last_velocity = *world.velocity(coasting);
    run(world, 20, [&] {
        ASSERT_LE(distance_to(coasting, 0, 0), 50 * (1 + 1e-7));
        ASSERT_LE(distance_to(seeking, 0, 0), 50 * (1 + 1e-7));
        ASSERT_LE(norm(*world.velocity(coasting) - last_velocity) * layout.tick_rate, layout.sized(20.1F));
        last_velocity = *world.velocity(coasting);
    });
    EXPECT_GT(distance_to(coasting, 0, 0), 45);
}

TEST_P(SingleAgent, WrapsToTheOppositeSide) {
    const Vec3 corner = Vec3{10, 10, 10} * layout.scale;
    const Boundary boundary{.type = BoundaryType::box,
                            .min = layout.point(0, 0) - corner,
                            .max = layout.point(0, 0) + corner,
                            .mode = BoundaryMode::wrap};
    const Entity agent = add(world, "A", layout.point(8, 1), layout.agent({5, 0}), boundary);
    run(world, 1);
    EXPECT_LT(distance_to(agent, -7, 1), 0.01);
}

TEST_P(SingleAgent, TurnsRoundWithinItsTurnRateAndAboveItsLeastSpeed) {
    Agent limits = layout.agent({5, 0});
    limits.min_speed = layout.sized(3);
    limits.max_turn_rate = 1.0F;
    const Entity agent = add(world, "A", layout.point(0, 0), limits, Seek{.target = layout.point(-100, 0)});
    Vec3 last_forward = *world.forward(agent);
    run(world, 8, [&] {
        ASSERT_LE(norm(*world.forward(agent) - last_forward) * layout.tick_rate, 1.001);
        ASSERT_GE(norm(*world.velocity(agent)), layout.sized(2.999F));
        last_forward = *world.forward(agent);
    });
    EXPECT_LT(layout.read_vector(*world.velocity(agent)).x, -4.9);
}

TEST(Arrive, GoesAlikeAtEveryTickRate) {
    const auto position_after_two_seconds = [](double tick_rate) {
        World world = make_world(Space::xz, tick_rate);
        const Entity agent = add(world, "A", {}, Arrive{.target = {10, 0, 0}});
        run(world, 2);
        return world.position(agent)->x;
    };
    EXPECT_NEAR(position_after_two_seconds(30) / position_after_two_seconds(240), 1, 0.02);
}

TEST(AvoidObstacles, IgnoresAColliderOverhead) {
    World world = make_world(Space::xyz);
    add(world, "Rock", {5, 50, 0}, MeshPrimitive{.primitive = Primitive::sphere, .diameter = 2}, Collider{});
    const Entity agent = add(world, "A", {}, Arrive{.target = {10, 0, 0}}, AvoidObstacles{});
    run(world, 10, [&] { ASSERT_EQ(norm(Vec3{0, world.position(agent)->y, world.position(agent)->z}), 0); });
    EXPECT_NEAR(world.position(agent)->x, 10, 0.01);
}

/// The root mean square angle by which 400 wanderers have turned after five seconds.
double wander_spread(Space space, double tick_rate, double* mean_depth = nullptr) {
    constexpr int count = 400;
    World world = make_world(space, tick_rate);
    for (int i = 0; i < count; ++i) {
        add(world, {}, {}, Agent{.velocity = {5, 0, 0}}, Wander{});
    }
    run(world, 5);
    double squares = 0;
    for (const Entity agent : world.view<Wander>()) {
        squares += std::pow(std::acos(std::clamp(world.forward(agent)->x, -1.0F, 1.0F)), 2);
        if (mean_depth != nullptr) *mean_depth += std::abs(world.position(agent)->y) / count;
    }
    return std::sqrt(squares / count);
}

TEST(Wander, SpreadsAlikeAtEveryTickRate) {
    for (const Space space : {Space::xz, Space::xyz}) {
        const auto [least, most] =
            std::minmax({wander_spread(space, 15), wander_spread(space, 60), wander_spread(space, 240)});
        EXPECT_GT(least, 0.5);
        EXPECT_LT(most / least, 1.25);
    }
}

TEST(Wander, LeavesLevelFlightInSpaceButNotInAPlane) {
    double in_space = 0;
    double in_plane = 0;
    wander_spread(Space::xyz, 60, &in_space);
    wander_spread(Space::xz, 60, &in_plane);
    EXPECT_GT(in_space, 2);
    EXPECT_EQ(in_plane, 0);
}

TEST(Blending, SumsEqualPrioritiesByWeight) {
    World world;
    const Entity agent =
        add(world, "A", {}, Agent{.max_speed = 1, .response_time = 1},
            Seek{.target = {10, 0, 0}, .weight = 3}, Flee{.target = {0, 0, -10}, .weight = 4});
    or_throw(world.step());
    EXPECT_EQ(world.steering(agent)->acceleration, (Vec3{3, 0, 4}));
}

TEST(Blending, LetsAHigherPrioritySpendFirst) {
    World world;
    const Entity agent =
        add(world, "A", {}, Agent{.max_speed = 1, .max_acceleration = 5, .response_time = 1},
            Seek{.target = {10, 0, 0}, .weight = 3}, Flee{.target = {0, 0, -10}, .weight = 4, .priority = 2});
    or_throw(world.step());
    EXPECT_EQ(world.steering(agent)->acceleration, (Vec3{1, 0, 4}));
}

TEST(Blending, AStepAddsTheAccelerationAndThenMovesByTheNewVelocity) {
    World world = make_world(Space::xz, 4);
    const Entity agent =
        add(world, "A", {0, 7, 0}, Agent{.max_acceleration = 8}, Seek{.target = {100, -3, 0}});
    or_throw(world.step());
    EXPECT_EQ(*world.velocity(agent), (Vec3{2, 0, 0}));
    EXPECT_EQ(*world.position(agent), (Vec3{0.5F, 7, 0})) << "the third coordinate is carried";
}

TEST(Blending, WithoutAnEnabledBehaviorAnAgentKeepsItsVelocity) {
    World world = make_world(Space::xz, 4);
    const Entity agent =
        add(world, "A", {}, Agent{.velocity = {2, 0, 1}}, Seek{.target = {-9, 0, 0}, .enabled = false});
    run(world, 2);
    EXPECT_EQ(*world.position(agent), (Vec3{4, 0, 2}));
}

}  // namespace
}  // namespace veer::test
