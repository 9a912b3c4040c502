// Every order ends, and no jam lasts.

#include "orders/stage.hpp"

namespace veer::test {
namespace {

VEER_IN_EACH_FRAME(Orders);

TEST_P(Orders, AFileRestsInAClumpRoundItsGoal) {
    stage.block({-48, 0}, 24, 1, 1.5F, stage.agent(2), stage.crowd(), stage.arrive(stage.at({})));
    stage.play(55);
    stage.expect_ended();
    EXPECT_EQ(stage.arrived(), 24);
    EXPECT_LT(stage.farthest_from({}), 6);
}

TEST_P(Orders, GroupsThatCrossBetweenBuildingsAllGetThrough) {
    for (const Vec2 side : {Vec2{1, 1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{-1, -1}}) {
        stage.building(side * 3, side * 9);
        stage.block(side * 16 - Vec2{2.25F, 2.25F}, 4, 4, 1.5F, stage.agent(2), stage.crowd(),
                    stage.arrive(stage.at(side * -18)));
    }
    stage.play(70);
    stage.expect_ended();
    EXPECT_EQ(stage.arrived(), 64);
    for (const Stage::Unit& unit : stage.units) {
        const Vec2 place = stage.place_of(unit.entity);
        EXPECT_LT(Stage::gap({std::abs(place.x), std::abs(place.y)}, {18, 18}), 4.5F);
    }
}

TEST_P(Orders, ASquadSurroundsATargetWithoutDrivingItOff) {
    for (const bool immovable : {false, true}) {
        Stage level(GetParam());
        CrowdAvoidance crowd = level.crowd();
        crowd.immovable = immovable;
        const Entity target = add(level.world, "", level.at({}), level.agent(3, 2), crowd);
        level.block({-16, -2}, 4, 3, 1.5F, level.agent(3), level.crowd(), level.arrive(target));
        level.play(30);
        level.expect_ended();
        EXPECT_EQ(level.arrived(), 12);
        EXPECT_LT(Stage::gap(level.place_of(target), {}), 0.1F);
        EXPECT_GE(
            std::ranges::count_if(level.units, [&](const auto& unit) { return level.away(unit, {}) < 3; }),
            9);
    }
}

TEST_P(Orders, AnAttackerGoesStraightToItsTarget) {
    const Entity target = add(stage.world, "", stage.at({}), stage.agent(3), stage.crowd());
    const auto& unit = stage.unit({-9, 0}, stage.agent(3), stage.crowd(), stage.arrive(target));
    // 8 units at 3 a second, and 2 s for getting up to speed and for braking.
    stage.play(4.7, [&] { EXPECT_LT(std::abs(stage.place_of(unit.entity).y), 0.05F); });
    EXPECT_EQ(unit.arrivals, 1);
    EXPECT_LT(stage.away(unit, {}), 1.2F);
}

TEST_P(Orders, AParkedBlockComesToRestAgainAfterABigUnitHasPassed) {
    for (int index = 0; index < 64; ++index) {
        const int row = index / 8;
        const Vec2 place =
            Vec2{static_cast<float>(index % 8), static_cast<float>(row)} * 1.05F - Vec2{3.7F, 3.7F};
        stage.unit(place, stage.agent(3), stage.crowd(), stage.arrive(stage.at(place)));
    }
    CrowdAvoidance bully = stage.crowd();
    bully.right_of_way = 1;
    const auto& big = stage.unit({-11, 0}, stage.agent(2, 1.5F), bully, stage.arrive(stage.at({13, 0})));
    stage.play(60);
    stage.expect_ended();
    EXPECT_LT(stage.away(big, {13, 0}), 0.05F);
}

TEST_P(Orders, AUnitThatIsSentIntoABuildingRestsBesideItAndSaysSoOnce) {
    for (int kind = 0; kind < 4; ++kind) {
        Stage level(GetParam());
        level.pillar({}, 3);
        const auto& unit = level.unit({-12, 1}, level.agent(3));
        const Vec3 inside = level.at({0.5F, 0});
        or_throw(kind == 0 ? level.world.emplace(unit.entity, Navigate{inside})
                           : level.world.emplace(unit.entity, level.arrive(inside)));
        if (kind == 1) or_throw(level.world.emplace(unit.entity, level.crowd()));
        if (kind <= 2)
            or_throw(level.world.emplace(unit.entity, AvoidObstacles{.look_ahead = 3 * level.frame.scale}));
        level.play(25);
        level.expect_ended();
        EXPECT_EQ(std::pair(unit.arrivals, unit.refusals), std::pair(0, 1)) << kind;
        EXPECT_NEAR(level.away(unit, {}), 3.5, 0.1) << kind;
    }
}

TEST_P(Orders, ASolidTargetIsMetAtItsNearSide) {
    for (int kind = 0; kind < 16; ++kind) {
        Stage level(GetParam());
        const bool is_polygon = (kind & 8) != 0;
        const Entity hall = is_polygon ? level.building({-6, -6}, {6, 6}) : level.pillar({}, 6);
        or_throw(level.world.set_position(hall, level.at({})));
        const auto& unit = level.unit({-16, (kind & 4) != 0 ? 4.0F : 0.0F}, level.agent(3));
        or_throw((kind & 2) != 0 ? level.world.emplace(unit.entity, Navigate{hall})
                                 : level.world.emplace(unit.entity, level.arrive(hall)));
        if ((kind & 1) != 0) or_throw(level.world.emplace(unit.entity, level.crowd()));
        level.play(20);
        level.expect_ended();
        EXPECT_EQ(std::pair(unit.arrivals, unit.refusals), std::pair(1, 0)) << kind;
        const Vec2 place = level.place_of(unit.entity);
        EXPECT_LT(place.x, -6) << kind;
        EXPECT_NEAR(is_polygon ? -place.x : level.away(unit, {}), 6.5, 0.1) << kind;
    }
}

TEST_P(Orders, AGroupSurroundsAPolygonThatIsItsTarget) {
    const Entity hall = stage.building({-3, -2}, {3, 2});
    or_throw(stage.world.set_position(hall, stage.at({})));
    stage.block({-20, -3}, 4, 5, 1.5F, stage.agent(3), stage.crowd(), Navigate{hall});
    stage.play(40);
    stage.expect_ended();
    EXPECT_EQ(stage.arrived(), 20);
    EXPECT_LT(stage.farthest_from({}), 6.5F);
}

TEST(OrdersInSpace, GoAllTheWayToATargetWhoseSolidDoesNotStopThem) {
    World world = make_world(Space::xz);
    const MeshPrimitive slab{.primitive = Primitive::box, .width = 6, .height = 1, .depth = 6};
    add(world, "Pad", {0, -0.5F, 0}, slab, Collider{});
    add(world, "Ghost", {0, 0, 20}, slab, Collider{.enabled = false});
    add(world, "Flag", {0, 0, 40}, Wall{.points = {{-3, 0, 44}, {3, 0, 44}, {0, 0, 48}}, .solid = true});
    std::vector<Entity> units;
    for (const char* target : {"Pad", "Ghost", "Flag"}) {
        const float z = 20 * static_cast<float>(units.size());
        units.push_back(add(world, "", {-10, 0, z}, Navigate{target}, CrowdAvoidance{}));
    }
    std::size_t arrivals = 0;
    run(world, 20, [&] { arrivals += events_of<AgentArrived>(world).size(); });
    EXPECT_EQ(arrivals, 3U);
    for (const Entity unit : units) {
        EXPECT_NEAR(world.position(unit).value_or(Vec3{9, 0, 0}).x, 0, 0.02F);
    }
}

TEST(OrdersInSpace, EndAtTheOriginWithoutAStopRadius) {
    for (const bool has_path : {false, true}) {
        World world = make_world(Space::xyz);
        const Entity unit = add(world, "", {3, 2, 1});
        or_throw(has_path ? world.emplace(unit, FollowPath{.points = {{2, 0, 0}, {}}, .stop_radius = 0})
                          : world.emplace(unit, Arrive{.target = Vec3{}, .stop_radius = 0}));
        std::size_t arrivals = 0;
        run(world, 12, [&] { arrivals += events_of<AgentArrived>(world).size(); });
        EXPECT_EQ(arrivals, 1U) << has_path;
        EXPECT_NEAR(world.position(unit).value_or(Vec3{9, 0, 0}).x, 0, 1e-4F);
    }
}

TEST(OrdersInSpace, EndAtASolidThatHoldsTheTarget) {
    World world = make_world(Space::xyz);
    add(world, "Rock", {}, MeshPrimitive{.primitive = Primitive::sphere, .diameter = 6}, Collider{});
    const Entity diver = add(world, "Diver", {-9, 1, 2}, Arrive{Vec3{0.5F, 0, 0}}, AvoidObstacles{});
    std::size_t refusals = 0;
    run(world, 40, [&] { refusals += events_of<AgentUnreachable>(world).size(); });
    EXPECT_EQ(refusals, 1U);
    EXPECT_EQ(world.velocity(diver), Vec3{});
}

TEST_P(Orders, NobodyArrivesOnTheWrongSideOfAWall) {
    stage.wall({{0, -300}, {0, 300}});
    stage.block({-9, -3}, 4, 4, 1.5F, stage.agent(5), stage.crowd(), stage.arrive(stage.at({0.3F, 0})));
    stage.play(30);
    stage.expect_ended();
    EXPECT_EQ(stage.arrived(), 0);
}

TEST_P(Orders, OneThatHasGivenUpGoesOnWhenTheWallIsGone) {
    const Entity wall = stage.wall({{0, -300}, {0, 300}});
    const auto& unit = stage.unit({-5, 0}, stage.agent(5), stage.arrive(stage.at({5, 0})));
    stage.play(12);
    EXPECT_EQ(std::pair(unit.arrivals, unit.refusals), std::pair(0, 1));
    or_throw(stage.world.destroy(wall));
    stage.play(5);
    EXPECT_EQ(std::pair(unit.arrivals, unit.refusals), std::pair(1, 1));
}

TEST_P(Orders, OneWhoseTargetIsRemovedBrakesUnlessSomethingElseSteersIt) {
    const Entity coin = add(stage.world, "Coin", stage.at({40, 0}));
    stage.unit({0, 0}, stage.agent(5), stage.arrive("Coin"));
    stage.unit({0, 4}, stage.agent(5), stage.crowd(), Navigate{"Coin"});
    const Entity busy = add(stage.world, "", stage.at({0, 9}), stage.agent(5), stage.arrive("Coin"),
                            Seek{stage.at({900, 9})});
    stage.play(2);
    or_throw(stage.world.destroy(coin));
    stage.play(7);
    stage.expect_ended();
    EXPECT_LT(stage.farthest_from({10, 2}), 3);
    EXPECT_GT(stage.place_of(busy).x, 40);
}

TEST_P(Orders, AMemberWalksRoundAShortWall) {
    stage.wall({{0, -1.2F}, {0, 1.2F}});
    const auto& unit = stage.unit({-5, 0}, stage.agent(5), stage.crowd(), stage.arrive(stage.at({5, 0})));
    stage.play(8);
    EXPECT_EQ(std::pair(unit.arrivals, unit.refusals), std::pair(1, 0));
}

TEST_P(Orders, ACrowdWaitsInAnArchAndAllPassTheDoor) {
    stage.building({0, 0.75F}, {0.4F, 30});
    stage.building({0, -30}, {0.4F, -0.75F});
    stage.block({-18.4F, -4.9F}, 12, 8, 1.4F, stage.agent(1.5F), stage.crowd(),
                stage.arrive(stage.at({14, 0})));
    float strayed = 0;
    stage.play(115, [&] {
        for (const Stage::Unit& unit : stage.units) {
            strayed = std::max(strayed, std::abs(stage.place_of(unit.entity).y));
        }
    });
    stage.expect_ended();
    EXPECT_EQ(stage.arrived(), 96);
    EXPECT_LT(strayed, 10);
}

TEST_P(Orders, TwoGroupsPassInACorridorThatIsJustTwoWide) {
    stage.building({-5, 1}, {5, 900});
    stage.building({-5, -900}, {5, -1});
    for (const float side : {-1.0F, 1.0F}) {
        stage.block({12 * side, -1.3F}, 2, 3, 1.3F, stage.agent(3), stage.crowd(),
                    Navigate{stage.at({-15 * side, 0})});
    }
    stage.play(75);
    stage.expect_ended();
    EXPECT_EQ(stage.arrived(), 12);
}

TEST_P(Orders, AFastUnitOvertakesASlowOneWithTheSameGoal) {
    stage.unit({4, 0}, stage.agent(1), stage.crowd(), stage.arrive(stage.at({40, 0})));
    const auto& fast = stage.unit({-5, 0}, stage.agent(3), stage.crowd(), stage.arrive(stage.at({40, 0})));
    stage.play(19);
    EXPECT_EQ(fast.arrivals, 1);
}

TEST_P(Orders, AGroupOnAPathPacksRoundItsEndEvenIfTheLastLegIsShort) {
    const FollowPath path{.points = {stage.at({0, 0}), stage.at({20, 0}), stage.at({20, 1.5F})},
                          .radius = stage.frame.scale,
                          .slow_radius = stage.frame.scale,
                          .stop_radius = stage.frame.scale / 100};
    stage.block({-6, -2}, 5, 4, 1.4F, stage.agent(3), stage.crowd(), path);
    stage.play(40);
    stage.expect_ended();
    EXPECT_EQ(stage.arrived(), 20);
}

TEST_P(Orders, ADetourNearALaterLegDoesNotCutThePathShort) {
    stage.pillar({15, -0.5F}, 3);
    const FollowPath path{
        .points = {stage.at({0, 0}), stage.at({30, 0}), stage.at({30, 4}), stage.at({0, 4})},
        .radius = stage.frame.scale / 2,
        .slow_radius = stage.frame.scale,
        .stop_radius = stage.frame.scale / 100};
    const auto& unit =
        stage.unit({0, 0}, stage.agent(3), path, AvoidObstacles{.look_ahead = 3 * stage.frame.scale});
    float furthest = 0;
    stage.play(40, [&] { furthest = std::max(furthest, stage.place_of(unit.entity).x); });
    EXPECT_GT(furthest, 29);
    EXPECT_EQ(std::pair(unit.arrivals, unit.refusals), std::pair(1, 0));
}

TEST_P(Orders, APathFollowerGoesRoundABigRockOnItsPath) {
    stage.pillar({15, 0}, 4);
    const FollowPath path{.points = {stage.at({0, 0}), stage.at({30, 0})},
                          .radius = stage.frame.scale,
                          .slow_radius = stage.frame.scale,
                          .stop_radius = stage.frame.scale / 100};
    const auto& unit =
        stage.unit({0, 0}, stage.agent(3), path, AvoidObstacles{.look_ahead = 3 * stage.frame.scale});
    stage.play(25);
    EXPECT_EQ(std::pair(unit.arrivals, unit.refusals), std::pair(1, 0));
}

TEST_P(Orders, ThoseWhoKeepStationBrakeWhenTheirLeaderIsRemoved) {
    const Entity leader = add(stage.world, "", stage.at({9, 0}), stage.agent(3), Seek{stage.at({900, 0})});
    stage.unit({0, 0}, stage.agent(5), OffsetPursuit{.target = leader});
    stage.unit({0, 3}, stage.agent(5), MatchVelocity{.target = leader});
    stage.unit({0, 6}, stage.agent(5), LeaderFollow{.entity_id = leader});
    stage.unit({0, 9}, stage.agent(5), Interpose{.first = leader, .second = stage.at({0, 9})});
    stage.play(4);
    or_throw(stage.world.destroy(leader));
    stage.play(7);
    for (const Stage::Unit& unit : stage.units) {
        EXPECT_GT(stage.place_of(unit.entity).x, 4);
        EXPECT_TRUE(stage.is_at_rest(unit)) << stage.world.id(unit.entity);
    }
}

TEST_P(Orders, TanksKeepTheirTurnRateAndPlanesTheirSpeedInACrowd) {
    for (const float least_speed : {0.0F, 2.0F}) {
        Stage level(GetParam());
        for (int index = 0; index < 10; ++index) {
            const float angle = static_cast<float>(index) * std::numbers::pi_v<float> / 5;
            const Vec2 place = Vec2{std::cos(angle), std::sin(angle)} * 13;
            Agent limits = level.agent(3, 1);
            limits.max_turn_rate = 1.5F;
            limits.min_speed = least_speed * level.frame.scale;
            level.unit(place, limits, level.crowd(), level.arrive(level.at(-place)));
        }
        level.play(30, [&] {
            for (const Vec3 velocity : level.world.velocities()) {
                ASSERT_GE(or_throw(length(velocity)), least_speed * level.frame.scale * 0.999F);
            }
        });
        EXPECT_LE(level.turn_share, 1.02F);
        if (least_speed == 0) level.expect_ended();
    }
}

TEST_P(Orders, AnArmyOnAFlowFieldPassesASteppedWallAndRestsAtItsGoal) {
    Stage level(unturned());
    auto field = level.tiles<FlowField>(draw_map(44, 44, [](int column, int row) {
        return column >= 10 && column < 34 && row >= 14 + column / 2 - 3 && row < 14 + column / 2;
    }));
    field.goals = {level.at({22, 6})};
    const Entity owner = add(level.world, "", {}, field);
    level.block({14, 34}, 12, 6, 1.5F, level.agent(5, 0.6F), level.crowd(), FollowFlowField{owner});
    level.play(45);
    level.expect_ended();
    EXPECT_EQ(level.arrived(), 72);
    EXPECT_LT(level.farthest_from({22, 6}), 9);
}

TEST_P(Orders, AWideUnitOnAFlowFieldTakesTheGapThatItFits) {
    Stage level(unturned());
    auto field = level.tiles<FlowField>(draw_map(
        20, 22, [](int column, int row) { return column == 9 && row != 4 && (row < 14 || row > 16); }));
    field.goals = {level.at({17.5F, 4.5F})};
    const Entity owner = add(level.world, "", {}, field);
    const auto& wide = level.unit({2.5F, 4.5F}, level.agent(3, 1.2F), FollowFlowField{owner});
    const auto& slim = level.unit({2.5F, 4.5F}, level.agent(3, 0.4F), FollowFlowField{owner});
    level.play(20);
    EXPECT_EQ(level.arrived(), 2);
    EXPECT_LT(slim.first_event + 2, wide.first_event);
}

TEST_P(Orders, AGroupWhoseGoalIsWalledOverComesToRestRoundTheWall) {
    Stage level(unturned());
    auto field = level.tiles<FlowField>(draw_map(
        30, 20, [](int column, int row) { return column >= 19 && column < 23 && row >= 7 && row < 11; }));
    field.goals = {level.at({20.5F, 8.5F})};
    const Entity owner = add(level.world, "", {}, field);
    level.block({2, 2}, 5, 4, 1.3F, level.agent(4), level.crowd(), FollowFlowField{owner});
    level.play(90);
    level.expect_ended();
    EXPECT_EQ(level.arrived(), 0);
}

TEST_P(Orders, TwoThatAreBoundForEachOtherBothArrive) {
    const Entity first = stage.unit({-9, 0}, stage.agent(3), stage.crowd()).entity;
    const Entity second = stage.unit({9, 1}, stage.agent(3), stage.crowd(), Navigate{first}).entity;
    or_throw(stage.world.emplace(first, stage.arrive(second)));
    stage.play(25);
    stage.expect_ended();
    EXPECT_EQ(stage.arrived(), 2);
}

TEST_P(Orders, AWallOverTheGoalOfAFieldLeavesItsFollowersBesideIt) {
    Stage level(unturned());
    auto field = level.tiles<FlowField>(draw_map(12, 12, [](int, int) { return false; }));
    field.goals = {level.at({8.5F, 8.5F})};
    const Entity owner = add(level.world, "", {}, field);
    field.map = draw_map(
        12, 12, [](int column, int row) { return column >= 7 && column < 10 && row >= 7 && row < 10; });
    or_throw(level.world.emplace(owner, field));
    const auto& unit = level.unit({1, 1}, level.agent(3), FollowFlowField{owner});
    level.play(20);
    level.expect_ended();
    EXPECT_EQ(std::pair(unit.arrivals, unit.refusals), std::pair(0, 1));
    EXPECT_LT(level.away(unit, {8.5F, 8.5F}), 2.6F);
}

}  // namespace
}  // namespace veer::test
