// Stations, queues, context steering and facing, over time.

#include <algorithm>

#include "spatial/shape.hpp"
#include "veer/thread_pool.hpp"
#include "world/fixture.hpp"

namespace veer::test {
namespace {

double gap(const World& world, Entity a, Entity b) {
    return norm(*world.position(a) - *world.position(b));
}

/// In radians, between unit vectors.
double angle_between(Vec3 a, Vec3 b) {
    return 2 * std::asin(std::min(norm(a - b) / 2, 1.0));
}

class Tactics : public testing::TestWithParam<Layout> {
protected:
    const Layout& in = GetParam();
    World world = in.world();

    Vec2 place_of(Entity entity) const { return in.read_point(*world.position(entity)); }
    double miss(Entity entity, Vec2 place) const {
        return norm(*world.position(entity) - in.point(place.x, place.y)) / in.scale;
    }
};

TEST_P(Tactics, OffsetPursuitHoldsItsOffsetWithinFivePercentAlsoInATurn) {
    const Entity leader = add(world, "Leader", in.point(0, 0), in.agent({3, 0}));
    const Entity wing = add(world, "Wing", in.point(-9, -6), in.agent({}, 7),
                            OffsetPursuit{leader, in.vector(0, 2) + Vec3{in.sized(-3), 0, 0}});
    float heading = 0;
    double worst = 0;
    run(world, 20, [&] {
        const double seconds = static_cast<double>(world.tick()) / in.tick_rate;
        const Vec2 ahead{std::cos(heading), std::sin(heading)};
        const Vec2 place = place_of(leader) - ahead * 3 + Vec2{-ahead.y, ahead.x} * (2 * in.mirror);
        if (seconds > 6) worst = std::max(worst, miss(wing, place));
        if (seconds > 8) heading += static_cast<float>(0.4 / in.tick_rate);
        or_throw(world.set_velocity(leader, in.vector(3 * std::cos(heading), 3 * std::sin(heading))));
    });
    EXPECT_LT(worst, 0.05 * std::sqrt(13.0));
}

TEST_P(Tactics, InterposeStaysBetweenTwoThatMove) {
    const Entity client = add(world, "Client", in.point(0, 0), in.agent({2, 0}));
    const Entity threat = add(world, "Threat", in.point(0, 12), in.agent({1, -1}));
    const Entity guard = add(world, "Guard", in.point(-8, 5), in.agent(), Interpose{client, threat, 0.25F});
    run(world, 6);
    EXPECT_LT(miss(guard, place_of(client) * 0.75F + place_of(threat) * 0.25F), 0.05);
}

TEST_P(Tactics, MatchVelocityMovesAsItsTargetWithinItsOwnLimit) {
    add(world, "Model", in.point(0, 0), in.agent({3, 4}));
    const Entity mimic = add(world, "Mimic", in.point(0, 0), in.agent({-5, 0}), MatchVelocity{"Model"});
    const Entity slow = add(world, "Slow", in.point(0, 0), in.agent({}, 1), MatchVelocity{"Model"});
    const Entity parked = add(world, "Parked", in.point(0, 0), in.agent({5, 0}), MatchVelocity{});
    run(world, 2);
    EXPECT_LT(norm(*world.velocity(mimic) - in.vector(3, 4)), in.sized(1e-3F));
    EXPECT_LT(norm(*world.velocity(slow) - in.vector(0.6F, 0.8F)), in.sized(1e-3F));
    EXPECT_EQ(*world.velocity(parked), Vec3{});
}

TEST_P(Tactics, HideGoesRoundTheNearestCoverAndStaysOutOfSight) {
    const Entity rock = add(world, "Rock", in.point(0, 0), in.sphere(2), Collider{});
    add(world, "Far", in.point(0, 15), in.sphere(2), Collider{});
    const Entity hunter = add(world, "Hunter", in.point(-12, 0), in.agent());
    const Entity hider = add(world, "Hider", in.point(-5, 0), in.agent(),
                             Hide{.target = hunter, .search_radius = in.sized(20), .gap = in.sized(0.5F)});
    double nearest = HUGE_VAL;
    run(world, 6, [&] { nearest = std::min(nearest, gap(world, hider, rock) / in.scale); });
    EXPECT_GT(nearest, 2.55);  // It never touched the rock.
    EXPECT_LT(miss(hider, {3, 0}), 0.011);

    or_throw(world.set_velocity(hunter, in.vector(1, -3)));
    run(world, 6, [&] {
        const Vec3 sight = *world.position(hider) - *world.position(hunter);
        ASSERT_TRUE(or_throw(world.cast({*world.position(hunter), sight, static_cast<float>(norm(sight))})));
    });
}

TEST_P(Tactics, QueueWaitsInLineAndMovesUpWhenTheFirstLeaves) {
    std::vector<Entity> line;
    line.reserve(6);
    for (int place = 0; place < 6; ++place) {
        line.push_back(add(world, "", in.point(-4 - 3 * static_cast<float>(place), 0), in.agent(),
                           Arrive{in.point(0, 0), in.sized(2), in.sized(0.01F)}, Queue{in.sized(0.5F)}));
    }
    for (int served = 0; served < 2; ++served) {
        run(world, 8, [&] {
            for (std::size_t place = 1; place < line.size(); ++place) {
                ASSERT_GT(gap(world, line[place - 1], line[place]), in.sized(1.3F));
            }
        });
        for (std::size_t place = 0; place < line.size(); ++place) {
            EXPECT_LT(miss(line[place], {-1.5F * static_cast<float>(place), 0}), 0.15);
            EXPECT_EQ(*world.velocity(line[place]), Vec3{});
        }
        or_throw(world.destroy(line.front()));
        line.erase(line.begin());
    }
}

TEST_P(Tactics, ContextSteeringGoesRoundAThreatWhereASumStalls) {
    const Entity threat = add(world, "Threat", in.point(0, 0));
    const Vec3 goal = in.point(10, 0);
    const Entity sum = add(world, "Sum", in.point(-10, 0), in.agent(), Seek{goal},
                           Flee{.target = threat, .panic_distance = in.sized(3), .weight = 2});
    const Entity wise = add(world, "Wise", in.point(-10, 0), in.agent(),
                            ContextSteering{{{goal}}, {{threat, in.sized(3)}}, in.sized(5)});
    double nearest = HUGE_VAL;
    run(world, 8, [&] { nearest = std::min(nearest, gap(world, wise, threat) / in.scale); });
    EXPECT_LT(place_of(sum).x, 0);
    EXPECT_LT(miss(wise, {10, 0}), 0.011);
    EXPECT_EQ(*world.velocity(wise), Vec3{});
    EXPECT_GT(nearest, 2.9);
}

TEST_P(Tactics, ContextSteeringWaitsAtTheEdgeOfADangerThatHoldsItsInterest) {
    const Entity guard = add(world, "Guard", in.point(0, 0));
    const Entity flag = add(world, "Flag", in.point(1, 0.5F));
    const ContextSteering wary{{{flag}}, {{guard, in.sized(3)}}, in.sized(5)};
    const Entity thieves[] = {add(world, "", in.point(-10, 4), in.agent(), wary),
                              add(world, "", in.point(-1, 1), in.agent(), wary)};
    run(world, 8);
    for (const Entity thief : thieves) {
        EXPECT_EQ(*world.velocity(thief), Vec3{});
        EXPECT_NEAR(gap(world, thief, guard) / in.scale, 3.1, 0.1);
    }
}

INSTANTIATE_TEST_SUITE_P(Layouts, Tactics, testing::ValuesIn(layouts), layout_name);

TEST(Hide, FleesWithoutCoverOfItsTagAndIgnoresAFarThreat) {
    World world;
    add(world, "Rock", {0, 0, 3}, MeshPrimitive{}, Collider{});
    const Entity exposed = add(world, "Exposed", {}, Hide{.target = Vec3{-5, 0, 0}, .tag = "bush"});
    const Entity calm = add(world, "Calm", {}, Hide{.target = Vec3{-5, 0, 0}, .panic_distance = 4});
    run(world, 2);
    EXPECT_LT(norm(*world.velocity(exposed) - Vec3{5, 0, 0}), 1e-3);
    EXPECT_EQ(*world.position(calm), Vec3{});
}

TEST(Queue, ACrowdFromAllSidesIsServedWithoutDeadlockOrContact) {
    World world;
    for (int index = 0; index < 40; ++index) {
        const int ring = index / 10;
        const float angle = static_cast<float>(index) * 0.62832F;
        const float reach = 6 + 2 * static_cast<float>(ring);
        add(world, "", {reach * std::cos(angle / 2), 0, reach * std::sin(angle / 2)}, Agent{.max_speed = 2},
            Seek{Vec3{}}, Queue{});
    }
    double nearest = HUGE_VAL;
    run(world, 40, [&] {
        for (const Entity a : world.view<Queue>()) {
            for (const Entity b : world.view<Queue>()) {
                if (world.tick() % 10 == 0 && a != b) nearest = std::min(nearest, gap(world, a, b));
            }
            if (norm(*world.position(a)) < 1) or_throw(world.destroy(a));
        }
    });
    EXPECT_EQ(world.size(), 0U);
    EXPECT_GT(nearest, 0.8);
}

TEST(Hide, StopsAtCoverBeyondItsPanicDistance) {
    World world;
    add(world, "Box", {5, 0, 0}, MeshPrimitive{.width = 2, .depth = 2}, Collider{});
    const Entity agent = add(world, "A", {1, 0, 0}, Hide{.target = {0, 0, 0}, .panic_distance = 6.0F});
    run(world, 15);
    EXPECT_EQ(*world.velocity(agent), Vec3{});
    EXPECT_LT(norm(*world.position(agent) - Vec3{7.414F, 0, 0}), 0.05)
        << "past the corner circle by 0.5 + 0.5";
}

TEST(Queue, FourAtACrossroadsAllGetThrough) {
    for (const float lane : {0.4F, 0.6F, 1.0F}) {
        World world;
        for (const Vec3 from : {Vec3{1, 0, 0}, Vec3{0, 0, 1}, Vec3{-1, 0, 0}, Vec3{0, 0, -1}}) {
            const Vec3 side = Vec3{-from.z, 0, from.x} * lane;
            add(world, {}, side + from * 10, Arrive{.target = side - from * 10}, Queue{});
        }
        std::size_t arrivals = 0;
        run(world, 30, [&] { arrivals += events_of<AgentArrived>(world).size(); });
        EXPECT_EQ(arrivals, 4U) << lane;
    }
}

TEST(Queue, DoesNotWaitForOncomingTrafficAndUnpilesACoincidentPair) {
    World world;
    const Entity east = add(world, "East", {-5, 0, 0}, Seek{Vec3{100, 0, 0}}, Queue{});
    add(world, "West", {5, 0, 0}, Seek{Vec3{-100, 0, 0}}, Queue{});
    const Entity one = add(world, "One", {0, 0, 20}, Seek{Vec3{100, 0, 20}}, Queue{});
    const Entity two = add(world, "Two", {0, 0, 20}, Seek{Vec3{100, 0, 20}}, Queue{});
    run(world, 4);
    EXPECT_GT(world.position(east)->x, 14);
    EXPECT_GT(gap(world, one, two), 1.4);
    EXPECT_GT(std::min(world.position(one)->x, world.position(two)->x), 15);
}

TEST(Queue, GivesTheSameBitsOnThreads) {
    const auto hash_with = [](const Executor& executor) {
        World world;
        world.set_executor(executor);
        for (int index = 0; index < 1500; ++index) {
            const int row = index / 40;
            add(world, "", {static_cast<float>(index % 40), 0, static_cast<float>(row)}, Seek{Vec3{}},
                Queue{});
        }
        run(world, 0.5);
        return world.hash();
    };
    ThreadPool pool = or_throw(ThreadPool::make(3));
    EXPECT_EQ(hash_with({}), hash_with(pool.executor()));
}

TEST(ContextSteering, GoesRoundAWallLeavesADangerAndPrefersTheStrongerInterest) {
    World world;
    add(world, "Wall", {}, MeshPrimitive{.depth = 6}, Collider{});
    const Entity walker = add(world, "Walker", {-8, 0, 0}, ContextSteering{{{Vec3{8, 0, 0}}}});
    const Entity scared = add(world, "Scared", {0, 0, 30}, ContextSteering{.dangers = {{Vec3{0, 0, 30}, 3}}});
    const Entity torn =
        add(world, "Torn", {0, 0, -30}, ContextSteering{{{Vec3{-6, 0, -30}}, {Vec3{8, 0, -30}, 2}}});
    run(world, 7);
    EXPECT_LT(norm(*world.position(walker) - Vec3{8, 0, 0}), 0.02);
    EXPECT_GT(norm(*world.position(scared) - Vec3{0, 0, 30}), 2.9);
    EXPECT_NEAR(world.position(torn)->x, 8, 0.02);
    EXPECT_TRUE(fails_with(world.emplace(torn, ContextSteering{.dangers = std::vector<Danger>(33)}),
                           "ContextSteering.dangers: may have at most 32"));
}

/// Where the entity's rotation takes one of its own axes.
Vec3 turned(const World& world, Entity entity, Vec3d axis) {
    return detail::to_float(detail::rotate_euler(axis, world.get<Transform>(entity)->rotation));
}

TEST_P(Tactics, FaceTurnsTheShortWayAtItsRateAndSetsTheRotation) {
    // From just above the negative axis to just below it, where angles wrap round.
    const Entity turret =
        add(world, "Turret", in.point(0, 0), in.agent({-3, 1}), Face{in.point(-3, -1), 1, 0});
    or_throw(world.set_velocity(turret, {}));
    Vec3 last = *world.forward(turret);
    double swept = 0;
    run(world, 1, [&] {
        const Vec3 forward = *world.forward(turret);
        EXPECT_LE(angle_between(last, forward), 1.001 / in.tick_rate);
        EXPECT_LT(norm(turned(world, turret, {1, 0, 0}) - forward), 1e-5);
        swept += angle_between(std::exchange(last, forward), forward);
    });
    EXPECT_NEAR(swept, 2 * std::atan(1.0 / 3), 1e-3);
}

TEST(Face, HoldsStillAtRestAndHandsForwardBackWhenDisabled) {
    World world;
    const Entity walker = add(world, "Walker", {}, Arrive{Vec3{0, 0, -5}}, Face{});
    run(world, 4);
    for (const float jitter : {0.01F, -0.01F, 0.01F}) {
        or_throw(world.set_velocity(walker, {jitter, 0, 0.01F}));
        run(world, 0.1);
        EXPECT_LT(norm(*world.forward(walker) - Vec3{0, 0, -1}), 1e-4);
    }
    or_throw(world.emplace(walker, Face{.enabled = false}));
    or_throw(world.emplace(walker, Arrive{Vec3{0, 0, 5}}));
    or_throw(world.step());
    EXPECT_GT(world.forward(walker)->z, 0.99);
}

TEST(Face, LeavesTheMotionOfAnAgentWithATurnRateAlone) {
    World world;
    const Agent car{.velocity = {5, 0, 0}, .max_turn_rate = 1};
    const Entity plain = add(world, "Plain", {}, car, Seek{Vec3{-9, 0, 20}});
    const Entity tank = add(world, "Tank", {}, car, Seek{Vec3{-9, 0, 20}}, Face{Vec3{0, 0, -1000}});
    run(world, 3);
    EXPECT_EQ(*world.position(tank), *world.position(plain));
    EXPECT_LT(world.forward(tank)->z, -0.99);
}

TEST(Face, BanksIntoATurnAndLevelsOut) {
    World world = make_world(Space::xyz);
    const Entity plane = add(world, "Plane", {}, Agent{.velocity = {10, 0, 0}, .max_speed = 10}, Face{});
    float heading = 0;
    run(world, 3, [&] {
        heading += 0.5F / 60;
        or_throw(world.set_velocity(plane, {10 * std::cos(heading), 0, 10 * std::sin(heading)}));
    });
    const Vec3 up = turned(world, plane, {0, 1, 0});
    const double inward = -up.x * std::sin(heading) + up.z * std::cos(heading);
    EXPECT_NEAR(std::atan2(inward, up.y), std::atan(10 * 0.5 / 9.81), 0.01);
    run(world, 3);
    EXPECT_GT(turned(world, plane, {0, 1, 0}).y, 0.9999);

    or_throw(world.set_velocity(plane, {0, 10, 0}));
    run(world, 1);
    EXPECT_LT(norm(turned(world, plane, {1, 0, 0}) - Vec3{0, 1, 0}), 1e-4);
}

}  // namespace
}  // namespace veer::test
