#include "veer/neighbor_grid.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "math/hash.hpp"
#include "math/vector.hpp"
#include "support/result.hpp"

namespace veer::test {
namespace {

/// Squared distance and index, which sort as the grid ranks points.
using Ranked = std::vector<std::pair<float, std::uint32_t>>;

Ranked ranked(std::span<const NearPoint> points) {
    Ranked result;
    for (const NearPoint point : points) {
        result.emplace_back(point.distance_squared, point.index);
    }
    return result;
}

/// A cloud, a pile, a dense knot, a lattice, a distant cloud and some strays.
template <Vector V>
std::vector<V> awkward_points() {
    std::vector<V> points;
    std::uint64_t draws = 0;
    const auto add = [&](int count, Vec3 center, float side, float grain) {
        const auto draw = [&] {
            return detail::floor((detail::random_unit(2, 0, draws++, 0) - 0.5F) * side / grain) * grain;
        };
        for (int i = 0; i < count; ++i) {
            points.push_back(detail::vector_cast<V>(center + Vec3{draw(), draw(), draw()}));
        }
    };
    add(600, {}, 30, 0.001F);
    add(150, {1, 1, 1}, 0, 1);
    add(300, {-4, 2, 0}, 0.5F, 0.001F);
    add(200, {40, 0, 0}, 8, 1);
    add(200, {1e6F, -1e6F, 5}, 10, 0.001F);
    add(100, {}, 1e9F, 1);
    return points;
}

template <Vector V>
void expect_brute_force_answers(const NeighborGrid& grid, const std::vector<V>& points, V center,
                                float radius) {
    Ranked expected;
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        const float distance_squared = detail::squared_length(points[i] - center);
        if (distance_squared < radius * radius) expected.emplace_back(distance_squared, i);
    }
    Ranked by_distance = expected;
    std::sort(by_distance.begin(), by_distance.end());

    for (const std::size_t room : {0, 1, 9, 200}) {
        std::vector<NearPoint> out(room);
        const std::size_t written = std::min(room, expected.size());
        ASSERT_EQ(*grid.within(center, radius, out), expected.size());
        ASSERT_EQ(ranked({out.data(), written}), Ranked(expected.begin(), expected.begin() + written));
        ASSERT_EQ(*grid.nearest(center, out, radius), written);
        ASSERT_EQ(ranked({out.data(), written}), Ranked(by_distance.begin(), by_distance.begin() + written));
    }
}

template <class V>
class NeighborGridIn : public testing::Test {};
using Dimensions = testing::Types<Vec2, Vec3>;
TYPED_TEST_SUITE(NeighborGridIn, Dimensions);

TYPED_TEST(NeighborGridIn, AgreesWithBruteForceWhateverTheTypicalRadius) {
    const std::vector<TypeParam> points = awkward_points<TypeParam>();
    NeighborGrid grid;
    for (const float typical_radius : {0.01F, 2.0F, 500.0F}) {
        ASSERT_TRUE(succeeds(grid.build(vectors(points), typical_radius)));
        for (std::size_t i = 0; i < points.size() && !this->HasFailure(); i += 67) {
            const TypeParam center = points[i] + TypeParam{i % 2 == 0 ? 0 : 0.7F, 0};
            for (const float radius : {0.0F, 2.0F, 9.0F, NeighborGrid::any_distance}) {
                expect_brute_force_answers(grid, points, center, radius);
            }
        }
    }
}

TEST(NeighborGrid, FindsNothingWhenEmpty) {
    NeighborGrid grid;
    NearPoint out[2];
    EXPECT_EQ(*grid.nearest(Vec3{}, out), 0U);
    ASSERT_TRUE(succeeds(grid.build({}, 1)));
    EXPECT_EQ(*grid.within(Vec2{}, 5, out), 0U);
}

TEST(NeighborGrid, BadInputIsNamedAndKeepsThePoints) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    std::vector<Vec2> points{{0, 0}, {1, 0}};
    NeighborGrid grid;
    ASSERT_TRUE(succeeds(grid.build(vectors(points), 1)));
    EXPECT_TRUE(fails_with(grid.build(vectors(points), 0), "typical_radius"));
    points.push_back({0, nan});
    EXPECT_TRUE(fails_with(grid.build(vectors(points), 1), "positions[2]"));

    NearPoint out[4];
    EXPECT_TRUE(fails_with(grid.within(Vec2{nan, 0}, 1, out), "center.x"));
    EXPECT_TRUE(fails_with(grid.nearest(Vec2{}, out, -1), "radius"));
    EXPECT_TRUE(fails_with(grid.nearest(Vec3{}, out), "must be 2D"));
    EXPECT_EQ(grid.size(), 2U);
    EXPECT_EQ(*grid.within(Vec2{}, 5, out), 2U);
}

}  // namespace
}  // namespace veer::test
