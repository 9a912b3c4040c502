#include "veer/rollback.hpp"
#include "world/fixture.hpp"

namespace veer::test {
namespace {

struct Pose {
    Vec3 position;
    Vec3 forward;
};

Pose pose_at(World& world, Entity entity, float share) {
    std::vector<Vec3> positions(world.positions().size());
    std::vector<Vec3> forwards(positions.size());
    or_throw(world.interpolate(share, positions, forwards));
    return {positions.at(entity.index), forwards.at(entity.index)};
}

class Interpolation : public testing::Test {
protected:
    Interpolation() { or_throw(world.interpolate(1, {})); }

    World world = make_world(Space::xz, 10);
    Entity runner = add(world, "Runner", {}, Agent{.velocity = {20, 0, 0}, .max_speed = 20});
};

TEST_F(Interpolation, GoesFromTheLastTickToThisOneAndChangesNothing) {
    or_throw(world.step());
    const std::uint64_t hash = world.hash();
    EXPECT_EQ(pose_at(world, runner, 0).position.x, 0);
    EXPECT_EQ(pose_at(world, runner, 0.25F).position.x, 0.5F);
    EXPECT_EQ(pose_at(world, runner, 1).position.x, 2);
    EXPECT_EQ(world.hash(), hash);
}

TEST_F(Interpolation, TurnsHeadingsAndKeepsThemUnitEvenOnAnAboutTurn) {
    or_throw(world.send(Command::set("Runner", "Agent", "velocity", Vec3{0, 0, 20})));
    or_throw(world.step());
    EXPECT_NEAR(pose_at(world, runner, 0.5F).forward.x, std::sqrt(0.5), 1e-6);
    EXPECT_NEAR(pose_at(world, runner, 0.5F).forward.z, std::sqrt(0.5), 1e-6);
    or_throw(world.send(Command::set("Runner", "Agent", "velocity", Vec3{0, 0, -20})));
    or_throw(world.step());
    EXPECT_EQ(pose_at(world, runner, 0.5F).forward, (Vec3{0, 0, -1}));
}

TEST_F(Interpolation, LeavesNoStreakOnAWrap) {
    or_throw(world.emplace(runner, Boundary{.radius = 5, .mode = BoundaryMode::wrap}));
    run(world, 0.3);
    ASSERT_LT(world.position(runner)->x, 0);
    EXPECT_EQ(pose_at(world, runner, 0.5F).position, *world.position(runner));
}

TEST_F(Interpolation, LeavesNoStreakOnATeleport) {
    or_throw(world.send(Command::set("Runner", "Transform", "position", Vec3{0, 0, 30})));
    or_throw(world.step());
    EXPECT_EQ(pose_at(world, runner, 0.5F).position, (Vec3{2, 0, 30}));
    or_throw(world.step());
    EXPECT_EQ(pose_at(world, runner, 0.5F).position, (Vec3{3, 0, 30}));
    or_throw(world.set_position(runner, {-9, 0, 0}));
    EXPECT_EQ(pose_at(world, runner, 0.5F).position, (Vec3{-9, 0, 0}));
}

TEST_F(Interpolation, ShowsWhatIsNewInAnOldSlotWhereItIs) {
    or_throw(world.emplace(or_throw(world.create_prefab("rock")), Transform{{0.25F, 0, 0}}));
    or_throw(world.send(Command::despawn("Runner")));
    or_throw(world.send(Command::spawn("Rock", "rock")));
    or_throw(world.step());
    ASSERT_EQ(world.find("Rock")->index, runner.index);
    EXPECT_EQ(pose_at(world, *world.find("Rock"), 0).position.x, 0.25F);
}

TEST_F(Interpolation, ForgetsThePastOnARestoreAndFollowsACorrectedOne) {
    std::vector<std::byte> start(world.snapshot_size());
    or_throw(world.snapshot(start));
    run(world, 0.2);
    or_throw(world.restore(start));
    EXPECT_EQ(pose_at(world, runner, 0.5F).position.x, 0);

    Rollback rollback = or_throw(Rollback::make(world, 8));
    for (int tick = 0; tick < 3; ++tick) {
        or_throw(rollback.step());
    }
    const Command turn[] = {Command::set("Runner", "Agent", "velocity", Vec3{0, 0, 20})};
    or_throw(rollback.set_commands(1, 0, turn));
    or_throw(rollback.resimulate());
    EXPECT_EQ(pose_at(world, runner, 0.5F).position, (Vec3{0, 0, 5}));
}

TEST_F(Interpolation, FollowsKnockBack) {
    or_throw(world.impulse(runner, {0, 0, 90}));
    or_throw(world.step());
    EXPECT_NEAR(pose_at(world, runner, 0.5F).position.z, 3, 1e-5);
}

TEST_F(Interpolation, RefusesAShareBeyondTheStepAndTooLittleRoom) {
    add(world, "Rock", {});
    Vec3 one;
    EXPECT_FALSE(world.interpolate(1.5F, {}));
    EXPECT_FALSE(world.interpolate(NAN, {}));
    EXPECT_FALSE(world.interpolate(1, {&one, 1}));
}

}  // namespace
}  // namespace veer::test
