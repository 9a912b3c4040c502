// Snapshots of a world that holds the flock workload.

#include <cstring>

#include "benchmarks.hpp"
#include "flock_steppers.hpp"
#include "veer/throwing.hpp"

namespace veer::bench {

void rollback(const Settings& settings) {
    constexpr int copies = 200;
    for (const std::size_t count : settings.counts_or({10000})) {
        const auto agents = static_cast<double>(count);
        const auto timed = [agents](const std::function<void()>& work) {
            return [=] { return repeated_seconds(copies, work) / agents; };
        };
        World world = load_world(flock_scene<Vec3>(count));
        or_throw(world.step());
        const std::uint64_t hash = world.hash();
        std::vector<std::byte> snapshot(world.snapshot_size());
        std::vector<std::byte> copy(snapshot.size());
        or_throw(world.snapshot(snapshot));

        compare("flock3d, " + grouped(count), Ratio::cost,
                {{"memcpy", timed([&] { std::memcpy(copy.data(), snapshot.data(), copy.size()); })},
                 {"snapshot", timed([&] { or_throw(world.snapshot(snapshot)); })},
                 {"restore", timed([&] { or_throw(world.restore(snapshot)); })}},
                settings.rounds());
        record_table({{"Snapshot", "Bytes an agent"},
                      {"flock3d, " + grouped(count),
                       with_decimals(static_cast<double>(snapshot.size()) / agents, 0)}});

        or_throw(world.step());
        or_throw(world.restore(copy));
        require(world.hash() == hash, "the restored world differs");
    }
}

}  // namespace veer::bench
