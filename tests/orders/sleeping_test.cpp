// A large crowd leaves its idle members out of a step. None of that may show.

#include "orders/stage.hpp"
#include "world/access.hpp"

namespace veer::test {
namespace {

class Sleeping : public testing::Test {
protected:
    Sleeping() {
        for (int index = 0; index < 600; ++index) {
            const int row = index / 60;
            const Vec2 place = Vec2{static_cast<float>(index % 60), static_cast<float>(row)} * 1.5F;
            stage.unit(place, stage.agent(3), stage.crowd(), Navigate{stage.at(place)});
        }
        stage.play(2);
    }

    int sleepers() {
        const detail::Simulation& simulation = detail::WorldAccess::of(stage.world);
        return static_cast<int>(std::ranges::count_if(stage.units, [&](const Stage::Unit& unit) {
            return (simulation.drives.sleepers_from(unit.entity.index) & 1U) != 0;
        }));
    }

    Stage stage{frames[0]};
};

TEST_F(Sleeping, ThoseFarFromATravellerSleepWhileTheNearOnesMakeWay) {
    const auto& big =
        stage.unit({9.5F, -8}, stage.agent(2, 1.5F), stage.crowd(), stage.arrive(stage.at({9.5F, 22})));
    int most = 0;
    stage.play(12, [&] { most = std::max(most, sleepers()); });
    EXPECT_GT(most, 250);
    stage.play(30);
    EXPECT_EQ(big.arrivals, 1);
    stage.expect_ended();
}

TEST(SleepingUnits, MoveWhenAGameEditsTheirSteering) {
    Registry rules;
    or_throw(rules.add_system("belt", Phase::avoidance, [](World& world) {
        for (Vec3& velocity : or_throw(world.edit_steering())) {
            velocity.x += world.tick() == 10 ? 6.0F : 0.0F;
        }
    }));
    World world = or_throw(World::make({.tick_rate = 60}, rules));
    for (int index = 0; index < 1000; ++index) {
        const Entity unit = or_throw(world.create());
        or_throw(world.emplace<CrowdAvoidance>(unit));
        or_throw(world.set_position(unit, {0, 0, static_cast<float>(index) * 1.5F}));
    }
    while (world.tick() < 10) {
        or_throw(world.step());
    }
    for (const Vec3 position : world.positions()) {
        ASSERT_NEAR(position.x, 0.1F, 1e-6F);
    }
}

TEST_F(Sleeping, ANewOrderIsTakenUpAtOnce) {
    const Entity unit = stage.units.back().entity;
    or_throw(stage.world.emplace(unit, Navigate{stage.at({200, 50})}));
    or_throw(stage.world.step());
    EXPECT_NE(stage.world.velocity(unit), Vec3{});
}

TEST_F(Sleeping, OneThatIsPutElsewhereReturnsAndOneThatGrowsGetsRoom) {
    or_throw(stage.world.set_position(stage.units[30].entity, stage.at({45, -9})));
    or_throw(stage.world.emplace(stage.units[305].entity, stage.agent(3, 1.08F)));
    stage.play(8);
    EXPECT_LT(stage.away(stage.units[30], {45, 0}), 0.05F);
    EXPECT_GT(stage.away(stage.units[306], stage.place_of(stage.units[305].entity)), 1.57F);
}

TEST_F(Sleeping, TheyStepAsideForACart) {
    Agent rolling = stage.agent(4, 1);
    rolling.velocity = stage.direction({4, 0});
    const Entity cart = stage.pillar({-30, -0.9F}, 1);
    or_throw(stage.world.emplace(cart, rolling));
    stage.play(10, [&] { ASSERT_GT(stage.away(stage.units[0], stage.place_of(cart)), 1.49F); });
}

TEST_F(Sleeping, ARewindFindsTheSameOnes) {
    stage.unit({-8, 4}, stage.agent(3), stage.crowd(), Navigate{stage.at({20, 5})});
    stage.play(3);
    std::vector<std::byte> snapshot(stage.world.snapshot_size());
    or_throw(stage.world.snapshot(snapshot));
    World other = make_world();
    or_throw(other.restore(snapshot));
    run(stage.world, 3);
    run(other, 3);
    EXPECT_GT(sleepers(), 0);
    EXPECT_EQ(other.hash(), stage.world.hash());
}

}  // namespace
}  // namespace veer::test
