// Balls among balls, and strikers that are confined or stop playing.

#include <algorithm>

#include "veer/random.hpp"
#include "world/fixture.hpp"

namespace veer::test {
namespace {

class Balls : public testing::TestWithParam<Layout> {
protected:
    Entity add_ball(Vec2 at, Vec2 velocity, float mass = 1, float restitution = 0.3F, float drag = 0) {
        balls.push_back(add(world, "", layout.point(at.x, at.y), layout.sphere(0.5F),
                            Ball{layout.vector(velocity.x, velocity.y), mass, drag, restitution}));
        return balls.back();
    }

    Vec2 place(Entity entity) const { return layout.read_point(*world.position(entity)); }
    Vec2 pace(Entity entity) const { return layout.read_vector(*world.velocity(entity)); }

    double least_gap() const {
        double least = HUGE_VAL;
        for (std::size_t first = 0; first < balls.size(); ++first) {
            for (std::size_t second = 0; second < first; ++second) {
                least = std::min(least, norm(*world.position(balls[first]) - *world.position(balls[second])));
            }
        }
        return least / layout.scale;
    }

    Boundary pitch(float half_length, float half_width) const {
        const Vec3 half = Vec3{half_length, half_width, half_width} * layout.scale;
        return {.type = BoundaryType::box,
                .min = layout.point(0, 0) - half,
                .max = layout.point(0, 0) + half,
                .mode = BoundaryMode::contain};
    }

    AIGoalSeek striker() const {
        return {.target_goals = {{"Goal"}},
                .speed = layout.sized(3),
                .approach_distance = layout.sized(2),
                .push_distance = layout.sized(1.5F),
                .min_force_length = layout.sized(0.03F)};
    }

