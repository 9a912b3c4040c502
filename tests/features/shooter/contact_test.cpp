#include <gmock/gmock.h>

#include "world/fixture.hpp"

namespace veer::test {
namespace {

/// Steps, and lists the contacts' events as "+Ship Orc" and "-Ship Orc".
std::vector<std::string> contacts_in(World& world, double seconds) {
    std::vector<std::string> log;
    run(world, seconds, [&] {
        for (const Event& event : world.events()) {
            if (const auto* began = event_if<ContactBegan>(event))
                log.push_back("+" + world.text(began->entity.id) + " " + world.text(began->other.id));
            if (const auto* ended = event_if<ContactEnded>(event))
                log.push_back("-" + world.text(ended->entity.id) + " " + world.text(ended->other.id));
        }
    });
    return log;
}

float health_left(const World& world, const char* id) {
    return world.get<Hitbox>(*world.find(id))->health;
}

class Contacts : public testing::TestWithParam<Layout> {};

INSTANTIATE_TEST_SUITE_P(Layouts, Contacts, testing::ValuesIn(layouts), layout_name);

TEST_P(Contacts, BeginAndEndOnceAndHarmBothForAsLongAsTheyLast) {
    const Layout at = GetParam();
    World world = at.world();
    add(world, "Orc", at.point(-3, 0), at.agent({2, 0}), Hitbox{.contact_damage = 30});
    add(world, "Friend", at.point(-3, 0), at.agent(), Hitbox{.contact_damage = 30});
    add(world, "Ship", at.point(0, 0),
        Hitbox{.radius = at.sized(1.5F), .team = Team::player, .contact_damage = 5});
    EXPECT_THAT(contacts_in(world, 0.4), testing::IsEmpty());
    EXPECT_THAT(contacts_in(world, 2), testing::ElementsAre("+Ship Orc"));
    EXPECT_THAT(contacts_in(world, 1), testing::ElementsAre("-Ship Orc"));
    // It takes 2 seconds to cross 4 units.
    EXPECT_NEAR(health_left(world, "Ship"), 40, 31 / at.tick_rate);
    EXPECT_NEAR(health_left(world, "Orc"), 90, 6 / at.tick_rate);
    EXPECT_EQ(health_left(world, "Friend"), 100);
}

TEST(AContact, IsNotMissedAtAnySpeed) {
    World world = make_world();
    add(world, "Ship", {}, Hitbox{.team = Team::player});
    add(world, "Dart", {-25, 0, 0}, Agent{.velocity = {600, 0, 0}, .max_speed = 600},
        Hitbox{.contact_damage = 60});
    EXPECT_THAT(contacts_in(world, 1), testing::ElementsAre("+Ship Dart", "-Ship Dart"));
    EXPECT_EQ(health_left(world, "Ship"), 99);
}

TEST(AContact, EndsWhenEitherIsGoneOrTheyJoinOneTeam) {
    World world = make_world();
    const Entity ship = add(world, "Ship", {}, Hitbox{.team = Team::player, .contact_damage = 100});
    add(world, "Weak", {}, Hitbox{.health = 10});
    const Entity turncoat = add(world, "Turncoat", {}, Hitbox{});
    const Entity last = add(world, "Last", {}, Hitbox{});
    EXPECT_THAT(contacts_in(world, 0.2),
                testing::ElementsAre("+Ship Weak", "+Ship Turncoat", "+Ship Last", "-Ship Weak"));
    EXPECT_FALSE(world.find("Weak"));

    or_throw(world.set_position(or_throw(world.spawn(last, "Copy")), {9, 0, 0}));
    or_throw(world.set(turncoat, "Hitbox", "team", "player"));
    EXPECT_THAT(contacts_in(world, 0.1), testing::ElementsAre("-Ship Turncoat", "+Turncoat Last"));
    or_throw(world.destroy(ship));
    or_throw(world.remove<Hitbox>(turncoat));
    EXPECT_THAT(contacts_in(world, 0.1), testing::ElementsAre("-Ship Last", "-Turncoat Last"));
}

TEST(AContact, HoldsBetweenThoseWhomTheCrowdOrASolidKeepsApart) {
    for (const bool is_solid : {false, true}) {
        World world = make_world();
        const Entity keep = add(world, "Keep", {}, MeshPrimitive{.primitive = Primitive::sphere},
                                Hitbox{.team = Team::player});
        or_throw(is_solid ? world.emplace<Collider>(keep) : world.emplace<CrowdAvoidance>(keep));
        add(world, "Orc", {4, 0, 0}, Arrive{.target = keep}, CrowdAvoidance{}, Hitbox{.contact_damage = 10});
        EXPECT_THAT(contacts_in(world, 8), testing::ElementsAre("+Keep Orc")) << is_solid;
        EXPECT_LT(health_left(world, "Keep"), 70);
    }
}

TEST(AContact, BeyondTheLimitIsPassedOverWithAWarning) {
    World world = make_world();
    for (int index = 0; index < 1002; ++index) {
        add(world, "", {}, Hitbox{.team = static_cast<Team>(index % 2)});
    }
    or_throw(world.step());
    EXPECT_EQ(world.events().size(), 499U * 501);
    ASSERT_EQ(world.warnings().size(), 1U);
    EXPECT_EQ(world.warnings()[0].code(), ErrorCode::limit_exceeded);
}

}  // namespace
}  // namespace veer::test
