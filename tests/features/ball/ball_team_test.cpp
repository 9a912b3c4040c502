#include "veer/ball_team.hpp"

#include <limits>
#include <vector>

#include "support/result.hpp"
#include "support/sampler.hpp"

namespace veer::test {
namespace {

constexpr float dt = 1.0F / 60;

Match<Vec2> match_with_ball_at(Vec2 ball) {
    return {.ball = {ball}, .goal = {12, 0}, .own_goal = Vec2{-12, 0}};
}

/// The number of ticks on which a role changed, while the ball is put at `ball_at(tick)` for ten seconds.
template <class BallAt>
int changes_of_role(const BallTeamOptions& options, BallAt ball_at) {
    std::vector<TeamPlayer<Vec2>> team{{{-4, 3}}, {{-4, -3}}};
    int changes = 0;
    for (int tick = 0; tick < 600; ++tick) {
        const TeamRole before = team[0].memory.role;
        EXPECT_TRUE(succeeds(assign_roles(match_with_ball_at(ball_at(tick)), team, dt, options)));
        changes += tick > 0 && team[0].memory.role != before ? 1 : 0;
    }
    return changes;
}

TEST(AssignRoles, TheSoonestAttacksAndTheRearmostKeepsGoal) {
    std::vector<TeamPlayer<Vec3>> team{{{-9, 1, 0}}, {{-5, 1, 4}}, {{-2, 1, 0}}};
    ASSERT_TRUE(succeeds(assign_roles<Vec3>({.goal = {12, 0, 0}, .own_goal = Vec3{-12, 0, 0}}, team, dt)));
    EXPECT_EQ(team[0].memory.role, TeamRole::keep_goal);
    EXPECT_EQ(team[1].memory.role, TeamRole::support);
    EXPECT_EQ(team[2].memory.role, TeamRole::attack);
}

TEST(AssignRoles, APairKeepsGoalOnlyWhenTheBallIsNearIt) {
    for (const float ball_x : {-8.0F, 8.0F}) {
        std::vector<TeamPlayer<Vec2>> team{{{ball_x - 2, 0}}, {{0, 6}}};
        ASSERT_TRUE(succeeds(assign_roles(match_with_ball_at({ball_x, 0}), team, dt)));
        EXPECT_EQ(team[1].memory.role, ball_x < 0 ? TeamRole::keep_goal : TeamRole::support);
    }
}

TEST(AssignRoles, TheMarginAndTheHoldEachStopFlicker) {
    const auto trembling = [](int tick) { return Vec2{4, tick % 2 == 0 ? 0.1F : -0.1F}; };
    EXPECT_EQ(changes_of_role({.role_margin = 0, .role_hold = 0}, trembling), 599);
    EXPECT_EQ(changes_of_role({.role_hold = 0}, trembling), 0);

    const auto leaping = [](int tick) { return Vec2{4, tick % 2 == 0 ? 6.0F : -6.0F}; };
    EXPECT_EQ(changes_of_role({.role_hold = 0}, leaping), 599);
    EXPECT_EQ(changes_of_role({.role_hold = 1}, leaping), 9);
}

TEST(PlayRole, IsFiniteAndWithinTheSpeedAlsoWhenThingsCoincide) {
    Sampler sampler(3);
    const auto coarse = [&] {
        return Vec2{detail::floor(sampler.between(-1, 2)), detail::floor(sampler.between(-1, 2))};
    };
    for (int trial = 0; trial < 3000; ++trial) {
        const Vec2 opponents[] = {coarse(), coarse(), coarse(), coarse(), coarse()};
        const float radius = trial % 2 == 0 ? 0 : 0.5F;
        Match<Vec2> match{{coarse(), coarse(), radius, radius}, coarse(), coarse(), opponents};
        if (trial % 3 == 0) match.walls = {.radius = 1};
        std::vector<TeamPlayer<Vec2>> team{{coarse(), 3, radius}, {coarse(), 0}, {coarse()}, {coarse()}};
        ASSERT_TRUE(succeeds(assign_roles(match, team, dt)));
        for (std::size_t player = 0; player < team.size(); ++player) {
            const auto steering = play_role(match, team, player);
            ASSERT_TRUE(succeeds(steering));
            ASSERT_LE(detail::length(steering->velocity), team[player].speed * 1.0001F);
        }
    }
}

TEST(BallTeamFunctions, NameBadInputAndChangeNothing) {
    std::vector<TeamPlayer<Vec2>> team(2);
    Match<Vec2> match = match_with_ball_at({});
    EXPECT_TRUE(fails_with(assign_roles(match, team, -1), "dt"));
    EXPECT_TRUE(fails_with(assign_roles(match, team, dt, {.role_hold = -1}), "options.role_hold"));
    EXPECT_TRUE(
        fails_with(play_role(match, team, 0, {.seek = {.push_distance = -1}}), "options.seek.push_distance"));
    EXPECT_TRUE(fails_with(play_role(match, team, 2), "player: must be an index into the team"));
    team[1].speed = std::numeric_limits<float>::infinity();
    EXPECT_TRUE(fails_with(assign_roles(match, team, dt), "team[1].speed"));
    match.walls = {.radius = 0};
    EXPECT_TRUE(fails_with(assign_roles(match, team, dt), "match.walls.radius"));
    EXPECT_EQ(team[0].memory.role_seconds, 0);
    EXPECT_TRUE(succeeds(assign_roles<Vec2>({}, {}, dt))) << "an empty team";
}

}  // namespace
}  // namespace veer::test
