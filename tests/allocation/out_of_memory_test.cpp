// Each call is tried with memory for no allocation, for one, for two and so on, until it succeeds.

#include <algorithm>
#include <cstdlib>
#include <set>
#include <vector>

#include "../../examples/rollback/game.hpp"
#include "scene/scenes.hpp"
#include "support/allocation_count.hpp"
#include "veer/recording.hpp"
#include "veer/save.hpp"
#include "veer/veer.hpp"
#include "world/catalog.hpp"

namespace veer::test {
namespace {

template <class Call>
auto with_memory_for(int count, const Call& call) {
    allocation_limit = allocations + count;
    auto result = call();
    allocation_limit = INT_MAX;
    return result;
}

/// Gives the number of failures. None may change `world`.
template <class Call>
int failures_of(const World& world, const Call& call) {
    const std::uint64_t before = world.hash();
    for (int count = 0;; ++count) {
        const auto result = with_memory_for(count, call);
        if (result) return count;
        EXPECT_EQ(result.error().code(), ErrorCode::out_of_memory) << result.error().message();
        EXPECT_EQ(world.hash(), before) << "after " << count << " allocations";
        if (testing::Test::HasFailure()) return count;
    }
}

template <class Call>
int failures_of(const Call& call) {
    return failures_of(World(), call);
}

std::vector<std::byte> snapshot_of(const World& world) {
    std::vector<std::byte> snapshot(world.snapshot_size());
    EXPECT_TRUE(world.snapshot(snapshot));
    return snapshot;
}

World builtin(std::string_view name) {
    return load(find_builtin_scene(name)->text);
}

/// A new world has no spare capacity and no working memory, so all that can allocate in the step does.
void expect_step_survives(std::span<const std::byte> before, const World& after) {
    SCOPED_TRACE(after.tick());
    const ThreadPool pool = *ThreadPool::make(2);
    World world = *World::make({}, after.registry());
    world.set_executor(pool.executor());
    EXPECT_GT(failures_of(world, [&] { return world.restore(before); }), 0);
    EXPECT_GT(failures_of(world, [&] { return world.step(); }), 0);
    EXPECT_EQ(world.hash(), after.hash());
    EXPECT_EQ(world.events().size(), after.events().size());
    EXPECT_EQ(world.warnings().size(), after.warnings().size());
}

TEST(OutOfMemory, AStepOfAnySceneIsTakenBackAndCanBeTriedAgain) {
    constexpr std::size_t most_entity_ticks = 60'000;
    for (const BuiltinScene& scene : builtin_scenes()) {
        SCOPED_TRACE(scene.name);
        World world = load(scene.text);
        std::set<std::size_t> kinds_of_event;
        for (std::size_t work = 0; work < most_entity_ticks && world.tick() < 2000; work += world.size()) {
            const std::vector<std::byte> before = snapshot_of(world);
            ASSERT_TRUE(world.step());
            bool is_news = world.tick() == 1;
            for (const Event& event : world.events()) {
                is_news = kinds_of_event.insert(event.index()).second || is_news;
            }
            if (is_news) expect_step_survives(before, world);
        }
    }
}

TEST(OutOfMemory, AtTheVeryEndOfAStepLeavesEveryByteAsItWas) {
    constexpr std::size_t most_entity_ticks = 30'000;
    const ThreadPool pool = *ThreadPool::make(2);
    bool fails = false;
    Registry rules;
    ASSERT_TRUE(rules.add_system("last", Phase::after_moving, [&](World& /*world*/) {
        return fails ? Status(Error(ErrorCode::out_of_memory, "last", "out of memory")) : Status();
    }));
    for (const BuiltinScene& scene : builtin_scenes()) {
        SCOPED_TRACE(scene.name);
        World world = load_scene(scene.text, {.registry = rules}).world.value();
        world.set_executor(pool.executor());
        for (std::size_t work = 0; work < most_entity_ticks && world.tick() < 600; work += world.size()) {
            fails = world.tick() % 7 == 3;
            if (fails) {
                const std::vector<std::byte> before = snapshot_of(world);
                ASSERT_FALSE(world.step());
                ASSERT_TRUE(snapshot_of(world) == before) << world.tick();
            }
            fails = false;
            ASSERT_TRUE(world.step());
        }
    }
}

TEST(OutOfMemory, APlainFlockAndItsCommandsAreTakenBack) {
    World world = load(R"({
        "prefabs": {"bird": {"components": {"Separation": {}, "Cohesion": {}, "Boundary": {"radius": 9}}}},
        "entities": {"Bird": {"prefab": "bird", "scatter": {"count": 64, "speed": 2}}},
        "timeline": [
            {"tick": 2, "command": "setAll", "group": "bird", "component": "Agent", "field": "minSpeed", "value": 1},
            {"tick": 2, "command": "spawn", "entityId": "Late", "prefab": "bird"},
            {"tick": 2, "command": "set", "entityId": "Bird#1", "component": "Agent", "field": "maxSpeed", "value": 1},
            {"tick": 2, "command": "despawn", "entityId": "Bird#2"}]})");
    for (int tick = 1; tick <= 3; ++tick) {
        const std::vector<std::byte> before = snapshot_of(world);
        ASSERT_TRUE(world.step());
        expect_step_survives(before, world);
    }
}

TEST(OutOfMemory, AStepOfAGamesOwnRulesIsTakenBack) {
    World world = skirmish::make_world();
    ASSERT_TRUE(world.set(*world.view<>().begin(), "Fighter", "hitPoints", 0));
    ASSERT_TRUE(world.send(Command::make("rally", {{"point", Vec3{}}})));
    const std::vector<std::byte> before = snapshot_of(world);
    ASSERT_TRUE(world.step());
    EXPECT_EQ(world.events().size(), 2U);
    expect_step_survives(before, world);
}

TEST(OutOfMemory, AStepOfEachBehaviorIsTakenBack) {
    int stepped = 0;
    for (const detail::ComponentId id : detail::standard_catalog()->ids()) {
        const detail::ComponentSpec& spec = detail::standard_catalog()->spec(id);
        if (spec.steer == nullptr) continue;
        SCOPED_TRACE(spec.record.name);
        Scene scene = load_scene(
            R"({"A": {"scatter": {"count": 40, "speed": 2, "region": {"type": "sphere", "radius": 5}},
            "components": {")" +
            std::string(spec.record.name) + R"(": {}}}})");
        if (!scene.world) continue;  // It has no defaults. The built-in scenes have those.
        const std::vector<std::byte> before = snapshot_of(*scene.world);
        ASSERT_TRUE(scene.world->step());
        expect_step_survives(before, *scene.world);
        ++stepped;
    }
    EXPECT_GE(stepped, 18);
}

