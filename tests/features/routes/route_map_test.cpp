// RouteMap and RouteFinder on small maps whose answers are known.

#include <limits>
#include <string_view>

#include "features/routes/route_samples.hpp"
#include "support/vectors.hpp"

namespace veer::test {
namespace {

/// An enclosed map of `rows`, the top one first.
RouteMap map_of_rows(std::initializer_list<std::string_view> rows, CellGrid grid = {}) {
    std::vector<std::uint8_t> tiles;
    for (auto row = std::rbegin(rows); row != std::rend(rows); ++row) {
        for (const char cell : *row) {
            tiles.push_back(static_cast<std::uint8_t>(cell == '#' ? 0 : cell == '.' ? 1 : cell - '0'));
        }
    }
    grid.columns = static_cast<std::uint32_t>(rows.begin()->size());
    grid.rows = static_cast<std::uint32_t>(rows.size());
    return *RouteMap::make(grid, tiles, true);
}

/// A door of one cell near the bottom, and one of two at the top.
RouteMap two_doors(const CellGrid& grid = {}) {
    return map_of_rows(
        {"....#....", ".........", ".........", "....#....", "....#....", ".........", "....#...."}, grid);
}

/// Where the route crosses the wall of two_doors().
float door_height(const Route& route) {
    const auto after = std::ranges::find_if(route.points, [](Vec2 point) { return point.x >= 4.5F; });
    return after == route.points.end() ? -1 : (after->y + std::prev(after)->y) / 2;
}

/// Pillars on every fourth cell, so that a search has many choices.
RouteMap pillars(std::uint32_t side) {
    std::vector<std::uint8_t> tiles(std::size_t{side} * side);
    for (std::uint32_t cell = 0; cell < tiles.size(); ++cell) {
        tiles[cell] = cell % side % 4 == 2 && cell / side % 4 == 2 ? 0 : 1;
    }
    return *RouteMap::make({.columns = side, .rows = side}, tiles, true);
}

TEST(RouteMap, APointGoesFromCornerToCorner) {
    const Route route =
        route_on(map_of_rows({"...", ".#.", ".#."}), {0.5F, 0.5F}, {2.5F, 0.5F}, {.radius = 0});
    EXPECT_EQ(route.points, (std::vector<Vec2>{{0.5F, 0.5F}, {1, 2}, {2, 2}, {2.5F, 0.5F}}));
    EXPECT_DOUBLE_EQ(route.length, 1 + 2 * std::sqrt(2.5));
    EXPECT_EQ(route.cost, route.length);
}

TEST(RouteMap, NothingPassesBetweenTilesThatTouchAtACorner) {
    const RouteMap map = map_of_rows({"#.", ".#"});
    EXPECT_FALSE(*map.line_of_sight({0.5F, 0.5F}, {1.5F, 1.5F}, 0));
    EXPECT_FALSE(*map.is_reachable({0.5F, 0.5F}, {1.5F, 1.5F}, 0));
}

TEST(RouteMap, EachRadiusTakesTheNearestDoorThatItFits) {
    const RouteMap map = two_doors();
    EXPECT_NEAR(door_height(route_on(map, {2, 1.5F}, {7, 1.5F}, {0.5F})), 1.5, 0.01);
    EXPECT_NEAR(door_height(route_on(map, {2, 1.5F}, {7, 1.5F}, {0.501F})), 4.5, 0.1);
    EXPECT_NEAR(door_height(route_on(map, {2, 1.5F}, {7, 1.5F}, {1})), 5, 0.01);
    EXPECT_EQ(route_on(map, {2, 1.5F}, {7, 1.5F}, {1.001F}).status, RouteStatus::unreachable);
}

TEST(RouteMap, AWindingCorridorOfExactlyTwiceTheRadiusIsPassableAtAnyScale) {
    for (const CellGrid grid : {CellGrid{}, CellGrid{{-7.3F, 11.1F}, 0.3F}, CellGrid{{900, -900}, 2.6F}}) {
        const RouteMap map = map_of_rows({"...#.", ".#.#.", ".#..."}, grid);
        const auto at = [&](float x, float y) { return grid.origin + Vec2{x, y} * grid.cell_size; };
        const float radius = grid.cell_size / 2;
        const Route route = route_on(map, at(0.5F, 0.5F), at(4.5F, 2.5F), {radius});
        ASSERT_EQ(route.status, RouteStatus::reached) << grid.cell_size;
        // Six cells of straight line, and four quarter circles.
        EXPECT_NEAR(route.length / grid.cell_size, 6 + 3.1416, 0.1);
        for (std::size_t i = 1; i < route.points.size(); ++i) {
            EXPECT_TRUE(*map.line_of_sight(route.points[i - 1], route.points[i], radius)) << i;
        }
        EXPECT_FALSE(*map.is_free(at(0.5F, 0.5F), radius * 1.002F));
    }
}

TEST(RouteMap, ASlantedGapOfExactlyTwiceTheRadiusIsPassable) {
    RouteMap map = *RouteMap::make({.columns = 30, .rows = 30}, {}, true);
    const Vec2 lower[] = {{12, -1}, {12, 12}};
    const Vec2 upper[] = {{15, 16}, {15, 31}};
    ASSERT_TRUE(map.set_outline({1, lower}) && map.set_outline({2, upper}));
    EXPECT_EQ(route_on(map, {5, 5}, {25, 25}, {2.5F}).status, RouteStatus::reached);
    EXPECT_EQ(route_on(map, {5, 5}, {25, 25}, {2.501F}).status, RouteStatus::unreachable);
}

TEST(RouteMap, AnUnreachableTargetIsKnownWithoutASearchAndGivesTheNearestPlace) {
    RouteMap map = pillars(200);
    const Vec2 cell[] = {{3.5F, 3.5F}, {5.5F, 3.5F}, {5.5F, 5.5F}, {3.5F, 5.5F}, {3.5F, 3.5F}};
    ASSERT_TRUE(map.set_outline({1, cell}));
    const Route shut_in = route_on(map, {4.5F, 4.5F}, {196, 196}, {0.5F});
    EXPECT_EQ(shut_in.status, RouteStatus::unreachable);
    EXPECT_TRUE(is_near(shut_in.points.back(), {5, 5}));
    EXPECT_EQ(shut_in.work, 0U);
    const Route shut_out = route_on(map, {196, 196}, {5, 4.5F}, {0.5F});
    EXPECT_EQ(shut_out.status, RouteStatus::unreachable);
    EXPECT_TRUE(is_near(shut_out.points.back(), {6, 4.5F}));
}

TEST(RouteMap, AStartWithoutRoomFirstMovesToWhereItHasSome) {
    const Route route = route_on(two_doors(), {3.9F, 3}, {1, 3}, {0.5F});
    EXPECT_EQ(route.points, (std::vector<Vec2>{{3.9F, 3}, {3.5F, 3}, {1, 3}}));
    const Route stuck = route_on(two_doors(), {2, 3}, {7, 3}, {4});
    EXPECT_EQ(stuck.status, RouteStatus::no_room);
    EXPECT_EQ(stuck.points, (std::vector<Vec2>{{2, 3}}));
    EXPECT_TRUE(fails_with(two_doors().nearest_free({2, 3}, 4), "fits nowhere"));
}

TEST(RouteMap, TheNearestPlaceMayBeTheTipOfASharpWedge) {
    RouteMap map = *RouteMap::make({.columns = 12, .rows = 12}, {}, true);
    const Vec2 slab[] = {{1, 8}, {9, 8}, {9, 13}, {-1, 13}, {-1, 12}};
    ASSERT_TRUE(map.set_outline({1, slab, 0, true}));
    EXPECT_TRUE(is_near(*map.nearest_free({0.8F, 11}, 0), {0, 10}, 0.01));
}

TEST(RouteMap, ABuildingChangesTheRouteUntilItIsRazed) {
    RouteMap map = two_doors();
    const auto door = [&] { return door_height(route_on(map, {2, 1.5F}, {7, 1.5F}, {0.4F})); };
    const std::uint8_t wall[] = {0};
    const std::uint8_t ground[] = {1};
    const Vec2 post[] = {{4.5F, 1.5F}};
    ASSERT_TRUE(map.set_tiles(4, 1, 1, wall));
    EXPECT_GT(door(), 4);
    ASSERT_TRUE(map.set_tiles(4, 1, 1, ground) && map.set_outline({7, post, 0.2F}));
    EXPECT_GT(door(), 4);
    ASSERT_TRUE(map.remove_outline(7));
    EXPECT_LT(door(), 2);
}

TEST(RouteMap, DearTilesAreGoneRoundOnlyWhereThatIsCheaper) {
    const auto across = [](std::string_view middle) {
        return route_on(map_of_rows({".......", middle, middle, middle}), {0.5F, 0.5F}, {6.5F, 0.5F},
                        {0.25F});
    };
    const Route through = across("...2...");
    EXPECT_EQ(through.points.size(), 2U);
    EXPECT_NEAR(through.cost, 7, 1e-6);
    const Route round = across("...9...");
    EXPECT_NEAR(round.cost, round.length, 1e-6);
    EXPECT_LT(round.length, 9);
}

TEST(RouteMap, AJamInOneDoorSendsTheRouteThroughTheOther) {
    const RouteMap map = two_doors();
    const auto past = [&](float extra_cost) {
        const CostDisc jam[] = {{{4.5F, 1.5F}, 1, extra_cost}};
        return route_on(map, {2, 1.5F}, {7, 1.5F}, {0.4F, jam});
    };
    EXPECT_NEAR(past(0.5F).cost, 6, 1e-6);
    EXPECT_LT(door_height(past(0.5F)), 2);
    EXPECT_GT(door_height(past(5)), 4);
    EXPECT_NEAR(past(5).cost, past(5).length, 1e-6);
}

TEST(RouteMap, TheDearestDiscInOpenCountryIsSkirtedClosely) {
    const CostDisc jam[] = {{{0, 0}, 5, 1000}};
    const Route route = route_on(*RouteMap::make(), {-10, 0}, {10, 0}, {0.5F, jam});
    EXPECT_NEAR(route.cost, route.length, 1e-6);
    EXPECT_LT(route.length, 22.56 * 1.05);  // Two tangents and the arc between them.
}

TEST(RouteMap, ASearchThatRunsOutOfWorkStillLeadsTowardsTheTarget) {
    const RouteMap map = pillars(100);
    const Vec2 target{97, 60};
    const Route whole = route_on(map, {1, 1}, target, {0.4F});
    ASSERT_GT(whole.work, 40U);
    EXPECT_EQ(route_on(map, {1, 1}, target, {.radius = 0.4F, .max_work = whole.work}).points, whole.points);
    const Route part = route_on(map, {1, 1}, target, {.radius = 0.4F, .max_work = 20});
    EXPECT_EQ(part.status, RouteStatus::out_of_work);
    EXPECT_EQ(part.work, 20U);
    EXPECT_LT(norm(part.points.back() - target), norm(Vec2{1, 1} - target) - 10);
    EXPECT_TRUE(*map.is_free(part.points.back(), 0.4F));
}

TEST(RouteMap, OverDearGroundASearchThatRunsOutOfWorkGivesTheShortestRoute) {
    const CostDisc jam[] = {{{4.5F, 1.5F}, 1, 5}};
    const Route route = route_on(two_doors(), {2, 1.5F}, {7, 1.5F}, {0.4F, jam, 4});
    EXPECT_EQ(route.status, RouteStatus::out_of_work);
    EXPECT_EQ(route.points, (std::vector<Vec2>{{2, 1.5F}, {7, 1.5F}}));
}

TEST(RouteMap, AGroupSharesOneSearch) {
    const RouteMap map = pillars(100);
    std::vector<Vec2> starts;
    std::uint32_t alone = 0;
    for (int i = 0; i < 24; ++i) {
        starts.push_back({1 + 0.25F * static_cast<float>(i), 1});
        alone += route_on(map, starts.back(), {97, 60}, {0.4F}).work;
    }
    std::vector<Route> routes(starts.size());
    ASSERT_TRUE(succeeds(RouteFinder().find_all(map, starts, {97, 60}, {0.4F}, routes)));
    std::uint32_t together = 0;
    for (std::size_t i = 0; i < routes.size(); ++i) {
        EXPECT_EQ(routes[i].status, RouteStatus::reached);
        EXPECT_EQ(routes[i].points.front(), starts[i]);
        together += routes[i].work;
    }
    EXPECT_LT(together, alone / 6);
}

TEST(RouteMap, GatesFollowOnFromEachOtherAndFitTheRadius) {
    const Route route = route_on(pillars(40), {1, 1}, {37, 20}, {.radius = 1, .corridor = true});
    ASSERT_GT(route.gates.size(), 10U);
    for (std::size_t i = 1; i < route.gates.size(); ++i) {
        const auto [left, right] = route.gates[i];
        const RouteGate last = route.gates[i - 1];
        EXPECT_NE(left == last.left, right == last.right);
        EXPECT_GT(turn(precise(last.left), precise(last.right), precise(left == last.left ? right : left)),
                  0);
        EXPECT_GE(norm(left - right), 2);
    }
}

TEST(RouteMap, BadArgumentsAreNamedAndChangeNothing) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const std::uint8_t tiles[] = {0, 10};
    EXPECT_TRUE(fails_with(RouteMap::make({.columns = 3, .rows = 1}, tiles), "tiles: must have 3 items"));
    EXPECT_TRUE(fails_with(RouteMap::make({.columns = 90000, .rows = 90000}), "grid: may have"));
    EXPECT_TRUE(fails_with(RouteMap::make({.cell_size = 0}), "grid.cell_size"));
    EXPECT_TRUE(fails_with(RouteMap().is_free({}, 0), "map: is not made"));

