#include "orders/stage.hpp"
#include "veer/debug_draw.hpp"
#include "veer/thread_pool.hpp"

namespace veer::test {
namespace {

VEER_IN_EACH_FRAME(Navigating);

/// The length of the way that the unit goes in that time.
float walk(Stage& stage, const Stage::Unit& unit, double seconds) {
    float length = 0;
    Vec2 last = stage.place_of(unit.entity);
    stage.play(seconds,
               [&] { length += stage.away(unit, std::exchange(last, stage.place_of(unit.entity))); });
    return length;
}

TEST_P(Navigating, LeavesAPocketByTheShortWay) {
    stage.wall({{-6, 4}, {2, 4}, {2, -7}, {-6, -7}});
    const auto& unit = stage.unit({0, 0}, stage.agent(3), Navigate{stage.at({6, 0})});
    // By the corners (-6, 4) and (2, 4) a point would go 20.87, and a radius of 0.5 adds 0.5 for each radian
    // turned.
    EXPECT_NEAR(walk(stage, unit, 15), 20.87 + 0.5 * 3.34, 0.7);
    EXPECT_EQ(std::pair(unit.arrivals, unit.refusals), std::pair(1, 0));
    EXPECT_LT(stage.away(unit, {6, 0}), 0.02F);
}

TEST_P(Navigating, TakesTheGapThatItsRadiusFits) {
    stage.wall({{0, -200}, {0, -0.6F}});
    stage.wall({{0, 0.6F}, {0, 12}});
    const auto& slim = stage.unit({-5, 0}, stage.agent(4), Navigate{stage.at({5, 0})});
    const auto& wide = stage.unit({-5, 0}, stage.agent(4, 0.7F), Navigate{stage.at({5, 0})});
    stage.play(12);
    EXPECT_EQ(stage.arrived(), 2);
    EXPECT_LT(slim.first_event, 4.5);
    EXPECT_GT(wide.first_event, 6.5);
}

TEST_P(Navigating, HeedsCostsAndEditsOfTiles) {
    Stage level(unturned());
    std::string map =
        draw_map(30, 20, [](int column, int row) { return column >= 12 && column < 18 && row < 14; });
    std::ranges::replace(map, '#', '9');
    add(level.world, "Ground", {}, level.tiles<TileMap>(map));
    level.wall({{15, -400}, {15, 0}});
    const auto& unit = level.unit({5, 8}, level.agent(4), Navigate{level.at({25, 8})});
    EXPECT_NEAR(walk(level, unit, 10), 2 * std::hypot(7, 6) + 6, 1.2);

    or_throw(level.world.emplace(unit.entity, Navigate{level.at({5, 8})}));
    or_throw(
        level.world.schedule(level.world.tick() + 2, Command::set_tiles("Ground", 12, 7, "......\n......")));
    EXPECT_LT(walk(level, unit, 10), 21);
    EXPECT_EQ(unit.arrivals, 2);
}

TEST_P(Navigating, GoesRoundANewBuildingAndInWhenAWallFalls) {
    const Entity fence = stage.wall({{16, -4}, {24, -4}, {24, 4}, {16, 4}, {16, -4.5F}});
    const auto& unit = stage.unit({-10, 0}, stage.agent(4), stage.crowd(), Navigate{stage.at({18, 0})});
    stage.play(1);
    stage.wall({{-3, 6}, {2, 6}, {2, -6}, {-3, -6}});
    stage.play(19);
    EXPECT_EQ(std::pair(unit.arrivals, unit.refusals), std::pair(0, 1));
    EXPECT_LT(stage.away(unit, {15.5F, 0}), 0.1F);

    stage.pillar({-30, 30}, 1);
    stage.play(2);
    or_throw(stage.world.destroy(fence));
    stage.play(4);
    EXPECT_EQ(std::pair(unit.arrivals, unit.refusals), std::pair(1, 1));
}

TEST_P(Navigating, CatchesUpWithATargetThatGoesBehindAWall) {
    stage.wall({{0, -8}, {0, 8}});
    const Entity prey = add(stage.world, "", stage.at({-4, 12}), stage.agent(2), Navigate{stage.at({5, -2})});
    const auto& hunter = stage.unit({-14, -4}, stage.agent(3), Navigate{prey});
    stage.play(22);
    EXPECT_LT(stage.away(hunter, {5, -2}), 0.3F);
    EXPECT_EQ(hunter.refusals, 0);
    EXPECT_GE(hunter.arrivals, 1);
}

TEST_P(Navigating, AGroupSurroundsABuildingThatIsItsTarget) {
    const Entity tower = stage.pillar({}, 3);
    stage.block({-20, -3}, 3, 4, 1.5F, stage.agent(3), stage.crowd(), Navigate{tower});
    stage.play(35);
    stage.expect_ended();
    EXPECT_EQ(stage.arrived(), 12);
    EXPECT_LT(stage.farthest_from({}), 6);
}

TEST_P(Navigating, StopsInRangeButNotBehindAWall) {
    stage.wall({{0, -40}, {0, 8}});
    const auto& archer =
        stage.unit({-2, 0}, stage.agent(3), Navigate{stage.at({2, 0}), 6 * stage.frame.scale});
    stage.play(15);
    // It starts 4 away, goes around the wall's end, and brakes from 3 a second within 0.6.
    EXPECT_GT(stage.place_of(archer.entity).x, 0);
    EXPECT_NEAR(stage.away(archer, {2, 0}), 5.7, 0.3);
    EXPECT_EQ(std::pair(archer.arrivals, archer.refusals), std::pair(1, 0));
}

TEST_P(Navigating, GoesAroundAWallThoughTheWholeWayIsInRange) {
    for (const bool is_in_crowd : {false, true}) {
        Stage level(GetParam());
        // So many that some wait for their routes.
        for (int index = 0; index < 300; ++index) {
            const float y = 12 * static_cast<float>(index);
            level.wall({{0, y - 1.5F}, {0, y + 1.5F}});
            const auto& archer =
                level.unit({-1, y}, level.agent(3), Navigate{level.at({1, y}), 8 * level.frame.scale});
            if (is_in_crowd) or_throw(level.world.emplace(archer.entity, level.crowd()));
        }
        level.play(8);
        for (const Stage::Unit& archer : level.units) {
            ASSERT_EQ(std::pair(archer.arrivals, archer.refusals), std::pair(1, 0)) << is_in_crowd;
            ASSERT_GT(level.place_of(archer.entity).x, -0.1F);
        }
    }
}

TEST_P(Navigating, TheRangeIsFromTheTargetAlsoIfNoWayLeadsThere) {
    // A cage, with a slit to look through.
    stage.wall({{0, 0.2F}, {0, 30}, {30, 30}, {30, -30}, {0, -30}, {0, -0.2F}});
    const auto& archer =
        stage.unit({-20, 0}, stage.agent(3), Navigate{stage.at({3, 0}), 6 * stage.frame.scale});
    stage.play(15);
    EXPECT_NEAR(stage.away(archer, {3, 0}), 5.7, 0.3);
    EXPECT_EQ(std::pair(archer.arrivals, archer.refusals), std::pair(1, 0));
    or_throw(stage.world.emplace(archer.entity, Navigate{stage.at({9, 0}), 6 * stage.frame.scale}));
    stage.play(15);
    EXPECT_NEAR(stage.away(archer, {9, 0}), 9.5, 0.15);
    EXPECT_EQ(std::pair(archer.arrivals, archer.refusals), std::pair(1, 1));
}

TEST_P(Navigating, ArrivesAgainInRangeOnlyIfItHadToFollow) {
    const Entity mark = add(stage.world, "", stage.at({20, 0}));
    const auto& archer =
        stage.unit({0, 0}, stage.agent(3), stage.crowd(), Navigate{mark, 6 * stage.frame.scale});
    const auto arrivals_after = [&](Vec2 place) {
        or_throw(stage.world.set_position(mark, stage.at(place)));
        stage.play(8);
        return archer.arrivals;
    };
    EXPECT_EQ(arrivals_after({20, 0}), 1);
    EXPECT_EQ(arrivals_after({17, 0}), 1);
    EXPECT_EQ(arrivals_after({23, 0}), 2);
    EXPECT_NEAR(stage.away(archer, {23, 0}), 5.7, 0.3);
}

TEST_P(Navigating, AGroupEndsInRangeOfAPointAMemberOrABuilding) {
    const Entity member = add(stage.world, "", stage.at({0, 100}), stage.agent(3), stage.crowd());
    const Target targets[] = {stage.at({0, 0}), member, stage.pillar({0, 200}, 2)};
    for (int index = 0; index < 3; ++index) {
        stage.block({-25, 100 * static_cast<float>(index) - 3}, 5, 5, 1.5F, stage.agent(3), stage.crowd(),
                    Navigate{targets[index], 6 * stage.frame.scale});
    }
    stage.play(45);
    stage.expect_ended();
    EXPECT_EQ(stage.arrived(), 75);
    for (std::size_t index = 0; index < 75; ++index) {
        const std::size_t group = index / 25;
        // A building is measured from its side to the unit's. Those at the back may be a body further off.
        const float range = group == 2 ? 8.5F : 6;
        EXPECT_LT(stage.away(stage.units[index], {0, 100 * static_cast<float>(group)}), range + 1) << index;
    }
}

TEST_P(Navigating, SeeingABuildingThroughASlitIsNotArriving) {
    stage.wall({{0, -30}, {0, -0.2F}});
    stage.wall({{0, 0.2F}, {0, 30}, {30, 30}, {30, -30}, {0, -30}});
    const auto& unit = stage.unit({-8, 0}, stage.agent(3), Navigate{stage.pillar({15, 0}, 3)});
    stage.play(60);
    EXPECT_EQ(std::pair(unit.arrivals, unit.refusals), std::pair(0, 1));
}

TEST(NavigatingArmy, GivesTheSameStatesAndEventsOnSeveralThreads) {
    const auto play = [](const Executor& executor) {
        Stage stage(frames[0]);
        stage.world.set_executor(executor);
        for (int row = 0; row < 20; ++row) {
            const float y = 4 * static_cast<float>(row);
            stage.wall({{22, y - 1}, {22, y + 1}});
            stage.block({0, y}, 15, 1, 1.4F, stage.agent(6), stage.crowd(), Navigate{stage.at({26, y})});
        }
        std::vector<std::uint64_t> history;
        for (int tick = 0; tick < 200; ++tick) {
            if (tick == 10) stage.pillar({24, 41}, 1);
            or_throw(stage.world.step());
            for (const Event& event : stage.world.events()) {
                if (const auto* arrival = event_if<AgentArrived>(event))
                    history.push_back(arrival->entity.handle.index);
            }
        }
        EXPECT_GT(history.size(), 20U);
        history.push_back(stage.world.hash());
        return history;
    };
    const ThreadPool pool = or_throw(ThreadPool::make(3));
    EXPECT_EQ(play(pool.executor()), play({}));
}

TEST_P(Navigating, AGroupRoundsACornerAbreast) {
    stage.building({-100, 0}, {0, 20});
    stage.block({-30, -12}, 8, 8, 1.4F, stage.agent(3), stage.crowd(), Navigate{stage.at({8, 40})});
    double first = 0;
    double last = 0;
    stage.play(50, [&] {
        const auto past = std::ranges::count_if(
            stage.units, [&](const auto& unit) { return stage.place_of(unit.entity).y > 8; });
        if (past == 0) first = stage.now();
        if (past < 64) last = stage.now();
    });
    stage.expect_ended();
    EXPECT_EQ(stage.arrived(), 64);
    // In single file they would take 64 * 1.1 / 3 = 23 s to pass.
    EXPECT_LT(last - first, 11);
}

TEST_P(Navigating, GoesRoundAGapThatImmovableUnitsHold) {
    stage.wall({{0, -200}, {0, -1.1F}});
    stage.wall({{0, 1.1F}, {0, 14}});
    CrowdAvoidance guard = stage.crowd();
    guard.immovable = true;
    for (const float y : {-0.55F, 0.55F}) {
        add(stage.world, "", stage.at({0, y}), stage.agent(1), guard);
    }
    const auto& unit = stage.unit({-8, 0}, stage.agent(4), stage.crowd(), Navigate{stage.at({8, 0})});
    stage.play(30);
    EXPECT_EQ(std::pair(unit.arrivals, unit.refusals), std::pair(1, 0));
}

TEST_P(Navigating, FindsTheEndOfALongLineOfImmovableUnits) {
    CrowdAvoidance guard = stage.crowd();
    guard.immovable = true;
    for (int place = -40; place <= 60; ++place) {
        add(stage.world, "", stage.at({0, 1.2F * static_cast<float>(place)}), stage.agent(1), guard);
    }
    stage.block({-8, 0}, 1, 3, 1.5F, stage.agent(8), stage.crowd(), Navigate{stage.at({8, 0})});
    stage.play(26);  // The nearer end is 48 away, so the way round takes 13 s.
    EXPECT_EQ(stage.arrived(), 3);
}

TEST_P(Navigating, SentToTheMiddleOfARoundBuildingRestsOnTheNearSide) {
    stage.pillar({}, 4);
    const auto& west = stage.unit({-12, 0}, stage.agent(4), Navigate{stage.at({})});
    const auto& north = stage.unit({0, 12}, stage.agent(4, 0.6F), Navigate{stage.at({})});
    stage.play(6);
    EXPECT_EQ(west.refusals + north.refusals, 2);
    EXPECT_LT(stage.away(west, {-4.5F, 0}), 1);
    EXPECT_LT(stage.away(north, {0, 4.6F}), 1);
}

TEST_P(Navigating, AFollowerLeavesItsFieldForARouteRoundOtherSolids) {
    Stage level(unturned());
    auto cells = level.tiles<FlowField>(
        draw_map(40, 30, [](int column, int row) { return column == 28 && row < 20; }));
    const Target goal = level.at({35, 10});
    cells.goals = {goal};
    const Entity field = add(level.world, "", {}, cells);
    level.wall({{12, 24}, {18, 24}, {18, 8}, {12, 8}});
    level.block({4, 11}, 2, 2, 1.5F, level.agent(5), level.crowd(), FollowFlowField{field});
    level.unit({7, 12}, level.agent(5), FollowFlowField{field});
    level.play(30);
    level.expect_ended();
    EXPECT_EQ(level.arrived(), 5);
}

TEST_P(Navigating, TheFollowersOfALargeFieldTakeRoutesAfterItsGoal) {
    Stage level(unturned());
    auto cells = level.tiles<FlowField>(
        draw_map(200, 200, [](int column, int row) { return column == 20 && row < 30; }));
    const Entity prey =
        add(level.world, "", level.at({30, 40}), level.agent(2), level.arrive(level.at({30, 10})));
    const Target goal = prey;
    cells.goals = {goal};
    level.block({10, 10}, 2, 2, 1.5F, level.agent(5), level.crowd(),
                FollowFlowField{add(level.world, "", {}, cells)});
    level.play(30);
    level.expect_ended();
    EXPECT_LT(level.farthest_from({30, 10}), 4);
}

TEST_P(Navigating, AFollowerOfALargeFieldKeepsToItsGridAndGoesAllTheWay) {
    Stage level(unturned());
    auto cells = level.tiles<FlowField>(
        draw_map(200, 200, [](int column, int row) { return column == 20 && row / 2 != 15; }));
    const Target goal = level.at({25, 3});
    cells.goals = {goal};
    const FollowFlowField follow{add(level.world, "", {}, cells)};
    const auto& slim = level.unit({15, 3}, level.agent(6), follow);
    const auto& wide = level.unit({15, 3}, level.agent(6, 1.5F), follow);
    level.play(15, [&] { ASSERT_GT(level.place_of(slim.entity).y, 0); });
    EXPECT_LT(level.away(slim, {25, 3}), 0.02F);
    EXPECT_EQ(std::pair(wide.arrivals, wide.refusals), std::pair(0, 1));
}

TEST_P(Navigating, GoesRoundAGapInWhichACartIsParked) {
    stage.wall({{0, -200}, {0, -1.6F}});
    stage.wall({{0, 1.6F}, {0, 14}});
    or_throw(stage.world.emplace(stage.pillar({}, 1.5F), stage.agent(1, 1.5F)));
    const auto& member = stage.unit({-8, 0}, stage.agent(4), stage.crowd(), Navigate{stage.at({8, 0})});
    const auto& loner = stage.unit({-9, -3}, stage.agent(4), Navigate{stage.at({8, -3})});
    stage.play(40);
    EXPECT_EQ(std::pair(member.arrivals, member.refusals), std::pair(1, 0));
    EXPECT_EQ(std::pair(loner.arrivals, loner.refusals), std::pair(1, 0));
}

TEST_P(Navigating, KeepsWithinItsBoundaryAlthoughTheWayOutsideIsShorter) {
    for (const BoundaryType type : {BoundaryType::box, BoundaryType::sphere}) {
        Stage level(unturned());
        level.wall({{0, -11}, {0, 17}});
        const Boundary pen{.type = type,
                           .center = level.at({0, 5}),
                           .radius = 15 * level.frame.scale,
                           .min = level.at({-15, -10}),
                           .max = level.at({15, 20}),
                           .mode = BoundaryMode::contain};
        level.block({-6, -5}, 2, 2, 1.5F, level.agent(5), level.crowd(), pen, Navigate{level.at({5, -5})});
        level.unit({-3, -7}, level.agent(5), pen, Navigate{level.at({3, -7})});
        level.play(22);
        EXPECT_EQ(level.arrived(), 5);
    }
}

TEST_P(Navigating, HeedsTheCostsOfEveryTileMap) {
    Stage level(unturned());
    add(level.world, "", {}, level.tiles<TileMap>(draw_map(12, 12, [](int, int) { return false; })));
    auto bog = level.tiles<TileMap>("99\n99\n");
    bog.origin = level.at({-14, -2});
    bog.cell_size *= 2;
    add(level.world, "", {}, bog);
    const auto& unit = level.unit({-20, 0}, level.agent(4), Navigate{level.at({-4, 0})});
    level.play(10, [&] {
        const Vec2 place = level.place_of(unit.entity);
        ASSERT_GT(std::max(std::abs(place.x + 12), std::abs(place.y)), 1.5F);
    });
    EXPECT_EQ(unit.arrivals, 1);
}

TEST_P(Navigating, OneThatABuildingDisplacesSaysSoAndReturnsWhenItIsRazed) {
    const auto& unit = stage.unit({-6, 0}, stage.agent(4), stage.crowd(), Navigate{stage.at({})});
    stage.play(5);
    const Entity building = stage.pillar({0.5F, 0}, 2);
    stage.play(10);
    EXPECT_EQ(std::pair(unit.arrivals, unit.refusals), std::pair(1, 1));
    or_throw(stage.world.destroy(building));
    stage.play(5);
    EXPECT_EQ(std::pair(unit.arrivals, unit.refusals), std::pair(2, 1));
    EXPECT_LT(stage.away(unit, {}), 0.05F);
}

TEST_P(Navigating, AGroupPassesABlockOnOneSide) {
    stage.building({-10, -40}, {10, 40});
    stage.block({-33, -2.9F}, 5, 5, 1.5F, stage.agent(5), stage.crowd(), Navigate{stage.at({30, 0})});
    stage.play(8);
    EXPECT_TRUE(std::ranges::all_of(stage.units,
                                    [&](const auto& unit) { return stage.place_of(unit.entity).y > 5; }));
}

TEST_P(Navigating, APointArrivesToo) {
    const auto& unit = stage.unit({-6, 1}, stage.agent(4, 0), Navigate{stage.at({})});
    stage.play(6);
    EXPECT_EQ(unit.arrivals, 1);
}

TEST_P(Navigating, AFieldWithoutCellsLeadsToTheGoalWithTheShortestWay) {
    stage.wall({{2, -30}, {2, 30}});
    const Entity field = add(stage.world, "", {}, FlowField{.goals = {stage.at({4, 0}), stage.at({-12, 3})}});
    stage.block({-3, -2}, 2, 3, 1.5F, stage.agent(4), stage.crowd(), FollowFlowField{field});
    stage.play(18);
    stage.expect_ended();
    EXPECT_LT(stage.farthest_from({-12, 3}), 3);
}

TEST(Navigate, IsRefusedInSpaceAndItsRouteIsDrawn) {
    World sky = make_world(Space::xyz);
    EXPECT_TRUE(fails_with(sky.emplace<Navigate>(or_throw(sky.create())), "needs the space xz or xy"));

    World world = make_world();
    add(world, "", {}, Wall{.points = {{0, 0, -3}, {0, 0, 9}}});
    const Entity unit = add(world, "", {-5, 0, 0}, Navigate{Vec3{5, 0, 0}});
    run(world, 0.1);
    float lowest = 0;
    for (const DebugShape& shape : or_throw(debug_entity(world, unit))) {
        if (shape.topic == DebugTopic::path) lowest = std::min(lowest, shape.to.z);
    }
    EXPECT_NEAR(lowest, -3.5, 0.06);
    EXPECT_FALSE(or_throw(or_throw(route_map(world)).line_of_sight({-5, 0}, {5, 0}, 0)));
}

}  // namespace
}  // namespace veer::test
