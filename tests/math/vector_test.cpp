#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "support/result.hpp"
#include "veer/vector_math.hpp"

namespace veer::test {
namespace {

constexpr double huge = std::numeric_limits<double>::max();
constexpr double tiny = std::numeric_limits<double>::denorm_min();
constexpr double root_half = 0.7071067811865476;

void expect_within_4_ulps(const Result<Vec2d>& actual, Vec2d expected) {
    ASSERT_TRUE(succeeds(actual));
    EXPECT_DOUBLE_EQ(actual->x, expected.x);
    EXPECT_DOUBLE_EQ(actual->y, expected.y);
}

TEST(VectorMath, NormalizeKeepsTheDirectionOfExtremeVectors) {
    EXPECT_EQ(*normalize(Vec2d{}), Vec2d{});
    expect_within_4_ulps(normalize(Vec2d{tiny, 0}), {1, 0});
    expect_within_4_ulps(normalize(Vec2d{tiny, tiny}), {root_half, root_half});
    expect_within_4_ulps(normalize(Vec2d{tiny, 2 * tiny}), {0.4472135954999579, 0.8944271909999159});
    expect_within_4_ulps(normalize(Vec2d{huge, huge}), {root_half, root_half});
    expect_within_4_ulps(normalize(Vec2d{huge, tiny}), {1, 0});
    expect_within_4_ulps(normalize(Vec2d{1, 1e-200}), {1, 1e-200});
}

TEST(VectorMath, LimitMagnitudeIsRightAtTheExtremes) {
    EXPECT_EQ(*limit_magnitude(Vec2d{3, 4}, 5), (Vec2d{3, 4}));
    EXPECT_EQ(*limit_magnitude(Vec2d{3, 4}, 0), Vec2d{});
    EXPECT_EQ(*limit_magnitude(Vec2d{}, 0), Vec2d{});
    expect_within_4_ulps(limit_magnitude(Vec2d{6, 8}, 5), {3, 4});
    expect_within_4_ulps(limit_magnitude(Vec2d{huge, huge}, 1), {root_half, root_half});
    expect_within_4_ulps(limit_magnitude(Vec2d{huge, huge}, huge),
                         {1.2711610061536462e+308, 1.2711610061536462e+308});
    expect_within_4_ulps(limit_magnitude(Vec2d{6e150, 8e150}, 5e-300), {3e-300, 4e-300});
    EXPECT_EQ(*limit_magnitude(Vec2d{6 * tiny, 8 * tiny}, 5 * tiny), (Vec2d{3 * tiny, 4 * tiny}));
    EXPECT_EQ(*limit_magnitude(Vec2d{tiny, tiny}, tiny), (Vec2d{tiny, tiny}));
}

template <Vector V>
void expect_same_at_every_scale() {
    using T = ScalarOf<V>;
    using Limits = std::numeric_limits<T>;
    const V shape{2, -3, 6};
    for (int exponent = Limits::min_exponent - Limits::digits; exponent < Limits::max_exponent - 2;
         ++exponent) {
        const T size = std::ldexp(T{1}, exponent);
        ASSERT_EQ(*length(shape * size), 7 * size) << exponent;
        ASSERT_EQ(*normalize(shape * size), *normalize(shape)) << exponent;
        ASSERT_EQ(*limit_magnitude(shape * size, 7 * size), shape * size) << exponent;
        ASSERT_EQ(*limit_magnitude(shape * size, size), *normalize(shape) * size) << exponent;
    }
}

TEST(VectorMath, EveryPowerOfTwoGivesTheSameShape) {
    expect_same_at_every_scale<Vec3>();
    expect_same_at_every_scale<Vec3d>();
}

TEST(VectorMath, OrdinaryArithmetic) {
    EXPECT_EQ(*add(Vec2{1, 2}, {3, 4}), (Vec2{4, 6}));
    EXPECT_EQ(*subtract(Vec3{1, 2, 3}, {3, 2, 1}), (Vec3{-2, 0, 2}));
    EXPECT_EQ(*scale(Vec2{1, 2}, -2), (Vec2{-2, -4}));
    EXPECT_EQ(*dot(Vec3{1, 2, 3}, {4, -5, 6}), 12);
    EXPECT_EQ(*dot(Vec2{}, {1, 2}), 0);
    EXPECT_EQ(*distance(Vec2{1, 1}, {4, 5}), 5);
}

TEST(VectorMath, OnlyAnUnrepresentableResultIsARangeError) {
    EXPECT_EQ(add(Vec2d{huge, 0}, {huge, 0}).error().code(), ErrorCode::out_of_range);
    EXPECT_EQ(subtract(Vec2d{huge, 0}, {-huge, 0}).error().code(), ErrorCode::out_of_range);
    EXPECT_EQ(scale(Vec2{1e30F, 0}, 1e30F).error().code(), ErrorCode::out_of_range);
    EXPECT_EQ(length(Vec2d{huge, huge}).error().code(), ErrorCode::out_of_range);
    EXPECT_EQ(distance(Vec2d{huge, 0}, {-huge, 0}).error().code(), ErrorCode::out_of_range);
    EXPECT_EQ(dot(Vec2d{huge, 0}, {2, 0}).error().code(), ErrorCode::out_of_range);

    EXPECT_EQ(*length(Vec2d{huge, 1}), huge);
    EXPECT_EQ(*dot(Vec3d{1e200, 1e200, 3}, {1e200, -1e200, 2}), 6);
    EXPECT_DOUBLE_EQ(*dot(Vec2d{1e300, 1e-300}, {1e-300, 1e300}), 2);
}

TEST(VectorMath, BadInputIsNamed) {
    EXPECT_TRUE(fails_with(normalize(Vec3{0, 0, NAN}), "v.z: must be finite, but is NaN"));
    EXPECT_TRUE(fails_with(add(Vec2{}, {-INFINITY, 0}), "b.x: must be finite, but is -infinity"));
    EXPECT_TRUE(fails_with(scale(Vec2{}, NAN), "factor"));
    EXPECT_TRUE(fails_with(limit_magnitude(Vec2{}, -0.1F), "max_magnitude: must be 0 or more, but is -0.1"));
}

}  // namespace
}  // namespace veer::test
