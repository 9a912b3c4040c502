// What crowds must do, each mirrored, moved, rescaled and at other tick rates.

#include "features/crowd/crowd_field.hpp"

namespace veer::test {
namespace {

constexpr Staging plain{};
constexpr Staging mirrored{.name = "mirrored", .mirrored = true, .origin = {300, -700}, .space = Space::xy};
constexpr Staging large{.name = "large", .scale = 40, .angle = 0.7F};
constexpr Staging small{.name = "small", .tick_rate = 30, .scale = 0.05F, .angle = 4, .mirrored = true};
constexpr Staging fast{.name = "fast", .tick_rate = 240, .angle = 2};

/// `count` places in rows of `columns` across the x axis, the first row at `front` and the rest beyond.
std::vector<Vec2> block(int count, int columns, float front, float spacing) {
    std::vector<Vec2> places;
    for (int i = 0; i < count; ++i) {
        const int row = i / columns;
        const float across = static_cast<float>(i % columns) - static_cast<float>(columns - 1) / 2;
        places.push_back({front + std::copysign(spacing * static_cast<float>(row), front), spacing * across});
    }
    return places;
}

class Crowds : public testing::TestWithParam<Staging> {
protected:
    void TearDown() override { EXPECT_LE(field.overlap, 0.002F); }

    void expect_to_settle(int count, int columns, float group_radius, double seconds) {
        for (const Vec2 place : block(count, columns, -10, 1.5F)) {
            field.add(place, Vec2{});
        }
        const auto gathered = [&](std::size_t i) { return detail::length(field.position(i)) < group_radius; };
        ASSERT_TRUE(field.run_until(60, [&] { return field.all(gathered); }));
        ASSERT_TRUE(field.run_until(seconds, [&] { return field.all_at_rest(); }));
        EXPECT_FALSE(field.run_until(field.seconds() + 5, [&] { return !field.all_at_rest(); }));
        EXPECT_TRUE(field.all(gathered));
        EXPECT_TRUE(field.all([&](std::size_t i) { return field.arrivals[field.agents[i].index] == 1; }));
        EXPECT_TRUE(field.stalls.empty());
    }

    /// The wall runs along the y axis, `half_thickness` to each side, and the door is 1.5 wide.
    void expect_to_pass_door(Vec2 goal, float half_thickness) {
        for (const Vec2 place : block(100, 10, -3, 1.3F)) {
            field.add(place, goal);
        }
        const auto clear_of_wall = [&](std::size_t i) {
            const Vec2 point = field.position(i);
            return std::hypot(std::max(std::abs(point.x) - half_thickness, 0.0F),
                              std::max(0.75F - std::abs(point.y), 0.0F)) > 0.499F;
        };
        EXPECT_TRUE(field.run_until(140, [&] {
            EXPECT_TRUE(field.all(clear_of_wall));
            return field.all([&](std::size_t i) { return field.position(i).x > half_thickness; });
        }));
    }

    void add_line_across_route(bool with_goals, const CrowdAvoidance& crowd) {
        field.add({-5, 0}, Vec2{5, 0});
        for (const Vec2 place : block(5, 5, 0, 1)) {
            field.add(place, with_goals ? std::optional(place) : std::nullopt, crowd);
        }
    }

