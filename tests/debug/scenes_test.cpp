// Debug drawing in every built-in scene, held to a twin that is never drawn and to the step that follows.

#include "debug/shapes.hpp"
#include "veer/scene.hpp"

namespace veer::test {
namespace {

/// All that a host can see of the last step.
std::string outcome_of(const World& world) {
    std::string text = std::to_string(world.hash());
    for (const Event& event : world.events()) {
        text += to_json(world.describe(event));
    }
    for (const Error& warning : world.warnings()) {
        text += warning.message();
    }
    return text;
}

std::vector<std::byte> snapshot_of(const World& world) {
    std::vector<std::byte> bytes(world.snapshot_size());
    or_throw(world.snapshot(bytes));
    return bytes;
}

Vec3 sum_of(const Shapes& shapes, DebugTopic topic) {
    Vec3 sum;
    for (const DebugShape& shape : about(shapes, topic)) {
        sum = sum + shape.value;
    }
    return sum;
}

/// A dozen or so, from all over the world.
std::vector<Entity> sample_of(const World& world, std::size_t offset) {
    std::vector<Entity> sample;
    const std::size_t stride = 1 + world.size() / 12;
    for (const Entity entity : world.view<Transform>()) {
        if (entity.index < 3 || (entity.index + offset) % stride == 0) sample.push_back(entity);
    }
    return sample;
}

/// Whether the step steered the entity.
bool expect_as_drawn(const World& world, Entity entity, const Shapes& shapes) {
    SCOPED_TRACE(world.id(entity) + " at tick " + std::to_string(world.tick()));
    const std::optional<Steering3> steering = world.steering(entity);
    if (!steering) return false;
    EXPECT_EQ(sum_of(shapes, DebugTopic::velocity), steering->desired_velocity);
    const double tolerance = 1e-3 * world.get<Agent>(entity).value_or(Agent{}).max_acceleration;
    EXPECT_TRUE(is_about(sum_of(shapes, DebugTopic::contribution), steering->acceleration, tolerance));
    EXPECT_TRUE(is_about(sum_of(shapes, DebugTopic::acceleration), steering->acceleration, tolerance));
    return true;
}

/// Draws, then steps. Gives the number of entities whose steering was compared.
int draw_and_step(World& world, std::size_t offset) {
    const std::vector<std::byte> snapshot = snapshot_of(world);
    const std::string outcome = outcome_of(world);
    std::vector<std::pair<Entity, Shapes>> drawings;
    for (const Entity entity : sample_of(world, offset)) {
        drawings.emplace_back(entity, or_throw(debug_entity(world, entity)));
    }
    debug_scenery(world);
    std::vector<Figure> figures(world.size());
    or_throw(list_figures(world, figures));
    EXPECT_TRUE(snapshot_of(world) == snapshot);
    EXPECT_EQ(outcome_of(world), outcome);

    or_throw(world.step());
    int compared = 0;
    for (const auto& [entity, shapes] : drawings) {
        compared += expect_as_drawn(world, entity, shapes) ? 1 : 0;
    }
    return compared;
}

TEST(DebugDrawing, ForetellsEachStepAndChangesNothing) {
    constexpr std::uint64_t looks = 12;
    constexpr std::uint64_t most_work = 600'000;  // Ticks times entities.
    for (const BuiltinScene& builtin : builtin_scenes()) {
        SCOPED_TRACE(builtin.name);
        Scene scene = load_scene(builtin.text);
        World& world = scene.world.value();
        World twin = load_scene(builtin.text).world.value();
        const auto ticks = static_cast<std::uint64_t>(ticks_in(world, scene.seconds.value_or(10)));
        const std::uint64_t interval = std::min<std::uint64_t>(ticks, most_work / world.size()) / looks;

        int compared = 0;
        for (std::size_t look = 0; look < looks; ++look) {
            compared += draw_and_step(world, look);
            or_throw(twin.step());
            ASSERT_EQ(outcome_of(world), outcome_of(twin));
            while (world.tick() % interval != 0) {
                or_throw(world.step());
                or_throw(twin.step());
            }
        }
        EXPECT_GE(compared, 12);
    }
}

TEST(DebugDrawing, HoldsAfterARollback) {
    World world = load_scene(or_throw(find_builtin_scene("patrol")).text).world.value();
    run(world, 2);
    const std::vector<std::byte> earlier = snapshot_of(world);
    run(world, 5);
    EXPECT_GT(draw_and_step(world, 0), 0);
    or_throw(world.restore(earlier));
    EXPECT_GT(draw_and_step(world, 0), 0);
}

}  // namespace
}  // namespace veer::test
