// The built-in scenes `match` and `squad`.

#include <algorithm>
#include <cmath>

#include "scene/scenes.hpp"

namespace veer::test {
namespace {

constexpr int matches = 50;

float gap(Vec3 a, Vec3 b) {
    return std::hypot(a.x - b.x, a.z - b.z);
}

/// Totals over some matches. Red plays to the right.
struct Season {
    int goals = 0;
    int own_goals = 0;
    int red_wins = 0;
    int blue_wins = 0;
    int longest_rest = 0;  ///< Ticks for which the ball stayed within its radius of one point.
    int ticks_outside = 0;

    void play(const SceneOptions& options) {
        World world = load(find_builtin_scene("match")->text, options);
        const std::uint32_t ball = entity(world, "Ball").index;
        const std::uint32_t players[] = {entity(world, "Red#0").index, entity(world, "Red#1").index,
                                         entity(world, "Blue#0").index, entity(world, "Blue#1").index};
        int red_lead = 0;
        Vec3 mark;
        int rest = 0;
        for (int tick = 0; tick < 180 * 60; ++tick) {
            ASSERT_TRUE(world.step());
            red_lead += count_goals(world);
            const Vec3* positions = world.positions().data();
            rest = gap(positions[ball], mark) > 0.5F ? 0 : rest + 1;
            if (rest == 0) mark = positions[ball];
            longest_rest = std::max(longest_rest, rest);
            for (const std::uint32_t player : players) {
                ticks_outside +=
                    std::abs(positions[player].x) > 12.5F || std::abs(positions[player].z) > 7.5F ? 1 : 0;
            }
        }
        red_wins += red_lead > 0 ? 1 : 0;
        blue_wins += red_lead < 0 ? 1 : 0;
    }

    /// Red's goals less Blue's in the last step.
    int count_goals(const World& world) {
        int red_lead = 0;
        for (const Event& event : world.events()) {
            const auto* goal = std::get_if<GoalScored>(&event);
            if (goal == nullptr) continue;
            const bool is_for_red = world.text(goal->goal.id) == "GoalRight";
            ++goals;
            own_goals +=
                world.text(goal->last_touched_by.id).starts_with(is_for_red ? "Red" : "Blue") ? 0 : 1;
            red_lead += is_for_red ? 1 : -1;
        }
        return red_lead;
    }
};

Season play_season(std::uint64_t first_seed, int count, const std::vector<std::string>& overrides = {}) {
    Season season;
    for (int match = 0; match < count; ++match) {
        season.play({.seed = first_seed + static_cast<std::uint64_t>(match), .overrides = overrides});
    }
    EXPECT_LT(season.longest_rest, 10 * 60);
    EXPECT_EQ(season.ticks_outside, 0);
    return season;
}

TEST(MatchScene, TheSeedSetsTheKickOff) {
    const std::string_view text = find_builtin_scene("match")->text;
    EXPECT_GT(gap(position(load(text, {.seed = 1}), "Red#0"), position(load(text, {.seed = 2}), "Red#0")),
              0.1);
}

/// The parameter is the first seed.
class MatchSeason : public testing::TestWithParam<std::uint64_t> {};
INSTANTIATE_TEST_SUITE_P(Seeds, MatchSeason, testing::Values(1, 700001), testing::PrintToStringParamName());

TEST_P(MatchSeason, TwoTeamsScoreAndSeldomAgainstThemselves) {
    const Season season = play_season(GetParam(), matches);
    EXPECT_GE(season.goals, 3 * matches);
    EXPECT_LT(season.own_goals * 10, season.goals);
}

TEST_P(MatchSeason, ATeamBeatsPlainGoalSeekersFromEitherEnd) {
    constexpr int each = matches / 2;
    EXPECT_GE(play_season(GetParam(), each, {"Blue.BallTeam.enabled=false"}).red_wins, each * 8 / 10);
    EXPECT_GE(play_season(GetParam() + each, each, {"Red.BallTeam.enabled=false"}).blue_wins, each * 8 / 10);
}

TEST(SquadScene, TheSurvivorsEndAtRestInAnEvenCircle) {
    Scene scene = load_scene(find_builtin_scene("squad")->text);
    World& world = scene.world.value();
    while (static_cast<double>(world.tick()) < scene.seconds.value() * 60) {
        ASSERT_TRUE(world.step());
    }
    EXPECT_EQ(world.size(), 8U);
    const float radius = 1 / std::sin(3.14159265F / 7);
    for (int number = 0; number < 8; ++number) {
        const std::optional<Entity> soldier = world.find("Soldier#" + std::to_string(number));
        if (!soldier) continue;
        EXPECT_NEAR(gap(*world.position(*soldier), position(world, "Leader")), radius, 0.02);
        EXPECT_TRUE(*world.velocity(*soldier) == Vec3{});
    }
}

}  // namespace
}  // namespace veer::test
