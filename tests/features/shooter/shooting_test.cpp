#include "veer/shooting.hpp"

#include <cmath>
#include <limits>
#include <numbers>

#include "support/result.hpp"
#include "support/vectors.hpp"
#include "veer/random.hpp"

namespace veer {
namespace {

using test::fails_with;

constexpr double half_turn = std::numbers::pi;
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

testing::AssertionResult is_at(const Result<Vec2d>& result, double x, double y) {
    if (!result) return testing::AssertionFailure() << result.error().message();
    return test::is_near(*result, {x, y}, 1e-6);
}

TEST(Shooting, PathsSwingByTheirAmplitudeAtTheirFrequency) {
    PatternOptions<Vec2d> path{.direction = {3, 0}, .speed = 10, .amplitude = 4, .frequency = 0.25};
    EXPECT_TRUE(is_at(pattern_offset(1, path), 10, 0));
    path.pattern = PatternKind::sine;
    EXPECT_TRUE(is_at(pattern_offset(0.5, path), 5, 4 * std::sqrt(0.5)));
    EXPECT_TRUE(is_at(pattern_offset(4e6 + 3, path), 4e7 + 30, -4));
    path.pattern = PatternKind::zigzag;
    EXPECT_TRUE(is_at(pattern_offset(0.5, path), 5, 2));
    EXPECT_TRUE(is_at(pattern_offset(2.5, path), 25, -2));
    path.phase = half_turn / 2;
    EXPECT_TRUE(is_at(pattern_offset(0, path), 0, 0));
    EXPECT_TRUE(is_at(pattern_offset(2, path), 20, -8));
}

TEST(Shooting, WavesStandInTheirFormation) {
    const auto place = [](WaveFormation formation, int index) {
        return wave_offset<Vec2d>(index, {formation, 5, 10, {1, 0}});
    };
    EXPECT_TRUE(is_at(place(WaveFormation::line, 0), 0, -20));
    EXPECT_TRUE(is_at(place(WaveFormation::line, 3), 0, 10));
    EXPECT_TRUE(is_at(place(WaveFormation::stagger, 3), -10, 10));
    EXPECT_TRUE(is_at(place(WaveFormation::stagger, 4), 0, 20));
    EXPECT_TRUE(is_at(place(WaveFormation::wedge, 0), 0, 0));
    EXPECT_TRUE(is_at(place(WaveFormation::wedge, 3), -20, 20));
    EXPECT_TRUE(is_at(place(WaveFormation::wedge, 4), -20, -20));
    EXPECT_TRUE(is_at(place(WaveFormation::serpent, 4), -40, 0));
}

TEST(Shooting, VolleysFanOutRingAndSpin) {
    const Vec2d aim{5, 0};
    EXPECT_TRUE(is_at(shot_direction(aim, {}, 0), 1, 0));
    EXPECT_TRUE(is_at(shot_direction(aim, {.count = 3, .arc = 1}, 0), std::cos(0.5), -std::sin(0.5)));
    EXPECT_TRUE(is_at(shot_direction(aim, {.count = 3, .arc = 1}, 1), 1, 0));
    EXPECT_TRUE(is_at(shot_direction(aim, {.shape = VolleyShape::ring, .count = 4}, 3), 0, -1));
    EXPECT_TRUE(is_at(shot_direction(aim, {.spin = 0.25F}, 0, 1001), std::cos(250.25), std::sin(250.25)));
}

TEST(Shooting, HomingKeepsItsSpeedAndItsTurnLimit) {
    EXPECT_TRUE(is_at(home_missile<Vec2d>({}, {2, 0}, {0, 9}, 0.1), 2 * std::cos(0.1), 2 * std::sin(0.1)));
    EXPECT_TRUE(is_at(home_missile<Vec2d>({}, {2, 0}, {0, 9}, 2), 0, 2));
    EXPECT_TRUE(is_at(home_missile<Vec2d>({}, {2, 0}, {}, 2), 2, 0));
    EXPECT_NEAR(home_missile<Vec2d>({}, {2, 0}, {-9, 0}, 0.1)->x, 2 * std::cos(0.1), 1e-9);
}

TEST(Shooting, SweptHitFindsTheFirstTouchAtAnyScale) {
    for (const double scale : {1e-200, 1.0, 1e307}) {
        const MovingBall<Vec2d> missile{{-10 * scale, 0}, {10 * scale, 0}, 2 * scale};
        const Vec2d aside{0, 3 * scale};
        EXPECT_NEAR(swept_hit<Vec2d>(missile, {aside, aside, 3 * scale})->value(), 0.3, 1e-12);
        EXPECT_FALSE(*swept_hit<Vec2d>(missile, {aside, aside, 0.9 * scale}));
        EXPECT_EQ(*swept_hit(missile, missile), 0);
    }
}

TEST(Shooting, SweptHitAgreesWithSmallSteps) {
    Random random(6);
    const auto point = [&] { return Vec3d{10 * random(), 10 * random(), 4 * random()}; };
    int hits = 0;
    for (int trial = 0; trial < 300; ++trial) {
        const MovingBall<Vec3d> a{point(), point(), random()};
        const MovingBall<Vec3d> b{point(), point(), 1 + random()};
        std::optional<double> expected;
        for (int step = 1000; step >= 0; --step) {
            const Vec3d gap = a.from - b.from + ((a.to - a.from) - (b.to - b.from)) * (step / 1000.0);
            if (std::hypot(gap.x, gap.y, gap.z) <= a.radius + b.radius) expected = step / 1000.0;
        }
        EXPECT_NEAR(swept_hit(a, b)->value_or(-1), expected.value_or(-1), 0.001);
        hits += expected ? 1 : 0;
    }
    EXPECT_GT(hits, 50);
}

TEST(Shooting, FlightFailsOnlyWhenItsEndCannotBeRepresented) {
    EXPECT_TRUE(is_at(missile_position<Vec2d>({1, 2}, {3, -4}, 0.5), 2.5, 0));
    EXPECT_EQ(missile_position<Vec2d>({-1e308, 0}, {1e308, 0}, 2)->x, 1e308);
    EXPECT_TRUE(fails_with(missile_position<Vec2>({}, {1e30F, 0}, 1e10), "too large"));
}

TEST(Shooting, BadInputNamesItsPlace) {
    EXPECT_TRUE(fails_with(pattern_offset<Vec2>(1, {.direction = {}}), "options.direction"));
    EXPECT_TRUE(fails_with(pattern_offset<Vec3>(1, {.amplitude = -1}), "options.amplitude"));
    EXPECT_TRUE(fails_with(pattern_offset<Vec2>(not_a_number, {}), "seconds"));
    EXPECT_TRUE(fails_with(wave_offset<Vec2>(1, {}), "index"));
    EXPECT_TRUE(fails_with(shot_direction(Vec2{}, {}, 0), "aim"));
    EXPECT_TRUE(fails_with(shot_direction(Vec2{1, 0}, {.count = 0}, 0), "index"));
    EXPECT_TRUE(fails_with(home_missile<Vec2>({}, {}, {}, -1), "max_angle"));
    EXPECT_TRUE(fails_with(swept_hit<Vec2d>({}, {.to = {0, not_a_number}}), "second.to.y"));
}

TEST(Shooting, OverflowsOnlyIfTheResultDoes) {
    // A swing from one side to the other is twice the amplitude, which is too long but for its slant.
    const PatternOptions<Vec2d> swing{PatternKind::sine, {3, 4}, 0, 1e308, 1, -half_turn / 2};
    EXPECT_TRUE(test::is_near(*pattern_offset(0.5, swing), {-1.6e308, 1.2e308}, 1e295));
    // 1.9e308 ahead along x, and 0.2e308 back by the swing.
    const PatternOptions<Vec2d> slant{PatternKind::sine, {4, 3}, 0.95e308, 1e308 / 3, 0.1, 0};
    EXPECT_TRUE(test::is_near(*pattern_offset(2.5, slant), {1.7e308, 1.425e308 + 0.8e308 / 3}, 1e295));

    const Vec2d fast{1.5e308, 1.5e308};
    EXPECT_TRUE(test::is_near(*home_missile(Vec2d{}, fast, Vec2d{-1, 1}, 2.0), {-1.5e308, 1.5e308}, 1e295));
    EXPECT_TRUE(fails_with(home_missile(Vec2d{}, fast, Vec2d{0, 1}, 2.0), "too large"));
}

}  // namespace
}  // namespace veer
