// BallTeam's parts, and the ball physics that a crowded game depends on. Whole matches are scene tests.

#include <algorithm>

#include "world/fixture.hpp"

namespace veer::test {
namespace {

/// A walled pitch with the default ball, on which players are confined.
struct Arena {
    Layout layout;
    World world = layout.world();
    Boundary walls{.type = BoundaryType::box,
                   .min = layout.point(0, 0) - Vec3{12.5F, 7.5F, 7.5F} * layout.scale,
                   .max = layout.point(0, 0) + Vec3{12.5F, 7.5F, 7.5F} * layout.scale,
                   .mode = BoundaryMode::contain};
    Entity ball;

    Arena(const Layout& in, Vec2 ball_at) : layout(in) {
        ball = add(world, "Ball", layout.point(ball_at.x, ball_at.y), layout.sphere(0.5F), Ball{}, walls);
        add(world, "Right", layout.point(12, 0), layout.box(1, 4), Goal{});
        add(world, "Left", layout.point(-12, 0), layout.box(1, 4), Goal{});
    }

    Entity add_seeker(Vec2 at, const char* target = "Right", const char* own = "Left") {
        return add(world, "", layout.point(at.x, at.y), layout.sphere(0.5F), walls,
                   AIGoalSeek{.target_goals = {{target}},
                              .avoid_goals = {own},
                              .speed = layout.sized(3),
                              .approach_distance = layout.sized(2),
                              .push_distance = layout.sized(1.5F),
                              .min_force_length = layout.sized(0.03F)});
    }

    Entity add_player(Vec2 at, const char* target = "Right", const char* own = "Left") {
        const Entity player = add_seeker(at, target, own);
        or_throw(world.emplace(
            player, BallTeam{.keeper_distance = layout.sized(4), .support_distance = layout.sized(4)}));
        return player;
    }

    /// Something that walks straight on, whatever it meets.
    Entity add_walker(Vec2 at, Vec2 velocity) {
        const Vec2 far = at + velocity * 1000.0F;
        return add(world, "", layout.point(at.x, at.y), layout.agent(velocity, 200),
                   Seek{layout.point(far.x, far.y)});
    }

    Vec2 place(Entity entity) const { return layout.read_point(*world.position(entity)); }
    double gap_to_ball(Entity entity) const {
        return norm(*world.position(entity) - *world.position(ball)) / layout.scale;
    }

