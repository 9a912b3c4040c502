#include "debug/shapes.hpp"
#include "features/shooter/shooter_systems.hpp"
#include "world/access.hpp"

namespace veer::test {
namespace {

using enum DebugTopic;

Shapes drawn(World& world, Entity entity) {
    return or_throw(debug_entity(world, entity));
}

/// A unit of speed that it lacks is a unit of acceleration.
constexpr Agent slow_to_respond = {.max_speed = 4, .max_acceleration = 20, .response_time = 1};

TEST(DebugEntity, ArrowsAreWeightedAndToScale) {
    World world = make_world();
    const Entity agent = add(world, "A", {1, 7, 0}, slow_to_respond, Seek{.target = {9, 0, 0}, .weight = 2},
                             Flee{.target = {1, 0, -1}, .weight = 1.5F});
    const Shapes shapes = drawn(world, agent);

    const DebugShape seek = the(shapes, contribution, "Seek");
    EXPECT_EQ(seek.kind, DebugKind::arrow);
    EXPECT_EQ(seek.component, "Seek");
    EXPECT_TRUE(is_about(seek.value, {8, 0, 0}));
    // 20 units/s² is as long as two seconds at 4 units/s, and all lies at the agent's height.
    EXPECT_TRUE(is_about(seek.from, {1, 7, 0}));
    EXPECT_TRUE(is_about(seek.to, {4.2F, 7, 0}));
    EXPECT_TRUE(is_about(the(shapes, contribution, "Flee").value, {0, 0, 6}));
    EXPECT_NE(the(shapes, contribution, "Flee").color, seek.color);
    EXPECT_TRUE(is_about(the(shapes, acceleration).value, {8, 0, 6}));
    EXPECT_TRUE(is_about(the(shapes, velocity, "velocity").value, Vec3{8, 0, 6} * (1 / 60.0F)));
    EXPECT_TRUE(about(shapes, request).empty());

    const Shapes longer = or_throw(debug_entity(world, agent, {.arrow_seconds = 2.5F}));
    EXPECT_TRUE(is_about(the(longer, contribution, "Seek").to, {9, 7, 0}));
}

TEST(DebugEntity, ALowerPriorityGetsWhatIsLeft) {
    World world = make_world();
    const Entity agent = add(world, "A", {}, slow_to_respond, Seek{.target = {9, 0, 0}, .weight = 3},
                             Flee{.target = {0, 0, -1}, .weight = 4, .priority = 1},
                             Pursuit{.target = {-9, 0, 0}, .priority = -1});
    const Shapes shapes = drawn(world, agent);
    EXPECT_TRUE(is_about(the(shapes, contribution, "Flee").value, {0, 0, 16}));
    EXPECT_TRUE(is_about(the(shapes, contribution, "Seek").value, {4, 0, 0}));
    EXPECT_TRUE(is_about(the(shapes, request).value, {12, 0, 0}));
    EXPECT_TRUE(is_about(the(shapes, request, "Pursuit").value, {-4, 0, 0}));
    EXPECT_EQ(about(shapes, contribution).size(), 2U);
}

TEST(DebugEntity, AQueueTakesThePlaceOfWhatCameBefore) {
    World world = make_world();
    add(world, "Ahead", {1.6F, 0, 0}, Agent{});
    const Entity agent = add(world, "A", {}, Agent{.velocity = {3, 0, 0}}, Seek{{9, 0, 0}}, Queue{});
    const Shapes shapes = drawn(world, agent);
    EXPECT_TRUE(is_about(the(shapes, request, "Seek").value, {20, 0, 0}));
    ASSERT_EQ(about(shapes, contribution).size(), 1U);
    EXPECT_TRUE(is_about(the(shapes, contribution, "Queue").value, {-20, 0, 0}));
    EXPECT_TRUE(is_about(the(shapes, target, "Queue.blocker").to, {1.6F, 0, 0}));
}

TEST(DebugEntity, RadiiAndTargetsComeFromTheFieldTables) {
    for (const Space space : {Space::xy, Space::xyz}) {
        World world = make_world(space);
        add(world, "Wolf", {3, 4, 0});
        const Entity agent = add(world, "A", {1, 0, 0}, Arrive{.target = {5, 6, 0}, .slow_radius = 3},
                                 PredatorFlee{{{"Gone", 2}, {"Wolf", 7}}}, Cohesion{.radius = 9},
                                 Seek{.target = "Wolf", .enabled = false});
        const Shapes shapes = drawn(world, agent);
        const DebugShape slow = the(shapes, radius, "Arrive.slowRadius");
        EXPECT_EQ(slow.kind, space == Space::xyz ? DebugKind::sphere : DebugKind::circle);
        EXPECT_EQ(slow.from, (Vec3{5, 6, 0}));
        EXPECT_EQ(slow.radius, 3);
        EXPECT_NEAR(norm(slow.to - slow.from), 3, 1e-5);
        EXPECT_EQ(the(shapes, radius, "PredatorFlee.fleeDistance").from, (Vec3{3, 4, 0}));
        EXPECT_EQ(the(shapes, radius, "Cohesion.radius").from, (Vec3{1, 0, 0}));
        EXPECT_EQ(the(shapes, radius).radius, 0.5F);
        EXPECT_EQ(the(shapes, target, "PredatorFlee.predators").to, (Vec3{3, 4, 0}));
        EXPECT_EQ(about(shapes, target).size(), 2U);
    }
}

TEST(DebugEntity, NeighborsAreThoseThatTheRuleCounts) {
    World world = make_world();
    const auto fish = [&](const char* id, Vec3 position) {
        or_throw(world.add_tag(add(world, id, position, Agent{}), "fish"));
    };
    fish("Near", {1, 0, 1});
    fish("Second", {2, 0, -1});
    fish("Third", {3, 0, 0});
    fish("Behind", {-1, 0, 0});
    fish("Far", {6, 0, 0});
    add(world, "Stranger", {0.5F, 0, 0}, Agent{});
    Agent swimmer = slow_to_respond;
    swimmer.velocity = {1, 0, 0};
    const Entity agent = add(world, "A", {}, swimmer,
                             Cohesion{.radius = 5, .tag = "fish", .field_of_view = 3, .max_neighbors = 2});

    const Shapes neighbors = about(drawn(world, agent), neighbor);
    ASSERT_EQ(neighbors.size(), 2U);
    EXPECT_EQ(neighbors[0].to, (Vec3{1, 0, 1}));
    EXPECT_EQ(neighbors[1].to, (Vec3{2, 0, -1}));
    // Their center is dead ahead, so it only speeds up, from 1 to 4.
    EXPECT_TRUE(is_about(the(drawn(world, agent), contribution, "Cohesion").value, {3, 0, 0}, 1e-2));

    or_throw(world.emplace(agent, Cohesion{.radius = 5}));
    EXPECT_EQ(about(drawn(world, agent), neighbor).size(), 5U);
}

TEST(DebugEntity, ACrowdShowsItsNeighborsAndItsCorrection) {
    World world = make_world();
    const Entity agent = add(world, "A", {}, Agent{.velocity = {5, 0, 0}}, CrowdAvoidance{.mask = 1});
    add(world, "Oncoming", {5.9F, 0, 0.1F}, Agent{.velocity = {-5, 0, 0}}, CrowdAvoidance{});
    add(world, "TooFar", {0, 0, 6.1F}, Agent{}, CrowdAvoidance{});
    add(world, "Ghost", {0, 0, -2}, Agent{}, CrowdAvoidance{.layer = 2});
    const Shapes shapes = drawn(world, agent);
    EXPECT_EQ(the(shapes, neighbor).to, (Vec3{5.9F, 0, 0.1F}));
    or_throw(world.step());
    const Vec3 change = world.velocity(agent).value() - Vec3{5, 0, 0};
    EXPECT_TRUE(is_about(the(shapes, contribution, "CrowdAvoidance").value, change * 60.0F, 1e-3));
}

TEST(DebugEntity, ACastEndsAtItsHit) {
    World world = make_world();
    add(world, "Rock", {4, 0, 0}, MeshPrimitive{.primitive = Primitive::sphere, .diameter = 2}, Collider{});
    const Entity agent = add(world, "A", {}, Agent{.velocity = {5, 0, 0}}, AvoidObstacles{.look_ahead = 8});
    const Shapes shapes = drawn(world, agent);
    EXPECT_TRUE(is_about(the(shapes, cast).to, {2.5F, 0, 0}));
    EXPECT_EQ(the(shapes, cast).radius, 0.5F);
    EXPECT_TRUE(is_about(the(shapes, hit).from, {3, 0, 0}));
    EXPECT_TRUE(is_about(the(shapes, hit).to, {1, 0, 0}));

    // The host's geometry, which is empty, takes the place of the rock.
    world.set_host_cast({[](void*, const CastRequest&, Entity) { return std::optional<CastHit>(); }});
    EXPECT_TRUE(is_about(the(drawn(world, agent), cast).to, {8, 0, 0}));
    EXPECT_TRUE(about(drawn(world, agent), hit).empty());
}

TEST(DebugEntity, APursuerShowsTheMeetingAndAWalkerItsPath) {
    World world = make_world();
    add(world, "Prey", {4, 0, 0}, Agent{.velocity = {0, 0, 3}});
    const Entity hunter = add(world, "Hunter", {}, Pursuit{"Prey"});
    EXPECT_TRUE(is_about(the(drawn(world, hunter), target, "Pursuit.meeting").to, {4, 0, 3}));

    const Entity walker = add(world, "Walker", {1, 0, 0}, FollowPath{{{0, 0, 0}, {9, 0, 0}, {9, 0, 9}}});
    EXPECT_EQ(about(drawn(world, walker), path).size(), 2U);
    EXPECT_EQ(the(drawn(world, walker), target, "FollowPath.next").to, (Vec3{9, 0, 0}));
}

TEST(DebugEntity, AGoalSeekerShowsItsGoalModeAndRole) {
    World world = make_world();
    const Entity ball = add(world, "Ball", {1, 0, 0}, Ball{});
    add(world, "East", {9, 0, 0});
    add(world, "West", {-9, 0, 0});
    const Entity player = add(world, "A", {}, AIGoalSeek{.target_goals = {{"West"}, {"East"}}});
    const Shapes shapes = drawn(world, player);
    EXPECT_EQ(the(shapes, target, "AIGoalSeek.chosenTarget").to, (Vec3{9, 0, 0}));
    EXPECT_EQ(the(shapes, target, "AIGoalSeek.targetGoals").to, (Vec3{-9, 0, 0}));
    EXPECT_EQ(the(shapes, state, "mode: push").kind, DebugKind::label);
    EXPECT_TRUE(is_about(the(shapes, velocity, "velocity").value, {3, 0, 0}));

    or_throw(world.emplace(player, BallTeam{}));
    EXPECT_TRUE(about(drawn(world, player), state).at(0).label.ends_with(", role: attack"));
    or_throw(world.remove<BallTeam>(player));
    or_throw(world.destroy(ball));
    EXPECT_EQ(about(drawn(world, player), state).at(0).label, "mode: idle");
}

TEST(DebugEntity, ItAllowsForQueuedCommandsAndLeavesThemQueued) {
    World world = make_world();
    const Entity agent = add(world, "A", {}, slow_to_respond, Seek{{9, 0, 0}});
    or_throw(world.send(Command::set("A", "Seek", "weight", 3)));
    EXPECT_TRUE(is_about(the(drawn(world, agent), contribution, "Seek").value, {12, 0, 0}));
    EXPECT_EQ(world.get<Seek>(agent).value().weight, 1);

    or_throw(world.send(Command::despawn("A")));
    or_throw(world.send(Command::despawn("A")));
    EXPECT_TRUE(drawn(world, agent).empty());
    EXPECT_TRUE(world.alive(agent));
    EXPECT_TRUE(world.warnings().empty());
    or_throw(world.step());
    EXPECT_EQ(world.warnings().size(), 1U);
}

TEST(DebugEntity, ExtremesGiveFiniteShapes) {
    World world = make_world();
    add(world, "Leader", {1e9F, 0, 0});
    for (const float most : {0.0F, 1e-30F, 1e9F}) {
        const Entity agent =
            add(world, "", {-1e9F, 0, 0}, Agent{.max_speed = 1e9F, .max_acceleration = most, .radius = 64.0F},
                LeaderFollow{.entity_id = "Leader", .follow_weight = 1e9F, .weight = 1e9F});
        const Shapes shapes = drawn(world, agent);
        EXPECT_EQ(about(shapes, request).size(), 1U);
        for (const DebugShape& shape : shapes) {
            EXPECT_TRUE(std::isfinite(norm(shape.from) + norm(shape.to) + norm(shape.value))) << most;
        }
    }
}

TEST(DebugEntity, BadRequestsAreRefused) {
    World world = make_world();
    const Entity bare = or_throw(world.create());
    EXPECT_TRUE(drawn(world, bare).empty());
    EXPECT_TRUE(fails_with(debug_entity(world, {}), "stale"));
    EXPECT_TRUE(fails_with(debug_entity(world, or_throw(world.create_prefab("fish"))), "prefab"));
    EXPECT_TRUE(fails_with(debug_entity(world, bare, {.arrow_seconds = -1}), "arrow_seconds"));
}

TEST(DebugEntity, DryRunsOfAShotDoNotPileUp) {
    World world = make_world();
    const Entity ship = add(world, "Ship", {}, Weapon{});
    or_throw(world.send(Command::fire("Ship")));
    for (int drawing = 0; drawing < 3; ++drawing) {
        or_throw(debug_entity(world, ship));
    }
    EXPECT_EQ(
        detail::WorldAccess::of(*detail::WorldAccess::of(world).dry_run).scratch<Missile>().triggers.size(),
        1U);
}

}  // namespace
}  // namespace veer::test
