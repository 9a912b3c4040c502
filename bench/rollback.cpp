// Snapshots of a world that holds the flock workload.

#include <cstdio>
#include <cstring>

#include "benchmarks.hpp"
#include "flock_workload.hpp"
#include "veer/components.hpp"
#include "veer/throwing.hpp"
#include "veer/world.hpp"

namespace veer::bench {
namespace {

World flock_world(std::size_t count) {
    const float side = side_for<Vec3>(count);
    World world = or_throw(World::make({.space = Space::xyz}));
    const Entity bird = or_throw(world.create_prefab("bird"));
    or_throw(world.emplace<Agent>(bird, {.max_acceleration = flock_species.max_acceleration}));
    or_throw(world.emplace<Separation>(bird));
    or_throw(world.emplace<Alignment>(bird));
    or_throw(world.emplace<Cohesion>(bird));
    or_throw(world.emplace<Boundary>(bird, {.radius = side}));
    for (const Boid<Vec3>& boid : scatter<Vec3>(count, side)) {
        const Entity entity = or_throw(world.spawn(bird));
        or_throw(world.set_position(entity, boid.position));
        or_throw(world.set_velocity(entity, boid.velocity));
    }
    or_throw(world.step());
    return world;
}

}  // namespace

void rollback(const Settings& settings) {
    constexpr int rounds = 200;
    const auto timed = [](const std::function<void()>& work) {
        return [work] {
            return processor_seconds([&] {
                for (int round = 0; round < rounds; ++round) {
                    work();
                }
            });
        };
    };
    for (const std::size_t count : settings.agent_counts) {
        World world = flock_world(count);
        const std::uint64_t hash = world.hash();
        std::vector<std::byte> snapshot(world.snapshot_size());
        std::vector<std::byte> copy(snapshot.size());
        or_throw(world.save(snapshot));

        compare("rollback, " + std::to_string(count) + " agents", static_cast<double>(count) * rounds,
                {{"memcpy of the snapshot",
                  timed([&] { std::memcpy(copy.data(), snapshot.data(), copy.size()); })},
                 {"save", timed([&] { or_throw(world.save(snapshot)); })},
                 {"restore", timed([&] { or_throw(world.restore(snapshot)); })}},
                settings.repeats);
        std::printf("  The snapshot has %.1f bytes an agent.\n",
                    static_cast<double>(snapshot.size()) / static_cast<double>(count));

        or_throw(world.step());
        or_throw(world.restore(copy));
        require(world.hash() == hash, "the restored world differs");
    }
}

}  // namespace veer::bench
