#include "spatial/collider_set.hpp"

#include <vector>

#include "spatial/random_shapes.hpp"
#include "support/vectors.hpp"

namespace veer::detail {
namespace {

using test::is_near;

/// A shape's owner and key are its index.
ColliderSet set_of(const std::vector<Shape>& shapes, Space space = Space::xz, bool reversed = false) {
    ColliderSet set;
    set.clear(space);
    const auto count = static_cast<std::uint32_t>(shapes.size());
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t index = reversed ? count - 1 - i : i;
        set.add(shapes[index], index, index);
    }
    set.build();
    return set;
}

std::vector<Shape> random_shapes(test::Sampler& sampler, int count, float reach) {
    std::vector<Shape> shapes(count);
    for (Shape& shape : shapes) {
        shape = test::random_shape(sampler, reach);
    }
    return shapes;
}

/// The distance to the nearest shape, up to 10.
double clearance(const ColliderSet& set, Vec3 point) {
    double least = 10;
    set.visit_near(point, 10, ColliderSet::no_owner,
                   [&](const OwnedSolid&, const Nearest& nearest) { least = min(least, nearest.distance); });
    return least;
}

/// The set's casts alone, as a host with its own physics would offer them.
auto host_cast(const ColliderSet& set) {
    return [&set](const CastRequest& request) -> std::optional<CastHit> {
        const auto first = set.cast(request);
        if (!first) return std::nullopt;
        return first->hit;
    };
}

Slide slide_by(bool host, const ColliderSet& set, const SlideRequest& request) {
    return host ? slide(host_cast(set), request) : set.slide(request);
}

const Shape thin_wall{.position = {5, 0, 0}, .width = 0.3F, .height = 4000, .depth = 4000};

TEST(ColliderSet, EmptyStopsNothing) {
    const ColliderSet set;
    EXPECT_FALSE(set.cast({{}, {1, 0, 0}, 5, 1}));
    EXPECT_TRUE(is_near(set.slide({{}, {1, 0, 2}, 1}).position, {1, 0, 2}, 0));
}

TEST(ColliderSet, BreaksTiesByKeyAndIgnoresAnOwner) {
    for (const bool reversed : {false, true}) {
        const ColliderSet set = set_of({thin_wall, thin_wall, thin_wall}, Space::xz, reversed);
        EXPECT_EQ(set.cast({{}, {1, 0, 0}, 9, 0}).value().owner, 0U);
        EXPECT_EQ(set.cast({{}, {1, 0, 0}, 9, 0}, 0).value().owner, 1U);
    }
}

void expect_same_as_scan(const ColliderSet& set, const std::vector<Solid>& solids,
                         const CastRequest& request) {
    std::optional<ColliderHit> expected;
    int expected_near = 0;
    for (std::uint32_t i = 0; i < solids.size(); ++i) {
        const auto hit = solids[i].cast(request);
        if (hit && (!expected || hit->distance < expected->hit.distance)) expected = ColliderHit{*hit, i};
        if (solids[i].nearest(request.origin).distance <= 2) ++expected_near;
    }
    int visited = 0;
    set.visit_near(request.origin, 2, ColliderSet::no_owner, [&](const auto&, const auto&) { ++visited; });
    EXPECT_EQ(visited, expected_near);
    const auto actual = set.cast(request);
    ASSERT_EQ(actual.has_value(), expected.has_value());
    if (!actual) return;
    EXPECT_EQ(actual->owner, expected->owner);
    EXPECT_EQ(actual->hit.distance, expected->hit.distance);
}

TEST(ColliderSet, AgreesWithALinearScan) {
    test::Sampler sampler(3);
    for (int scene = 0; scene < 6; ++scene) {
        const Space space = test::all_spaces[scene % 3];
        const float reach = space == Space::xyz ? 15 : 40;
        std::vector<Shape> shapes = random_shapes(sampler, 200, reach);
        if (scene >= 3) shapes.back().position = {1e7F, 0, 0};
        std::vector<Solid> solids;
        solids.reserve(shapes.size());
        for (const Shape& shape : shapes) {
            solids.emplace_back(shape, space);
        }
        const ColliderSet set = set_of(shapes, space, true);
        for (int trial = 0; trial < 500; ++trial) {
            const Vec3 direction = trial % 5 == 0 ? Vec3{-1, 0, 0} : unit(sampler.point(1));
            const float radius = trial % 2 == 0 ? 0 : 0.5F;
            expect_same_as_scan(set, solids,
                                {sampler.point(reach + 5), direction, trial % 3 == 0 ? 60.0F : 1, radius});
        }
    }
}

TEST(Slide, NeverCrossesAThinWallAndKeepsItsPaceAlongIt) {
    const ColliderSet set = set_of({thin_wall});
    for (const bool host : {false, true}) {
        for (const float step : {5.0F / 240, 5.0F / 60, 30.0F / 60, 300.0F / 30}) {
            Vec3 position{3, 7, 0};
            for (int tick = 0; tick < 150; ++tick) {
                position = slide_by(host, set, {position, {step, 0, step}, 0.5F, 0.1F}).position;
                ASSERT_LE(position.x, 4.35F);
            }
            EXPECT_TRUE(is_near(position, {4.35F, 7, 150 * step}, 0.01));
        }
    }
}

TEST(Slide, KeepsItsPaceAlongATurnedWallFarFromTheOrigin) {
    const Shape wall{.position = {3000, 0, 3000}, .rotation = {0, 0.5F, 0}, .depth = 900};
    const ColliderSet set = set_of({wall});
    const Vec3 normal = to_float(rotate_euler({1, 0, 0}, wall.rotation));
    const Vec3 along = to_float(rotate_euler({0, 0, 1}, wall.rotation));
    for (const float pressure : {0.0F, 0.05F}) {
        Vec3 position = wall.position + normal;
        for (int tick = 0; tick < 3000; ++tick) {
            const Vec3 next = set.slide({position, along * 0.1F - normal * pressure, 0.5F, 0.1F}).position;
            ASSERT_NEAR(dot(next - position, along), 0.1, 0.001) << tick;
            ASSERT_GE(clearance(set, next), 0.5) << tick;
            position = next;
        }
    }
}

TEST(Slide, RestsInACornerAndRunsAlongACrease) {
    const Shape slanted{.rotation = {0, 0.4F, 0}, .width = 0.3F, .height = 400, .depth = 400};
    for (const bool host : {false, true}) {
        for (const float climb : {0.0F, 0.05F}) {
            const ColliderSet set = set_of({thin_wall, slanted}, Space::xyz);
            Slide state{{3, 0, 0}};
            for (int tick = 0; tick < 200; ++tick) {
                const Vec3 before = state.position;
                state = slide_by(host, set, {before, {0.02F, climb, 0.1F}, 0.5F, 0.1F});
                if (tick < 150) continue;
                ASSERT_TRUE(is_near(state.position, before + Vec3{0, climb, 0}, 3e-5));
                ASSERT_TRUE(is_near(state.contacts.clip({2, climb, 10}), {0, climb, 0}));
            }
        }
    }
}

TEST(Slide, PassesACorridorOfItsOwnWidthAndSeamsBetweenTiles) {
    std::vector<Shape> tiles(20);
    for (int i = 0; i < 20; ++i) {
        tiles[i].position = {static_cast<float>(i), 0, 1};
    }
    const auto walk = [](const ColliderSet& set) {
        Vec3 position;
        for (int tick = 0; tick < 100; ++tick) {
            position = set.slide({position, {0.1F, 0, 0.05F}, 0.5F, 0.1F}).position;
        }
        return position;
    };
    EXPECT_TRUE(is_near(walk(set_of(tiles)), {10, 0, 0}, 0.02));
    const Shape left{.position = {0, 0, 1}, .width = 50};
    const Shape right{.position = {0, 0, -1}, .width = 50};
    EXPECT_TRUE(is_near(walk(set_of({left, right})), {10, 0, 0}, 0.02));
}

/// Walks for 100 ticks of at most 0.1, and gives the clearance at the end.
double clearance_after_escape(bool host, const ColliderSet& set, Vec3 position, Vec3 wish) {
    for (int tick = 0; tick < 100; ++tick) {
        const Vec3 next = slide_by(host, set, {position, wish, 0.5F, 0.1F}).position;
        EXPECT_LE(distance(position, next), 0.102F);
        position = next;
    }
    return clearance(set, position);
}

TEST(Slide, WalksOutAtABoundedPace) {
    const ColliderSet rock = set_of({{.primitive = Primitive::sphere, .radius = 3}});
    EXPECT_GE(clearance_after_escape(false, rock, {}, {}), 0.5);
    EXPECT_GE(clearance_after_escape(false, rock, {1, 0, 0}, {-0.1F, 0, 0}), 0.5);
    EXPECT_GE(clearance_after_escape(true, rock, {1, 0, 0}, {-0.1F, 0, 0}), 0.5);
    const ColliderSet seam = set_of(
        {{.position = {-3, 0, 0}, .width = 6, .depth = 6}, {.position = {3, 0, 0}, .width = 6, .depth = 6}});
    EXPECT_GE(clearance_after_escape(false, seam, {0.1F, 0, 0}, {}), 0.5);
}

TEST(Slide, WalksOutOfRandomHeaps) {
    test::Sampler sampler(4);
    for (int trial = 0; trial < 300; ++trial) {
        const ColliderSet set = set_of(random_shapes(sampler, 6, 2), test::all_spaces[trial % 3]);
        EXPECT_GE(clearance_after_escape(false, set, sampler.point(1), {}), 0.499) << trial;
    }
}

TEST(Slide, AndBounceEnterNothingInRandomScenes) {
    test::Sampler sampler(5);
    int contacts = 0;
    for (int trial = 0; trial < 150; ++trial) {
        const Space space = test::all_spaces[trial % 3];
        const ColliderSet set = set_of(random_shapes(sampler, space == Space::xyz ? 80 : 25, 8), space);
        Vec3 position = sampler.point(8);
        if (clearance(set, position) < 0.51) continue;
        Bounce ball{position, {}};
        for (int tick = 0; tick < 100; ++tick) {
            const Vec3 wish =
                in_space(sampler.point(4) - position * 0.2F, space) * (trial % 2 == 0 ? 5 : 0.1F);
            const Slide moved = set.slide({position, wish, 0.5F});
            ASSERT_LE(distance(position, moved.position), length(wish) + 0.002F);
            position = moved.position;
            contacts += moved.contacts.count();
            ball = set.bounce({ball.position, wish, 1, 0.5F, 0.5F});
            ASSERT_GE(clearance(set, position), 0.5) << trial;
            ASSERT_GE(clearance(set, ball.position), 0.5) << trial;
            ASSERT_LE(length(ball.velocity), length(wish) * 1.0001F);
        }
    }
    EXPECT_GT(contacts, 1000);
}

TEST(Slide, IsMirrorSymmetric) {
    const ColliderSet set = set_of({{.primitive = Primitive::sphere, .position = {5, 0, 0}, .radius = 3}});
    Vec3 left{0, 0, 1};
    Vec3 right{0, 0, -1};
    for (int tick = 0; tick < 200; ++tick) {
        left = set.slide({left, {0.1F, 0, 0}, 0.5F}).position;
        right = set.slide({right, {0.1F, 0, 0}, 0.5F}).position;
        ASSERT_TRUE(is_near(left, {right.x, 0, -right.z}, 0));
    }
    EXPECT_GT(left.x, 10);
}

TEST(Bounce, ReturnsAShareOfTheSpeedIntoTheWall) {
    const ColliderSet set = set_of({thin_wall});
    const BounceRequest request{{0.35F, 2, 0}, {8, 0, 3}, 1, 0.5F, 0.25F};
    for (const Bounce& ball : {set.bounce(request), bounce(host_cast(set), request)}) {
        EXPECT_TRUE(is_near(ball.velocity, {-2, 0, 3}));
        EXPECT_TRUE(is_near(ball.position, {3.35F, 2, 3}, 0.002));
    }
    EXPECT_TRUE(is_near(set.bounce({{0.35F, 0, 0}, {8, 0, 3}, 1, 0.5F, 0}).position, {4.35F, 0, 3}, 0.002));
}

}  // namespace
}  // namespace veer::detail