    RouteMap map = two_doors();
    const Vec2 plug[] = {{4.5F, 1.5F}};
    const Vec2 astray[] = {{0, 0}, {nan, 0}};
    const RouteOutline one_bad[] = {{1, plug, 1}, {2, astray}};
    const RouteOutline twins[] = {{1, plug, 1}, {1, plug, 1}};
    EXPECT_TRUE(fails_with(map.set_tiles(4, 1, 2, tiles), "tiles[1]: must be 0 for solid"));
    EXPECT_TRUE(fails_with(map.set_tiles(8, 1, 2, tiles), "does not fit the grid of 9 by 7"));
    EXPECT_TRUE(fails_with(map.set_outlines(one_bad), "outlines[1].points[1]"));
    EXPECT_TRUE(fails_with(map.set_outlines(twins), "two have the id 1"));
    EXPECT_TRUE(fails_with(map.remove_outline(1), "there is no outline 1"));
    EXPECT_TRUE(*map.is_free(plug[0], 0.5F));

    Route route;
    const CostDisc jam[] = {{{}, 1, -1}};
    EXPECT_TRUE(fails_with(RouteFinder().find(map, {nan, 0}, {}, {}, route), "from"));
    EXPECT_TRUE(fails_with(RouteFinder().find(map, {}, {2e6F, 0}, {}, route), "to: must be within"));
    EXPECT_TRUE(fails_with(RouteFinder().find(map, {}, {}, {-1}, route), "options.radius"));
    EXPECT_TRUE(fails_with(RouteFinder().find(map, {}, {}, {1, jam}, route), "cost_discs[0].extra_cost"));
    EXPECT_TRUE(fails_with(RouteFinder().find_all(map, plug, {}, {}, {}), "routes"));
}

}  // namespace
}  // namespace veer::test
