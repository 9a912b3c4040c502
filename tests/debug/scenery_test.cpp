#include "debug/shapes.hpp"

namespace veer::test {
namespace {

using enum DebugTopic;

TEST(DebugScenery, WhatIsSharedComesOnce) {
    World world = make_world();
    add(world, "A", {0, 3, 0}, Boundary{.radius = 7});
    add(world, "B", {}, Boundary{.radius = 7, .weight = 2});
    add(world, "C", {}, Boundary{.radius = 8, .enabled = false});
    add(world, "D", {},
        Boundary{
            .type = BoundaryType::box, .min = {-1, -2, -3}, .max = {1, 2, 3}, .mode = BoundaryMode::wrap});
    const Shapes shapes = debug_scenery(world);
    ASSERT_EQ(shapes.size(), 2U);
    EXPECT_EQ(the(shapes, boundary).kind, DebugKind::circle);
    EXPECT_EQ(the(shapes, boundary).radius, 7);
    EXPECT_EQ(the(shapes, wrap).kind, DebugKind::box);
    EXPECT_EQ(the(shapes, wrap).from, (Vec3{-1, 0, -3}));
    EXPECT_EQ(the(shapes, wrap).to, (Vec3{1, 0, 3}));
}

TEST(DebugScenery, LoopsAndSolidWallsAreClosed) {
    World world = make_world();
    const List<Vec3> corners = {{0, 0, 0}, {4, 0, 0}, {4, 0, 3}};
    add(world, "A", {}, FollowPath{.points = corners, .mode = PathMode::loop, .radius = 2});
    const Entity room = or_throw(world.create());
    or_throw(world.emplace(room, Wall{corners}));
    const Shapes legs = about(debug_scenery(world), path);
    ASSERT_EQ(legs.size(), 3U);
    EXPECT_EQ(legs[2].from, corners[2]);
    EXPECT_EQ(legs[2].to, corners[0]);
    EXPECT_EQ(legs[2].radius, 2);
    EXPECT_EQ(about(debug_scenery(world), wall).size(), 2U);

    or_throw(world.emplace(room, Wall{.points = corners, .solid = true}));
    EXPECT_EQ(about(debug_scenery(world), wall).size(), 3U);
    EXPECT_EQ(or_throw(debug_entity(world, room)).size(), 3U);
}

TEST(DebugScenery, AFlowFieldShowsItsWallsCostsAndDirections) {
    World world = make_world(Space::xy);
    add(world, "Field", {},
        FlowField{.origin = {10, 20, 0},
                  .cell_size = 2,
                  .columns = 3,
                  .costs = {1, 1, 1, 0, 0, 5},
                  .goals = {Target(15, 21, 0)}});
    const Shapes shapes = debug_scenery(world);
    EXPECT_EQ(the(shapes, wall).from, (Vec3{10, 22, 0}));
    EXPECT_EQ(the(shapes, wall).to, (Vec3{14, 24, 0}));
    EXPECT_EQ(the(shapes, cost).from, (Vec3{14, 22, 0}));
    const Shapes field = about(shapes, flow);
    EXPECT_EQ(field.at(0).kind, DebugKind::box);
    EXPECT_EQ(field.at(0).to, (Vec3{16, 24, 0}));
    EXPECT_TRUE(is_about(field.at(1).from, {10.4F, 21, 0}));
    EXPECT_TRUE(is_about(field.at(1).to, {11.6F, 21, 0}));
}

TEST(Figures, ComeInRunsOfOneRoleAndShape) {
    World world = make_world();
    const Entity first = add(world, "Fish#0", {1, 2, 3}, Agent{.radius = 2});
    const Entity rock = add(world, "Rock", {}, MeshPrimitive{.width = 2, .height = 3, .depth = 4});
    or_throw(world.destroy(add(world, "Gone", {})));
    const Entity shot = add(world, "Shot", {}, Missile{.radius = 3});
    const Entity second = add(world, "Fish#1", {}, Agent{});
    const Entity nowhere = or_throw(world.create());

    std::vector<Figure> figures(4);
    const std::vector<FigureRun> runs = or_throw(list_figures(world, figures));
    ASSERT_EQ(runs.size(), 3U);
    EXPECT_EQ(runs[0].shape, FigureShape::box);
    EXPECT_EQ(runs[1].role, FigureRole::agent);
    EXPECT_EQ(runs[1].shape, FigureShape::none);
    EXPECT_EQ(runs[1].first, 1U);
    EXPECT_EQ(runs[1].count, 2U);
    EXPECT_EQ(runs[2].role, FigureRole::missile);
    const std::vector<Entity> order = {figures[0].entity, figures[1].entity, figures[2].entity,
                                       figures[3].entity};
    EXPECT_EQ(order, (std::vector{rock, first, second, shot}));
    EXPECT_EQ(figures[0].size, (Vec3{2, 3, 4}));
    EXPECT_EQ(figures[1].position, (Vec3{1, 2, 3}));
    EXPECT_EQ(figures[1].size, (Vec3{4, 4, 4}));
    EXPECT_EQ(figures[1].color, figures[2].color);
    EXPECT_EQ(figures[3].size, (Vec3{6, 6, 6}));

    EXPECT_FALSE(figure_of(world, nowhere));
    EXPECT_TRUE(fails_with(list_figures(world, std::span(figures).first(3)), "room for 3, but there are 4"));
}

TEST(Figures, AMeshGivesItsSizeRotationAndColor) {
    World world = make_world();
    const MeshPrimitive post = {.primitive = Primitive::capsule,
                                .rotation = Vec3{0, 1, 0},
                                .height = 5,
                                .radius = 1,
                                .color = Color{1, 2, 3}};
    const Figure figure = figure_of(world, add(world, "Post", {}, post, Goal{})).value();
    EXPECT_EQ(figure.role, FigureRole::goal);
    EXPECT_EQ(figure.shape, FigureShape::capsule);
    EXPECT_EQ(figure.size, (Vec3{2, 5, 2}));
    EXPECT_EQ(figure.rotation, (Vec3{0, 1, 0}));
    EXPECT_EQ(figure.color, (Color{1, 2, 3}));
    EXPECT_TRUE(figure.has_mesh_color);
    EXPECT_EQ(figure_of(world, add(world, "Spot", {})).value().size, Vec3{});
}

}  // namespace
}  // namespace veer::test
