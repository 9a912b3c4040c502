#include "veer/boids.hpp"

#include <cmath>
#include <vector>

#include "motion/boundary.hpp"
#include "support/result.hpp"
#include "support/sampler.hpp"
#include "support/vectors.hpp"

namespace veer::boids {
namespace {

using detail::Motion;
using test::fails_with;
using test::is_near;

constexpr float endless = detail::infinity<float>;
const Bounds<Vec3> sphere{.center = {10, 0, 0}, .radius = 50};
const Bounds<Vec3> box{.type = BoundaryType::box, .min = {0, -10, -20}, .max = {100, 10, 20}};

TEST(ObstacleAvoidance, PushesAlongTheNormalWithQuadraticUrgency) {
    const auto raycast = [](const ObstacleCast<Vec3>& ray) {
        EXPECT_TRUE(is_near(ray.direction, {0, 0.6F, 0.8F}));
        EXPECT_EQ(ray.max_distance, 4);
        return std::optional(ObstacleHit<Vec3>{1, {0, -2, 0}});
    };
    EXPECT_TRUE(is_near(*obstacle_avoidance(Vec3{}, {0, 3, 4}, 4, 16, raycast), {0, -9, 0}));
    EXPECT_TRUE(is_near(*obstacle_avoidance(Vec3{}, {}, 4, 16, raycast), {}, 0));
    EXPECT_TRUE(is_near(*obstacle_avoidance(Vec3{}, {0, 3, 4}, 4, 16), {}, 0));
}

TEST(ObstacleAvoidance, ChecksTheHit) {
    const auto with_hit = [](std::optional<ObstacleHit<Vec2d>> hit) {
        return obstacle_avoidance(Vec2d{}, {1, 0}, 3, 5, [&](const ObstacleCast<Vec2d>&) { return hit; });
    };
    EXPECT_TRUE(is_near(*with_hit(std::nullopt), {}, 0));
    EXPECT_TRUE(is_near(*with_hit({{0, {-1, 0}}}), {-5, 0}));
    EXPECT_TRUE(fails_with(with_hit({{4, {-1, 0}}}), "hit.distance"));
    EXPECT_TRUE(fails_with(with_hit({{1, {}}}), "hit.normal"));
    EXPECT_TRUE(fails_with(obstacle_avoidance(Vec2{}, {1, 0}, -1, 5), "avoid_dist"));
}

TEST(BoundaryForce, RisesFromSeventyPercent) {
    EXPECT_TRUE(is_near(*boundary_force(Vec3{44, 0, 0}, sphere, 2), {}, 0));
    EXPECT_TRUE(is_near(*boundary_force(Vec3{52.5F, 0, 0}, sphere, 2), {-1, 0, 0}));
    EXPECT_TRUE(is_near(*boundary_force(Vec3{10, 30, 40}, sphere, 2), {0, -1.2F, -1.6F}));
    EXPECT_TRUE(is_near(*boundary_force(Vec3{-55, 0, 0}, sphere, 2), {4, 0, 0}));
    EXPECT_TRUE(is_near(*boundary_force(Vec3{0, 8.5F, 13}, box, 2), {2, -1, 0}));
}

TEST(BoundaryForce, HandlesOddBounds) {
    EXPECT_TRUE(is_near(*boundary_force(Vec2{99, 0}, {.type = static_cast<BoundaryType>(7)}, 2), {}, 0));
    EXPECT_TRUE(is_near(*boundary_force(Vec2{9, 9}, {.type = BoundaryType::box, .max = {9, 0}}, 2), {-2, 0}));
    EXPECT_TRUE(fails_with(boundary_force(Vec2{}, {.radius = 0}, 2), "boundary.radius"));
    EXPECT_TRUE(
        fails_with(boundary_force(Vec2{}, {.type = BoundaryType::box, .min = {1, 0}}, 2), "boundary.max"));
    EXPECT_TRUE(fails_with(boundary_force(Vec3{0, endless, 0}, box, 2), "position.y"));
    EXPECT_TRUE(fails_with(boundary_force(Vec2{1e30F, 0}, {.radius = 1e-30F}, 2), "too large"));
}

TEST(PredatorFlee, SumsThoseInRange) {
    std::vector<Threat<Vec2>> predators{
        {Vec2{3, 4}, 10, 10}, {{}, 10, 10}, {Vec2{0, 10}, 10, 10}, {Vec2{-1, 0}, 4, 4}};
    EXPECT_TRUE(is_near(*predator_flee(Vec2{}, predators), {0, -4}));
    EXPECT_TRUE(is_near(*predator_flee(Vec2{0, 10}, std::span(predators).subspan(2)), {10, 0}));
    EXPECT_TRUE(is_near(*predator_flee(Vec2{}, {}), {}, 0));
    predators[2].flee_weight = -1;
    EXPECT_TRUE(fails_with(predator_flee(Vec2{}, predators), "predators[2].flee_weight"));
}

TEST(LeaderFollow, PullsBeyondTheFollowDistance) {
    EXPECT_TRUE(is_near(*leader_follow(Vec3d{}, {Vec3d{6, 0, 8}, 5, 2}), {6, 0, 8}));
    EXPECT_TRUE(is_near(*leader_follow(Vec3d{}, {Vec3d{3, 0, 4}, 5, 2}), {}, 0));
    EXPECT_TRUE(is_near(*leader_follow(Vec3d{9, 9, 9}, {}), {}, 0));
    EXPECT_FLOAT_EQ(leader_follow(Vec2{-3e38F, 0}, {Vec2{3e38F, 0}, 0, 0.25F})->x, 1.5e38F);
    EXPECT_TRUE(fails_with(leader_follow(Vec2{}, {Vec2{endless, 0}}), "leader.position"));
}

TEST(BoidForces, OverflowOnlyIfTheResultDoes) {
    // 1e30 beyond a soft zone that is 3e-31 wide.
    EXPECT_NEAR(boundary_force(Vec2{1e30F, 0}, {.radius = 1e-30F}, 3e-31F)->x, -1e30, 1e24);
    const Bounds<Vec2> slit{.type = BoundaryType::box, .min = {-1e-30F, 0}, .max = {1e-30F, 0}};
    EXPECT_NEAR(boundary_force(Vec2{1e30F, 0}, slit, 3e-31F)->x, -1e30, 1e24);
    // The force times the excess is too small for a float.
    EXPECT_NEAR(boundary_force(Vec2{0.01F, 0}, {.radius = 0x1p-136F}, 0x1p-147F)->x, -0.01 / 0.3 / 2048,
                1e-7);
    // The length of this push is 4e38.
    EXPECT_TRUE(
        is_near(*boundary_force(Vec2{7.8F, 10.4F}, {.radius = 10}, 2e38F), {-2.4e38F, -3.2e38F}, 1e33));
    const Bounds<Vec3> far{.center = {-3e38F, -3e38F, -3e38F}, .radius = 1e38F};
    EXPECT_NEAR(boundary_force(-far.center, far, 0.3F)->z, -(6 - 0.7 / std::sqrt(3)), 1e-5);

    std::vector<Threat<Vec2>> predators(2, {Vec2{-1, 0}, 4, 3e38F});
    EXPECT_TRUE(fails_with(predator_flee(Vec2{}, predators), "too large"));
    predators.push_back({Vec2{1, 0}, 4, 3e38F});
    EXPECT_FLOAT_EQ(predator_flee(Vec2{}, predators)->x, 2.25e38F);
}

/// A step of a contained agent with top speed 10 and acceleration 20, before it is confined.
/// It spends on `wish` what braking leaves.
Motion<Vec3> contained_step(const Bounds<Vec3>& bounds, Motion<Vec3> agent, Vec3 wish, float dt) {
    const Vec3 braking = detail::contain(bounds, agent, 20, dt);
    const Vec3 acceleration = braking + detail::limit(wish, detail::max(20 - detail::length(braking), 0));
    const Vec3 velocity = detail::limit(agent.velocity + acceleration * dt, 10);
    return {agent.position + velocity * dt, velocity};
}

TEST(Contain, BrakesInTimeByItselfAndNeverLeavesUnderPressure) {
    test::Sampler sampler(1);
    for (int trial = 0; trial < 24; ++trial) {
        const Bounds<Vec3>& bounds = trial % 2 == 0 ? sphere : box;
        const int rate = 30 << (trial / 2 % 4);
        const float dt = 1 / static_cast<float>(rate);
        const Vec3 heading = detail::unit(sampler.point(1));
        Motion<Vec3> coasting{{30, 0, 0}, heading * 10};
        Motion<Vec3> pressing = coasting;
        for (int tick = 0; tick < 12 * rate; ++tick) {
            coasting = contained_step(bounds, coasting, {}, dt);
            const Vec3 inside = detail::nearest_inside(bounds, coasting.position);
            ASSERT_TRUE(is_near(coasting.position, inside, 1e-4)) << trial;
            coasting.position = inside;
            const Motion<Vec3> moved = contained_step(bounds, pressing, heading * 20, dt);
            pressing = detail::confine(bounds, pressing.position, moved);
            ASSERT_TRUE(detail::is_inside(bounds, pressing.position)) << trial;
            ASSERT_TRUE(is_near(pressing.velocity, moved.velocity, 2.5)) << trial;
        }
    }
}

TEST(Contain, LeavesTheInteriorAloneAndBringsBackWithoutAJump) {
    for (const Bounds<Vec3>& bounds : {sphere, box}) {
        EXPECT_TRUE(is_near(detail::contain(bounds, {{30, 0, 0}, {10, 0, 0}}, 20, 0.02F), {}, 0));
        Motion<Vec3> agent{{120, 30, 0}, {10, 0, 0}};
        for (int tick = 0; tick < 600; ++tick) {
            const Vec3 before = agent.position;
            agent = detail::confine(bounds, before, contained_step(bounds, agent, {5, 0, 0}, 0.02F));
            ASSERT_TRUE(is_near(agent.position, before, 0.2001));
        }
        EXPECT_TRUE(detail::is_inside(bounds, agent.position));
    }
}

TEST(Wrap, ComesInAtTheOppositeSide) {
    EXPECT_TRUE(is_near(detail::wrap(box, {100, 1, 2}), {100, 1, 2}, 0));
    EXPECT_TRUE(is_near(detail::wrap(box, {303, -11, 2}), {3, 9, 2}));
    EXPECT_TRUE(is_near(detail::wrap(sphere, {10, 52, 0}), {10, -48, 0}));
    EXPECT_TRUE(detail::is_inside(box, detail::wrap(box, {3e38F, -3e38F, 0})));
    EXPECT_TRUE(detail::is_inside(sphere, detail::wrap(sphere, {3e38F, -3e38F, 0})));
}

TEST(BounceInside, KeepsTheWholeBallIn) {
    const auto off_wall = detail::bounce_inside(box, {{100, 0, 0}, {10, 0, 3}}, 1, 0.5F);
    EXPECT_TRUE(is_near(off_wall.position, {98.5F, 0, 0}));
    EXPECT_TRUE(is_near(off_wall.velocity, {-5, 0, 3}));
    const auto off_dome = detail::bounce_inside(sphere, {{10, 51, 0}, {3, 10, 0}}, 1, 0.5F);
    EXPECT_TRUE(is_near(off_dome.position, {10, 48, 0}, 1e-4));
    EXPECT_TRUE(is_near(off_dome.velocity, {3, -5, 0}));
}

}  // namespace
}  // namespace veer::boids