/// Builds a world by every kind of edit. `apply` gets each as a call.
template <class Apply>
void build(World& world, const Apply& apply) {
    const std::string long_name(40, 'x');
    const Value speed = 3;
    const Value target = long_name + "target";
    const Command command = Command::set(long_name, "Agent", "maxSpeed", 2);
    const FollowPath path{.points = {{0, 0, 0}, {1, 0, 0}, {1, 0, 4}}};

    apply([&] { return world.create_prefab("walker"); });
    const Entity prefab = *world.find_prefab("walker");
    apply([&] { return world.emplace(prefab, Agent{.velocity = {0, 0, 1}}); });
    apply([&] { return world.emplace(prefab, path); });
    apply([&] { return world.edit<FollowPath>(prefab, [](FollowPath& edited) { edited.weight = 2; }); });
    apply([&] { return world.add_tag(prefab, "first"); });
    apply([&] { return world.add_tag(prefab, "second"); });
    apply([&] { return world.remove_tag(prefab, "first"); });
    for (int copy = 0; copy < 20; ++copy) {
        apply([&] { return world.spawn(prefab); });
    }
    apply([&] { return world.create(long_name); });
    const Entity entity = *world.find(long_name);
    apply([&] { return world.emplace<CrowdAvoidance>(entity); });
    apply([&] { return world.emplace<Collider>(entity); });
    apply([&] { return world.emplace<Seek>(entity); });
    apply([&] { return world.set(entity, "Agent", "maxSpeed", speed); });
    apply([&] { return world.set(entity, "Seek", "target", target); });
    apply([&] { return world.get(entity, "Seek"); });
    apply([&] { return world.cast({.direction = {1, 0, 0}, .max_distance = 1}); });
    apply([&] { return world.schedule(5, command); });
    apply([&] { return world.send(command); });
    for (int count = 0; count < 20; ++count) {
        apply([&] { return world.create(); });
        const Entity last = *world.find("#" + std::to_string(20 + count));
        apply([&] { return world.set_position(last, {1, 2, 3}); });
    }
    apply([&] { return world.step(); });
}

TEST(OutOfMemory, AnEditChangesNothing) {
    World plain;
    build(plain, [](const auto& call) { EXPECT_TRUE(call()); });
    World starved;
    int failures = 0;
    build(starved, [&](const auto& call) { failures += failures_of(starved, call); });
    EXPECT_GT(failures, 100);
    EXPECT_EQ(starved.hash(), plain.hash());
}

TEST(OutOfMemory, ARollbackGoesOnWhereItStopped) {
    const std::vector<Command> late = {Command::set("Striker", "AIGoalSeek", "speed", 4)};
    const auto play = [&](const auto& apply) {
        World world = builtin("pitch");
        Rollback rollback = *Rollback::make(world, 4);
        for (int tick = 1; tick <= 8; ++tick) {
            if (tick == 7) apply(rollback, [&] { return rollback.set_commands(3, 0, late); });
            apply(rollback, [&] { return rollback.step(); });
        }
        return world.hash();
    };
    int fresh_events = 0;
    int failures = 0;
    const auto starve = [&](const Rollback& rollback, const auto& call) {
        for (int count = 0; !with_memory_for(count, call) && count < 1000; ++count) {
            ++failures;
        }
        for (const RollbackEvent& event : rollback.events()) {
            fresh_events += event.tick == 8 && event.occurrence == Occurrence::fresh ? 1 : 0;
        }
    };
    EXPECT_EQ(play(starve), play([](const Rollback&, const auto& call) { EXPECT_TRUE(call()); }));
    EXPECT_GT(failures, 10);
    EXPECT_EQ(fresh_events, 1) << "the striker's steering of the last tick";
}

