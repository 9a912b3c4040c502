#include "spatial/solid.hpp"

#include "spatial/random_shapes.hpp"
#include "support/vectors.hpp"

namespace veer::detail {
namespace {

using test::is_near;

constexpr float quarter_turn = pi<float> / 2;

TEST(RotateEuler, TurnsByRollThenPitchThenYaw) {
    EXPECT_TRUE(is_near(rotate_euler({0, 0, 1}, {0, quarter_turn, 0}), {1, 0, 0}));
    EXPECT_TRUE(is_near(rotate_euler({0, 1, 0}, {quarter_turn, 0, 0}), {0, 0, 1}));
    EXPECT_TRUE(is_near(rotate_euler({1, 0, 0}, {0, 0, quarter_turn}), {0, 1, 0}));
    EXPECT_TRUE(is_near(rotate_euler({1, 2, 3}, {quarter_turn, quarter_turn, quarter_turn}), {1, -3, 2}));
}

TEST(Solid, GivesDistancesAndNormals) {
    const Solid box({.width = 2, .height = 4, .depth = 6}, Space::xyz);
    EXPECT_DOUBLE_EQ(box.nearest({4, 6, 0}).distance, 5);
    EXPECT_TRUE(is_near(box.nearest({4, 6, 0}).normal, {0.6, 0.8, 0}));
    EXPECT_DOUBLE_EQ(box.nearest({0, 0, -2.5F}).distance, -0.5);
    const Solid cylinder({.primitive = Primitive::cylinder, .height = 4, .radius = 1}, Space::xyz);
    EXPECT_DOUBLE_EQ(cylinder.nearest({0, -6, 4}).distance, 5);
    const Solid capsule({.primitive = Primitive::capsule, .height = 4, .radius = 1}, Space::xyz);
    EXPECT_DOUBLE_EQ(capsule.nearest({0, 3, 0}).distance, 1);
    EXPECT_DOUBLE_EQ(capsule.nearest({3, 5, 0}).distance, 4);
}

TEST(Solid, CountsByItsFootprintInAPlane) {
    const Shape overhead{.primitive = Primitive::cylinder, .position = {10, 50, 0}, .radius = 1};
    const CastRequest request{{}, {1, 0, 0}, 20, 0.5F};
    EXPECT_FALSE(Solid(overhead, Space::xyz).cast(request));
    const auto hit = Solid(overhead, Space::xz).cast(request);
    ASSERT_TRUE(hit);
    EXPECT_FLOAT_EQ(hit->distance, 8.5F);
    EXPECT_TRUE(is_near(hit->normal, {-1, 0, 0}));
}

TEST(Solid, HitsAtZeroFromInsideUnlessLeaving) {
    const Solid box({}, Space::xyz);
    EXPECT_EQ(box.cast({{0.4F, 0, 0}, {-1, 0, 0}, 5, 0}).value().distance, 0);
    EXPECT_EQ(box.cast({{0.4F, 0, 0}, {0, 0, 1}, 5, 0}).value().distance, 0);
    EXPECT_FALSE(box.cast({{0.4F, 0, 0}, {1, 0, 0}, 5, 0}));
}

TEST(Solid, WithoutThicknessStillHasEnds) {
    for (const Space space : test::all_spaces) {
        const Solid sheet({.width = 0, .height = 2, .depth = 2}, space);
        EXPECT_FLOAT_EQ(sheet.cast({{-3, 0, 0}, {1, 0, 0}, 9, 0}).value().distance, 3);
        EXPECT_FALSE(sheet.contains({0, 2, 2}));
    }
}

TEST(Solid, IsEnteredOnceAtAnySpeed) {
    const Solid goal({.position = {12, 0, 0}, .depth = 4}, Space::xz);
    EXPECT_FALSE(goal.is_entered({10, 3, 0}, {11.4F, 3, 0}));
    EXPECT_TRUE(goal.is_entered({11.4F, 3, 0}, {11.5F, 3, 0}));
    EXPECT_FALSE(goal.is_entered({11.5F, 3, 0}, {11.6F, 3, 0}));
    EXPECT_TRUE(goal.is_entered({0, 0, 0}, {100, 0, 0}));
    EXPECT_FALSE(goal.is_entered({0, 0, 2.1F}, {100, 0, 2.1F}));
}

// A footprint is the shadow of the solid: its distance is the least along the third axis.
TEST(Solid, FootprintIsTheShadowOfTheShape) {
    test::Sampler sampler(1);
    for (int trial = 0; trial < 2000; ++trial) {
        const Shape shape = test::random_shape(sampler, 1);
        const Space space = trial % 2 == 0 ? Space::xz : Space::xy;
        const Vec3 third = space == Space::xz ? Vec3{0, 1, 0} : Vec3{0, 0, 1};
        const Vec3 point = sampler.point(4);
        const Solid whole(shape, Space::xyz);
        const auto distance_at = [&](float along) { return whole.nearest(point + third * along).distance; };
        float low = -12;
        float high = 12;
        while (high - low > 1e-5F) {
            const float step = (high - low) / 3;
            if (distance_at(low + step) < distance_at(high - step)) {
                high -= step;
            } else {
                low += step;
            }
        }
        const Nearest flat = Solid(shape, space).nearest(point);
        ASSERT_NEAR(max(flat.distance, 0), max(distance_at(low), 0), 1e-4) << trial;
        ASSERT_NEAR(length(flat.normal), 1, 1e-9);
        ASSERT_EQ(dot(flat.normal, to_double(third)), 0);
    }
}

/// Where a ball that moves in small steps first overlaps, or a negative number.
float march(const Solid& solid, const CastRequest& request, float step) {
    for (int i = 0; static_cast<float>(i) * step <= request.max_distance; ++i) {
        const float along = static_cast<float>(i) * step;
        if (solid.nearest(request.origin + request.direction * along).distance < request.radius) return along;
    }
    return -1;
}

TEST(Solid, CastAgreesWithAMarch) {
    test::Sampler sampler(2);
    int hits = 0;
    for (int trial = 0; trial < 1500; ++trial) {
        const Space space = test::all_spaces[trial % 3];
        const Solid solid(test::random_shape(sampler, 1), space);
        const Vec3 origin = sampler.point(6);
        const Vec3 direction = unit(in_space(sampler.point(3) - origin, space));
        const CastRequest request{origin, direction, 8, trial % 2 == 0 ? 0 : sampler.between(0, 1)};
        const float marched = march(solid, request, 0.02F);
        if (marched == 0) continue;
        const auto hit = solid.cast(request);
        ASSERT_TRUE(hit || marched < 0) << trial;
        if (!hit) continue;
        ++hits;
        const Vec3 center = origin + direction * hit->distance;
        if (marched > 0) {
            ASSERT_NEAR(hit->distance, marched, 0.0201) << trial;
        }
        ASSERT_NEAR(solid.nearest(center).distance, request.radius, 1e-5) << trial;
        ASSERT_NEAR(solid.nearest(center + hit->normal).distance, request.radius + 1, 1e-4) << trial;
        ASSERT_LT(dot(hit->normal, direction), 0);
        ASSERT_TRUE(overlap(solid.bounds(), box_around(in_space(center, space), request.radius + 1e-5F)));
    }
    EXPECT_GT(hits, 400);
}

}  // namespace
}  // namespace veer::detail
