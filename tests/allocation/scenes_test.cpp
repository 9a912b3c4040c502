#include <array>
#include <vector>

#include "../../examples/rollback/game.hpp"
#include "scene/scenes.hpp"
#include "support/allocations.hpp"
#include "veer/thread_pool.hpp"

namespace veer::test {
namespace {

/// A run ends with its scene, or when the entities of all its ticks add up to this much.
constexpr std::size_t longest_run = 60'000;

/// Steps the world and gives the ticks that allocated.
std::vector<std::uint64_t> allocating_ticks(World& world, std::uint64_t last_tick) {
    std::vector<std::uint64_t> ticks;
    for (std::size_t work = 0; work < longest_run && world.tick() < last_tick; work += world.size()) {
        const int before = allocations;
        const bool stepped = static_cast<bool>(world.step());
        if (allocations != before) ticks.push_back(world.tick() - 1);
        EXPECT_TRUE(stepped);
    }
    return ticks;
}

TEST(Allocation, NoneInAnyBuiltinSceneOnceItHasReachedItsSize) {
    const Result<ThreadPool> pool = ThreadPool::make(2);
    ASSERT_FALSE(builtin_scenes().empty());
    for (const BuiltinScene& builtin : builtin_scenes()) {
        SCOPED_TRACE(builtin.name);
        Scene scene = load_scene(builtin.text);
        ASSERT_TRUE(scene.world) << messages(scene);
        World& world = *scene.world;
        world.set_executor(pool->executor());
        const auto ticks =
            static_cast<std::uint64_t>(scene.seconds.value_or(10) * world.settings().tick_rate);
        std::vector<std::byte> start(world.snapshot_size());
        ASSERT_TRUE(world.snapshot(start));

        EXPECT_FALSE(allocating_ticks(world, ticks).empty()) << "the first step has no working memory yet";
        const std::uint64_t end = world.hash();

        const int before = allocations;
        ASSERT_TRUE(world.restore(start));
        EXPECT_EQ(allocations.load(), before);
        // Editing the route map allocates: after the restore, and after each of the siege's two setTiles.
        EXPECT_EQ(allocating_ticks(world, ticks).size(), builtin.name == "siege" ? 3U : 0U);
        EXPECT_EQ(world.hash(), end);
    }
}

TEST(Allocation, NoneInQueriesImpulsesBombsAndInterpolation) {
    std::array<Found, 16> found;
    Registry rules;
    ASSERT_TRUE(rules.add_system("fight", Phase::after_moving, [&](World& world) {
        for (const float x : {-20.0F, 20.0F, 25.0F}) {
            or_throw(world.query({.center = {x, 0, 0}, .nearest = 4, .tag = "monster"}, found));
            or_throw(world.impulse(found[0].entity, {0, 0, 9}));
        }
        or_throw(world.destroy_all({.nearest = 1, .component = "Seek"}));
    }));
    World world = load_scene(find_builtin_scene("horde")->text, {.registry = rules}).world.value();
    std::vector<Vec3> positions(1000);
    std::vector<std::byte> start(world.snapshot_size());
    ASSERT_TRUE(world.snapshot(start));
    ASSERT_TRUE(world.interpolate(0.5F, positions));
    EXPECT_FALSE(allocating_ticks(world, 40).empty());
    ASSERT_TRUE(world.restore(start));
    EXPECT_TRUE(allocating_ticks(world, 40).empty());
}

TEST(Allocation, NoneInAGameWithRulesOfItsOwn) {
    World world = skirmish::make_world();
    for (const int side : {0, 1}) {
        ASSERT_TRUE(world.send(Command::make("rally", {{"side", side}, {"point", Vec3{}}})));
    }
    std::vector<std::byte> start(world.snapshot_size());
    ASSERT_TRUE(world.snapshot(start));
    EXPECT_FALSE(allocating_ticks(world, 900).empty());
    ASSERT_TRUE(world.restore(start));
    EXPECT_TRUE(allocating_ticks(world, 900).empty());
}

}  // namespace
}  // namespace veer::test
