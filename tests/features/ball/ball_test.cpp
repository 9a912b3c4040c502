// The ball game: one striker, a ball and two goals.

#include <algorithm>

#include "veer/random.hpp"
#include "world/fixture.hpp"

namespace veer::test {
namespace {

class BallGame : public testing::TestWithParam<Layout> {
protected:
    AIGoalSeek striker_settings() const {
        return {.target_goals = {{"Right"}},
                .avoid_goals = {"Left"},
                .speed = layout.sized(3),
                .approach_distance = layout.sized(2),
                .push_distance = layout.sized(1.5F),
                .min_force_length = layout.sized(0.03F)};
    }

    void lay_pitch(Vec2 striker_at, Vec2 ball_at) {
        world = layout.world();
        const Vec3 half = Vec3{12.5F, 7.5F, 7.5F} * layout.scale;
        const Boundary edge{
            .type = BoundaryType::box, .min = layout.point(0, 0) - half, .max = layout.point(0, 0) + half};
        ball = add(world, "Ball", layout.point(ball_at.x, ball_at.y), layout.sphere(0.5F), Ball{}, edge);
        add(world, "Right", layout.point(12, 0), layout.box(1, 4), Goal{});
        add(world, "Left", layout.point(-12, 0), layout.box(1, 4), Goal{});
        striker = add(world, "Striker", layout.point(striker_at.x, striker_at.y), layout.sphere(0.5F),
                      striker_settings());
    }

    /// The id of the first goal scored within 30 s, or nothing.
    std::string play() {
        for (int ticks = ticks_in(world, 30); ticks > 0; --ticks) {
            or_throw(world.step());
            for (const GoalScored& goal : events_of<GoalScored>(world)) {
                return world.text(goal.goal.id);
            }
        }
        return {};
    }

    std::string chosen_goal() {
        or_throw(world.step());
        const std::vector<SteeringComputed> steering = events_of<SteeringComputed>(world);
        return steering.empty() ? "" : world.text(steering[0].chosen_target.id);
    }

    void edit_striker(void (*change)(AIGoalSeek&)) { or_throw(world.edit<AIGoalSeek>(striker, change)); }

