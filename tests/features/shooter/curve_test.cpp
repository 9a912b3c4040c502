// Missiles that speed up, turn, stop at solids and graze.

#include <numbers>

#include "veer/random.hpp"
#include "veer/thread_pool.hpp"
#include "world/fixture.hpp"

namespace veer::test {
namespace {

class Curves : public testing::TestWithParam<Layout> {
protected:
    const Layout& at = GetParam();
    World world = at.world();

    /// A positive `turn` is toward the case's second axis.
    Missile curving(Vec2 velocity, float acceleration, float turn) const {
        return {.velocity = at.vector(velocity.x, velocity.y),
                .lifetime = 100,
                .acceleration = at.sized(acceleration),
                .angular_velocity = turn * at.mirror};
    }

    void expect_at(Entity missile, Vec2 place, Vec2 velocity) const {
        EXPECT_LT(norm(at.read_point(*world.position(missile)) - place), 2e-3);
        EXPECT_LT(norm(at.read_vector(*world.velocity(missile)) - velocity), 2e-3);
    }

    template <class Kind>
    std::vector<Kind> collect(double seconds) {
        std::vector<Kind> all;
        run(world, seconds, [&] { std::ranges::copy(events_of<Kind>(world), std::back_inserter(all)); });
        return all;
    }
};

TEST_P(Curves, AMissileSpeedsUpOrComesToRest) {
    const Entity faster = add(world, "Faster", at.point(0, 0), curving({3, 4}, 10, 0));
    const Entity slower = add(world, "Slower", at.point(0, 0), curving({10, 0}, -8, 0));
    run(world, 2);
    expect_at(faster, {18, 24}, {15, 20});
    expect_at(slower, {6.25F, 0}, {0, 0});
}

TEST_P(Curves, AMissileKeepsToItsCircle) {
    const auto pi = std::numbers::pi_v<float>;
    const Entity missile = add(world, "M", at.point(0, 0), curving({10 * pi, 0}, 0, pi));
    run(world, 0.5);
    expect_at(missile, {10, 10}, {0, 10 * pi});
    EXPECT_LT(norm(at.read_vector(world.forwards()[missile.index]) * at.scale - Vec2{0, 1}), 1e-5);
    run(world, 89.5);  // Past the end of the table of arcs.
    expect_at(missile, {0, 0}, {10 * pi, 0});
}

TEST_P(Curves, ASpiralMatchesSmallSteps) {
    for (const float turn : {-2.0F, 0.002F, 0.7F}) {
        world = at.world();
        const Entity missile = add(world, "M", at.point(1, 2), curving({5, 0}, 3, turn));
        run(world, 3);
        Vec2d place{1, 2};
        for (int step = 0; step < 30'000; ++step) {
            const double time = (step + 0.5) * 1e-4;
            place = place + Vec2d{std::cos(turn * time), std::sin(turn * time)} * ((5 + 3 * time) * 1e-4);
        }
        expect_at(missile, {static_cast<float>(place.x), static_cast<float>(place.y)},
                  Vec2{std::cos(3 * turn), std::sin(3 * turn)} * 14.0F);
    }
}

TEST_P(Curves, AnEditGoesOnFromWhereTheMissileIs) {
    const Entity missile = add(world, "M", at.point(0, 0), curving({10, 0}, 2, 0));
    run(world, 1);
    or_throw(world.set(missile, "Missile", "acceleration", 0));
    run(world, 1);
    expect_at(missile, {23, 0}, {12, 0});
    or_throw(world.set(missile, "Missile", "acceleration", at.sized(-4)));
    or_throw(world.set_position(missile, at.point(0, 5)));
    run(world, 1);
    expect_at(missile, {10, 5}, {8, 0});
}

TEST_P(Curves, AShotFromRestStartsTheWayItWasFired) {
    add(world, "Ship", at.point(0, 0),
        Weapon{.direction = at.vector(0, -1), .muzzle_offset = {}, .speed = 0, .acceleration = at.sized(6)});
    or_throw(world.send(Command::fire("Ship")));
    or_throw(world.step());
    const Entity missile = events_of<MissileSpawned>(world).at(0).entity.handle;
    run(world, 1);
    expect_at(missile, {0, -3}, {0, -6});
}

TEST_P(Curves, OnlyAMissileThatStopsAtSolidsIsStopped) {
    add(world, "Wall", at.point(20, 0), at.box(0.1F, 10), Collider{});
    const Entity behind = add(world, "Behind", at.point(21, 0), Hitbox{at.sized(0.5F), 100, Team::player});
    const Entity owner = add(world, "Owner", at.point(0, 0), at.sphere(2), Collider{});
    add(world, "Stops", at.point(0, 0),
        Missile{.velocity = at.vector(900, 0), .owner = owner, .stops_at_solids = true});
    add(world, "Passes", at.point(0, 0), Missile{.velocity = at.vector(900, 0), .damage = 1});
    const Entity beside =
        add(world, "Beside", at.point(0, 6), Missile{.velocity = at.vector(900, 0), .stops_at_solids = true});
    const std::vector<MissileExpired> stopped = collect<MissileExpired>(0.5);
    ASSERT_EQ(stopped.size(), 1U);
    EXPECT_EQ(stopped[0].entity.id, Name("Stops"));
    EXPECT_EQ(world.get<Hitbox>(behind)->health, 99);
    EXPECT_TRUE(world.position(beside));
}

TEST_P(Curves, AHitboxThatIsSolidIsHit) {
    const Entity target =
        add(world, "T", at.point(20, 0), at.sphere(2), Collider{}, Hitbox{.team = Team::player});
    add(world, "M", at.point(0, 1), Missile{.velocity = at.vector(37, 0), .stops_at_solids = true});
    run(world, 1);
    EXPECT_EQ(world.get<Hitbox>(target)->health, 90);
}

TEST_P(Curves, AMissileGrazesEachTargetOnce) {
    const Hitbox ship{.radius = at.sized(1), .team = Team::player, .graze_radius = at.sized(4)};
    add(world, "Left", at.point(-13, 0), ship);
    add(world, "Right", at.point(13, 0), ship);
    add(world, "Far", at.point(0, 14.5F), ship);
    add(world, "Friend", at.point(0, -12), Hitbox{.radius = at.sized(1), .graze_radius = at.sized(4)});
    add(world, "M", at.point(0, -10), curving({30, 0}, 0, 3));  // Round a circle of radius 10, three times.
    const std::vector<MissileGrazed> grazes = collect<MissileGrazed>(6.5);
    ASSERT_EQ(grazes.size(), 2U);
    EXPECT_EQ(grazes[0].entity.id, Name("M"));
    EXPECT_EQ(grazes[0].target.id, Name("Right"));
    EXPECT_EQ(grazes[1].target.id, Name("Left"));
}

INSTANTIATE_TEST_SUITE_P(Layouts, Curves, testing::ValuesIn(layouts), layout_name);

TEST(Curve, InSpaceAMissileTurnsAboutTheVerticalAndKeepsItsSlope) {
    World world = make_world(Space::xyz);
    const Entity missile = add(
        world, "M", {},
        Missile{.velocity = {4, 3, 0}, .acceleration = 5, .angular_velocity = std::numbers::pi_v<float> / 2});
    run(world, 1);
    EXPECT_LT(norm(*world.velocity(missile) - Vec3{0, 6, 8}), 1e-4);
    EXPECT_NEAR(world.position(missile)->y, 4.5, 1e-4);
}

TEST(Curve, APlayAreaKeepsOnlyAMissileThatCanComeRound) {
    World world = make_world(Space::xy);
    add(world, "Level", {}, PlayArea{{-10, -10, 0}, {10, 10, 0}});
    const Entity circles =
        add(world, "Circles", {}, Missile{.velocity = {20, 0, 0}, .lifetime = 9, .angular_velocity = 1});
    const Entity bends =
        add(world, "Bends", {}, Missile{.velocity = {20, 0, 0}, .lifetime = 9, .angular_velocity = 0.1F});
    run(world, 6);
    EXPECT_TRUE(world.position(circles));
    EXPECT_FALSE(world.position(bends));
}

/// In 3D every missile is tested in full, where a plane passes over those in cells known to be clear.
TEST(Curve, APlaneHasTheSameHitsAsSpaceWhileSolidsComeAndGo) {
    const auto play = [](Space space) {
        World world = make_world(space);
        Random random(7);
        const auto draw = [&](double most) { return static_cast<float>((random() * 2 - 1) * most); };
        std::vector<std::pair<std::uint64_t, std::string>> log;
        for (int tick = 0; tick < 150; ++tick) {
            const std::string number = std::to_string(tick);
            if (tick % 10 == 0)
                add(world, "Wall" + number, {draw(100), 0, draw(100)},
                    MeshPrimitive{.width = 20, .height = 9}, Collider{});
            if (tick % 30 == 29) or_throw(world.destroy(*world.find("Wall" + std::to_string(tick - 19))));
            if (tick % 15 == 0)
                add(world, "Ship" + number, {draw(100), 0, draw(100)},
                    Hitbox{.radius = 2, .health = 1e6, .team = Team::player, .graze_radius = 6});
            for (int index = 0; index < 12; ++index) {
                add(world, "M" + number + "_" + std::to_string(index), {draw(100), 0, draw(100)},
                    Missile{.velocity = {draw(60), 0, draw(60)},
                            .radius = 0.5F,
                            .acceleration = index % 3 == 0 ? 0 : draw(40),
                            .angular_velocity = index % 3 == 0 ? 0 : draw(2),
                            .stops_at_solids = index % 2 == 0});
            }
            or_throw(world.step());
            for (const Event& event : world.events()) {
                log.emplace_back(world.tick(), std::string(event_name(event)) +
                                                   *world.describe(event).find("entityId")->text());
            }
        }
        return log;
    };
    const auto in_plane = play(Space::xz);
    EXPECT_GT(in_plane.size(), 300U);
    EXPECT_EQ(in_plane, play(Space::xyz));
}

/// Enough missiles for several tasks, of every kind of flight, round a ship and a rock.
World storm(Space space) {
    World world = make_world(space);
    add(world, "Ship", {}, Hitbox{.radius = 2, .health = 1e9F, .team = Team::player, .graze_radius = 5});
    add(world, "Rock", {20, 0, 0}, MeshPrimitive{.width = 8, .height = 8, .depth = 8}, Collider{});
    Random random(1);
    const auto draw = [&] { return static_cast<float>(random() * 100 - 50); };
    for (int index = 0; index < 13'000; ++index) {
        add(world, "", {draw(), 0, draw()},
            Missile{.velocity = {draw(), 0, draw()},
                    .lifetime = 0.2 + 0.1 * (index % 7),
                    .acceleration = static_cast<float>(index % 3 - 1) * 60,
                    .angular_velocity = static_cast<float>(index % 5 - 2),
                    .stops_at_solids = index % 2 == 0});
    }
    return world;
}

/// Each event's kind and missile, in order.
std::vector<std::pair<std::size_t, std::uint32_t>> endings_of(const World& world) {
    std::vector<std::pair<std::size_t, std::uint32_t>> endings;
    for (const Event& event : world.events()) {
        if (const auto* hit = event_if<MissileHit>(event))
            endings.emplace_back(event.index(), hit->entity.handle.index);
        if (const auto* graze = event_if<MissileGrazed>(event))
            endings.emplace_back(event.index(), graze->entity.handle.index);
        if (const auto* end = event_if<MissileExpired>(event))
            endings.emplace_back(event.index(), end->entity.handle.index);
    }
    return endings;
}

// In xyz each missile takes the general way, one after the other.
TEST(Missiles, FlyInAPlaneOnThreadsExactlyAsInSpace) {
    const ThreadPool pool = or_throw(ThreadPool::make(3));
    World plane = storm(Space::xz);
    World space = storm(Space::xyz);
    plane.set_executor(pool.executor());
    std::size_t endings = 0;
    for (int tick = 0; tick < 40; ++tick) {
        or_throw(plane.step());
        or_throw(space.step());
        ASSERT_TRUE(std::ranges::equal(plane.positions(), space.positions())) << tick;
        ASSERT_TRUE(std::ranges::equal(plane.velocities(), space.velocities())) << tick;
        ASSERT_TRUE(std::ranges::equal(plane.forwards(), space.forwards())) << tick;
        ASSERT_EQ(endings_of(plane), endings_of(space)) << tick;
        endings += plane.events().size();
    }
    EXPECT_GT(endings, 9000U);
}

}  // namespace
}  // namespace veer::test
