#include "world/steering/screening.hpp"

#include <gtest/gtest.h>

#include "spatial/random_shapes.hpp"

namespace veer::detail {
namespace {

/// Those of a chunk of balls that the screen keeps, when each moves by its vector.
SlotMask screened(const ColliderSet& colliders, const Balls& balls, const Vec3* moves, Simd simd) {
    BoxColumn boxes;
    VEER_KERNEL(simd, box_moves)(balls, moves, 1, boxes);
    return places_near_colliders(colliders, boxes, balls.count, simd);
}

TEST(Screening, KeepsEveryBallThatMeetsASolid) {
    test::Sampler sampler(1);
    int hits = 0;
    for (int trial = 0; trial < 300; ++trial) {
        const Space space = test::all_spaces[trial % 3];
        const Vec3 middle = sampler.point(trial % 2 == 0 ? 0 : 1e4F);
        ColliderSet colliders;
        colliders.clear(space);
        for (std::uint32_t index = 0; index < 30; ++index) {
            Shape shape = test::random_shape(sampler, 15);
            shape.position = shape.position + middle;
            colliders.add(shape, index, index);
        }
        colliders.build();

        std::array<Vec3, chunk_size> positions;
        std::array<Vec3, chunk_size> moves;
        Radii radii;
        for (std::uint32_t place = 0; place < chunk_size; ++place) {
            positions[place] = middle + sampler.point(15);
            moves[place] = in_space(sampler.point(place % 4 == 0 ? 1e-3F : 3), space);
            radii[place] = place % 3 == 0 ? 0 : sampler.between(0, 1);
        }
        SlotMask meeting = 0;
        for (std::uint32_t place = 0; place < chunk_size; ++place) {
            if (!colliders.cast({positions[place], unit(moves[place]), length(moves[place]), radii[place]}))
                continue;
            meeting |= only(place);
            ++hits;
        }
        for (const Simd simd : {Simd::scalar, best_simd()}) {
            const Balls balls{positions.data(), radii.data(), chunk_size, space};
            ASSERT_EQ(screened(colliders, balls, moves.data(), simd) & meeting, meeting) << "trial " << trial;
        }
    }
    EXPECT_GT(hits, 1000);
}

TEST(Screening, ClearsABallWhoseBoxAloneMeetsASolid) {
    ColliderSet colliders;
    colliders.clear(Space::xyz);
    colliders.add({.primitive = Primitive::sphere, .radius = 1}, 0, 0);
    // A lone solid would fill a fine grid with more entries than the screen looks at.
    colliders.add({.primitive = Primitive::sphere, .position = {40, 0, 40}, .radius = 1}, 1, 1);
    colliders.build();
    // They pass the center at 1.41 and at 1.56, with a radius of 0.5.
    const Vec3 positions[] = {{-1, 0, 3}, {-0.8F, 0, 3}};
    const Vec3 moves[] = {{4, 0, -4}, {4, 0, -4}};
    Radii radii;
    radii.fill(0.5F);
    EXPECT_EQ(screened(colliders, {positions, radii.data(), 2, Space::xyz}, moves, best_simd()), only(0));
}

}  // namespace
}  // namespace veer::detail
