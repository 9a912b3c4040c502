#include "veer/monster.hpp"

#include <vector>

#include "support/result.hpp"
#include "support/sampler.hpp"
#include "support/vectors.hpp"

namespace veer {
namespace {

using test::fails_with;
using test::is_near;

/// Runs a weapon that fires every `numerator / denominator` seconds, with its times given as T.
/// Fails the test on the first tick whose count is not exact.
template <class T>
std::int64_t shots_fired(std::int64_t numerator, std::int64_t denominator, std::int64_t rate, int ticks) {
    const T interval = static_cast<T>(numerator) / static_cast<T>(denominator);
    double cooldown = 0;
    std::int64_t shots = 0;
    for (std::int64_t tick = 1; tick <= ticks; ++tick) {
        const CooldownStep step = *step_cooldown(cooldown, interval, 1 / static_cast<T>(rate));
        cooldown = step.cooldown;
        shots += step.shots;
        if (cooldown <= 0 || shots != (tick - 1) * denominator / (rate * numerator) + 1) {
            ADD_FAILURE() << interval << " s at " << rate << " Hz, tick " << tick;
            break;
        }
    }
    return shots;
}

TEST(Cooldown, CarriesOvershoot) {
    EXPECT_EQ(shots_fired<float>(1, 10, 60, 3600), 600);
    EXPECT_EQ(shots_fired<double>(1, 2, 30, 1800), 120);
    EXPECT_EQ(shots_fired<float>(1, 100, 60, 600), 999);
    EXPECT_EQ(step_cooldown(0, 0, 0.1)->shots, 0);
}

TEST(Cooldown, IsExactAtAnyTickRate) {
    for (int rate = 15; rate <= 240; ++rate) {
        for (const int thousandths : {1, 100, 123, 700, 2300}) {
            shots_fired<float>(thousandths, 1000, rate, 600);
            shots_fired<double>(thousandths, 1000, rate, 600);
        }
        shots_fired<float>(1, 3, rate, 600);
    }
}

TEST(Cooldown, DoesNotDriftInThreeHours) {
    EXPECT_EQ(shots_fired<float>(1, 10, 60, 648'000), 108'000);
    EXPECT_EQ(shots_fired<double>(3600, 1, 60, 648'001), 4);
}

TEST(Cooldown, CountsAFirstWaitDownAndStopsAtZero) {
    const CooldownStep waiting = *step_cooldown(0.2F, 1, 0.1F);
    EXPECT_EQ(waiting.shots, 0);
    EXPECT_EQ(waiting.cooldown, 0.1);
    EXPECT_EQ(step_cooldown(waiting.cooldown, 1, 0.1F)->shots, 1);
    EXPECT_EQ(step_cooldown(0.05, 0, 0.1)->cooldown, 0);
}

TEST(Cooldown, NamesBadInput) {
    EXPECT_TRUE(fails_with(step_cooldown(-1, 1, 0.1), "cooldown"));
    EXPECT_TRUE(fails_with(step_cooldown(0, 1e-9, 0.1), "interval"));
    EXPECT_TRUE(fails_with(step_cooldown(0, 1e8, 0.1), "interval"));
    EXPECT_TRUE(fails_with(step_cooldown(0, 1, detail::infinity<double>), "dt"));
}

TEST(NearestTarget, KeepsItsTargetWithinTheMargin) {
    std::vector<TargetCandidate<Vec2>> players{{7, {10, 0}}, {3, {-10, 0}}};
    EXPECT_EQ(*nearest_target(Vec2{}, players), 3U);
    EXPECT_EQ(*nearest_target(Vec2{0.005F, 0}, players), 7U);
    EXPECT_EQ(*nearest_target(Vec2{0.005F, 0}, players, {.current = 3}), 3U);
    EXPECT_EQ(*nearest_target(Vec2{1, 0}, players, {.current = 3}), 7U);
    EXPECT_EQ(*nearest_target(Vec2{1, 0}, players, {.current = 99}), 7U);
    EXPECT_EQ(*nearest_target(Vec2{}, {}, {.current = 3}), std::nullopt);
    EXPECT_TRUE(fails_with(nearest_target(Vec2{}, players, {.retarget_margin = -1}), "retarget_margin"));
    players[1].position.x = detail::infinity<float>;
    EXPECT_TRUE(fails_with(nearest_target(Vec2{}, players), "candidates[1].position.x"));
}

TEST(NearestTarget, TellsApartDistancesThatOverflow) {
    const Vec2d position{-1.5e308, 0};
    const TargetCandidate<Vec2d> candidates[] = {{1, {1.5e308, 0}}, {2, {1e308, 0}}};
    EXPECT_EQ(*nearest_target(position, candidates, {}), 2U);
    EXPECT_EQ(*nearest_target(position, candidates, {.current = 1, .retarget_margin = 0.4e308}), 2U);
    EXPECT_EQ(*nearest_target(position, candidates, {.current = 1, .retarget_margin = 0.6e308}), 1U);
}

TEST(LaunchMissile, FliesLeftByDefault) {
    const auto missile = *launch_missile<Vec2>({.id = 4, .position = {100, 50}, .rotation = 2});
    EXPECT_EQ(missile.owner, 4U);
    EXPECT_TRUE(is_near(missile.position, {120, 50}, 0));
    EXPECT_TRUE(is_near(missile.velocity, {-200, 0}, 0));
    EXPECT_EQ(missile.rotation, 2);
    EXPECT_EQ(missile.damage, 10);
    EXPECT_EQ(missile.lifetime, 3);
    EXPECT_FALSE(missile.from_player);
}

TEST(LaunchMissile, AimsFromTheMuzzle) {
    const Shooter<Vec3d> shooter{.target = {{{60, 0, 0}, {0, 0, 3}}}};
    EXPECT_TRUE(is_near(launch_missile(shooter, {.aim = Aim::direct, .speed = 5})->velocity, {5, 0, 0}));
    EXPECT_TRUE(is_near(launch_missile(shooter, {.aim = Aim::lead, .speed = 5})->velocity, {4, 0, 3}));
    EXPECT_TRUE(is_near(launch_missile(shooter, {.aim = Aim::lead, .speed = 2})->velocity, {2, 0, 0}));
    EXPECT_TRUE(is_near(launch_missile(shooter, {.aim = Aim::forward, .speed = 5})->velocity, {-5, 0, 0}));
    EXPECT_TRUE(is_near(launch_missile(shooter, {.muzzle_offset = {60, 0, 0}})->direction, {-1, 0, 0}));
}

TEST(LaunchMissile, NamesBadInput) {
    EXPECT_TRUE(fails_with(launch_missile<Vec2>({}, {.direction = {0, 0}}), "options.direction"));
    EXPECT_TRUE(fails_with(launch_missile<Vec2>({}, {.lifetime = -1}), "options.lifetime"));
    EXPECT_TRUE(fails_with(launch_missile<Vec2>({}, {.aim = static_cast<Aim>(9)}), "options.aim"));
    EXPECT_TRUE(fails_with(launch_missile<Vec2>({.position = {3e38F, 0}}, {.muzzle_offset = {3e38F, 0}}),
                           "too large"));
}

}  // namespace
}  // namespace veer
