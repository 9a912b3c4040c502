// Which routes are planned again when a solid changes.

#include "orders/stage.hpp"
#include "world/access.hpp"
#include "world/steering/order.hpp"

namespace veer::test {
namespace {

class Replanning : public testing::Test {
protected:
    std::int64_t planned_on(const Stage::Unit& unit) {
        return detail::WorldAccess::of(stage.world)
            .entities.find<detail::Waypoints>(unit.entity.index)
            ->planned_on;
    }

    const Stage::Unit& walker(Vec2 from, Vec2 to) {
        return stage.unit(from, stage.agent(4), Navigate{stage.at(to)});
    }

    Stage stage{frames[0]};
};

TEST_F(Replanning, ABuildingConcernsOnlyThoseWhoseWayItIsIn) {
    const auto& first = walker({0, 0}, {60, 0});
    const auto& second = walker({0, 20}, {60, 20});
    stage.play(1);
    stage.pillar({40, 0}, 3);
    stage.play(0.1);
    EXPECT_EQ(planned_on(first), 21);
    EXPECT_EQ(planned_on(second), 1);
}

TEST_F(Replanning, ADoorThatOpensFarFromTheRouteIsTaken) {
    stage.wall({{0, -200}, {0, -2}});
    stage.wall({{0, 2}, {0, 60}});
    const Entity door = stage.wall({{0, -2}, {0, 2}});
    const auto& unit = walker({-30, 0}, {30, 0});
    const auto& other = walker({-30, -50}, {-30, -100});
    stage.play(1);
    or_throw(stage.world.destroy(door));
    stage.play(18);
    EXPECT_EQ(unit.arrivals, 1);
    EXPECT_EQ(planned_on(other), 1);
}

TEST_F(Replanning, AnEditOfTilesConcernsOnlyThoseNearIt) {
    add(stage.world, "Ground", {}, stage.tiles<TileMap>(draw_map(128, 128, [](int, int) { return false; })));
    const auto& first = walker({10, 64}, {100, 64});
    const auto& second = walker({10, 10}, {100, 10});
    stage.play(1);
    or_throw(stage.world.send(Command::set_tiles("Ground", 80, 63, "##\n##")));
    stage.play(0.1);
    EXPECT_EQ(planned_on(first), 21);
    EXPECT_EQ(planned_on(second), 1);
}

TEST_F(Replanning, ARouteAmongManySolidsHeedsThemAll) {
    for (int index = 0; index < 400; ++index) {
        stage.pillar({static_cast<float>(index) / 4, 1.5F}, 0.1F);
    }
    const auto& unit = walker({0, 0}, {100, 0});
    stage.play(1);
    stage.pillar({95, 0}, 0.2F);
    stage.play(0.1);
    EXPECT_EQ(planned_on(unit), 21);
}

TEST_F(Replanning, ARewindAcrossEditsPlansTheSameOnes) {
    stage.block({0, 0}, 2, 20, 6, stage.agent(4), Navigate{stage.at({80, 60})});
    stage.pillar({40, 40}, 4);
    stage.play(1);
    std::vector<std::byte> start(stage.world.snapshot_size());
    or_throw(stage.world.snapshot(start));
    const auto play_with = [&](Vec2 place) {
        or_throw(stage.world.restore(start));
        run(stage.world, 0.5);
        stage.pillar(place, 3);
        run(stage.world, 1);
        return stage.world.hash();
    };
    const std::uint64_t hash = play_with({30, 20});
    EXPECT_NE(play_with({30, 90}), hash);
    EXPECT_EQ(play_with({30, 20}), hash);
}

}  // namespace
}  // namespace veer::test
