#include "veer/goal_seek.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "features/ball/ball.hpp"
#include "features/ball/goal_seek.hpp"
#include "motion/boundary.hpp"
#include "support/result.hpp"
#include "support/sampler.hpp"
#include "support/vectors.hpp"

namespace veer {
namespace {

using test::fails_with;
using test::is_near;

const GoalCandidate<Vec2> right_goal[] = {{{12, 0}}};
const Vec2 left_goal[] = {{-12, 0}};

GoalSteering<Vec2> steer(Vec2 player, const GoalSeekOptions& options = {}) {
    return *goal_seek<Vec2>({player, Vec2{}, right_goal, left_goal}, options);
}

TEST(GoalSeek, ChoosesTheMode) {
    EXPECT_EQ(steer({-1.5F, 0}).mode, GoalSeekMode::push);
    EXPECT_EQ(steer({-1, 1}).mode, GoalSeekMode::push);
    EXPECT_EQ(steer({-1, 1.05F}).mode, GoalSeekMode::reposition);
    EXPECT_EQ(steer({-1.501F, 0}).mode, GoalSeekMode::approach);
    EXPECT_EQ(steer({-2.3F, 0.2F}).mode, GoalSeekMode::approach);
    EXPECT_EQ(steer({-6, 0}).mode, GoalSeekMode::reposition);
    EXPECT_TRUE(is_near(steer({-1.2F, 0}).force, {1, 0}));
    EXPECT_TRUE(is_near(steer({-5, 4}).force, {0.6F, -0.8F}));
    EXPECT_TRUE(is_near(steer({2.5F, 0}).force, {-0.8F, -0.6F}));  // The tangent at distance 1.5.
}

TEST(GoalSeek, IsIdleWithoutABallAGoalOrALongEnoughForce) {
    for (const auto& steering :
         {*goal_seek<Vec2>({{1, 1}, {}, right_goal}), *goal_seek<Vec2>({{1, 1}, Vec2{}}),
          steer({-5, 4}, {.min_force_length = 5.1})}) {
        EXPECT_EQ(steering.mode, GoalSeekMode::idle);
        EXPECT_TRUE(is_near(steering.force, {}, 0));
    }
    EXPECT_EQ(steer({-5, 4}, {.min_force_length = 4.9}).mode, GoalSeekMode::reposition);
}

TEST(GoalSeek, PriorityOnlySettlesNearTies) {
    std::vector<GoalCandidate<Vec2>> goals{{{12, 0}, 1}, {{-12, 0}, 2}};
    EXPECT_EQ(goal_seek<Vec2>({{0, 3}, Vec2{}, goals})->target, 1U);
    EXPECT_EQ(goal_seek<Vec2>({{5, 0}, Vec2{8, 0}, goals})->target, 0U);
    goals[1].priority = 1;
    EXPECT_EQ(goal_seek<Vec2>({{0, 3}, Vec2{}, goals})->target, 0U);
}

TEST(GoalSeek, StepsTowardAnAvoidedGoalToSendTheBallAway) {
    const Vec2 avoided[] = {{8, 6}};
    // The alignment is 0.8, so the sidestep is 2 * (0.8 - 0.3) / 0.7.
    EXPECT_TRUE(
        is_near(goal_seek<Vec2>({{-1, 0}, Vec2{}, right_goal, avoided})->force, detail::unit(Vec2{7, 10})));
}

TEST(GoalSeek, IsMirrorSymmetricAndIgnoresHeight) {
    test::Sampler sampler(1);
    const GoalCandidate<Vec3d> raised_goal[] = {{{12, 9, 0}}};
    for (int trial = 0; trial < 500; ++trial) {
        const Vec3 player = sampler.point(3);
        const auto flat = steer({player.x, player.z});
        const auto mirrored =
            *goal_seek<Vec3d>({{player.x, player.y, -player.z}, Vec3d{0, 5, 0}, raised_goal});
        ASSERT_EQ(flat.mode, mirrored.mode);
        ASSERT_TRUE(is_near(mirrored.force, {flat.force.x, 0, -flat.force.y}));
    }
}

TEST(GoalSeek, StaysFiniteAtExtremes) {
    const GoalCandidate<Vec2d> goals[] = {{{-1e308, 1e308}, 0}, {{}, 0}};
    for (const Vec2d player : {Vec2d{}, Vec2d{-1.7e308, 0}, Vec2d{5e-324, 0}}) {
        for (const Vec2d ball : {Vec2d{}, Vec2d{1.7e308, 0}}) {
            EXPECT_TRUE(detail::is_finite(goal_seek<Vec2d>({player, ball, goals})->force));
        }
    }
}

TEST(GoalSeek, DecidesTheSameWhereDistancesOverflow) {
    test::Sampler sampler(3);
    for (int trial = 0; trial < 300; ++trial) {
        const Vec3 points[] = {sampler.point(1), sampler.point(1), sampler.point(1), sampler.point(1)};
        const auto at_scale = [&](double scale) {
            const auto place = [&](int index) { return test::widened(points[index]) * 1.9 * scale; };
            const GoalCandidate<Vec3d> goals[] = {{place(2)}, {place(3)}};
            return *goal_seek<Vec3d>(
                {place(0), place(1), goals, {}},
                {.approach_distance = 1.5 * scale, .push_distance = scale, .min_force_length = 0.1 * scale});
        };
        const GoalSteering<Vec3d> small = at_scale(1);
        const GoalSteering<Vec3d> huge = at_scale(0x1p1023);
        ASSERT_EQ(huge.target, small.target) << trial;
        ASSERT_EQ(huge.mode, small.mode) << trial;
        ASSERT_TRUE(is_near(huge.force, small.force, 1e-9)) << trial;
    }
}

TEST(GoalSeek, NamesBadInput) {
    const GoalCandidate<Vec2> goals[] = {{}, {{}, -1}};
    const Vec2 avoided[] = {{0, detail::infinity<float>}};
    EXPECT_TRUE(fails_with(goal_seek<Vec2>({{}, Vec2{}, goals}), "pitch.target_goals[1].priority"));
    EXPECT_TRUE(fails_with(goal_seek<Vec2>({{}, Vec2{}, {}, avoided}), "pitch.avoid_goals[0].y"));
    EXPECT_TRUE(fails_with(goal_seek<Vec2>({}, {.push_alignment_threshold = 2}), "push_alignment_threshold"));
}

TEST(Ball, DragIsExponential) {
    for (const double exponent : {1e-9, 1.0 / 60, 0.125, 1.0, 30.0, 100.0}) {
        const auto roll = detail::roll(exponent / 2, 2.0);
        EXPECT_NEAR(roll.decay, std::exp(-exponent), 1e-14);
        EXPECT_NEAR(roll.travel_time, -2 * std::expm1(-exponent) / exponent, 1e-13);
    }
    EXPECT_EQ(detail::roll(0.0F, 0.5F).travel_time, 0.5F);
}

TEST(Ball, TakesTheImpulseOfAPusher) {
    const detail::Pusher<Vec2> pusher{{-1, 0}, {-0.7F, 0}, 0.5F};
    EXPECT_TRUE(
        is_near(detail::push_ball<Vec2>({{}, {}, 0.5F, 1, 0.3F}, pusher, 0.1F).value().velocity, {1.95F, 0}));
    EXPECT_TRUE(
        is_near(detail::push_ball<Vec2>({{}, {}, 0.5F, 5, 1}, pusher, 0.1F).value().velocity, {1, 0}));
    EXPECT_FALSE(detail::push_ball<Vec2>({{0.4F, 0}, {}, 0.5F}, pusher, 0.1F));
    EXPECT_FALSE(detail::push_ball<Vec2>({{-0.8F, 1.1F}, {}, 0.5F}, pusher, 0.1F));
}

TEST(Ball, IsNotPassedThroughAtAnySpeed) {
    const auto kicked = detail::push_ball<Vec2>({{}, {}, 0.5F}, {{-50, 0}, {50, 0}, 0.5F}, 0.1F).value();
    EXPECT_TRUE(is_near(kicked.shift + kicked.velocity * 0.1F, {51, 0}, 1e-3));
    const auto blocked = detail::push_ball<Vec2>({{-50, 0}, {1000, 0}, 0.5F}, {{}, {}, 0.5F}, 0.1F).value();
    EXPECT_TRUE(is_near(Vec2{-50, 0} + blocked.shift + blocked.velocity * 0.1F, {-1, 0}, 1e-3));
}

bool is_in_a_goal(Vec2 ball) {
    return detail::abs(ball.x) >= 11.5F && detail::abs(ball.y) <= 2;
}

/// Seconds until the ball is in the right goal; infinite if that takes over 30. An own goal fails the test.
float play(Vec2 player, Vec2 start, int rate) {
    const boids::Bounds<Vec2> field{.type = BoundaryType::box, .min = {-12.5F, -7.5F}, .max = {12.5F, 7.5F}};
    const float dt = 1 / static_cast<float>(rate);
    const auto roll = detail::roll(1.0F, dt);
    detail::Motion<Vec2> ball{start, {}};
    for (int tick = 1; tick <= 30 * rate; ++tick) {
        const Vec2 from = player;
        player = from + detail::steer_to_goal<Vec2>({from, ball.position, right_goal, left_goal}, {}).force *
                            (3 * dt);
        const detail::BallBody<Vec2> body{ball.position, ball.velocity, 0.5F, 1, 0.3F};
        if (const auto push = detail::push_ball(body, {from, player, 0.5F}, dt)) {
            ball = {ball.position + push->shift, push->velocity};
        }
        ball = {ball.position + ball.velocity * roll.travel_time, ball.velocity * roll.decay};
        ball = detail::bounce_inside(field, ball, 0.5F, 0.3F);
        if (!is_in_a_goal(ball.position)) continue;
        EXPECT_GT(ball.position.x, 0) << "own goal from " << start.x << ", " << start.y;
        return static_cast<float>(tick) * dt;
    }
    return detail::infinity<float>;
}

class Match : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(TickRates, Match, testing::Values(30, 60, 240));

TEST_P(Match, ScoresFromRandomStarts) {
    test::Sampler sampler(GetParam());
    std::vector<float> times;
    while (times.size() < 500) {
        const Vec2 player{sampler.between(-12, 12), sampler.between(-7, 7)};
        const Vec2 ball{sampler.between(-12, 12), sampler.between(-7, 7)};
        if (is_in_a_goal(ball) || detail::distance(player, ball) < 1) continue;
        times.push_back(play(player, ball, GetParam()));
    }
    std::sort(times.begin(), times.end());
    EXPECT_LE(times.back(), 30);
    EXPECT_LE(times[250], 8);
}

TEST_P(Match, GoesAroundFromTheWrongSide) {
    for (const float ahead : {1.0F, 2.0F, 6.0F}) {
        EXPECT_LE(play({ahead, 0}, {}, GetParam()), 9);
        EXPECT_LE(play({ahead - 11.4F, 0}, {-11.4F, 0}, GetParam()), 13);
    }
}

}  // namespace
}  // namespace veer
