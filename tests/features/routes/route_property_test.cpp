// RouteMap and RouteFinder on random maps, against brute force and against a map that was never edited.

#include "features/routes/route_samples.hpp"

namespace veer::test {
namespace {

constexpr int maps = 12;

/// How far a route may reach into a solid, and how far a rounded outline may stand out, in cells.
constexpr double graze = 1e-3;
constexpr double bulge = 0.012;

testing::AssertionResult keeps_clear(const RouteTruth& truth, const Route& route, double radius) {
    double length = 0;
    for (std::size_t i = 1; i < route.points.size(); ++i) {
        const Vec2d a = precise(route.points[i - 1]);
        const Vec2d b = precise(route.points[i]);
        length += apart(a, b);
        if (!truth.is_clear(a, b, radius - graze)) {
            return testing::AssertionFailure()
                   << "hits a solid from " << a.x << "," << a.y << " to " << b.x << "," << b.y;
        }
    }
    if (std::abs(length - route.length) < 1e-3) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "is " << length << " long, not " << route.length;
}

/// Free for the map, and not in the seam of two solids.
std::vector<Vec2> free_points(SampleMap& sample, float radius, std::size_t count) {
    std::vector<Vec2> points;
    for (int attempt = 0; attempt < 200 && points.size() < count; ++attempt) {
        const Vec2 point = sample.point();
        if (*sample.map.is_free(point, std::max(radius, 0.01F))) points.push_back(point);
    }
    return points;
}

TEST(RouteProperty, RoutesAreClearShortAndFoundWheneverThereIsAWay) {
    double excess = 0;
    int compared = 0;
    for (int number = 0; number < maps; ++number) {
        SampleMap sample(number, 10);
        const RouteTruth truth = sample.truth();
        const float radius = sample.radius();
        const std::vector<Vec2> points = free_points(sample, radius, 24);
        if (points.empty()) continue;
        const std::vector<double> lengths = truth.lengths(points[0], points, radius + bulge);
        std::vector<Route> shared(points.size());
        ASSERT_TRUE(succeeds(RouteFinder().find_all(sample.map, points, points[0], {radius}, shared)));
        for (std::size_t i = 1; i < points.size(); ++i) {
            SCOPED_TRACE(described(number, points[0], points[i], radius));
            const Route route = route_on(sample.map, points[0], points[i], {radius});
            ASSERT_TRUE(keeps_clear(truth, route, radius));
            ASSERT_TRUE(keeps_clear(truth, shared[i], radius));
            ASSERT_EQ(route.status, shared[i].status);
            ASSERT_EQ(route.status == RouteStatus::reached,
                      *sample.map.is_reachable(points[0], points[i], radius));
            ASSERT_EQ(route.points.back(), *sample.map.nearest_reachable(points[0], points[i], radius));
            if (lengths[i] == endless || lengths[i] == 0) continue;
            ASSERT_EQ(route.status, RouteStatus::reached);
            EXPECT_LE(std::max(route.length, shared[i].length), lengths[i] * 1.1 + 2 * radius);
            excess += std::max(route.length / lengths[i] - 1, 0.0);
            ++compared;
        }
    }
    EXPECT_GT(compared, maps * 8);
    EXPECT_LT(excess / compared, 0.01);
}

TEST(RouteProperty, FreedomAndSightAgreeWithEverySolidTriedInTurn) {
    for (int number = 0; number < maps; ++number) {
        SampleMap sample(number, 12);
        const RouteTruth truth = sample.truth();
        for (int query = 0; query < 200; ++query) {
            const Vec2 from = sample.point();
            const Vec2 to = from + (sample.point() - from) * 0.5F;
            const float radius = sample.radius();
            const auto agrees = [&](bool answer, Vec2 end) {
                return answer ==
                       truth.is_clear(precise(from), precise(end), answer ? radius - graze : radius + bulge);
            };
            ASSERT_TRUE(agrees(*sample.map.is_free(from, radius), from))
                << described(number, from, to, radius);
            ASSERT_TRUE(agrees(*sample.map.line_of_sight(from, to, radius), to))
                << described(number, from, to, radius);
        }
    }
}

TEST(RouteProperty, NoSampledPlaceIsNearerThanTheNearest) {
    for (int number = 0; number < maps; ++number) {
        SampleMap sample(number, 12);
        const RouteTruth truth = sample.truth();
        for (int query = 0; query < 8; ++query) {
            const float radius = sample.radius();
            const std::vector<Vec2> points = free_points(sample, radius, 40);
            if (points.empty()) continue;
            const Vec2 target = sample.point();
            SCOPED_TRACE(described(number, points[0], target, radius));
            const Result<Vec2> nearest = sample.map.nearest_free(target, radius);
            ASSERT_TRUE(succeeds(nearest));
            const Route route = route_on(sample.map, points[0], target, {radius});
            ASSERT_TRUE(truth.is_clear(precise(*nearest), precise(*nearest), radius - graze));
            ASSERT_TRUE(*sample.map.is_free(*nearest, radius));
            ASSERT_TRUE(keeps_clear(truth, route, radius));
            ASSERT_TRUE(*sample.map.is_reachable(points[0], route.points.back(), radius));
            const auto gap = [&](Vec2 point) { return apart(precise(point), precise(target)); };
            for (const Vec2 point : points) {
                ASSERT_LE(gap(*nearest), gap(point) + 2 * graze);
                if (!*sample.map.is_reachable(points[0], point, radius)) continue;
                ASSERT_LE(gap(route.points.back()), gap(point) + 2 * graze);
            }
        }
    }
}

testing::AssertionResult are_the_same(const Route& a, const Route& b) {
    const auto same_gate = [](RouteGate one, RouteGate two) {
        return one.left == two.left && one.right == two.right;
    };
    if (a.status != b.status || a.points != b.points)
        return testing::AssertionFailure() << "the points differ";
    if (!std::ranges::equal(a.gates, b.gates, same_gate))
        return testing::AssertionFailure() << "the gates differ";
    if (a.length != b.length || a.cost != b.cost) return testing::AssertionFailure() << "the sums differ";
    if (a.work != b.work) return testing::AssertionFailure() << "the work differs";
    return testing::AssertionSuccess();
}

TEST(RouteProperty, NoAnswerDependsOnEarlierEditsOrQueries) {
    RouteFinder used;
    for (int number = 0; number < maps; ++number) {
        SampleMap sample(number, number % 5 == 0 ? 40 : 14, number % 7 == 3);
        for (int round = 0; round < 6; ++round) {
            for (int edit = 0; edit <= round * 2; ++edit) {
                sample.edit();
            }
            const RouteMap fresh = sample.fresh();
            for (int query = 0; query < 8; ++query) {
                const std::vector<Vec2> starts = {sample.point(), sample.point(), sample.point()};
                const std::span<const Vec2> some(starts.data(), query % 2 == 0 ? 1 : 3);
                const Vec2 to = sample.point();
                const RouteOptions options{.radius = sample.radius(),
                                           .max_work = query < 6 ? 99999 : sample.below(20),
                                           .corridor = true};
                std::vector<Route> edited(some.size());
                std::vector<Route> built(some.size());
                ASSERT_TRUE(used.find_all(sample.map, some, to, options, edited) &&
                            RouteFinder().find_all(fresh, some, to, options, built));
                for (std::size_t i = 0; i < some.size(); ++i) {
                    ASSERT_TRUE(are_the_same(edited[i], built[i]))
                        << described(number, starts[i], to, options.radius);
                }
            }
        }
    }
}

/// By the midpoint rule.
double cost_along(const SampleMap& sample, Vec2d from, Vec2d to, int steps) {
    double sum = 0;
    for (int step = 0; step < steps; ++step) {
        sum += sample.cost_at(from + (to - from) * ((step + 0.5) / steps));
    }
    return sum * apart(from, to) / steps;
}

/// The cheapest ways from the center of cell `first` to that of each other, in eight directions (Bellman and
/// Ford).
std::vector<double> grid_costs(const SampleMap& sample, int side, int first, double radius) {
    const RouteTruth truth = sample.truth();
    const auto center = [&](int cell) {
        return Vec2d{cell % side + 0.5, std::floor(1.0 * cell / side) + 0.5};
    };
    std::vector<double> costs(static_cast<std::size_t>(side) * side, endless);
    costs[first] = 0;
    std::vector<int> changed = {first};
    for (std::size_t i = 0; i < changed.size(); ++i) {
        const int cell = changed[i];
        for (const int step : {-side - 1, -side, -side + 1, -1, 1, side - 1, side, side + 1}) {
            const int other = cell + step;
            if (other < 0 || other >= side * side || apart(center(cell), center(other)) > 1.5) continue;
            const double cost = costs[cell] + cost_along(sample, center(cell), center(other), 2);
            if (cost >= costs[other] || !truth.is_clear(center(cell), center(other), radius + bulge))
                continue;
            costs[other] = cost;
            changed.push_back(other);
        }
    }
    return costs;
}

TEST(RouteProperty, OverDearGroundARouteIsAboutAsCheapAsTheBestAlongTheGrid) {
    constexpr int side = 12;
    const auto center = [](int cell) {
        return Vec2{static_cast<float>(cell % side) + 0.5F,
                    std::floor(static_cast<float>(cell) / side) + 0.5F};
    };
    double ratios = 0;
    int compared = 0;
    for (int number = 0; number < maps; ++number) {
        SampleMap sample(number, side, true);
        const RouteTruth truth = sample.truth();
        const float radius = sample.radius() * 0.75F;
        const auto first = static_cast<int>(sample.below(side * side));
        const std::vector<double> costs = grid_costs(sample, side, first, radius);
        for (int cell = 0; cell < side * side; cell += 5) {
            if (costs[cell] == endless || cell == first) continue;
            SCOPED_TRACE(described(number, center(first), center(cell), radius));
            const Route route = route_on(sample.map, center(first), center(cell), {radius});
            ASSERT_EQ(route.status, RouteStatus::reached);
            ASSERT_TRUE(keeps_clear(truth, route, radius));
            double cost = 0;
            for (std::size_t i = 1; i < route.points.size(); ++i) {
                cost += cost_along(sample, precise(route.points[i - 1]), precise(route.points[i]), 400);
            }
            EXPECT_NEAR(route.cost, cost, 0.02 * cost);
            EXPECT_LE(route.cost, costs[cell] * 1.35);
            ratios += route.cost / costs[cell];
            ++compared;
        }
    }
    EXPECT_GT(compared, maps * 4);
    EXPECT_LT(ratios / compared, 1);
}

}  // namespace
}  // namespace veer::test
