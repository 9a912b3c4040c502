#include "veer/formation.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "support/result.hpp"
#include "support/sampler.hpp"
#include "support/vectors.hpp"

namespace veer::test {
namespace {

std::vector<Vec2> slots_of(const FormationLayout<Vec2>& layout, std::size_t count,
                           const FormationAnchor<Vec2>& anchor = {}) {
    std::vector<Vec2> slots(count);
    EXPECT_TRUE(succeeds(formation_slots(anchor, layout, slots)));
    return slots;
}

void expect_slots(const std::vector<Vec2>& actual, const std::vector<Vec2>& expected) {
    ASSERT_EQ(actual.size(), expected.size());
    for (std::size_t index = 0; index < actual.size(); ++index) {
        EXPECT_TRUE(is_near(actual[index], expected[index])) << "slot " << index;
    }
}

std::vector<Agent2> scattered(Sampler& sampler, std::size_t count) {
    std::vector<Agent2> members(count);
    for (std::size_t index = 0; index < count; ++index) {
        members[index] = {.position = {sampler.between(-40, 10), sampler.between(-20, 20)}, .id = index};
    }
    return members;
}

std::vector<std::uint32_t> assigned(const std::vector<Agent2>& members, const std::vector<Vec2>& slots) {
    SlotWorkspace workspace;
    std::vector<std::uint32_t> assignment(members.size());
    EXPECT_TRUE(succeeds(assign_slots<Vec2>(members, slots, assignment, workspace)));
    return assignment;
}

bool ways_cross(Vec2 a, Vec2 a_end, Vec2 b, Vec2 b_end) {
    const auto side = [](Vec2 from, Vec2 to, Vec2 point) {
        return (double{to.x} - from.x) * (double{point.y} - from.y) -
               (double{to.y} - from.y) * (double{point.x} - from.x);
    };
    return side(a, a_end, b) * side(a, a_end, b_end) < -1e-6 &&
           side(b, b_end, a) * side(b, b_end, a_end) < -1e-6;
}

constexpr FormationShape regular_shapes[] = {FormationShape::line, FormationShape::column,
                                             FormationShape::wedge, FormationShape::circle,
                                             FormationShape::grid};

TEST(FormationSlots, EachShapeStandsAsDescribed) {
    const float leg = 1.41421356F;
    expect_slots(slots_of({.shape = FormationShape::line}, 3), {{0, 2}, {0, -2}, {0, 4}});
    expect_slots(slots_of({.shape = FormationShape::column}, 2), {{-2, 0}, {-4, 0}});
    expect_slots(slots_of({.shape = FormationShape::wedge}, 3),
                 {{-leg, leg}, {-leg, -leg}, {-2 * leg, 2 * leg}});
    expect_slots(slots_of({.shape = FormationShape::circle}, 4), {{-2, 0}, {0, 2}, {2, 0}, {0, -2}});
    expect_slots(slots_of({.shape = FormationShape::grid}, 3), {{-2, -1}, {-2, 1}, {-4, 0}});
    expect_slots(slots_of({.shape = FormationShape::grid, .columns = 3}, 3), {{-2, -2}, {-2, 0}, {-2, 2}});
}

TEST(FormationSlots, NoTwoAreCloserThanTheSpacing) {
    for (const FormationShape shape : regular_shapes) {
        for (std::size_t count = 1; count <= 20; ++count) {
            std::vector<Vec2> places = slots_of({.shape = shape}, count);
            places.push_back({});  // The leader.
            for (std::size_t first = 0; first < places.size(); ++first) {
                for (std::size_t second = 0; second < first; ++second) {
                    ASSERT_GT(detail::distance(places[first], places[second]), 1.999) << count;
                }
            }
        }
    }
}

TEST(FormationSlots, CustomSlotsTurnWithTheAnchorAndSpareMembersStandBehind) {
    const Vec2 custom[] = {{1, 0}, {-3, 1}};
    const FormationLayout<Vec2> layout{.shape = FormationShape::custom, .slots = custom};
    expect_slots(slots_of(layout, 1), {{1, 0}});
    expect_slots(slots_of(layout, 4, {.position = {10, 0}, .heading = {0, 7}}),
                 {{10, 1}, {9, -3}, {11, -5}, {9, -5}});

    const Vec3 raised[] = {{1, 5, 0}};
    Vec3 slots[1];
    ASSERT_TRUE(succeeds(formation_slots<Vec3>({.position = {0, 1, 0}, .heading = {0, 9, 1}},
                                               {.shape = FormationShape::custom, .slots = raised}, slots)));
    EXPECT_TRUE(is_near(slots[0], {0, 6, 1}));
}

TEST(AssignSlots, FillsEverySlotOnceAndNoWaysCross) {
    Sampler sampler(1);
    for (const FormationShape shape : regular_shapes) {
        for (const std::size_t count : {2U, 5U, 9U, 17U, 40U, 300U}) {
            const std::vector<Agent2> members = scattered(sampler, count);
            const std::vector<Vec2> slots = slots_of({.shape = shape}, count);
            const std::vector<std::uint32_t> slot = assigned(members, slots);
            std::vector<std::uint32_t> all(count);
            std::iota(all.begin(), all.end(), 0U);
            ASSERT_TRUE(std::is_permutation(all.begin(), all.end(), slot.begin()));
            for (std::size_t a = 0; a < count; ++a) {
                for (std::size_t b = 0; b < a; ++b) {
                    ASSERT_FALSE(
                        ways_cross(members[a].position, slots[slot[a]], members[b].position, slots[slot[b]]));
                }
            }
        }
    }
}

TEST(AssignSlots, AShuffledFormationThatHasMovedKeepsItsPlaces) {
    const std::vector<Vec2> slots = slots_of({.shape = FormationShape::grid}, 100);
    std::vector<Agent2> members(slots.size());
    for (std::size_t index = 0; index < slots.size(); ++index) {
        members[index].position = slots[index * 37 % 100] + Vec2{-64, 16};
    }
    const std::vector<std::uint32_t> slot = assigned(members, slots);
    for (std::size_t index = 0; index < slots.size(); ++index) {
        EXPECT_EQ(slot[index], index * 37 % 100);
    }
}

TEST(AssignSlots, DoesNotDependOnTheOrderEvenAmongTies) {
    Sampler sampler(2);
    std::vector<Agent2> members = scattered(sampler, 30);
    for (std::size_t index = 0; index < 20; ++index) {
        members[index].position = {index < 10 ? 0.0F : -static_cast<float>(index), 0};
    }
    for (const FormationShape shape : regular_shapes) {
        const std::vector<Vec2> slots = slots_of({.shape = shape}, members.size());
        const std::vector<std::uint32_t> forward = assigned(members, slots);
        const std::vector<std::uint32_t> backward = assigned({members.rbegin(), members.rend()}, slots);
        EXPECT_TRUE(std::equal(forward.begin(), forward.end(), backward.rbegin()));
    }
}

TEST(AssignSlots, LeavesSpareSlotsEmptyAndTakesHugeCoordinates) {
    EXPECT_EQ(assigned({{.position = {9, 0}}}, {{0, 0}, {9, 0}}), std::vector<std::uint32_t>{0});
    const Agent2d far[] = {{.position = {1e308, 0}}, {.position = {-1e308, 0}}};
    const Vec2d slots[] = {{-1e308, 1e308}, {1e308, 1e308}};
    std::uint32_t assignment[2];
    SlotWorkspace workspace;
    ASSERT_TRUE(succeeds(assign_slots<Vec2d>(far, slots, assignment, workspace)));
    EXPECT_EQ(assignment[0], 1U);
}

TEST(KeepSlot, MovesWithATurningAnchor) {
    const auto steering =
        keep_slot<Vec2>({.position = {0, 2}}, {.velocity = {3, 0}, .turn_rate = 0.5}, {0, 2});
    EXPECT_TRUE(is_near(steering->desired_velocity, {2, 0}));
}

TEST(LeaderSpeed, FallsWithTheWorstStragglerToTheLeastPace) {
    const auto speed_with = [](float lag, float member_speed) {
        const Agent2 members[] = {{.max_speed = 20}, {.position = {lag, 0}, .max_speed = member_speed}};
        const Vec2 slots[2];
        return *leader_speed<Vec2>({.max_speed = 5}, members, slots);
    };
    EXPECT_FLOAT_EQ(speed_with(2, 20), 5);
    EXPECT_FLOAT_EQ(speed_with(3, 20), 2.5F);
    EXPECT_FLOAT_EQ(speed_with(50, 20), 1);
    EXPECT_FLOAT_EQ(speed_with(0, 4), 3.4F);
}

TEST(FormationFunctions, NameBadInputAndChangeNothing) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    std::vector<Vec2> slots(2, {7, 7});
    EXPECT_TRUE(fails_with(formation_slots<Vec2>({}, {.spacing = 0}, slots), "layout.spacing"));
    EXPECT_TRUE(fails_with(formation_slots<Vec2>({}, {.shape = FormationShape::custom}, slots),
                           "layout.slots: is empty"));
    EXPECT_TRUE(fails_with(formation_slots<Vec2>({.heading = {}}, {}, slots), "anchor.heading"));
    EXPECT_TRUE(fails_with(formation_slots<Vec2>({}, {FormationShape::column, 3e38F}, slots), "too large"));
    expect_slots(slots, {{7, 7}, {7, 7}});

    SlotWorkspace workspace;
    std::vector<Agent2> members(3);
    std::vector<std::uint32_t> assignment(3, 9);
    const auto assign = [&] { return assign_slots<Vec2>(members, slots, assignment, workspace); };
    EXPECT_TRUE(fails_with(assign(), "slots: has 2 items, but there are 3 members"));
    EXPECT_TRUE(fails_with(leader_speed<Vec2>({}, members, slots), "slots: has 2 items"));
    slots.resize(3);
    EXPECT_TRUE(fails_with(leader_speed<Vec2>({}, members, slots, {.min_pace = 2}), "options.min_pace"));
    members[1].position.y = nan;
    EXPECT_TRUE(fails_with(assign(), "members[1].position.y"));
    members.resize(1);
    EXPECT_TRUE(fails_with(assign(), "assignment: has 3 items"));
    members.resize(max_formation_members + 1);
    EXPECT_TRUE(fails_with(assign(), "the most is 1024"));
    EXPECT_EQ(assignment, std::vector<std::uint32_t>(3, 9));
    EXPECT_TRUE(fails_with(keep_slot<Vec2>({}, {}, {nan, 0}), "slot.x"));
}

}  // namespace
}  // namespace veer::test