    CrowdField field{GetParam()};
};

/// Those that would take too long at the highest tick rate.
using LargeCrowds = Crowds;

INSTANTIATE_TEST_SUITE_P(, Crowds, testing::Values(plain, mirrored, large, small, fast),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(, LargeCrowds, testing::Values(plain, mirrored, small),
                         testing::PrintToStringParamName());

TEST_P(Crowds, SymmetricCirclesAreCrossed) {
    for (const int count : {2, 4, 8, 16}) {
        CrowdField circle(GetParam());
        circle.add_circle(count, 10);
        EXPECT_TRUE(circle.run_until_arrived(30)) << count;
        EXPECT_LE(circle.overlap, 0.002F) << count;
        EXPECT_TRUE(circle.stalls.empty()) << count;
    }
}

TEST_P(LargeCrowds, AHundredCrossACircle) {
    field.add_circle(100, 30);
    EXPECT_TRUE(field.run_until_arrived(90));
}

// The last to rest walks round the group, so the slightest change of the start moves the end by 10 s.
TEST(SlowCrowds, FiveHundredSettleInAMinuteOnAverage) {
    constexpr int runs = 8;
    double seconds = 0;
    for (int run = 0; run < runs; ++run) {
        CrowdField field({.angle = 0.37F * static_cast<float>(run)});
        for (const Vec2 place : block(500, 23, -10, 1.5F)) {
            field.add(place, Vec2{});
        }
        field.run_to(5);
        EXPECT_TRUE(field.run_until(80, [&] { return field.all_at_rest(); }));
        seconds += field.seconds();
    }
    EXPECT_LT(seconds / runs, 65);
}

TEST(SlowCrowds, TwoHundredAndFiftyCrossACircleAtFourTicksASecond) {
    for (Staging staging : {plain, mirrored}) {
        staging.tick_rate = 4;
        CrowdField field(staging);
        field.radius = 1.5F;
        field.max_speed = 2;
        field.add_circle(250, 200, {.neighbor_distance = 15, .time_horizon = 10});
        EXPECT_TRUE(field.run_until_arrived(340));
        EXPECT_LE(field.overlap, 0.002F);
    }
}

TEST_P(Crowds, ThirtySentToOnePointSettle) {
    expect_to_settle(30, 6, 5.5F, 65);
}

TEST_P(LargeCrowds, FiveHundredSentToOnePointSettle) {
    expect_to_settle(500, 23, 24, 80);  // Twice the radius of the tightest packing.
}

TEST_P(Crowds, IdleAgentsMakeWayAndStopAgain) {
    add_line_across_route(false, {});
    EXPECT_TRUE(field.run_until_arrived(10));
    field.run_to(15);
    EXPECT_TRUE(field.all_at_rest());
    EXPECT_TRUE(field.all([&](std::size_t i) { return i == 0 || detail::length(field.position(i)) < 4.5F; }));
}

TEST_P(Crowds, AgentsAtTheirGoalsMakeWayAndReturn) {
    add_line_across_route(true, {});
    EXPECT_TRUE(field.run_until_arrived(12));
    field.run_to(20);
    EXPECT_TRUE(field.all_arrived() && field.all_at_rest());
    EXPECT_TRUE(field.all([&](std::size_t i) { return field.arrivals[field.agents[i].index] == 1; }));
}

TEST_P(Crowds, AMoverGoesRoundTheImmovable) {
    add_line_across_route(false, {.immovable = true});
    EXPECT_TRUE(field.run_until(25, [&] {
        EXPECT_TRUE(field.all([&](std::size_t i) { return i == 0 || field.speed(i) == 0; }));
        return field.all_arrived();
    }));
}

TEST_P(LargeCrowds, AHundredPassADoorInAWall) {
    field.add_wall({{0, 0.75F}, {0, 40}});
    field.add_wall({{0, -0.75F}, {0, -40}});
    expect_to_pass_door({20, 0}, 0);
}

TEST_P(LargeCrowds, AHundredPassADoorBetweenCollidersToAGoalJustBehind) {
    field.add_box_collider({0, 20.75F}, {1, 40});
    field.add_box_collider({0, -20.75F}, {1, 40});
    expect_to_pass_door({9, 0}, 0.5F);
}

TEST_P(LargeCrowds, TwoGroupsPassInACorridor) {
    field.add_wall({{-60, 3}, {60, 3}, {60, 4}, {-60, 4}}, true);
    field.add_wall({{-60, -3}, {60, -3}});
    for (const float side : {-1.0F, 1.0F}) {
        for (const Vec2 place : block(40, 4, 5 * side, 1.2F)) {
            field.add(place, place - Vec2{35 * side, 0});
        }
    }
    EXPECT_TRUE(field.run_until(80, [&] {
        EXPECT_TRUE(field.all([&](std::size_t i) { return std::abs(field.position(i).y) < 2.501F; }));
        return field.all_arrived();
    }));
}

TEST_P(Crowds, TwoThatSpawnTogetherPartCalmly) {
    field.add({0, 0}, std::nullopt);
    field.add({0.1F, 0}, std::nullopt);
    field.add({20, 0}, std::nullopt);
    EXPECT_FALSE(field.run_until(
        3, [&] { return std::max(field.speed(0), field.speed(1)) > 1.5001F || field.speed(2) != 0; }));
    EXPECT_GE(detail::distance(field.position(0), field.position(1)), 0.99F);
    EXPECT_TRUE(field.all_at_rest());
    field.overlap = 0;
}

TEST_P(Crowds, FullRightOfWayKeepsItsLine) {
    field.add({-10, 0}, Vec2{10, 0}, {.right_of_way = 1});
    field.add({10, 0}, Vec2{-10, 0}, {.right_of_way = 0});
    float swerve = 0;
    EXPECT_TRUE(field.run_until(16, [&] {
        swerve = std::max(swerve, std::abs(field.position(0).y));
        return field.all_arrived();
    }));
    EXPECT_LT(swerve, 0.01F);
}

TEST_P(Crowds, LayersThatIgnoreEachOtherPassThrough) {
    field.add({-10, 0}, Vec2{10, 0}, {.layer = 1, .mask = 1});
    field.add({10, 0}, Vec2{-10, 0}, {.layer = 2, .mask = 2});
    EXPECT_TRUE(field.run_until_arrived(14));
    EXPECT_GT(field.overlap, 0.8F);
    field.overlap = 0;
}

TEST_P(Crowds, OneThatIsIgnoredDoesAllTheAvoiding) {
    field.add({-10, 0}, Vec2{10, 0}, {.layer = 1, .mask = 1});
    field.add({10, 0}, Vec2{-10, 0}, {.layer = 2});
    EXPECT_TRUE(field.run_until_arrived(16));
}

TEST_P(Crowds, AGoalBehindAConcaveCornerIsReportedOnce) {
    for (const float depth : {8.0F, 5.0F, 2.0F}) {
        CrowdField corner(GetParam());
        // Its arms are too long for a detour.
        corner.add_wall({{-20 * depth, 100}, {0, 0}, {-20 * depth, -100}});
        const Entity agent = corner.add({-10, 1}, Vec2{5, 0});
        ASSERT_TRUE(corner.run_until(15, [&] { return corner.seconds() > 1 && corner.speed(0) < 0.05F; }));
        EXPECT_TRUE(corner.stalls.empty());
        EXPECT_TRUE(corner.run_until(corner.seconds() + 3, [&] { return !corner.stalls.empty(); })) << depth;
        corner.run_to(30);
        EXPECT_EQ(corner.stalls[agent.index], 1) << depth;
        EXPECT_LT(corner.speed(0), 0.01F) << depth;
        EXPECT_TRUE(corner.arrivals.empty());
    }
}

}  // namespace
}  // namespace veer::test
