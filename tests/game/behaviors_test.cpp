// A game's behaviors beside Veer's own.

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "game/rules.hpp"

namespace veer::test {
namespace {

Vec3 acceleration_of(World& world, Entity entity) {
    or_throw(world.step());
    return world.steering(entity).value().acceleration;
}

// From rest, a desired velocity of 1 asks for 1 / responseTime = 10.
TEST(GameBehavior, IsBlendedByWeightAndPriority) {
    World world = game_world();
    const Seek seek{.target = {0, 0, 100}};
    const Entity alone = add(world, "", {}, Drift{.velocity = Vec3{1, 0, 0}, .weight = 0.5F});
    const Entity summed = add(world, "", {}, Agent{.max_speed = 1}, seek, Drift{Vec3{1, 0, 0}});
    const Entity first = add(world, "", {}, seek, Drift{.velocity = Vec3{5, 0, 0}, .priority = 1});
    const Entity off = add(world, "", {}, Drift{.velocity = Vec3{1, 0, 0}, .enabled = false});
    const Entity silent = add(world, "", {}, Agent{.velocity = {1, 0, 0}}, Drift{});
    EXPECT_EQ(acceleration_of(world, alone), (Vec3{5, 0, 0}));
    EXPECT_EQ(world.steering(summed).value().acceleration, (Vec3{10, 0, 10}));
    EXPECT_EQ(world.steering(first).value().acceleration, (Vec3{20, 0, 0}));
    EXPECT_EQ(world.velocity(off), Vec3{});
    EXPECT_EQ(world.velocity(silent), (Vec3{1, 0, 0}));
}

struct Chase {
    static constexpr std::string_view type_name = "Chase";
    Target target;
    float reach = 2;
    bool enabled = true;
    float weight = 1;
    int priority = 0;
};

template <class Steer>
World world_with_chase(Steer steer, Space space = Space::xz) {
    Registry rules;
    or_throw(rules.add_behavior<Chase>(
        "",
        {field<&Chase::target>("target", ""), field<&Chase::reach>("reach", "").radius_around(Around::self)},
        steer));
    return or_throw(World::make({.space = space}, rules));
}

std::optional<Vec3> chase(const Chase& behavior, const SteeredAgent& agent) {
    const std::optional<Located>& target = agent.locate(behavior.target);
    if (!target) return std::nullopt;
    return or_throw(seek<Vec3>(agent, target->position)).desired_velocity;
}

TEST(GameBehavior, ThatCopiesSeekMovesAsSeekDoes) {
    const ThreadPool pool = or_throw(ThreadPool::make(3));
    for (const Space space : {Space::xz, Space::xy, Space::xyz}) {
        World own = world_with_chase(chase, space);
        World built_in = make_world(space);
        own.set_executor(pool.executor());
        for (World* world : {&own, &built_in}) {
            add(*world, "Prey", {3, 4, 5}, Wander{});
            for (int index = 0; index < 3000; ++index) {
                const auto at = static_cast<float>(index % 97);
                const Entity entity =
                    add(*world, "", {at, -at, 20}, Agent{.max_speed = index % 50 < 9 ? 3.0F : 5.0F});
                const Target target = index % 300 < 100 ? Target("Prey") : Target(at, 0, 0);
                or_throw(world == &own ? world->emplace<Chase>(entity, {target})
                                       : world->emplace<Seek>(entity, {target}));
            }
            run(*world, 0.5);
        }
        EXPECT_TRUE(std::ranges::equal(own.positions(), built_in.positions()));
    }
}

TEST(GameBehavior, HasAStateThatComesAndGoesWithIt) {
    World world = game_world();
    World fresh = game_world();
    const Entity entity = add(world, "A", {}, Drift{});
    add(fresh, "A", {}, Agent{});
    run(world, 1);
    run(fresh, 1);
    or_throw(fresh.emplace<Drift>(entity));
    const Difference difference = first_difference(world, fresh).value();
    EXPECT_EQ(difference.field, "Drift.state.ticks");
    EXPECT_EQ(difference.first, Value(60));

    or_throw(world.remove<Drift>(entity));
    or_throw(world.emplace<Drift>(entity));
    EXPECT_EQ(world.hash(), fresh.hash());
}

TEST(GameBehavior, IsDrawnWithItsArrowRadiusAndTarget) {
    World world = world_with_chase(chase);
    const Entity entity = add(world, "A", {}, Chase{.target = {7, 0, 0}});
    const std::vector<DebugShape> shapes = or_throw(debug_entity(world, entity));
    const auto drawn = [&](DebugTopic topic) {
        const auto found = std::ranges::find_if(shapes, [&](const DebugShape& shape) {
            return shape.component == "Chase" && shape.topic == topic;
        });
        return found == shapes.end() ? DebugShape{} : *found;
    };
    EXPECT_EQ(drawn(DebugTopic::contribution).value, (Vec3{20, 0, 0}));
    EXPECT_EQ(drawn(DebugTopic::radius).radius, 2);
    EXPECT_EQ(drawn(DebugTopic::target).to, (Vec3{7, 0, 0}));
}

TEST(GameBehavior, ThatFailsLeavesTheWorldAsItWas) {
    const auto expect_failure = [](auto steer, std::string_view message) {
        World world = world_with_chase(steer);
        add(world, "A", {}, Chase{}, Wander{});
        const std::uint64_t hash = world.hash();
        EXPECT_TRUE(fails_with(world.step(), message));
        EXPECT_EQ(world.hash(), hash);
    };
    expect_failure([](const Chase&, const SteeredAgent&) -> Vec3 { throw std::runtime_error("boom"); },
                   "behavior \"Chase\": boom");
    expect_failure(
        [](const Chase&, const SteeredAgent&) { return Vec3{std::numeric_limits<float>::quiet_NaN()}; },
        "the desired velocity of \"A\"");
    expect_failure(
        [](const Chase&, const SteeredAgent& agent) {
            or_throw(agent.world.destroy(agent.entity));
            return Vec3{};
        },
        "cannot be edited from a behavior");
}

}  // namespace
}  // namespace veer::test
