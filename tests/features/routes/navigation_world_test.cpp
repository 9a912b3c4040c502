// Paths and flow fields, over time.

#include <algorithm>

#include "world/fixture.hpp"

namespace veer::test {
namespace {

double gap_to_path(Vec3 point, const std::vector<Vec3>& path) {
    double least = HUGE_VAL;
    for (std::size_t index = 1; index < path.size(); ++index) {
        const Vec3 leg = path[index] - path[index - 1];
        const Vec3 offset = point - path[index - 1];
        const double along = (leg.x * offset.x + leg.y * offset.y + leg.z * offset.z) / norm(leg) / norm(leg);
        least = std::min(least, norm(offset - leg * static_cast<float>(std::clamp(along, 0.0, 1.0))));
    }
    return least;
}

/// The indices of the corners that the walker comes within `reach` of, in order.
std::vector<int> corners_visited(World& world, Entity walker, const std::vector<Vec3>& corners, double reach,
                                 double seconds) {
    std::vector<int> visited;
    run(world, seconds, [&] {
        for (int corner = 0; corner < static_cast<int>(corners.size()); ++corner) {
            const bool is_near =
                norm(*world.position(walker) - corners[static_cast<std::size_t>(corner)]) < reach;
            if (is_near && (visited.empty() || visited.back() != corner)) visited.push_back(corner);
        }
    });
    return visited;
}

class Paths : public testing::TestWithParam<Layout> {
protected:
    /// It crosses itself at (5, 0), and ends in a hairpin.
    std::vector<Vec3> knot() const {
        const Layout& in = GetParam();
        return {in.point(0, 0),  in.point(10, 0),  in.point(10, 5), in.point(5, 5),
                in.point(5, -5), in.point(15, -5), in.point(10, -7)};
    }