TEST(OutOfMemory, ReplicationSaysSoAndRecovers) {
    World world = builtin("shooter");
    for (int tick = 0; tick < 200; ++tick) {
        ASSERT_TRUE(world.step());
    }
    Replicator torn;
    EXPECT_EQ(with_memory_for(2, [&] { return torn.update(world); }).error().code(),
              ErrorCode::out_of_memory);
    EXPECT_EQ(torn.welcome().error().code(), ErrorCode::out_of_memory);

    Replicator server;
    ASSERT_TRUE(server.update(world));
    EXPECT_GT(failures_of(world, [&] { return server.welcome(); }), 0);
    const NetMessage welcome = *server.welcome();
    Replica starved;
    Replica plain;
    EXPECT_GT(failures_of([&] { return starved.receive(welcome.bytes); }), 0);
    ASSERT_TRUE(plain.receive(welcome.bytes));
    EXPECT_FALSE(plain.bodies().empty());
    EXPECT_EQ(starved.bodies().size(), plain.bodies().size());
}

TEST(OutOfMemory, FilesAndToolsGiveAnError) {
    World world = builtin("chase");
    const std::vector<std::byte> save = *save_world(world);
    SyncTest sync_test;
    EXPECT_GT(failures_of([] { return World::make({}); }), 0);
    EXPECT_GT(failures_of(world, [&] { return save_world(world); }), 0);
    EXPECT_GT(failures_of([&] { return load_world(save); }), 0);
    EXPECT_GT(failures_of(world, [&] { return Recorder::start(world); }), 0);
    EXPECT_GT(failures_of(world, [&] { return sync_test.step(world); }), 0);
    EXPECT_GT(failures_of([] { return self_test(); }), 0);
    EXPECT_GT(failures_of(world, [&] { return debug_entity(world, *world.find("Hunter")); }), 0);
}

TEST(OutOfMemory, ASceneGivesNoWorld) {
    const SceneOptions options;
    const std::string_view text = find_builtin_scene("pitch")->text;
    for (int count = 0;; ++count) {
        const Scene scene = with_memory_for(count, [&] { return load_scene(text, options); });
        if (!scene.world) continue;
        EXPECT_GT(count, 0);
        EXPECT_EQ(scene.world->hash(), load(text).hash());
        break;
    }
}

TEST(OutOfMemory, SceneryIsWholeOrNotGiven) {
    const World world = load(entity_with(R"("FlowField": {"map": ["..#", "..."], "goals": [[0.5, 0.5]]})"));
    const int before = allocations;
    const std::size_t whole = debug_scenery(world).size();
    const int needed = allocations - before;
    int refusals = 0;
    for (int count = 0; count < needed; ++count) {
        failing_allocation = allocations + count;
        try {
            EXPECT_EQ(debug_scenery(world).size(), whole);
        } catch (const std::bad_alloc&) {
            ++refusals;
        }
    }
    failing_allocation = -1;
    EXPECT_GT(refusals, 0);
}

bool catalog_recovers() {
    const Result<BuiltinScene> starved = with_memory_for(0, [] { return find_builtin_scene("chase"); });
    if (starved || starved.error().code() != ErrorCode::out_of_memory) return false;
    for (int count = 1; with_memory_for(count, builtin_scenes).empty();) {
        count *= 2;
    }
    return std::ranges::none_of(builtin_scenes(),
                                [](const BuiltinScene& scene) { return scene.description.empty(); });
}

TEST(OutOfMemory, TheCatalogOfScenesIsMadeAgain) {
    // The catalog is made once in a process, and this style starts a new one.
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(std::_Exit(catalog_recovers() ? 0 : 1), testing::ExitedWithCode(0), "");
}

TEST(OutOfMemory, FunctionsThatNeedMemoryGiveAnError) {
    const std::vector<Vec2> points = {{0.5F, 0.5F}, {2.5F, 0.5F}, {2.5F, 2.5F}};
    const std::vector<Outline> outlines = {{.points = points, .solid = true}};
    EXPECT_GT(failures_of([&] { return CrowdWalls::make(outlines); }), 0);

    const CellGrid grid{.columns = 3, .rows = 3};
    const std::vector<float> costs(9, 1);
    std::vector<Vec2> directions(9);
    EXPECT_GT(failures_of([&] { return build_flow_field(grid, costs, points, directions); }), 0);

    const std::vector<Agent2> members(3);
    std::vector<std::uint32_t> assignment(3);
    SlotWorkspace workspace;
    EXPECT_GT(failures_of([&] { return assign_slots<Vec2>(members, points, assignment, workspace); }), 0);
}

}  // namespace
}  // namespace veer::test
