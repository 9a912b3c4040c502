#include <algorithm>

#include "veer/formation.hpp"
#include "world/fixture.hpp"

namespace veer::test {
namespace {

/// A leader at the origin that faces the layout's first axis, and its members.
struct Squad {
    Layout layout;
    World world = layout.world();
    Entity leader;
    std::vector<Entity> members;

    Squad(const Layout& in, Formation formation) : layout(in) {
        formation.spacing = layout.sized(formation.spacing);
        formation.slack = layout.sized(formation.slack);
        leader = add(world, "Leader", layout.point(0, 0), layout.agent({0.01F, 0}), formation);
        march_to(0, 0);
    }

    void enlist(float a, float b, float max_speed = 6) {
        members.push_back(add(world, "Member#" + std::to_string(members.size()), layout.point(a, b),
                              layout.agent({}, max_speed), FormationMember{.leader = leader}));
    }

    void march_to(float a, float b) {
        or_throw(world.emplace(leader, Arrive{layout.point(a, b), layout.sized(2), layout.sized(0.01F)}));
    }

    Vec2 offset(Entity member) const {
        return layout.read_vector(*world.position(member) - *world.position(leader));
    }
    double speed(Entity entity) const { return norm(*world.velocity(entity)) / layout.scale; }

    /// How far the worst served of `offsets` is from its nearest member.
    double miss(const std::vector<Vec2>& offsets) const {
        double worst = 0;
        for (const Vec2 wanted : offsets) {
            double nearest = 1e9;
            for (const Entity member : members) {
                if (!world.alive(member)) continue;
                const Vec2 error = offset(member) - wanted;
                nearest = std::min(nearest, norm(Vec2{error.x, error.y}));
            }
            worst = std::max(worst, nearest);
        }
        return worst;
    }
};

class FormationCase : public testing::TestWithParam<Layout> {};
INSTANTIATE_TEST_SUITE_P(Layouts, FormationCase, testing::ValuesIn(layouts), layout_name);

/// A hollow square with 26 steps to a side, but for its last corner. It is listed in no order.
std::vector<Vec3> hollow_square() {
    std::vector<Vec3> slots;
    for (int count = 1; count < 104; ++count) {
        const int index = count * 37 % 104;
        const auto along = static_cast<float>(index % 26 - 13);
        const Vec3 slot = index / 26 % 2 == 0 ? Vec3{along, 0, -13} : Vec3{13, 0, along};
        slots.push_back(index < 52 ? slot : slot * -1.0F);
    }
    return slots;
}

TEST(LargeFormation, ACircleThatLosesManyAtOnceShrinksWithoutTurning) {
    World world = make_world(Space::xz, 20);
    const Entity leader = add(world, "", {}, Formation{.shape = FormationShape::circle, .spacing = 1});
    std::vector<Vec3> slots(120);
    or_throw(formation_slots(FormationAnchor<Vec3>{.heading = world.forwards()[leader.index]},
                             {.shape = FormationShape::circle, .spacing = 1}, slots));
    std::vector<Entity> members;
    members.reserve(slots.size());
    for (const Vec3 slot : slots) {
        members.push_back(add(world, "", slot, FormationMember{.leader = leader}));
    }
    run(world, 1);
    for (std::size_t index = 3; index < members.size(); index += 6) {
        or_throw(world.destroy(members[index]));
    }
    run(world, 15);
    // The radius falls by 20 / 2 pi, or 3.2, and nobody has to go more than a place aside.
    for (std::size_t index = 0; index < members.size(); ++index) {
        if (index % 6 == 3) continue;
        EXPECT_NEAR(detail::distance(*world.position(members[index]), slots[index]), 3.25, 0.15) << index;
    }
}

TEST(LargeFormation, ClosesEachGapWithShortSteps) {
    using enum FormationShape;
    const std::vector<Vec3> none;
    const std::vector<Vec3> vanguard{{1, 0, 0}, {0, 0, 1}};  // The rest form a grid behind.
    for (const auto& each : {std::pair(line, none),
                             {column, none},
                             {wedge, none},
                             {circle, none},
                             {grid, none},
                             {custom, hollow_square()},
                             {custom, vanguard}}) {
        const FormationShape shape = each.first;
        SCOPED_TRACE(testing::Message() << static_cast<int>(shape) << " with " << each.second.size());
        World world = make_world(Space::xz, 20);
        const Entity leader =
            add(world, "", {}, Formation{.shape = shape, .spacing = 1, .slots = each.second});
        std::vector<Vec3> slots(103);
        const auto lay_out = [&] {
            or_throw(formation_slots(FormationAnchor<Vec3>{.heading = world.forwards()[leader.index]},
                                     {.shape = shape, .spacing = 1, .slots = each.second}, slots));
        };
        lay_out();
        std::vector<Entity> members;
        members.reserve(slots.size());
        for (const Vec3 slot : slots) {
            members.push_back(add(world, "", slot, FormationMember{.leader = leader}));
        }
        run(world, 1);
        // The third death takes the grid from 11 columns to 10, and the first that behind the vanguard.
        for (const std::ptrdiff_t victim : {3, 51, 0, 97}) {
            or_throw(world.destroy(members[static_cast<std::size_t>(victim)]));
            members.erase(members.begin() + victim);
            const std::vector before(world.positions().begin(), world.positions().end());
            run(world, 4);
            slots.pop_back();
            const bool loses_a_file = victim == (each.second == vanguard ? 3 : 0);
            lay_out();
            for (const Vec3 slot : slots) {
                const auto holds = [&](Entity member) { return norm(*world.position(member) - slot) < 0.05; };
                ASSERT_EQ(std::ranges::count_if(members, holds), 1);
            }
            for (const Entity member : members) {
                // A line has the leader in its middle, to be stepped past, and the square has gaps.
                EXPECT_LT(norm(*world.position(member) - before[member.index]), loses_a_file ? 4 : 2.05);
            }
        }
    }
}

TEST(LargeFormation, IsMatchedAfreshToOtherCustomSlots) {
    World world = make_world(Space::xz, 20);
    std::vector<Vec3> slots = hollow_square();
    const Entity leader = add(world, "", {}, Formation{.shape = FormationShape::custom, .slots = slots});
    for (const Vec3 slot : slots) {
        add(world, "", slot, FormationMember{.leader = leader});
    }
    run(world, 1);
    const std::vector before(world.positions().begin(), world.positions().end());
    std::ranges::reverse(slots);
    or_throw(world.emplace(leader, Formation{.shape = FormationShape::custom, .slots = slots}));
    run(world, 1);
    EXPECT_TRUE(std::ranges::equal(world.positions(), before));
}

TEST_P(FormationCase, FormsUpOnTheMarchWheelsAndComesToRest) {
    Squad squad(GetParam(), {.shape = FormationShape::grid});
    for (const Vec2 start : {Vec2{-9, 4}, {3, -6}, {-5, -5}, {-1, 8}}) {
        squad.enlist(start.x, start.y);
    }
    squad.march_to(40, 0);
    run(squad.world, 7);
    EXPECT_NEAR(squad.speed(squad.leader), 5, 0.01);
    EXPECT_LT(squad.miss({{-2, -1}, {-2, 1}, {-4, -1}, {-4, 1}}), 0.05);

    run(squad.world, 5);
    squad.march_to(40, 30);
    run(squad.world, 14);
    EXPECT_LT(squad.miss({{-1, -2}, {1, -2}, {-1, -4}, {1, -4}}), 0.1);
    for (const Entity member : squad.members) {
        EXPECT_EQ(squad.speed(member), 0);
    }
}

TEST_P(FormationCase, ClosesRanksWithoutOvertakingWhenAMemberDies) {
    Squad squad(GetParam(), {.shape = FormationShape::column});
    for (const float behind : {-2.0F, -4.0F, -6.0F, -8.0F}) {
        squad.enlist(behind, 0);
    }
    squad.march_to(100, 0);
    run(squad.world, 2);
    or_throw(squad.world.destroy(squad.members[1]));
    run(squad.world, 5);
    EXPECT_NEAR(squad.offset(squad.members[0]).x, -2, 0.05);
    EXPECT_NEAR(squad.offset(squad.members[2]).x, -4, 0.05);
    EXPECT_NEAR(squad.offset(squad.members[3]).x, -6, 0.05);
}

TEST_P(FormationCase, TheLeaderSlowsForAStragglerWithinItsLimits) {
    Squad squad(GetParam(), {.shape = FormationShape::column});
    squad.march_to(500, 0);
    run(squad.world, 2);
    squad.enlist(-5, 0, 3);
    double speed = squad.speed(squad.leader);
    ASSERT_NEAR(speed, 5, 0.01);
    run(squad.world, 2, [&] {
        ASSERT_LT(speed - squad.speed(squad.leader), 20.1 / GetParam().tick_rate);
        speed = squad.speed(squad.leader);
    });
    EXPECT_NEAR(speed, 1, 0.01);

    run(squad.world, 13);
    EXPECT_LT(squad.miss({{-2, 0}}), 0.05);
    EXPECT_NEAR(squad.speed(squad.leader), 0.85 * 3, 0.01);

    or_throw(squad.world.destroy(squad.members[0]));
    run(squad.world, 1);
    EXPECT_NEAR(squad.speed(squad.leader), 5, 0.01);
}

TEST(Formation, ANewShapeIsTakenUpAndSpareMembersStandBehindCustomSlots) {
    Squad squad({}, {.shape = FormationShape::line});
    for (const float side : {-3.0F, 1.0F, 5.0F}) {
        squad.enlist(-4, side);
    }
    run(squad.world, 4);
    EXPECT_LT(squad.miss({{0, 2}, {0, -2}, {0, 4}}), 0.05);
    or_throw(
        squad.world.emplace(squad.leader, Formation{.shape = FormationShape::custom, .slots = {{-1, 0, 3}}}));
    run(squad.world, 4);
    EXPECT_LT(squad.miss({{-1, 3}, {-3, -1}, {-3, 1}}), 0.05);
    EXPECT_TRUE(squad.world.warnings().empty());
}

TEST(Formation, WheelsForATurnOnTheSpotButNotForANudge) {
    Squad squad({}, {.shape = FormationShape::column});
    squad.enlist(-2, 0);
    run(squad.world, 1);
    squad.march_to(0, 0.03F);
    run(squad.world, 3);
    EXPECT_LT(squad.miss({{-2, 0}}), 0.05);

    or_throw(squad.world.set_velocity(squad.leader, {-1, 0, 0}));
    or_throw(squad.world.set_velocity(squad.leader, {}));
    run(squad.world, 5);
    EXPECT_LT(squad.miss({{2, 0}}), 0.05);
}

TEST(Formation, ADisabledMemberGivesUpItsSlot) {
    Squad squad({}, {.shape = FormationShape::column});
    squad.enlist(-2, 0);
    squad.enlist(-4, 0);
    run(squad.world, 1);
    or_throw(squad.world.set(squad.members[0], "FormationMember", "enabled", false));
    run(squad.world, 3);
    EXPECT_NEAR(squad.offset(squad.members[1]).x, -2, 0.05);
}

TEST(Formation, MembersHaltWhenTheirLeaderIsGone) {
    Squad squad({}, {.shape = FormationShape::column});
    squad.enlist(-2, 0);
    squad.march_to(40, 0);
    run(squad.world, 2);
    ASSERT_GT(squad.speed(squad.members[0]), 1);
    or_throw(squad.world.destroy(squad.leader));
    run(squad.world, 1);
    EXPECT_EQ(squad.speed(squad.members[0]), 0);
}

TEST(Formation, TheOrderOfCreationDoesNotMatter) {
    const auto march = [](bool is_reversed) {
        World world = make_world();
        for (int count = 0; count < 12; ++count) {
            const int number = is_reversed ? 11 - count : count;
            add(world, "Member#" + std::to_string(number), {-5, 0, 0}, FormationMember{.leader = "Leader"});
        }
        add(world, "Leader", {}, Formation{.shape = FormationShape::circle}, Seek{.target = Vec3{50, 0, 50}});
        run(world, 3);
        std::vector<Vec3> positions(12);
        for (std::size_t number = 0; number < positions.size(); ++number) {
            positions[number] = *world.position(*world.find("Member#" + std::to_string(number)));
        }
        return positions;
    };
    EXPECT_EQ(march(false), march(true));
}

TEST(Formation, BadSetUpsAreNamed) {
    Squad squad({}, {});
    World& world = squad.world;
    EXPECT_TRUE(fails_with(world.emplace(squad.leader, Formation{.spacing = 0}), "Formation.spacing"));
    EXPECT_TRUE(fails_with(world.emplace(squad.leader, Formation{.shape = FormationShape::custom}),
                           "Formation.slots"));

    while (squad.members.size() <= max_formation_members) {
        squad.enlist(9, 9);
    }
    or_throw(world.step());
    ASSERT_EQ(world.warnings().size(), 1U);
    EXPECT_TRUE(fails_with(Status(world.warnings()[0]), "has 1025 members, but leads at most 1024"));

    or_throw(world.remove<Formation>(squad.leader));
    or_throw(world.step());
    ASSERT_FALSE(world.warnings().empty());
    EXPECT_TRUE(fails_with(Status(world.warnings()[0]), "FormationMember.leader: has no Formation"));

    or_throw(world.destroy(squad.leader));
    or_throw(world.step());
    EXPECT_TRUE(world.warnings().empty());
    EXPECT_EQ(squad.speed(squad.members[0]), 0);
}

}  // namespace
}  // namespace veer::test