    Layout layout = GetParam();
    World world = layout.world();
    std::vector<Entity> balls;
};

INSTANTIATE_TEST_SUITE_P(Layouts, Balls, testing::ValuesIn(layouts), layout_name);
INSTANTIATE_TEST_SUITE_P(Slow, Balls, testing::Values(Layout{.name = "20Hz", .tick_rate = 20}), layout_name);

TEST_P(Balls, BounceByMassAndRestitutionAtAnySpeed) {
    for (const float speed : {1.0F, 7.0F, 900.0F}) {
        world = layout.world();
        const Entity light = add_ball({-0.6F, -0.8F}, {0.6F * speed, 0.8F * speed}, 1, 0.5F);
        const Entity heavy = add_ball({0.6F, 0.8F}, {}, 3, 0.5F);
        run(world, 2);
        EXPECT_NEAR(pace(light).y / speed, 0.8 * -0.125, 2e-3) << speed;
        EXPECT_NEAR(pace(heavy).y / speed, 0.8 * 0.375, 2e-3) << speed;
        EXPECT_NEAR(place(heavy).y, 0.8 * (1 + 0.375 * (2 * speed - 1)), 0.01 * speed) << speed;
    }
}

TEST_P(Balls, AGlancingBlowPartsElasticBallsAtARightAngle) {
    const Entity cue = add_ball({-3, 0.6F}, {5, 0}, 1, 1);
    const Entity struck = add_ball({0, 0}, {}, 1, 1);
    run(world, 1);
    EXPECT_NEAR(pace(struck).x, 3.2, 0.01);
    EXPECT_NEAR(pace(struck).y, -2.4, 0.01);
    EXPECT_NEAR(pace(cue).x, 1.8, 0.01);
}

TEST_P(Balls, OneThatIsStruckStrikesTheNextInTheSameStep) {
    const auto speed = static_cast<float>(layout.tick_rate) * 0.4F;
    add_ball({-1.05F, 0}, {speed, 0}, 1, 1);
    add_ball({}, {}, 1, 1);
    const Entity last = add_ball({1.1F, 0}, {}, 1, 1);
    or_throw(world.step());
    EXPECT_NEAR(pace(last).x, speed, 0.01 * speed);
}

TEST_P(Balls, ADefaultOneKeepsAheadOfItsPusherAndRollsOn) {
    const Entity ball = add(world, "", layout.point(5, 0), layout.sphere(0.5F), Ball{});
    const Entity pusher = add(world, "", layout.point(0, 0), layout.sphere(0.5F), layout.agent({}, 5),
                              Arrive{layout.point(12, 0), layout.sized(2), layout.sized(0.01F)});
    run(world, 8, [&] { ASSERT_GT(place(ball).x - place(pusher).x, 0.99); });
    EXPECT_NEAR(place(pusher).x, 12, 0.05);
    EXPECT_GT(place(ball).x, 14.5);
}

TEST_P(Balls, TwoOnOneSpotPartAndGainNoSpeed) {
    add_ball({}, {});
    add_ball({}, {});
    run(world, 0.5);
    EXPECT_NEAR(least_gap(), 1, 0.01);
    EXPECT_EQ(*world.velocity(balls[0]), Vec3{});
}

TEST_P(Balls, ARowThatIsPressedAgainstAWallStopsItsPusher) {
    add(world, "Wall", layout.point(8.05F, 0), layout.box(0.1F, 40), Collider{});
    for (const float side : {-1.0F, 1.0F}) {
        add(world, "", layout.point(0, side * 1.02F), layout.box(40, 1), Collider{});
    }
    for (int index = 0; index < 5; ++index) {
        add_ball({1.2F * static_cast<float>(index), 0}, {}, index == 0 ? 4 : 1, 0.3F, 1);
    }
    const Entity pusher =
        add(world, "Pusher", layout.point(-2, 0), layout.agent(), Seek{layout.point(30, 0)});
    run(world, 6, [&] {
        ASSERT_LE(place(balls.back()).x, 7.501);
        ASSERT_GT(least_gap(), 0.95);
    });
    EXPECT_NEAR(place(pusher).x, 2.5, 0.1);
}

TEST_P(Balls, ManyInABoxStayApartAndInsideAndGainNoEnergy) {
    Random random(5);
    const auto draw = [&] { return static_cast<float>(random() * 40 - 20); };
    for (int index = 0; index < 25; ++index) {
        const int row = index / 5;
        const Vec2 at{static_cast<float>(index % 5 - 2) * 1.5F, static_cast<float>(row - 2) * 1.5F};
        or_throw(world.emplace(add_ball(at, {draw(), draw()}, 1, 0.9F), pitch(4, 4)));
    }
    double energy = HUGE_VAL;
    run(world, 3, [&] {
        double now = 0;
        for (const Entity ball : balls) {
            ASSERT_LE(std::max(std::abs(place(ball).x), std::abs(place(ball).y)), 3.501);
            now += std::pow(norm(*world.velocity(ball)), 2);
        }
        ASSERT_LE(now, energy * 1.0001);
        ASSERT_GT(least_gap(), 0.95);
        energy = now;
    });
}

TEST_P(Balls, AConfinedStrikerFreesABallFromWallsAndCorners) {
    for (const Vec2 at : {Vec2{-9.5F, 0}, Vec2{-9.5F, 5.5F}, Vec2{9.5F, -5.5F}, Vec2{0, 5.5F}, Vec2{-9, -5},
                          Vec2{9.5F, 4}, Vec2{-9.5F, -3}}) {
        world = layout.world();
        add(world, "Ball", layout.point(at.x, at.y), layout.sphere(0.5F), Ball{}, pitch(10, 6));
        add(world, "Goal", layout.point(9.5F, 0), layout.box(1, 4), Goal{});
        add(world, "Striker", layout.point(1, 1), layout.sphere(0.5F), striker(), pitch(10, 6));
        std::size_t goals = 0;
        run(world, 40, [&] { goals += events_of<GoalScored>(world).size(); });
        EXPECT_GT(goals, 0U) << at.x << ", " << at.y;
    }
}

TEST_P(Balls, AStrikerThatStopsPlayingBrakesAndThenLeavesItsAgentAlone) {
    for (const bool loses_ball : {false, true}) {
        world = layout.world();
        const Entity ball = add(world, "Ball", layout.point(20, 5), layout.sphere(0.5F), Ball{});
        add(world, "Goal", layout.point(30, 0));
        const Entity player = add(world, "Striker", layout.point(0, 0), layout.agent(), striker());
        run(world, 1);
        or_throw(loses_ball ? world.destroy(ball) : world.send(Command::enable_goal_seek("Striker", false)));
        run(world, 1);
        EXPECT_EQ(*world.velocity(player), Vec3{});
        or_throw(world.set_velocity(player, layout.vector(0, 2)));
        run(world, 1);
        EXPECT_EQ(*world.velocity(player), layout.vector(0, 2));
    }
}

TEST(BallsInAnyOrder, BounceToTheSameBits) {
    const auto scatter = [](bool is_reversed) {
        World world = make_world();
        for (int made = 0; made < 12; ++made) {
            const int index = is_reversed ? 11 - made : made;
            const auto angle = static_cast<float>(index) * 0.52F;
            const Vec3 at{4 * std::cos(angle), 0, 4 * std::sin(angle)};
            add(world, "Ball#" + std::to_string(index), at, Ball{.velocity = -at * 3});
        }
        run(world, 2);
        return *world.position(*world.find("Ball#3"));
    };
    EXPECT_EQ(scatter(false), scatter(true));
}

}  // namespace
}  // namespace veer::test