    FollowPath along_knot(PathMode mode) const {
        const Layout& in = GetParam();
        return {knot(), mode, in.sized(0.5F), in.sized(2), in.sized(0.01F)};
    }
};

TEST_P(Paths, StaysInTheCorridorAndRestsAtTheEnd) {
    for (const float acceleration : {2.0F, 20.0F, 200.0F}) {
        World world = GetParam().world();
        const Entity walker = add(world, "Walker", knot()[0], GetParam().agent({}, 5, acceleration),
                                  along_knot(PathMode::open));
        double widest = 0;
        std::size_t arrivals = 0;
        run(world, acceleration < 10 ? 40 : 14, [&] {
            widest = std::max(widest, gap_to_path(*world.position(walker), knot()));
            arrivals += events_of<AgentArrived>(world).size();
        });
        EXPECT_LE(widest, GetParam().sized(0.5F)) << acceleration;
        EXPECT_LE(norm(*world.position(walker) - knot().back()), GetParam().sized(0.0101F)) << acceleration;
        EXPECT_EQ(*world.velocity(walker), Vec3{});
        EXPECT_EQ(arrivals, 1U);
    }
}

TEST_P(Paths, TakesTheCornersInOrderInEachMode) {
    const auto visited = [&](PathMode mode) {
        World world = GetParam().world();
        const Entity walker = add(world, "Walker", knot()[0], GetParam().agent(), along_knot(mode));
        std::vector<int> order = corners_visited(world, walker, knot(), GetParam().sized(0.6F), 35);
        order.resize(std::min<std::size_t>(order.size(), 15));
        return order;
    };
    EXPECT_EQ(visited(PathMode::open), (std::vector{0, 1, 2, 3, 4, 5, 6}));
    EXPECT_EQ(visited(PathMode::loop), (std::vector{0, 1, 2, 3, 4, 5, 6, 0, 1, 2, 3, 4, 5, 6, 0}));
    EXPECT_EQ(visited(PathMode::back_and_forth), (std::vector{0, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1, 0, 1, 2}));
}

TEST_P(Paths, GoesOnFromALaterLegThatItIsMovedTo) {
    const Layout& in = GetParam();
    const std::vector<Vec3> corners = {in.point(0, 0), in.point(16, 12), in.point(10, 20), in.point(-6, 8),
                                       in.point(-12, 16)};
    for (const PathMode mode : {PathMode::open, PathMode::loop, PathMode::back_and_forth}) {
        for (const float aside : {0.0F, 1.5F}) {
            World world = in.world();
            const Entity walker =
                add(world, "Walker", corners[0], in.agent(),
                    FollowPath{corners, mode, in.sized(0.5F), in.sized(2), in.sized(0.01F)});
            run(world, 1);
            or_throw(world.set_position(walker, in.point(2, 14 + aside)));
            EXPECT_EQ(corners_visited(world, walker, corners, in.sized(1), 5), (std::vector{3, 4}));
        }
    }
}

TEST_P(Paths, SkipsNothingWhenItIsJostledOntoTheWayBack) {
    const Layout& in = GetParam();
    const std::vector<Vec3> corners = {in.point(0, 0), in.point(15, 0), in.point(15, 1.5F),
                                       in.point(-3, 1.5F)};
    World world = in.world();
    const Entity walker =
        add(world, "Walker", corners[0], in.agent(),
            FollowPath{corners, PathMode::open, in.sized(0.5F), in.sized(2), in.sized(0.01F)});
    run(world, 1);
    or_throw(world.set_position(walker, in.point(5, 1.5F)));
    EXPECT_EQ(corners_visited(world, walker, corners, in.sized(0.7F), 9), (std::vector{1, 2, 3}));
}

INSTANTIATE_TEST_SUITE_P(Layouts, Paths, testing::ValuesIn(layouts), layout_name);

TEST(FollowPath, SlowsForACurveOfManyShortSegments) {
    std::vector<Vec3> circle;
    for (int step = 0; step <= 200; ++step) {
        const float angle = static_cast<float>(step) * 0.0314159F;
        circle.push_back({3 * std::cos(angle), 3 * std::sin(angle), 0});
    }
    World world = make_world(Space::xyz);
    const Entity walker =
        add(world, "Walker", circle[0], Agent{.max_speed = 20, .max_acceleration = 10}, FollowPath{circle});
    double widest = 0;
    float leftmost = 3;
    run(world, 10, [&] {
        widest = std::max(widest, std::abs(norm(*world.position(walker)) - 3));
        leftmost = std::min(leftmost, world.position(walker)->x);
    });
    EXPECT_LT(widest, 0.5);
    EXPECT_LT(leftmost, -2.5);  // It went round, although it began on the path's end.
    EXPECT_LT(norm(*world.position(walker) - circle.back()), 0.011);
}

TEST(FollowPath, GoesRoundARockThatLiesOnAPathOfManyPoints) {
    std::vector<Vec3> line;
    for (int step = 0; step <= 80; ++step) {
        line.push_back({static_cast<float>(step) / 4, 0, 0});
    }
    World world;
    const Vec3 rock{10, 0, 0};
    add(world, "Rock", rock, Layout{}.sphere(2), Collider{});
    const Entity walker = add(world, "Walker", {}, FollowPath{line}, AvoidObstacles{.radius = 0.7F});
    double nearest = HUGE_VAL;
    run(world, 10, [&] { nearest = std::min(nearest, norm(*world.position(walker) - rock)); });
    EXPECT_GT(nearest, 2.51);
    EXPECT_LT(norm(*world.position(walker) - line.back()), 0.011);
}

TEST(FollowPath, DegeneratePathsHaveDefinedResults) {
    World world;
    const Vec3 spot{4, 0, 3};
    const Entity none = add(world, "None", {}, Agent{.velocity = {1, 0, 0}}, FollowPath{});
    std::vector<Entity> resting = {
        add(world, "Repeats", {}, FollowPath{{{0, 0, 0}, {0, 0, 0}, {4, 0, 0}, {4, 9, 0}, spot, spot}})};
    for (const PathMode mode : {PathMode::open, PathMode::loop, PathMode::back_and_forth}) {
        resting.push_back(add(world, "", {}, FollowPath{std::vector{spot}, mode}));
        resting.push_back(add(world, "", {}, FollowPath{{spot, spot, spot}, mode}));
    }
    const Entity tiny = add(world, "Tiny", {}, FollowPath{{spot, spot + Vec3{0.1F, 0, 0}}, PathMode::loop});
    run(world, 5);
    EXPECT_EQ(*world.velocity(none), (Vec3{1, 0, 0}));
    for (const Entity entity : resting) {
        EXPECT_LT(norm(*world.position(entity) - spot), 0.011) << world.id(entity);
    }
    EXPECT_LT(norm(*world.position(tiny) - spot), 0.5);
    EXPECT_TRUE(fails_with(world.emplace(none, FollowPath{.radius = 0}), "FollowPath.radius"));
    EXPECT_TRUE(fails_with(world.emplace(none, FollowPath{{spot, {NAN, 0, 0}}}), "FollowPath.points[1]"));
}

TEST(FollowPath, KeepsItsProgressThroughAnEditElsewhereAndJoinsANewPath) {
    World world;
    std::vector<Vec3> points = {{0, 0, 0}, {10, 0, 0}, {10, 0, 5}, {5, 0, 5}, {5, 0, -5}};
    const Entity walker = add(world, "Walker", {}, FollowPath{points});
    while (world.tick() < 600 && !(world.velocity(walker)->z < -1 && world.position(walker)->z < 0.1F)) {
        or_throw(world.step());
    }
    points.push_back({0, 0, -5});  // It is on the crossing now.
    or_throw(world.emplace(walker, FollowPath{.points = points, .radius = 0.4F}));
    EXPECT_EQ(corners_visited(world, walker, points, 0.6, 6), (std::vector{4, 5}));

    points = {{-20, 0, -7}, {-10, 0, -7}, {4, 0, -7}, {4, 0, -12}, {9, 0, -12}, {9, 0, -20}, {20, 0, -20}};
    or_throw(world.emplace(walker, FollowPath{points}));
    EXPECT_EQ(corners_visited(world, walker, points, 0.6, 12), (std::vector{2, 3, 4, 5, 6}));
}

constexpr std::string_view trap =
    "....................\n"
    "....................\n"
    "......######........\n"
    "...........#........\n"
    "...........#........\n"
    "...........#........\n"
    "...........#........\n"
    "......######........\n"
    "....................\n"
    "....................\n";

Entity add_field(World& world, const FlowField& field) {
    const Entity entity = or_throw(world.create("Field"));
    or_throw(world.emplace(entity, field));
    return entity;
}

TEST(FlowField, LeadsFiveThousandUnitsRoundAConcaveWall) {
    World world = make_world(Space::xz, 30);
    const Vec3 goal{35, 0, 11};
    const Entity field = add_field(world, {.cell_size = 2, .map = trap, .goals = {goal}});
    const FlowCells cells = or_throw(flow_cells(world, field));
    // Many start in the trap, and a row on the very line where the two ways out of it part.
    for (int unit = 0; unit < 5000; ++unit) {
        const int row = unit / 100;
        const Vec3 start{1 + static_cast<float>(unit % 100) / 5, 0, 7 + static_cast<float>(row) / 8};
        add(world, "", start, FollowFlowField{"Field"});
    }
    const std::size_t first_unit = field.index + 1;
    int in_walls = 0;
    for (int look = 0; look < 100; ++look) {
        run(world, 0.2);
        for (const Vec3 at : world.positions().subspan(first_unit)) {
            in_walls += cells.costs.at(static_cast<std::size_t>(std::floor(at.z / 2) * 20 + at.x / 2)) == 0;
        }
    }
    EXPECT_EQ(in_walls, 0);
    const auto positions = world.positions().subspan(first_unit);
    const auto velocities = world.velocities().subspan(first_unit);
    EXPECT_EQ(
        std::count_if(positions.begin(), positions.end(), [&](Vec3 at) { return norm(at - goal) < 0.1; }),
        5000);
    EXPECT_EQ(std::count(velocities.begin(), velocities.end(), Vec3{}), 5000);
}

TEST(FlowField, FollowsEditsAndAMovingGoalAtOnce) {
    World world = make_world(Space::xy);
    const Entity prey = add(world, "Prey", {8.5F, 0.5F, 0});
    const Entity field = add_field(world, {.map = ".........", .goals = {"Prey"}});
    const Entity unit = add(world, "Unit", {4.5F, 0.5F, 0}, FollowFlowField{field});
    const auto pull = [&] {
        or_throw(world.set_position(unit, {4.5F, 0.5F, 0}));
        or_throw(world.set_velocity(unit, {}));
        or_throw(world.step());
        return world.steering(unit)->acceleration.x;
    };
    EXPECT_EQ(pull(), 20);
    or_throw(world.set_position(prey, {-50, 0, 0}));  // Off the grid, so the nearest cell counts.
    EXPECT_EQ(pull(), -20);
    or_throw(world.set(field, "FlowField", "map", Value::Items{"..#......"}));
    EXPECT_LT(pull(), -19);  // Cut off, it goes as far as the wall.
    or_throw(world.set(field, "FlowField", "solid", false));
    EXPECT_EQ(pull(), 0);  // That wall would not stop it.
    EXPECT_EQ(or_throw(world.get(field, "FlowField", "map")), Value(Value::Items{"..#......"}));
    or_throw(world.emplace(
        field, FlowField{.cell_size = 9, .columns = 1, .directions = std::vector{Vec3{1, 0, 0}}}));
    EXPECT_EQ(pull(), 20);
    or_throw(world.emplace(field, FlowField{.map = "........."}));
    EXPECT_EQ(pull(), 0);  // No goals yet.
    or_throw(world.destroy(field));
    EXPECT_EQ(pull(), 0);
}

TEST(FlowField, LeadsToTheOpenCellNearestToAGoalInsideAWall) {
    World world;
    add(world, "Prey", {4.5F, 0, 2.6F});
    const Entity field =
        add_field(world, {.map = ".......\n...###.\n...###.\n...###.\n.......", .goals = {"Prey"}});
    const Entity unit = add(world, "Unit", {0.5F, 0, 0.5F}, FollowFlowField{field});
    run(world, 10);
    EXPECT_LT(norm(*world.position(unit) - Vec3{4.5F, 0, 4.5F}), 0.71);

    or_throw(world.emplace(field, FlowField{.goals = {"Prey"}}));
    or_throw(world.emplace(unit, FollowFlowField{"Prey"}));
    or_throw(world.step());
    ASSERT_EQ(world.warnings().size(), 1U);
    EXPECT_EQ(world.warnings()[0].cause(), "\"Prey\" has no FlowField; give it one");
}

TEST(FlowField, IsNotStaleAfterARestore) {
    World world;
    const Entity field = add_field(world, {.map = "....\n.##.\n.#..", .goals = {Vec3{3.5F, 0, 0.5F}}});
    add(world, "Unit", {0.5F, 0, 0.5F}, FollowFlowField{field});
    std::vector<std::byte> snapshot(world.snapshot_size());
    or_throw(world.snapshot(snapshot));
    const auto hash_of_rerun = [&] {
        or_throw(world.restore(snapshot));
        run(world, 1);
        return world.hash();
    };
    const std::uint64_t first = hash_of_rerun();
    or_throw(world.set(field, "FlowField", "map", Value::Items{"....", ".##.", "...."}));
    run(world, 0.1);
    EXPECT_EQ(hash_of_rerun(), first);
}

TEST(FlowField, LeadsRoundDearCellsOutOfWallsAndOntoTheGrid) {
    World world;
    const Vec3 goal{6.5F, 0, 2.5F};
    add_field(world, {.map = ".......\n..999..\n..999..\n..###..\n..###..", .goals = {goal}});
    const Entity walker = add(world, "Walker", {0.5F, 0, 2.5F}, FollowFlowField{"Field"});
    const Entity buried = add(world, "Buried", {3.5F, 0, 0.5F}, FollowFlowField{"Field"});
    const Entity stray = add(world, "Stray", {-5, 0, 9}, FollowFlowField{"Field"});
    float highest = 0;
    run(world, 10, [&] { highest = std::max(highest, world.position(walker)->z); });
    EXPECT_GT(highest, 4);
    for (const Entity entity : {walker, buried, stray}) {
        EXPECT_LT(norm(*world.position(entity) - goal), 0.1) << world.id(entity);
    }
}

TEST(FlowField, NamesWhatIsWrongWithIt) {
    World world;
    const Entity entity = or_throw(world.create());
    const List<Target> goals = {Vec3{0.5F, 0, 0.5F}};
    const auto refusal = [&](const FlowField& field, std::string_view text) {
        return fails_with(world.emplace(entity, field), text);
    };
    EXPECT_TRUE(refusal({.map = "...\n..\n...", .goals = goals}, "map[1]: must have 3 cells"));
    EXPECT_TRUE(refusal({.map = "...\n.x.", .goals = goals}, "map[1]: has an unknown letter in column 2"));
    EXPECT_TRUE(refusal({.map = "\n", .goals = goals}, "map[0]: must not be empty"));
    EXPECT_TRUE(refusal({.origin = {5, 0, 0}, .map = "..", .goals = goals}, "goals[0]: lies off the grid"));
    EXPECT_TRUE(refusal({.columns = 1, .directions = {Vec3{}}, .goals = goals}, "goals: have no effect"));
    EXPECT_TRUE(
        refusal({.columns = 2, .costs = {1, 1, 1}, .goals = goals}, "costs: must fill whole rows of 2"));
    EXPECT_TRUE(refusal({.costs = {1, 1}, .goals = goals}, "FlowField.columns"));
    EXPECT_TRUE(refusal({.map = "..", .costs = {1, 1}, .goals = goals}, "only one of"));
    EXPECT_TRUE(fails_with(flow_cells(world, entity), "no such component"));

    World sky = make_world(Space::xyz);
    add(sky, "Bird", {}, FollowFlowField{add_field(sky, {.goals = goals})});
    or_throw(sky.step());
    ASSERT_EQ(sky.warnings().size(), 1U);
    EXPECT_EQ(sky.warnings()[0].place(), "Field.FlowField");
}

}  // namespace
}  // namespace veer::test
