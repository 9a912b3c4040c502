// One meaning of solid.

#include <random>

#include "orders/stage.hpp"
#include "veer/difference.hpp"

namespace veer::test {
namespace {

VEER_IN_EACH_FRAME(Solids);

TEST_P(Solids, EachKindStopsAnAgentACastAndABall) {
    const std::string map = draw_map(3, 9, [](int column, int) { return column == 1; });
    for (int kind = 0; kind < 4; ++kind) {
        Stage level(unturned());
        const Entity solid = kind == 0   ? level.wall({{1, -9}, {1, 9}})
                             : kind == 1 ? level.building({1, -9}, {2, 9})
                             : kind == 2 ? add(level.world, "", {}, level.tiles<TileMap>(map))
                                         : add(level.world, "", {}, level.tiles<FlowField>(map));
        const float scale = level.frame.scale;
        const auto& walker = level.unit({-4, 3.2F}, level.agent(40), Seek{level.at({6, 3.2F})});
        const Entity ball = add(level.world, "", level.at({-4, 7}),
                                MeshPrimitive{.primitive = Primitive::sphere, .diameter = scale},
                                Ball{.velocity = level.direction({9, 0}), .drag = 0});
        const auto hit =
            or_throw(level.world.cast({level.at({-4, 5}), level.direction({1, 0}), 50 * scale, 0}));
        ASSERT_TRUE(hit) << kind;
        EXPECT_NEAR(hit->hit.distance / scale, 5, 1e-3);
        EXPECT_EQ(hit->collider, solid);
        level.play(3);
        EXPECT_NEAR(level.place_of(walker.entity).x, 0.5, 0.01) << kind;
        EXPECT_LT(level.place_of(ball).x, -1) << kind;
    }
}

TEST_P(Solids, AnAgentThatStartsInsideWalksOut) {
    stage.building({-3, -9}, {2, 9});
    const auto& plain = stage.unit({0, 0}, stage.agent(3));
    const auto& member = stage.unit({0, 4}, stage.agent(3), stage.crowd());
    stage.play(3);
    EXPECT_GE(stage.place_of(plain.entity).x, 2.49F);
    EXPECT_GE(stage.place_of(member.entity).x, 2.49F);
}

TEST_P(Solids, AMovingOneCrushesNobodyThroughAnother) {
    stage.wall({{2, -30}, {2, 30}});
    const Entity ram = stage.pillar({-8, 0}, 4);
    or_throw(stage.world.emplace(
        ram, MovementPattern{.direction = stage.direction({1, 0}), .speed = 1.5F * stage.frame.scale}));
    stage.unit({0.5F, 0.1F}, stage.agent(3));
    stage.unit({1.2F, -1.5F}, stage.agent(0.01F), stage.crowd());
    stage.play(10, [&] {
        for (const Stage::Unit& unit : stage.units) {
            ASSERT_LT(stage.place_of(unit.entity).x, 1.51F);
        }
    });
}

TEST_P(Solids, AWalkerStepsAsideForAnOncomingOne) {
    for (const bool is_member : {true, false}) {
        Stage level(GetParam());
        const Entity cart = level.pillar({9, 0}, 2.5F);
        Agent rolling = level.agent(3, 2.5F);
        rolling.velocity = level.direction({-3, 0});
        or_throw(level.world.emplace(cart, rolling));
        const auto& walker = level.unit({-9, 0}, level.agent(2), level.arrive(level.at({9, 0})));
        or_throw(is_member ? level.world.emplace(walker.entity, level.crowd())
                           : level.world.emplace(walker.entity,
                                                 AvoidObstacles{.look_ahead = 3 * level.frame.scale}));
        level.play(15, [&] { ASSERT_GT(level.away(walker, level.place_of(cart)), 2.99F); });
        EXPECT_EQ(walker.arrivals, 1) << is_member;
    }
}

TEST_P(Solids, ACrowdThatIsPressedIntoItsBoundaryKeepsApart) {
    Stage level(unturned());
    const Boundary pen{.type = BoundaryType::box,
                       .min = level.at({-8, -8}),
                       .max = level.at({8, 8}),
                       .mode = BoundaryMode::contain};
    level.block({-6, -6}, 6, 6, 1.5F, level.agent(5), level.crowd(), pen, Seek{level.at({40, 40})});
    level.play(15);
    level.expect_orderly();
    EXPECT_TRUE(
        std::ranges::any_of(level.units, [&](const auto& unit) { return level.away(unit, {8, 8}) < 1; }));
    for (const Stage::Unit& unit : level.units) {
        const Vec2 place = level.place_of(unit.entity);
        EXPECT_LE(std::max(std::abs(place.x), std::abs(place.y)), 8.001F);
    }
}

TEST_P(Solids, AUnitPassesAGapThatIsJustItsWidth) {
    stage.building({0, 0.5F}, {6, 40});
    stage.building({0, -40}, {6, -0.5F});
    stage.unit({-3, 0.3F}, stage.agent(2), stage.crowd(), stage.arrive(stage.at({9, 0})));
    stage.unit({-9, -0.2F}, stage.agent(2), stage.arrive(stage.at({12, 0})));
    stage.unit({-16, 5}, stage.agent(2), stage.crowd(), Navigate{stage.at({9, 5})});
    stage.play(25);
    EXPECT_EQ(stage.arrived(), 3);
}

TEST_P(Solids, ACrowdSeesAcrossAWrappingSeam) {
    Stage level(unturned());
    const Boundary torus{.type = BoundaryType::box,
                         .min = level.at({-10, -10}),
                         .max = level.at({10, 10}),
                         .mode = BoundaryMode::wrap};
    Agent limits = level.agent(2);
    for (const float side : {-1.0F, 1.0F}) {
        limits.velocity = level.direction({2 * side, 0});
        level.unit({6 * side, 0}, limits, level.crowd(), torus);
    }
    float nearest = 20;
    level.play(4, [&] {
        const Vec2 offset = level.place_of(level.units[0].entity) - level.place_of(level.units[1].entity);
        nearest = std::min(nearest, std::hypot(20 - std::abs(offset.x), offset.y));
    });
    EXPECT_GT(nearest, 0.99F);
    EXPECT_GT(level.place_of(level.units[0].entity).x, 0);
}

TEST(Floors, AreNoObstaclesButWhatStandsOnThemIs) {
    World world = make_world();
    add(world, "Slab", {0, -1, 0}, MeshPrimitive{.width = 30, .height = 2, .depth = 30}, Collider{});
    add(world, "Roof", {0, 4, 0}, MeshPrimitive{.width = 30, .depth = 30}, Collider{});
    add(world, "Kerb", {6, 0.25F, 0}, MeshPrimitive{.height = 0.5F, .depth = 30}, Collider{});
    const Entity hero =
        add(world, "Hero", {0, 1, 0}, MeshPrimitive{.primitive = Primitive::capsule, .height = 2},
            Seek{Vec3{12, 0, 0}});
    const Entity bare = add(world, "Bare", {0, 0, 4}, Navigate{Vec3{3, 0, 4}});
    run(world, 4);
    EXPECT_NEAR(world.positions()[hero.index].x, 5, 0.01);
    EXPECT_NEAR(world.positions()[bare.index].x, 3, 0.02);
    const auto hit = or_throw(world.cast({{0, 0.2F, 0}, {1, 0, 0}, 20, 0}));
    EXPECT_NEAR(hit.value_or(World::Hit{}).hit.distance, 5.5, 1e-4);
}

TEST(Floors, MembersOnDifferentOnesPassOverEachOther) {
    for (const float height : {0.3F, 3.0F}) {
        World world = make_world();
        const Entity low = add(world, "Low", {-5, 0, 0}, CrowdAvoidance{}, Arrive{Vec3{5, 0, 0}});
        add(world, "High", {5, height, 0}, CrowdAvoidance{}, Arrive{Vec3{-5, 0, 0}});
        float strayed = 0;
        run(world, 6, [&] { strayed = std::max(strayed, std::abs(world.positions()[low.index].z)); });
        EXPECT_EQ(strayed == 0, height > 1);
    }
}

TEST(TileMap, SetTilesReplacesABlockOfOneEntityAlone) {
    World world = make_world();
    const Entity ground = add(world, "Ground", {}, TileMap{.map = "....\n....\n...."});
    const Entity copy = or_throw(world.spawn(ground, "Copy"));
    or_throw(world.send(Command::set_tiles("Ground", 2, 0, "#5\n.#")));
    or_throw(world.send(Command::set_tiles("Ground", 3, 0, "##")));
    or_throw(world.step());
    const auto text_of = [&](Entity entity) {
        const List<char> map = world.get<TileMap>(entity).value_or(TileMap{}).map;
        return std::string(map.begin(), map.end());
    };
    EXPECT_EQ(text_of(ground), "....\n..#5\n...#");
    EXPECT_EQ(text_of(copy), "....\n....\n....");
    ASSERT_EQ(world.warnings().size(), 1U);
    EXPECT_NE(std::string(world.warnings()[0].message()).find("4 columns and 3 rows"), std::string::npos);
    EXPECT_TRUE(fails_with(world.emplace(ground, TileMap{.map = "..\n.x"}), "TileMap.map[1]"));
    World sky = make_world(Space::xyz);
    EXPECT_TRUE(fails_with(sky.emplace<TileMap>(or_throw(sky.create())), "needs the space xz or xy"));
}

// The index is changed bit by bit, and a world that has just been restored builds it afresh.
TEST(SolidIndex, GivesTheSameStepsWhateverItsHistory) {
    std::mt19937 random(5);
    const auto place = [&] {
        return Vec3{static_cast<float>(random() % 400) / 10, 0, static_cast<float>(random() % 400) / 10};
    };
    World world = make_world();
    add(world, "Ground", {},
        TileMap{.cell_size = 2, .map = draw_map(20, 20, [&](int, int) { return random() % 12 == 0; })});
    std::vector<Entity> solids;
    const auto add_solid = [&] {
        const Vec3 corner = place();
        const Wall wall{.points = {corner, corner + Vec3{2, 0, 0.5F}, corner + Vec3{0, 0, 1}},
                        .solid = random() % 2 == 0};
        solids.push_back(random() % 3 == 0 ? add(world, "", {}, wall)
                                           : add(world, "", corner, MeshPrimitive{}, Collider{}));
    };
    for (int count = 0; count < 120; ++count) {
        add_solid();
    }
    for (int count = 0; count < 30; ++count) {
        add(world, "", place(), CrowdAvoidance{}, Navigate{place()});
    }
    for (int tick = 0; tick < 60; ++tick) {
        const auto chosen = solids.begin() + static_cast<int>(random() % solids.size());
        or_throw(tick % 2 == 0 ? world.set_position(*chosen, place()) : world.destroy(*chosen));
        if (tick % 2 != 0) solids.erase(chosen);
        if (tick % 3 == 0) add_solid();
        or_throw(world.send(Command::set_tiles("Ground", tick % 20, static_cast<int>(random() % 20),
                                               tick % 4 == 0 ? "#" : "3")));
        std::vector<std::byte> snapshot(world.snapshot_size());
        or_throw(world.snapshot(snapshot));
        World fresh;
        or_throw(fresh.restore(snapshot));
        run(world, 0.05);
        run(fresh, 0.05);
        ASSERT_EQ(world.hash(), fresh.hash()) << first_difference(world, fresh).value_or(Difference{}).field;
    }
}

TEST(TileMaps, ACastMeetsTheNearestOfMany) {
    World world = make_world();
    std::vector<Entity> maps;
    for (int index = 0; index < 100; ++index) {
        const int row = index / 10;
        const Vec3 origin{static_cast<float>(index % 10 * 4), 0, static_cast<float>(row * 4)};
        maps.push_back(add(world, "", {}, TileMap{.origin = origin, .map = ".#"}));
    }
    for (const Entity map : maps) {
        const Vec3 start = world.get<TileMap>(map)->origin + Vec3{-1, 0, 0.5F};
        const auto hit = or_throw(world.cast({start, {1, 0, 0}, 100, 0}));
        ASSERT_TRUE(hit);
        EXPECT_EQ(hit->collider, map);
        EXPECT_NEAR(hit->hit.distance, 2, 1e-4);
    }
}

}  // namespace
}  // namespace veer::test
