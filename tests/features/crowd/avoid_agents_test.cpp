#include <vector>

#include "support/result.hpp"
#include "support/sampler.hpp"
#include "support/vectors.hpp"
#include "veer/steering.hpp"

namespace veer::test {
namespace {

TEST(AvoidAgents, ReactsOnlyToAClosePassWithinTheHorizon) {
    const Agent3 agent{.velocity = {5, 0, 0}};
    const auto react = [&](Vec3 position, Vec3 velocity) {
        const Agent3 others[] = {{.position = position, .velocity = velocity, .id = 1}};
        return *avoid_agents(agent, agent.velocity, others);
    };
    EXPECT_FALSE(react({10, 2, 0}, {-5, 0, 0}).deflected);
    EXPECT_FALSE(react({21, 0, 0}, {-5, 0, 0}).deflected);
    EXPECT_FALSE(react({-2, 0, 0}, {}).deflected);
    EXPECT_FALSE(react({0, 1.1F, 0}, {5, 0, 0}).deflected);
    EXPECT_EQ(react({10, 2, 0}, {-5, 0, 0}).acceleration, Vec3{});

    // It would pass 0.5 away in one second, and aims for 1.5.
    const AvoidSteering<Vec3> steering = react({10, 0.5F, 0}, {-5, 0, 0});
    EXPECT_TRUE(steering.deflected);
    EXPECT_TRUE(is_near(steering.desired_velocity, detail::unit(Vec3{5, -1, 0}) * 5));
}

TEST(AvoidAgents, TwoTakeOppositeSidesHeadOnAndOnOnePoint) {
    for (const Vec3d way : {Vec3d{4, 0, 0}, Vec3d{0, 4, 0}, Vec3d{1, 2, 3}, Vec3d{}}) {
        const Agent3d pair[] = {{.position = -way, .velocity = way, .id = 1},
                                {.position = way, .velocity = -way, .id = 2}};
        const Vec3d first = avoid_agents(pair[0], way, pair)->acceleration;
        EXPECT_GT(detail::length(first), 1);
        EXPECT_TRUE(is_near(avoid_agents(pair[1], -way, pair)->acceleration, -first));
    }
}

TEST(AvoidAgents, NamesBadInputAndSurvivesHugeInput) {
    const Agent2 agent;
    EXPECT_TRUE(fails_with(avoid_agents(agent, {}, {}, {.clearance = -1}), "options.clearance"));
    EXPECT_TRUE(fails_with(avoid_agents(agent, {}, {}, {.time_horizon = 0}), "options.time_horizon"));
    const Agent2 far[] = {{.position = {3e38F, 3e38F}, .velocity = {-3e38F, -3e38F}, .id = 1}};
    for (const Vec2 position : {Vec2{}, Vec2{-3e38F, 0}}) {
        const auto steering =
            avoid_agents(Agent2{.position = position}, {3e38F, 3e38F}, far, {.clearance = 3e38});
        EXPECT_TRUE(detail::is_finite(steering->acceleration));
    }
}

}  // namespace
}  // namespace veer::test
