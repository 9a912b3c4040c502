// A job system may run a step on a fibre of 64 kB, most of which belongs to the game.

#include <algorithm>
#include <vector>

#include "features/routes/route_samples.hpp"
#include "scene/scenes.hpp"
#include "world/fixture.hpp"

// Frames are larger without optimisation, and under a sanitizer.
#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer) || __has_feature(memory_sanitizer)
#define VEER_SANITIZED
#endif
#endif
#if defined(__linux__) && defined(NDEBUG) && !defined(VEER_SANITIZED) && !defined(__SANITIZE_ADDRESS__) && \
    !defined(__SANITIZE_THREAD__)

#include <pthread.h>

namespace veer::test {
namespace {

constexpr std::size_t most_stack = 20'000;

/// The bytes of a new thread's stack that are written while it runs `work`, its own start included.
template <class Work>
std::size_t stack_written(Work work) {
    constexpr unsigned char paint = 0xA5;
    std::vector<unsigned char> stack(1U << 19U, paint);
    const auto start = [](void* data) -> void* {
        (*static_cast<Work*>(data))();
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_t thread;
    const bool ran = pthread_attr_setstack(&attributes, stack.data(), stack.size()) == 0 &&
                     pthread_create(&thread, &attributes, start, &work) == 0 &&
                     pthread_join(thread, nullptr) == 0;
    pthread_attr_destroy(&attributes);
    EXPECT_TRUE(ran);
    const auto deepest = std::ranges::find_if(stack, [](unsigned char byte) { return byte != paint; });
    return static_cast<std::size_t>(stack.end() - deepest);
}

void expect_little_stack(std::string_view name, World& world, int ticks) {
    std::vector<std::byte> start(world.snapshot_size());
    ASSERT_TRUE(world.snapshot(start));
    const auto run = [&] {
        for (int tick = 0; tick < ticks; ++tick) {
            ASSERT_TRUE(world.step());
        }
    };
    run();  // The dynamic linker needs stack of its own for each function's first call.
    ASSERT_TRUE(world.restore(start));
    const std::size_t used = stack_written(run) - stack_written([] {});
    EXPECT_GT(used, 500U) << name;
    EXPECT_LT(used, most_stack) << name;
    testing::Test::RecordProperty(std::string(name), static_cast<int>(used));
}

TEST(Stack, AStepOfAnyBuiltinSceneUsesLittle) {
    for (const BuiltinScene& builtin : builtin_scenes()) {
        Scene scene = load_scene(builtin.text);
        ASSERT_TRUE(scene.world) << messages(scene);
        const std::size_t ticks = std::clamp<std::size_t>(10'000 / scene.world->size(), 2, 300);
        expect_little_stack(builtin.name, *scene.world, static_cast<int>(ticks));
    }
}

// Too many candidates to list make the kernels search a tree for each agent, which is their deepest path.
TEST(Stack, AStepOfAThrongUsesLittle) {
    World world;
    for (int index = 0; index < 2500; ++index) {
        const int row = index / 50;
        const Vec3 position{0.01F * static_cast<float>(index % 50), 0, 0.01F * static_cast<float>(row)};
        add(world, "", position, Separation{.max_neighbors = 40}, Cohesion{}, CrowdAvoidance{});
    }
    expect_little_stack("throng", world, 1);
}

TEST(Stack, EditingARouteMapAndAskingItUseLittle) {
    SampleMap sample(2, 20, true);
    const auto run = [&] {
        for (int round = 0; round < 20; ++round) {
            sample.edit();
            route_on(sample.map, sample.point(), sample.point(), {0.6F});
            ASSERT_TRUE(sample.map.nearest_reachable(sample.point(), sample.point(), 0.6F));
        }
    };
    run();
    const std::size_t used = stack_written(run) - stack_written([] {});
    EXPECT_LT(used, most_stack * 2 / 3);
    RecordProperty("routes", static_cast<int>(used));
}

}  // namespace
}  // namespace veer::test

#endif