    Layout layout = GetParam();
    World world;
    Entity ball;
    Entity striker;
};

INSTANTIATE_TEST_SUITE_P(Layouts, BallGame, testing::ValuesIn(layouts), layout_name);

TEST_P(BallGame, ScoresFromRandomStartsAndNeverInItsOwnGoal) {
    Random random(7);
    const auto anywhere = [&] {
        return Vec2{static_cast<float>(random() * 24 - 12), static_cast<float>(random() * 14 - 7)};
    };
    std::vector<double> seconds;
    for (int start = 0; start < 500;) {
        const Vec2 ball_at = anywhere();
        const Vec2 striker_at = anywhere();
        const bool is_in_a_goal = std::abs(ball_at.x) >= 11.5F && std::abs(ball_at.y) <= 2;
        const bool overlaps = std::hypot(ball_at.x - striker_at.x, ball_at.y - striker_at.y) < 1;
        if (is_in_a_goal || overlaps) continue;
        ++start;
        lay_pitch(striker_at, ball_at);
        const std::string goal = play();
        ASSERT_NE(goal, "Left") << "start " << start;
        if (goal == "Right") seconds.push_back(static_cast<double>(world.tick()) / layout.tick_rate);
    }
    ASSERT_GE(seconds.size(), 495U);
    std::sort(seconds.begin(), seconds.end());
    EXPECT_LE(seconds[250], 8);
}

TEST_P(BallGame, GoesRoundTheBallFromTheWrongSide) {
    lay_pitch({6, 0}, {0, 0});
    EXPECT_EQ(play(), "Right");
    EXPECT_EQ(events_of<GoalScored>(world).at(0).last_touched_by.handle, striker);
    EXPECT_EQ(*world.position(ball), layout.point(0, 0)) << "the ball is back where it began";
    EXPECT_EQ(*world.velocity(ball), Vec3{});
}

TEST_P(BallGame, PriorityBreaksATieButLosesToABetterPlace) {
    const auto choice_with = [&](Vec2 striker_at, Vec2 ball_at) {
        lay_pitch(striker_at, ball_at);
        edit_striker([](AIGoalSeek& seek) {
            seek.target_goals = {{"Left", 1}, {"Right", 2}};
            seek.avoid_goals = {};
        });
        return chosen_goal();
    };
    EXPECT_EQ(choice_with({0, 4}, {0, 0}), "Right");
    EXPECT_EQ(choice_with({-5, 0}, {-8, 0}), "Left");
}

TEST_P(BallGame, CommandsAndEditsActOnTheirOwnTick) {
    lay_pitch({-6, 0}, {0, 0});
    const auto speed_after = [&](const Command& command) {
        or_throw(world.send(command));
        const Vec3 before = *world.position(striker);
        or_throw(world.step());
        return norm(*world.position(striker) - before) * layout.tick_rate / layout.scale;
    };
    run(world, 0.5);
    EXPECT_EQ(speed_after(Command::enable_goal_seek("Striker", false)), 0);
    EXPECT_TRUE(world.events().empty());
    EXPECT_NEAR(speed_after(Command::enable_goal_seek("Striker", true)), 3, 0.01);
    EXPECT_NEAR(speed_after(Command::set("Striker", "AIGoalSeek", "speed", layout.sized(7))), 7, 0.01);
}

TEST_P(BallGame, SkipsAGoalWithoutAPositionAndIdlesWithoutAny) {
    lay_pitch({-6, 0}, {0, 0});
    or_throw(world.create("Nowhere"));
    edit_striker([](AIGoalSeek& seek) { seek.target_goals = {{"Nowhere", 9}, {"Right"}}; });
    EXPECT_EQ(chosen_goal(), "Right");
    edit_striker([](AIGoalSeek& seek) { seek.target_goals = {{"Nowhere"}}; });
    EXPECT_EQ(chosen_goal(), "");
    EXPECT_EQ(*world.velocity(striker), Vec3{});
}

TEST_P(BallGame, FallsBackOnTheFirstTaggedBall) {
    lay_pitch({-6, 0}, {0, 0});
    or_throw(world.add_tag(ball, "ball"));
    or_throw(world.add_tag(add(world, "Decoy", layout.point(-6, 3)), "ball"));
    edit_striker([](AIGoalSeek& seek) { seek.ball_entity = "Missing"; });
    EXPECT_EQ(chosen_goal(), "");
    edit_striker([](AIGoalSeek& seek) { seek.ball_tag = "ball"; });
    EXPECT_EQ(play(), "Right");
}

TEST_P(BallGame, AvoidsATaggedGoalAsItDoesAListedOne) {
    const auto force_with = [&](void (*change)(AIGoalSeek&)) {
        lay_pitch({-1.2F, 0}, {0, 0});
        or_throw(world.add_tag(add(world, "Trap", layout.point(6, 1)), "own-goal"));
        edit_striker(change);
        or_throw(world.step());
        return layout.read_vector(events_of<SteeringComputed>(world).at(0).force) * layout.scale;
    };
    const Vec2 plain = force_with([](AIGoalSeek&) {});
    const Vec2 listed = force_with([](AIGoalSeek& seek) { seek.avoid_goals = {"Left", "Trap"}; });
    const Vec2 tagged = force_with([](AIGoalSeek& seek) { seek.avoid_tag = "own-goal"; });
    EXPECT_EQ(plain.y, 0);
    EXPECT_GT(std::abs(listed.y), 0.05);
    EXPECT_EQ(tagged, listed);
}

TEST_P(BallGame, AnnouncesEachPushOnItsFirstTickOnly) {
    lay_pitch({-6, 0}, {0, 0});
    bool was_pushing = false;
    int pushes = 0;
    run(world, 10, [&] {
        const bool is_pushing = events_of<SteeringComputed>(world).at(0).mode == GoalSeekMode::push;
        const bool starts = is_pushing && !was_pushing;
        ASSERT_EQ(events_of<PushingStarted>(world).size(), starts ? 1U : 0U);
        pushes += starts ? 1 : 0;
        was_pushing = is_pushing;
    });
    EXPECT_GE(pushes, 2);
}

TEST_P(BallGame, ScoresAsAnAgentToo) {
    lay_pitch({4, 3}, {0, 0});
    or_throw(world.emplace(striker, layout.agent()));
    EXPECT_EQ(play(), "Right");
}

TEST_P(BallGame, ABallThatStaysInAGoalScoresOnce) {
    lay_pitch({-6, 0}, {10, 0});
    or_throw(world.destroy(striker));
    or_throw(world.emplace(*world.find("Right"), Goal{.reset_ball = false}));
    or_throw(world.set_velocity(ball, layout.vector(1.9F, 0)));
    std::vector<GoalScored> goals;
    run(world, 10, [&] { std::ranges::copy(events_of<GoalScored>(world), std::back_inserter(goals)); });
    ASSERT_EQ(goals.size(), 1U);
    EXPECT_TRUE(goals[0].last_touched_by.id.empty());
    EXPECT_NEAR(layout.read_point(*world.position(ball)).x, 11.9, 0.01) << "it rolls speed / drag";
}

TEST_P(BallGame, ABallThatTheHostMovesScoresOnce) {
    for (const float reported_speed : {0.0F, 0.8F, 1.0F, 1.5F}) {
        lay_pitch({-6, 0}, {10, 0});
        or_throw(world.destroy(striker));
        or_throw(world.emplace(*world.find("Right"), Goal{.reset_ball = false}));
        std::size_t goals = 0;
        run(world, 1, [&] {
            goals += events_of<GoalScored>(world).size();
            const auto seconds = static_cast<float>(static_cast<double>(world.tick()) / layout.tick_rate);
            or_throw(world.set_position(ball, layout.point(10 + 2 * seconds, 0)));
            or_throw(world.set_velocity(ball, layout.vector(2 * reported_speed, 0)));
        });
        EXPECT_EQ(goals, 1U) << reported_speed;
    }
}

TEST_P(BallGame, ALightBallReboundsOffAStandingAgentAndComesToRest) {
    lay_pitch({-6, 0}, {0, 5});
    or_throw(world.destroy(striker));
    add(world, "Keeper", layout.point(3, 5), layout.agent());
    or_throw(world.emplace(
        ball, Ball{.velocity = layout.vector(10, 0), .mass = 0.2F, .drag = 0, .restitution = 0.8F}));
    run(world, 0.5);
    EXPECT_NEAR(layout.read_vector(*world.velocity(ball)).x, 10 - 10 * 1.8 / 1.2, 1e-3);
    or_throw(world.set(ball, "Ball", "drag", 1));
    run(world, 20);
    EXPECT_EQ(*world.velocity(ball), Vec3{});
}

TEST_P(BallGame, ABallBouncesOffAColliderAndOffItsBoundary) {
    for (const bool has_wall : {true, false}) {
        lay_pitch({-6, 0}, {0, 5});
        or_throw(world.destroy(striker));
        or_throw(world.emplace(ball, Ball{.velocity = layout.vector(10, 0), .drag = 0, .restitution = 0.5F}));
        if (has_wall) add(world, "Wall", layout.point(6, 0), layout.box(1, 40), Collider{});
        run(world, 2);
        EXPECT_NEAR(layout.read_vector(*world.velocity(ball)).x, -5, 1e-3);
        EXPECT_NEAR(layout.read_point(*world.position(ball)).x, has_wall ? 5 - 7.5 : 12 - 4, 0.02);
    }
}

TEST(BallGameInSpace, AStrikerWhoseCenterIsHigherKeepsTheBallLevel) {
    World world = make_world(Space::xyz);
    const Entity ball = add(world, "Ball", {0, 0.5F, 0}, Ball{});
    add(world, "Right", {12, 0.5F, 0}, Goal{});
    const Entity striker = add(world, "Striker", {-6, 0.8F, 0}, AIGoalSeek{.target_goals = {{"Right"}}});
    run(world, 4);
    EXPECT_GT(world.position(ball)->x, 3);
    EXPECT_EQ(world.position(ball)->y, 0.5F);
    EXPECT_EQ(world.position(striker)->y, 0.8F);
}

}  // namespace
}  // namespace veer::test
