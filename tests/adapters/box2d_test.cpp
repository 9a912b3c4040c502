#include "veer/adapters/box2d.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "support/vectors.hpp"
#include "veer/goal_seek.hpp"
#include "veer/random.hpp"

namespace veer::test {
namespace {

class Box2d : public testing::Test {
protected:
    static constexpr float dt = 1.0F / 60;
    static constexpr float slop = 0.002F;  // Box2D finds a time of impact to within a quarter of 5 mm.

    b2Fixture& add(const b2Shape& shape, b2Vec2 position, b2BodyType type = b2_staticBody, float angle = 0) {
        b2BodyDef definition;
        definition.type = type;
        definition.position = position;
        definition.angle = angle;
        return *world.CreateBody(&definition)->CreateFixture(&shape, 1);
    }

    b2Fixture& add_disc(b2Vec2 position, float radius, b2BodyType type = b2_staticBody) {
        b2CircleShape shape;
        shape.m_radius = radius;
        return add(shape, position, type);
    }

    b2Fixture& add_box(b2Vec2 position, b2Vec2 half, float angle = 0) {
        b2PolygonShape shape;
        shape.SetAsBox(half.x, half.y);
        return add(shape, position, b2_staticBody, angle);
    }

    b2World world{{0, 0}};
    box2d::Obstacles obstacles{world};
};

TEST_F(Box2d, ASweptCircleHitsWhatARayMisses) {
    add_disc({10, 1.2F}, 1);
    EXPECT_FALSE(obstacles({{0, 0}, {1, 0}, 20, 0}));

    // The centers are 2 apart and 1.2 off the line, so 1.6 along it.
    const auto hit = obstacles({{0, 0}, {1, 0}, 20, 1});
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->distance, 8.4, slop);
    EXPECT_TRUE(is_near(hit->normal, {-0.8F, -0.6F}, slop));
    EXPECT_FALSE(obstacles({{0, 0}, {1, 0}, 8.3F, 1}));
}

TEST_F(Box2d, TheNearestFixtureWinsAndItsBodyIsTurned) {
    add_disc({9, 0}, 1);
    add_box({5, 0.5F}, {0.5F, 4}, std::numbers::pi_v<float> / 4);
    add_disc({7, 0}, 1);

    // The slab's middle crosses the line at 5.5. Half its width, its skin and the radius count slantwise.
    const auto hit = obstacles({{0, 0}, {1, 0}, 20, 0.25F});
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->distance, 5.5 - (0.5 + b2_polygonRadius + 0.25) * std::numbers::sqrt2, slop);
    EXPECT_TRUE(is_near(hit->normal, {-0.7071F, -0.7071F}, slop));
}

TEST_F(Box2d, SensorsTheIgnoredBodyAndOtherCategoriesAreNoObstacles) {
    obstacles.ignored = add_disc({2, 0}, 0.5F).GetBody();
    add_disc({4, 0}, 0.5F).SetSensor(true);
    b2Filter other;
    other.categoryBits = 4;
    add_disc({6, 0}, 0.5F).SetFilterData(other);
    add_disc({8, 0}, 0.5F);

    EXPECT_NEAR(obstacles({{0, 0}, {1, 0}, 20, 0}).value().distance, 5.5, slop);
    obstacles.mask = 1;
    EXPECT_NEAR(obstacles({{0, 0}, {1, 0}, 20, 0}).value().distance, 7.5, slop);
}

TEST_F(Box2d, ACastThatStartsInContactHitsAtZeroUnlessItLeaves) {
    add_box({1, 0}, {0.7F, 5});
    const auto hit = obstacles({{0, 0}, {0.6F, 0.8F}, 5, 0.5F});
    ASSERT_TRUE(hit);
    EXPECT_EQ(hit->distance, 0);
    EXPECT_TRUE(is_near(hit->normal, {-1, 0}));
    EXPECT_FALSE(obstacles({{0, 0}, {-0.6F, 0.8F}, 5, 0.5F}));

    const auto from_inside = obstacles({{1, 0}, {0, 1}, 5, 0.5F});
    ASSERT_TRUE(from_inside);
    EXPECT_EQ(from_inside->distance, 0);
    EXPECT_TRUE(is_near(from_inside->normal, {0, -1}));
}

