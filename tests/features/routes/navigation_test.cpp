// The functions of veer/navigation.hpp, veer/tactics.hpp and veer/facing.hpp. tests/world follows them
// further.

#include "veer/navigation.hpp"

#include <limits>
#include <vector>

#include "support/result.hpp"
#include "support/vectors.hpp"
#include "veer/facing.hpp"
#include "veer/tactics.hpp"

namespace veer::test {
namespace {

template <class V>
class Navigation : public testing::Test {
protected:
    static constexpr auto dt = static_cast<ScalarOf<V>>(1.0 / 60);

    /// The agent after ten seconds of `steer(agent)`.
    template <class Steer>
    static BasicAgent<V> steered(BasicAgent<V> agent, const Steer& steer) {
        for (int tick = 0; tick < 600; ++tick) {
            agent = *integrate(agent, steer(agent)->acceleration, dt);
        }
        return agent;
    }
};

using VectorTypes = testing::Types<Vec2, Vec3, Vec2d, Vec3d>;
TYPED_TEST_SUITE(Navigation, VectorTypes);

TYPED_TEST(Navigation, APathIsFollowedToItsEnd) {
    using V = TypeParam;
    const std::vector<V> points = {{0, 0}, {6, 0}, {6, 0}, {6, 3}, {3, 3}, {3, -3}};
    PathSteering<V> last;
    std::vector<int> heading_for;
    const BasicAgent<V> end = this->steered({}, [&](const BasicAgent<V>& agent) {
        const auto steering = follow_path(agent, points, last.progress);
        if (steering->progress.point != last.progress.point) heading_for.push_back(steering->progress.point);
        last = *steering;
        return steering;
    });
    EXPECT_EQ(heading_for, (std::vector{1, 3, 4, 5}));
    EXPECT_TRUE(last.finished);
    EXPECT_TRUE(is_near(end.position, points.back(), 0.01));
    EXPECT_EQ(follow_path(BasicAgent<V>{.velocity = {1, 2}}, {}, {})->acceleration, V{});
    EXPECT_EQ(follow_path(BasicAgent<V>{}, points, {.point = 2'000'000'000})->progress.point, 1);
}

TYPED_TEST(Navigation, StationsAreReached) {
    using V = TypeParam;
    using Mover = BasicAgent<V>;
    const auto beside = [](const Mover& agent) {
        return offset_pursuit(agent, {.position = {5, 5}, .forward = {-3, 0}}, {-2, 0});
    };
    EXPECT_TRUE(is_near(this->steered({}, beside).position, {7, 5}, 0.01));

    const auto between = [](const Mover& agent) { return interpose(agent, Mover{{2, 2}}, Mover{{6, 4}}); };
    EXPECT_TRUE(is_near(this->steered({}, between).position, {4, 3}, 0.01));

    const Zone<V> covers[] = {{{0, 30}, 1}, {{5, 0}, 2}};
    const auto hidden = [&](const Mover& agent) {
        EXPECT_GT(norm(agent.position - covers[1].center), 2.5);
        return hide(agent, {-10, 0}, covers);
    };
    EXPECT_TRUE(is_near(this->steered({}, hidden).position, {8, 0}, 0.01));
    EXPECT_TRUE(is_near(hide(Mover{}, {-10, 0}, {})->desired_velocity, {5, 0}));
    EXPECT_TRUE(is_near(match_velocity(Mover{}, {6, 8})->desired_velocity, {3, 4}));
}

TYPED_TEST(Navigation, AQueuerWaitsAndContextGoesRound) {
    using V = TypeParam;
    const Queuer<V> others[] = {{.position = {10, 0}, .id = 1}, {.position = {5, 2}, .id = 2}};
    const auto waiting = [&](const BasicAgent<V>& agent) { return queue(agent, {5, 0}, others); };
    EXPECT_TRUE(is_near(this->steered({}, waiting).position, {8.5, 0}, 0.01));

    const Attraction<V> goal[] = {{{20, 0}}};
    const Zone<V> threat[] = {{{10, 0}, 3}};
    const auto wary = [&](const BasicAgent<V>& agent) {
        EXPECT_GT(norm(agent.position - threat[0].center), 2.9);
        return context_steering(agent, goal, threat);
    };
    EXPECT_TRUE(is_near(this->steered({}, wary).position, {20, 0}, 0.01));
    EXPECT_EQ(context_steering(BasicAgent<V>{.velocity = {1, 0}}, {}, threat)->acceleration, V{});
}

TYPED_TEST(Navigation, FacingTurnsAtItsRate) {
    using V = TypeParam;
    using T = ScalarOf<V>;
    EXPECT_TRUE(
        is_near(*face(V{2, 0}, {0, -7}, 0.5, {.turn_rate = 1}), {std::cos(T{0.5}), -std::sin(T{0.5})}));
    EXPECT_EQ(*face(V{1, 0}, {}, 1), (V{1, 0}));
    EXPECT_NEAR(face(V{1, 0}, {-1, 0}, 0.25)->x, std::cos(1.5), 1e-5);
}

TYPED_TEST(Navigation, HugeInputGivesAFiniteResultOrAnError) {
    using V = TypeParam;
    const auto huge = std::numeric_limits<ScalarOf<V>>::max();
    const auto is_sound = [](const auto& result) {
        return result ? std::isfinite(norm(result->acceleration))
                      : result.error().code() == ErrorCode::out_of_range;
    };
    const V far[] = {{huge, huge}, {-huge, huge}, {huge, -huge}};
    for (const BasicAgent<V>& agent :
         {BasicAgent<V>{}, {{-huge, -huge}, {huge, 0}, huge}, {{}, {1, 0}, 0, 0}}) {
        const Zone<V> zones[] = {{far[0], huge}, {far[1], 1}};
        const Attraction<V> interests[] = {{far[0], huge}};
        const Queuer<V> others[] = {{far[0], far[1], far[2], 1}};
        EXPECT_TRUE(is_sound(follow_path(agent, far, {}, {.mode = PathMode::loop})));
        EXPECT_TRUE(is_sound(offset_pursuit(agent, {far[0], far[1], far[2], far[0]}, far[1])));
        EXPECT_TRUE(is_sound(interpose(agent, {far[0], far[0]}, {far[1], far[1]})));
        EXPECT_TRUE(is_sound(hide(agent, far[2], zones)));
        EXPECT_TRUE(is_sound(queue(agent, far[0], others)));
        EXPECT_TRUE(is_sound(context_steering(agent, interests, zones)));
    }
}

TEST(NavigationInput, IsRefusedByName) {
    const Agent2 agent;
    const Vec2 points[] = {{0, 0}, {1, NAN}};
    const Zone<Vec2> zones[] = {{{}, -1}};
    const Queuer<Vec2> twins[2];
    EXPECT_TRUE(fails_with(follow_path(agent, points, {}), "points[1].y: must be finite"));
    EXPECT_TRUE(fails_with(follow_path(agent, {}, {}, {.radius = 0}), "options.radius"));
    EXPECT_TRUE(fails_with(follow_path(agent, {}, {}, {.mode = PathMode{7}}), "options.mode"));
    EXPECT_TRUE(fails_with(offset_pursuit(agent, {.turning = {NAN, 0}}, {}), "leader.turning.x"));
    EXPECT_TRUE(fails_with(interpose(agent, agent, agent, {.share = 2}), "options.share"));
    EXPECT_TRUE(fails_with(match_velocity(agent, {INFINITY, 0}), "velocity.x"));
    EXPECT_TRUE(fails_with(hide(agent, {}, zones), "covers[0].radius"));
    EXPECT_TRUE(fails_with(queue(agent, {}, twins), "others[1].id"));
    EXPECT_TRUE(fails_with(context_steering(agent, {}, zones), "dangers[0].radius"));
    EXPECT_TRUE(fails_with(context_steering(agent, {}, {}, {.look_ahead = 0}), "options.look_ahead"));
    EXPECT_TRUE(fails_with(face(Vec2{}, {1, 0}, 1), "forward: must not be zero"));
    EXPECT_TRUE(fails_with(bank(Vec3{1, 0, 0}, {}, 0, 1, {.max_angle = 2}), "options.max_angle"));
}

TEST(Bank, LeansIntoTheTurnUpToItsLimit) {
    EXPECT_NEAR(*bank(Vec3d{1, 0, 0}, {7, 3, 9.81}, 0, 1), std::atan(1.0), 1e-9);
    EXPECT_NEAR(*bank(Vec3d{1, 0, 0}, {0, 0, -100}, 0, 0.125), -0.4, 1e-9);
}

TEST(FlowFieldFunction, InterpolatesBetweenCenters) {
    const CellGrid grid{.origin = {-2, -2}, .cell_size = 2, .columns = 2, .rows = 2};
    const Vec2 directions[] = {{1, 0}, {0, 1}, {1, 0}, {3, 4}};
    const auto flow = [&](Vec2d at) {
        return follow_flow_field(Agent2d{at}, grid, directions)->desired_velocity;
    };
    EXPECT_TRUE(is_near(flow({-1, -1}), {5, 0}));
    EXPECT_TRUE(is_near(flow({-0.5, -1}), {3.75, 1.25}));
    EXPECT_TRUE(is_near(flow({2, 2}), {3, 4}));
    EXPECT_TRUE(is_near(flow({9, 1}), {-5, 0}));
}

TEST(FlowFieldFunction, PointsAtAGoalInTheOpenAtAnyAngle) {
    const CellGrid grid{.columns = 41, .rows = 41};
    const std::vector<float> costs(1681, 1);
    const Vec2 goal[] = {{20.5F, 20.5F}};
    std::vector<Vec2> directions(costs.size());
    ASSERT_TRUE(succeeds(build_flow_field(grid, costs, goal, directions)));
    for (std::size_t column = 0; column < grid.columns; ++column) {
        const Vec2 offset = goal[0] - Vec2{static_cast<float>(column) + 0.5F, 0.5F};
        // Eight fixed directions would be out by as much as 0.39.
        EXPECT_TRUE(is_near(directions[column], offset * static_cast<float>(1 / norm(offset)), 0.1));
    }
}

TEST(FlowFieldFunction, CountsUnreachableCellsAndRefusesBadGrids) {
    const CellGrid grid{.columns = 5, .rows = 1};
    std::vector<float> costs = {1, 1, 0, 1, 1};
    std::vector<Vec2> directions(5);
    const auto build = [&](const std::vector<Vec2>& goals) {
        return build_flow_field(grid, costs, goals, directions);
    };
    EXPECT_EQ(build({{0.5F, 0.5F}})->unreachable_cells, 2U);
    const std::vector<Vec2> built = {{}, {-1, 0}, {}, {}, {}};
    EXPECT_EQ(directions, built);

    EXPECT_TRUE(fails_with(build({}), "goals: must not be empty"));
    EXPECT_TRUE(fails_with(build({{0, 0}, {2.5F, 0}}), "goals[1]: lies in a wall"));
    EXPECT_TRUE(fails_with(build({{6, 0}}), "goals[0]: lies off the grid"));
    costs[3] = -1;
    EXPECT_TRUE(fails_with(build({{0, 0}}), "costs[3]"));
    costs.pop_back();
    EXPECT_TRUE(fails_with(build({{0, 0}}), "costs: must have one item for each of 5 by 1 cells, but has 4"));
    EXPECT_EQ(directions, built);

    EXPECT_TRUE(fails_with(follow_flow_field(Agent2{}, {.columns = 2, .rows = 2}, directions), "directions"));
    EXPECT_TRUE(fails_with(follow_flow_field(Agent2{}, {.columns = 65536, .rows = 65536}, {}), "grid"));
    directions[0].x = NAN;
    EXPECT_TRUE(fails_with(follow_flow_field(Agent2{}, grid, directions), "directions: must be finite"));
}

}  // namespace
}  // namespace veer::test
