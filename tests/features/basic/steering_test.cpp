// Single calls of the steering functions.

#include "veer/steering.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "motion/coincident.hpp"
#include "support/result.hpp"
#include "support/vectors.hpp"
#include "veer/random.hpp"

namespace veer::test {
namespace {

constexpr double huge = 1.7e308;

TEST(Seek, AsksForFullSpeedWithinTheAccelerationLimit) {
    const Steering2 limited = *seek(Agent2{}, {3, 4});
    EXPECT_TRUE(is_near(limited.desired_velocity, {3, 4}));
    EXPECT_TRUE(is_near(limited.acceleration, {12, 16}));
    EXPECT_TRUE(is_near(seek(Agent3{.velocity = {0, 0, 4}}, {0, 0, 9})->acceleration, {0, 0, 10}));
}

TEST(Seek, SurvivesDifferencesThatOverflow) {
    const Agent2d agent{.position = {-huge, 0}, .velocity = {-huge, 0}, .max_speed = huge};
    EXPECT_EQ(seek(agent, {huge, 0})->desired_velocity, (Vec2d{huge, 0}));
    EXPECT_EQ(seek(agent, {huge, 0})->acceleration, (Vec2d{20, 0}));
}

TEST(Flee, IgnoresADistantThreatAndLeavesACoincidentOne) {
    const Agent2 agent{.velocity = {0, 1}};
    EXPECT_TRUE(is_near(flee(agent, {3, 4}, {.panic_distance = 5})->desired_velocity, {-3, -4}));
    EXPECT_EQ(flee(agent, {3, 4}, {.panic_distance = 4.9})->acceleration, Vec2{});
    EXPECT_EQ(flee(agent, {0, 0})->desired_velocity, (Vec2{0, 5}));
    EXPECT_EQ(flee(Agent2{}, {0, 0})->desired_velocity, (Vec2{5, 0}));
}

struct InterceptCase {
    Vec2d offset;
    Vec2d velocity;
    double speed;
    std::optional<double> time;
    std::optional<double> max_prediction;
};

const InterceptCase intercept_cases[] = {
    {{3, 4}, {0, 0}, 5, 1},
    {{40, 0}, {0, 3}, 5, 10},
    {{40, 0}, {0, 3}, 5, 10, 10},
    {{40, 0}, {0, 3}, 5, std::nullopt, 9.999},
    {{0, 0}, {7, 0}, 0, 0},
    {{10, 0}, {-5, 0}, 5, 1},
    {{10, 0}, {5, 0}, 5, std::nullopt},
    {{10, 0}, {0, 5}, 5, std::nullopt},
    {{10, 0}, {3, 0}, 2, std::nullopt},
    {{10, 0}, {-4, 3}, 3, 2.5},
    {{10, 0}, {-4, 3}, 2.9999999999999996, std::nullopt},
    {{10, 0}, {-2, 0}, 0, 5},
    {{10, 0}, {0, 0}, 0, std::nullopt},
    {{1, 0}, {-0.1, 0}, 0, 10},
    {{10, 0}, {1, 0}, 1.0000000000000002, 4.503599627370496e+16},
    {{3e200, 4e200}, {0, 0}, 5, 1e200},
    {{3e-200, 4e-200}, {0, 0}, 5, 1e-200},
    {{1e300, 0}, {0, 0}, 1e-300, std::nullopt, 2},
    {{1, 1e-250}, {-1, 0}, 1e-260, std::nullopt},
    {{1, 1e-250}, {-1, 0}, 1e-240, 1},
    {{0.1, 0.3}, {-0.2, -0.6}, 0, 0.5},
};

void expect_time(const Result<std::optional<double>>& time, std::optional<double> expected) {
    ASSERT_TRUE(succeeds(time));
    EXPECT_DOUBLE_EQ(time->value_or(-1), expected.value_or(-1));
}

TEST(SolveInterceptTime, IsExactInThePlaneAndInSpace) {
    for (const InterceptCase& row : intercept_cases) {
        SCOPED_TRACE(&row - intercept_cases);
        const PursuitOptions options{row.max_prediction};
        expect_time(solve_intercept_time(row.offset, row.velocity, row.speed, options), row.time);
        const Vec3d turned{0, row.offset.y, -row.offset.x};
        expect_time(solve_intercept_time(turned, {0, row.velocity.y, -row.velocity.x}, row.speed, options),
                    row.time);
    }
}

TEST(SolveInterceptTime, ATimeTooLargeIsARangeError) {
    EXPECT_EQ(solve_intercept_time(Vec2d{1e300, 0}, {}, 1e-300).error().code(), ErrorCode::out_of_range);
    EXPECT_EQ(solve_intercept_time(Vec2{1e30F, 0}, {}, 1e-30F).error().code(), ErrorCode::out_of_range);
}

TEST(Pursuit, HeadsForTheInterceptionPoint) {
    const Agent2 target{.position = {40, 0}, .velocity = {0, 3}};
    EXPECT_TRUE(is_near(pursuit(Agent2{}, target)->desired_velocity, {4, 3}));
    EXPECT_TRUE(is_near(evade(Agent2{}, target)->desired_velocity, {-4, -3}));
    EXPECT_TRUE(is_near(pursuit(Agent2{}, target, {.max_prediction = 2})->desired_velocity, {5, 0}));
    EXPECT_TRUE(is_near(evade(Agent2{}, target, {.max_prediction = 2})->desired_velocity, {-5, 0}));

    // The point itself lies beyond the range of a double.
    const Agent2d distant{.position = {huge, 0}, .velocity = {0, 3}};
    EXPECT_TRUE(is_near(pursuit(Agent2d{.position = {-huge, 0}}, distant)->desired_velocity, {4, 3}));
}

TEST(Pursuit, WithNoSpeedOnEitherSideStandsStill) {
    EXPECT_EQ(pursuit(Agent2{.max_speed = 0}, {.position = {1, 0}})->acceleration, Vec2{});
    EXPECT_EQ(evade(Agent2{.max_speed = 0}, {})->acceleration, Vec2{});
}

TEST(Wander, DrawsOnceAndTurnsItsPointByTheDraw) {
    int draws = 0;
    const auto three_quarters = [&] {
        ++draws;
        return 0.75;
    };
    const WanderOptions options{.max_angle_change = 1};
    const auto flat = wander(Agent2d{.velocity = {1, 0}}, {}, three_quarters, options);
    EXPECT_TRUE(is_near(flat->state.direction, {std::cos(0.5), std::sin(0.5)}));
    const Vec2d point = Vec2d{2, 0} + flat->state.direction;
    EXPECT_TRUE(is_near(flat->desired_velocity, point * (5 / norm(point))));
    EXPECT_NEAR(wander(Agent3d{.velocity = {0, 1, 0}}, {}, three_quarters, options)->state.direction.y,
                std::cos(0.5), 1e-12);
    EXPECT_EQ(draws, 2);
}

TEST(Wander, AFailedCallDrawsNothing) {
    Random random(7);
    EXPECT_TRUE(fails_with(wander(Agent2{}, {}, random, {.circle_radius = -1}), "options.circle_radius"));
    EXPECT_TRUE(fails_with(wander(Agent2{}, {{NAN, 0}}, random), "state.direction.x"));
    EXPECT_EQ(random, Random(7));
    EXPECT_TRUE(fails_with(wander(Agent2{}, {}, [] { return 1.5; }), "random(): must be from 0 to 1"));
    EXPECT_TRUE(fails_with(wander(Agent2{}, {}, nullptr), "random: must not be empty"));
}

Result<AvoidSteering<Vec2>> avoid(std::optional<ObstacleHit<Vec2>> hit,
                                  const AvoidObstaclesOptions& options = {}) {
    return avoid_obstacles(Agent2{}, {5, 0}, [&](const auto&) { return hit; }, options);
}

TEST(AvoidObstacles, MakesOneCastAlongTheDesiredVelocity) {
    std::vector<ObstacleCast<Vec2>> casts;
    const auto record = [&](const ObstacleCast<Vec2>& cast) {
        casts.push_back(cast);
        return std::nullopt;
    };
    const auto clear =
        avoid_obstacles(Agent2{.position = {1, 2}}, {0, 3}, record, {.look_ahead = 48, .radius = 8});
    ASSERT_EQ(casts.size(), 1U);
    EXPECT_EQ(casts[0].origin, (Vec2{1, 2}));
    EXPECT_EQ(casts[0].direction, (Vec2{0, 1}));
    EXPECT_EQ(casts[0].max_distance, 48);
    EXPECT_EQ(casts[0].radius, 8);
    EXPECT_EQ(clear->desired_velocity, (Vec2{0, 3}));
    EXPECT_EQ(clear->acceleration, Vec2{});
    EXPECT_FALSE(clear->deflected);
}

TEST(AvoidObstacles, ThePreferencePicksTheSideOnlyHeadOn) {
    EXPECT_GT(avoid({{0, {-1, 0}}})->desired_velocity.y, 0);
    EXPECT_LT(avoid({{0, {-1, 0}}}, {.side_preference = -1})->desired_velocity.y, 0);
    EXPECT_LT(avoid({{2, {-3, -1}}})->desired_velocity.y, 0);
    EXPECT_FALSE(avoid({{0, {1, 0}}})->deflected);
}

TEST(AvoidObstacles, ABadHitIsAnError) {
    EXPECT_TRUE(fails_with(avoid({{NAN, {-1, 0}}}), "hit.distance"));
    EXPECT_TRUE(fails_with(avoid({{-1, {-1, 0}}}), "hit.distance"));
    EXPECT_TRUE(fails_with(avoid({{6, {-1, 0}}}), "hit.distance: must be from 0 to 5, but is 6"));
    EXPECT_TRUE(fails_with(avoid({{1, {0, 0}}}), "hit.normal: must not be zero"));
    EXPECT_TRUE(fails_with(avoid({{1, {0, NAN}}}), "hit.normal.y"));
    EXPECT_TRUE(fails_with(avoid({}, {.side_preference = 0}), "options.side_preference"));
    EXPECT_TRUE(fails_with(avoid_obstacles(Agent2{}, {1, 0}, {}), "query: must not be empty"));
}

const std::vector<Agent2> flock = {
    {.velocity = {1, 0}, .id = 0},
    {.position = {0, 1}, .velocity = {0, 4}, .id = 9},
    {.position = {-1, 0}, .velocity = {3, 0}, .id = 4},
    {.position = {2, 0}, .velocity = {0, -9}, .id = 2},
};

TEST(Flocking, FollowsTheFormulas) {
    const NeighborOptions near{.radius = 2};
    EXPECT_TRUE(is_near(separation(flock[0], flock, near)->desired_velocity, {3.5, -2.5}));
    EXPECT_TRUE(is_near(alignment(flock[0], flock, near)->desired_velocity, {3, 4}));
    EXPECT_TRUE(is_near(cohesion(flock[0], flock, near)->desired_velocity, Vec2{-1, 1} * std::sqrt(12.5F)));
}

TEST(Flocking, WithNoNeighborItDoesNotBrake) {
    EXPECT_EQ(separation(flock[0], flock, {.radius = 1})->acceleration, Vec2{});
    EXPECT_EQ(alignment(flock[0], {})->acceleration, Vec2{});
    EXPECT_EQ(cohesion(flock[0], flock, {.max_neighbors = 0})->acceleration, Vec2{});
}

TEST(Flocking, KeepsTheNearestInViewAndBreaksTiesById) {
    EXPECT_EQ(cohesion(flock[0], flock, {.max_neighbors = 1})->desired_velocity, (Vec2{-5, 0}));
    EXPECT_TRUE(is_near(alignment(flock[0], flock, {.max_neighbors = 2})->desired_velocity, {3, 4}));
    EXPECT_EQ(cohesion(flock[0], flock, {.field_of_view = 1})->desired_velocity, (Vec2{5, 0}));
    EXPECT_EQ(cohesion(flock[0], flock, {.field_of_view = 4, .max_neighbors = 1})->desired_velocity,
              (Vec2{0, 5}));
    EXPECT_EQ(cohesion(Agent2{}, flock, {.field_of_view = 1, .max_neighbors = 1})->desired_velocity,
              (Vec2{-5, 0}));
}

TEST(Flocking, SurvivesSumsThatOverflow) {
    const Agent2d fast[] = {{.velocity = {huge, 0}, .id = 1}, {.velocity = {huge, 0}, .id = 2}};
    EXPECT_EQ(alignment(Agent2d{}, fast)->desired_velocity, (Vec2d{5, 0}));
}

TEST(Flocking, CoincidentDirectionsAreOppositeAndUniform) {
    int near_poles = 0;
    Vec3d sum;
    for (std::uint64_t id = 0; id < 4000; ++id) {
        const auto direction = detail::coincident_direction<Vec3d>(id, id + 1);
        ASSERT_EQ(direction, -detail::coincident_direction<Vec3d>(id + 1, id));
        ASSERT_NEAR(norm(direction), 1, 1e-12);
        near_poles += std::abs(direction.z) > 0.9 ? 1 : 0;
        sum = sum + direction;
    }
    EXPECT_NEAR(near_poles, 400, 60);
    EXPECT_LT(norm(sum), 150);
}

TEST(Combine, WeightedSumsAndThenLimits) {
    EXPECT_EQ(*combine_weighted<Vec2>({{{2, 0}, 1.5F}, {{0, 8}, 0.5F}}, 20), (Vec2{3, 4}));
    EXPECT_TRUE(is_near(*combine_weighted<Vec2>({{{6, 0}}, {{0, 8}}}, 5), {3, 4}));
    EXPECT_EQ(*combine_weighted<Vec2>({}, 5), Vec2{});
    EXPECT_TRUE(is_near(*combine_weighted<Vec2d>({{{huge, 0}, 4}, {{-huge, 0}, 4}, {{0, 3}}}, 5), {0, 3}));
}

TEST(Combine, PrioritizedSpendsInOrder) {
    const std::vector<Weighted<Vec2>> terms = {{{3, 0}}, {{0, 8}, 0.5F}, {{-9, 0}}};
    EXPECT_EQ(*combine_prioritized<Vec2>(terms, 5), (Vec2{3, 2}));
    EXPECT_EQ(*combine_prioritized<Vec2d>({{{huge, 0}, huge}, {{0, 1}}}, 5), (Vec2d{5, 0}));
}

TEST(Integrate, LimitsTheVelocityAndMovesByIt) {
    const Agent2 next = *integrate(Agent2{.position = {1, 1}, .velocity = {6, 0}}, {0, 16}, 0.5F);
    EXPECT_TRUE(is_near(next.velocity, {3, 4}));
    EXPECT_TRUE(is_near(next.position, {2.5, 3}));

    const Agent2d fast{.position = {-huge, 0}, .velocity = {huge, 0}, .max_speed = huge};
    EXPECT_EQ(integrate(fast, {huge, 0}, 2)->position, (Vec2d{huge, 0}));
    EXPECT_EQ(integrate(fast, {}, 3).error().code(), ErrorCode::out_of_range);
}

TEST(Steering, BadInputIsNamed) {
    EXPECT_TRUE(fails_with(seek(Agent2{.position = {NAN, 0}}, {}), "agent.position.x: must be finite"));
    EXPECT_TRUE(fails_with(seek(Agent2{.velocity = {0, INFINITY}}, {}), "agent.velocity.y"));
    EXPECT_TRUE(fails_with(seek(Agent2{.max_speed = -1}, {}), "agent.max_speed: must be 0 or more"));
    EXPECT_TRUE(fails_with(seek(Agent2{.max_acceleration = NAN}, {}), "agent.max_acceleration"));
    EXPECT_TRUE(fails_with(seek(Agent2{.response_time = 0}, {}), "agent.response_time: must be more than 0"));
    EXPECT_TRUE(fails_with(seek(Agent3{}, {0, 0, NAN}), "target.z"));
    EXPECT_TRUE(fails_with(flee(Agent2{}, {}, {.panic_distance = -1}), "options.panic_distance"));
    EXPECT_TRUE(fails_with(arrive(Agent2{}, {}, {.slow_radius = 1e300}), "options.slow_radius"));
    EXPECT_TRUE(fails_with(arrive(Agent2{}, {}, {.stop_radius = -1}), "options.stop_radius"));
    EXPECT_TRUE(fails_with(pursuit(Agent2{}, {.velocity = {NAN, 0}}), "target.velocity.x"));
    EXPECT_TRUE(fails_with(evade(Agent2{}, {}, {.max_prediction = NAN}), "options.max_prediction"));
    EXPECT_TRUE(fails_with(solve_intercept_time(Vec2{}, {}, -1), "speed"));
    EXPECT_TRUE(fails_with(integrate(Agent2{}, {}, -1), "dt"));
    EXPECT_TRUE(fails_with(combine_weighted<Vec2>({{}, {{}, -1}}, 1), "terms[1].weight"));
    EXPECT_TRUE(fails_with(combine_prioritized<Vec2>({}, NAN), "max_acceleration"));
    EXPECT_TRUE(fails_with(cohesion(flock[0], flock, {.field_of_view = 270}), "options.field_of_view"));

    const Agent2 broken[] = {{.id = 1}, {.position = {0, NAN}, .id = 2}};
    EXPECT_TRUE(fails_with(separation(Agent2{}, broken), "neighbors[1].position.y"));
    const Agent2 without_ids[2];
    EXPECT_TRUE(fails_with(alignment(without_ids[0], without_ids), "neighbors[1].id"));
}

}  // namespace
}  // namespace veer::test