TEST_F(Box2d, AChainIsSolidFromOneSide) {
    const b2Vec2 anticlockwise[] = {{-2, -2}, {2, -2}, {2, 2}, {-2, 2}};
    b2ChainShape loop;
    loop.CreateLoop(anticlockwise, 4);
    add(loop, {0, 0});

    const auto hit = obstacles({{0, 10}, {0, -1}, 20, 0.5F});
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->distance, 7.5 - b2_polygonRadius, slop);
    EXPECT_TRUE(is_near(hit->normal, {0, 1}, slop));
    EXPECT_FALSE(obstacles({{0, 0}, {0, -1}, 20, 0.5F}));
}

TEST_F(Box2d, BodiesOfAnyMassAndKinematicOnesArriveAndFallAsleep) {
    for (const auto& [radius, type] :
         {std::pair{0.1F, b2_dynamicBody}, {5.0F, b2_dynamicBody}, {1.0F, b2_kinematicBody}}) {
        b2Body& body = *add_disc({0, 0}, radius, type).GetBody();
        for (int tick = 0; tick < 5 * 60; ++tick) {
            box2d::accelerate(body, arrive(box2d::agent_of(body), {6, 8})->acceleration, dt);
            world.Step(dt, 8, 3);
            ASSERT_LE(body.GetLinearVelocity().Length(), 5.001F);
        }
        EXPECT_TRUE(is_near(box2d::agent_of(body).position, {6, 8}, 0.011));
        if (type == b2_dynamicBody) {
            EXPECT_FALSE(body.IsAwake());
        }
        world.DestroyBody(&body);
    }
}

TEST_F(Box2d, AnAgentGoesAroundAWallThatItWouldOtherwisePressOn) {
    add_box({6, 0}, {0.5F, 2});
    for (const bool avoids : {false, true}) {
        b2Body& body = *add_disc({0, 0}, 0.5F, b2_dynamicBody).GetBody();
        obstacles.ignored = &body;
        bool touched = false;
        for (int tick = 0; tick < 10 * 60; ++tick) {
            const Agent2 agent = box2d::agent_of(body);
            const Steering2 wish = *arrive(agent, {12, 0});
            const auto dodge = *avoid_obstacles(agent, wish.desired_velocity, obstacles, {.radius = 0.8});
            box2d::accelerate(body, avoids && dodge.deflected ? dodge.acceleration : wish.acceleration, dt);
            world.Step(dt, 8, 3);
            touched |= body.GetContactList() != nullptr && body.GetContactList()->contact->IsTouching();
        }
        EXPECT_EQ(touched, !avoids);
        EXPECT_TRUE(is_near(box2d::agent_of(body).position, {avoids ? 12.0F : 5.0F, 0}, 0.02));
        world.DestroyBody(&body);
    }
}

TEST_F(Box2d, AGoalSeekerScoresFromAnyStartAndNeverAnOwnGoal) {
    const GoalCandidate<Vec2> goals[] = {{.position = {12, 0}}};
    const Vec2 own_goals[] = {{-12, 0}};
    Random random(1);
    const auto within = [&random](double reach) { return static_cast<float>((2 * random() - 1) * reach); };

    for (int start = 0; start < 100; ++start) {
        b2Body& player = *add_disc({within(10), within(6)}, 0.5F, b2_dynamicBody).GetBody();
        b2Body& ball = *add_disc({within(8), within(5)}, 0.4F, b2_dynamicBody).GetBody();
        ball.SetLinearDamping(1);
        const auto is_in = [&ball](Vec2 goal) { return norm(box2d::agent_of(ball).position - goal) < 1; };
        for (int tick = 0; tick < 30 * 60 && !is_in(goals[0].position); ++tick) {
            const Agent2 agent = box2d::agent_of(player, {.max_speed = 3, .max_acceleration = 30});
            const auto way =
                *goal_seek<Vec2>({agent.position, box2d::agent_of(ball).position, goals, own_goals});
            box2d::accelerate(player, seek(agent, agent.position + way.force)->acceleration, dt);
            world.Step(dt, 8, 3);
            ASSERT_FALSE(is_in(own_goals[0])) << "start " << start;
        }
        EXPECT_TRUE(is_in(goals[0].position)) << "start " << start;
        world.DestroyBody(&player);
        world.DestroyBody(&ball);
    }
}

}  // namespace
}  // namespace veer::test
