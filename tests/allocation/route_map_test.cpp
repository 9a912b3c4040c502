#include "features/routes/route_samples.hpp"
#include "support/allocation_count.hpp"

namespace veer::test {
namespace {

TEST(Allocation, NoneInRoutesThatWereFoundBefore) {
    for (int number = 0; number < 4; ++number) {
        SampleMap sample(number, 20, number == 1);
        std::vector<Vec2> points(41);
        std::ranges::generate(points, [&] { return sample.point(); });
        const CostDisc jam[] = {{{10, 10}, 3, 4}};
        RouteFinder finder;
        std::vector<Route> routes(3);
        const auto allocations_of_queries = [&] {
            const int before = allocations;
            for (std::size_t i = 3; i < points.size(); ++i) {
                const RouteOptions options{.radius = 0.3F * static_cast<float>(i % 3),
                                           .cost_discs = std::span(jam).first(i % 2),
                                           .corridor = true};
                EXPECT_TRUE(finder.find(sample.map, points[i - 1], points[i], options, routes[0]));
                EXPECT_TRUE(finder.find_all(sample.map, std::span(points).subspan(i - 3, 3), points[i],
                                            options, routes));
            }
            return allocations - before;
        };
        EXPECT_GT(allocations_of_queries(), 0);
        EXPECT_EQ(allocations_of_queries(), 0);
    }
}

TEST(Allocation, ASearchOverCostsTakesMemoryForTheGroundThatItVisits) {
    const RouteMap open = *RouteMap::make({});
    const CostDisc jam[] = {{{4, 4}, 3, 30}};
    RouteFinder finder;
    Route route;
    const std::size_t before = allocated_bytes;
    ASSERT_TRUE(finder.find(open, {0, 0}, {1000, 1000}, {.cost_discs = jam, .max_work = 4000}, route));
    EXPECT_GT(route.work, 1000U);
    // A node for each of the million cells between the two would take 16 MB.
    EXPECT_LT(allocated_bytes - before, 3U << 20);
}

TEST(Allocation, HardlyAnyInQuestionsToARouteMap) {
    SampleMap sample(1, 60);
    const int before = allocations;
    for (int query = 0; query < 200; ++query) {
        const Vec2 from = sample.point();
        const Vec2 to = sample.point();
        EXPECT_TRUE(sample.map.is_free(from, 0.4F) && sample.map.line_of_sight(from, to, 0.4F) &&
                    sample.map.line_of_sight(from, to, 0) && sample.map.nearest_free(to, 0.4F) &&
                    sample.map.is_reachable(from, to, 0.4F));
    }
    EXPECT_LT(allocations - before, 5) << "in a thousand calls";
}

TEST(OutOfMemory, ARouteFinderRecoversAndAnEditedMapIsUnmade) {
    SampleMap sample(2, 12, true);
    const Route expected = route_on(sample.map, {1, 1}, {11, 10}, {0.3F});
    RouteFinder finder;
    Route route;
    int failures = 0;
    for (bool is_found = false; !is_found; failures += is_found ? 0 : 1) {
        allocation_limit = allocations + 1;
        is_found = finder.find(sample.map, {1, 1}, {11, 10}, {0.3F}, route).has_value();
        allocation_limit = INT_MAX;
    }
    EXPECT_GT(failures, 5);
    EXPECT_EQ(route.points, expected.points);

    const Vec2 post[] = {{5, 5}};
    allocation_limit = allocations + 9;
    const Status edit = sample.map.set_outline({99, post, 1});
    allocation_limit = INT_MAX;
    EXPECT_TRUE(fails_with(edit, "out of memory"));
    EXPECT_TRUE(fails_with(sample.map.is_free({}, 0), "ran out of memory"));
}

}  // namespace
}  // namespace veer::test