    /// The id of the first goal within `seconds`, or nothing.
    std::string play(double seconds) {
        for (int ticks = ticks_in(world, seconds); ticks > 0; --ticks) {
            or_throw(world.step());
            for (const GoalScored& goal : events_of<GoalScored>(world)) {
                return world.text(goal.goal.id);
            }
        }
        return {};
    }
};

class TeamCase : public testing::TestWithParam<Layout> {};
INSTANTIATE_TEST_SUITE_P(Layouts, TeamCase, testing::ValuesIn(layouts), layout_name);

TEST_P(TeamCase, ABallPinnedToAWallStopsItsPusher) {
    for (const float speed : {3.0F, 150.0F}) {
        Arena arena(GetParam(), {0, 7});
        const Entity walker = arena.add_walker({0, 4}, {0, speed});
        run(arena.world, 2,
            [&] { ASSERT_LT(arena.place(walker).y, arena.place(arena.ball).y - 0.85) << speed; });
        EXPECT_NEAR(arena.place(walker).y, 6, 0.15);
    }
}

TEST_P(TeamCase, ABallBetweenTwoPushersStopsBoth) {
    Arena arena(GetParam(), {0, 0});
    const Entity left = arena.add_walker({-2, 0}, {3, 0});
    const Entity right = arena.add_walker({2, 0}, {-3, 0});
    run(arena.world, 3,
        [&] { ASSERT_GT(std::min(arena.gap_to_ball(left), arena.gap_to_ball(right)), 0.85); });
    EXPECT_LT(arena.place(left).x, arena.place(right).x);
}

TEST_P(TeamCase, AConfinedPlayerFreesTheBallFromEveryWallAndCorner) {
    for (const Vec2 ball_at :
         {Vec2{0, 7}, {3, -7}, {12, 7}, {12, -7}, {-12, 7}, {-12, -7}, {12, 4}, {-12, -4}}) {
        for (const bool is_agent : {false, true}) {
            Arena arena(GetParam(), ball_at);
            const Entity player = arena.add_player({5, 1});
            if (is_agent) or_throw(arena.world.emplace(player, GetParam().agent()));
            EXPECT_EQ(arena.play(35), "Right")
                << ball_at.x << ", " << ball_at.y << (is_agent ? " as an Agent" : "");
        }
    }
}

TEST_P(TeamCase, MeetsARollingBallSoonerThanAChaser) {
    const auto seconds_to_touch = [](bool is_in_team) {
        Arena arena(GetParam(), {0, -6});
        or_throw(arena.world.emplace(arena.ball, Ball{.velocity = GetParam().vector(0, 3), .drag = 0.1F}));
        const Entity player = is_in_team ? arena.add_player({-6, -1}) : arena.add_seeker({-6, -1});
        while (arena.gap_to_ball(player) > 1.1 && arena.world.tick() < 5000) {
            or_throw(arena.world.step());
        }
        return static_cast<double>(arena.world.tick()) / GetParam().tick_rate;
    };
    EXPECT_LT(seconds_to_touch(true), 2);
    EXPECT_GT(seconds_to_touch(false), 3);
}

TEST_P(TeamCase, OneAttacksOneSupportsAndOneKeepsGoal) {
    Arena arena(GetParam(), {0, 0});
    const Entity keeper = arena.add_player({-9, 4});
    const Entity supporter = arena.add_player({-4, 4});
    const Entity attacker = arena.add_player({-2, 0});
    or_throw(arena.world.emplace(keeper, GetParam().agent()));
    run(arena.world, 3);
    EXPECT_LT(arena.gap_to_ball(attacker), 1.5);
    EXPECT_NEAR(arena.gap_to_ball(supporter), 4, 1.5);
    EXPECT_NEAR(arena.place(keeper).x, -8, 0.1);
    EXPECT_NEAR(arena.place(keeper).y, 0, 0.1);

    or_throw(arena.world.destroy(attacker));
    EXPECT_EQ(arena.play(10), "Right") << "the supporter takes over";
}

TEST_P(TeamCase, TwoRivalsNeverLeaveTheBallLying) {
    for (const Vec2 ball_at : {Vec2{0, 0}, {0, 7}, {12, 7}}) {
        Arena arena(GetParam(), ball_at);
        arena.add_player({-3, 0});
        arena.add_player({3, 0}, "Left", "Right");
        Vec3 mark;
        int ticks_there = 0;
        run(arena.world, 30, [&] {
            const Vec3 ball = *arena.world.position(arena.ball);
            ticks_there = norm(ball - mark) > GetParam().sized(0.5F) ? 0 : ticks_there + 1;
            if (ticks_there == 0) mark = ball;
            ASSERT_NE(ticks_there, ticks_in(arena.world, 10)) << ball_at.x << ", " << ball_at.y;
        });
    }
}

TEST(BallTeam, WhenDisabledItLeavesThePlainSeekerAsItWas) {
    Arena plain({}, {-4, 3});
    Arena team({}, {-4, 3});
    const Entity seeker = plain.add_seeker({5, -4});
    const Entity player = team.add_player({5, -4});
    or_throw(team.world.set(player, "BallTeam", "enabled", false));
    run(plain.world, 8);
    run(team.world, 8);
    EXPECT_EQ(plain.world.position(seeker), team.world.position(player));
    EXPECT_EQ(plain.world.position(plain.ball), team.world.position(team.ball));
}

TEST(BallTeam, EmitsTheSeekersEventsAndIdlesWithoutABallOrGoal) {
    Arena arena({}, {0, 0});
    const Entity player = arena.add_player({-3, 0});
    const Entity aimless = add(arena.world, "", {1, 0, 5}, BallTeam{});
    std::size_t pushes = 0;
    run(arena.world, 1, [&] {
        ASSERT_EQ(events_of<SteeringComputed>(arena.world).size(), 1U);
        pushes += events_of<PushingStarted>(arena.world).size();
    });
    EXPECT_EQ(pushes, 1U);
    EXPECT_EQ(arena.world.position(aimless), (Vec3{1, 0, 5}));

    or_throw(arena.world.destroy(arena.ball));
    run(arena.world, 0.1, [&] { EXPECT_TRUE(events_of<SteeringComputed>(arena.world).empty()); });
    EXPECT_EQ(arena.world.velocity(player), Vec3{});
    EXPECT_TRUE(fails_with(arena.world.emplace(player, BallTeam{.role_hold = -1}), "BallTeam.roleHold"));
}

}  // namespace
}  // namespace veer::test
