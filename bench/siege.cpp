// The match of examples/rts, tick by tick, as the peer plays it that hears the other late.

#include <algorithm>
#include <ctime>
#include <deque>
#include <filesystem>
#include <set>

#include "../examples/rts/game.hpp"
#include "../examples/rts/player.hpp"
#include "benchmarks.hpp"
#include "stepper.hpp"

namespace veer::bench {
namespace {

/// In milliseconds of processor time.
struct Match {
    std::vector<double> ticks;  ///< Each that is run again counts on its own, the first with its restore.
    std::vector<double> late_inputs;  ///< A whole Rollback::step() that rewinds.
    std::size_t largest_snapshot = 0;
    std::uint64_t hash = 0;
};

double now() {
    return 1e3 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

Match play(const rts::Battlefield& battlefield, std::uint64_t delay = 4, const Executor& executor = {}) {
    std::vector<double> ends;  // Of the ticks of one Rollback::step().
    Registry rules = rts::make_rules();
    or_throw(
        rules.add_system("stopwatch", Phase::after_moving, [&](World& /*world*/) { ends.push_back(now()); }));
    World world = rts::make_world(battlefield, rules);
    world.set_executor(executor);
    Rollback rollback = or_throw(Rollback::make(world, delay));
    rts::Player local(0, battlefield);
    rts::Player remote(1, battlefield);
    std::deque<std::vector<Command>> in_flight;

    Match match;
    for (std::uint64_t tick = 1; tick <= rts::last_input + delay; ++tick) {
        or_throw(rollback.set_commands(tick, 0, local.input(world)));
        in_flight.push_back(remote.input(world));
        if (tick > delay) {
            or_throw(rollback.set_commands(tick - delay, 1, in_flight.front()));
            in_flight.pop_front();
        }
        ends.assign(1, now());
        or_throw(rollback.step());
        ends.back() = now();
        for (std::size_t index = 1; index < ends.size(); ++index) {
            match.ticks.push_back(ends[index] - ends[index - 1]);
        }
        if (ends.size() > 2) match.late_inputs.push_back(ends.back() - ends.front());
        match.largest_snapshot = std::max(match.largest_snapshot, world.snapshot_size());
    }
    match.hash = world.hash();
    return match;
}

void measure(const std::string& title, const rts::Battlefield& battlefield, const Settings& settings) {
    // Every round does the same work in each tick, so the least of its times is the one without noise.
    Match best = play(battlefield);
    for (int round = 1; round < settings.rounds(); ++round) {
        const Match match = play(battlefield);
        require(match.hash == best.hash, "the rounds differ");
        keep_least(best.ticks, match.ticks);
        keep_least(best.late_inputs, match.late_inputs);
    }

    // The first tick builds the map for routes, before anyone has played.
    const double loading = best.ticks.front();
    best.ticks.erase(best.ticks.begin());
    const double median = percentile(best.ticks, 50);
    const auto row = [&](const std::string& name, double time) {
        return std::vector{name, with_decimals(time, 2), with_decimals(time / median, 1)};
    };
    record_table({{title, "ms", "Times the median"},
                  row("The first tick, which loads the map", loading),
                  row("The median tick", median),
                  row("The 99th percentile", percentile(best.ticks, 99)),
                  row("The worst tick", percentile(best.ticks, 100)),
                  row("A late input, 5 ticks: the median", percentile(best.late_inputs, 50)),
                  row("A late input: the worst", percentile(best.late_inputs, 100))});
    World world = rts::make_world(battlefield);
    const std::size_t unloaded = world.snapshot_size();
    or_throw(world.step());
    record_table({{"Snapshot", "Bytes"},
                  {"The tiles alone", grouped(battlefield.tiles.size())},
                  {"Before the map is loaded", grouped(unloaded)},
                  {"After that", grouped(world.snapshot_size())},
                  {"The largest, with everyone's next corners", grouped(best.largest_snapshot)}});
    const Match rewound = play(battlefield, 7);
    record_amount(title + ": rewinding and running 8 ticks",
                  percentile(rewound.late_inputs, 50) / percentile(rewound.ticks, 50), "medians", 10);
    record_amount(title + ": the 99th percentile", percentile(best.ticks, 99) / median, "medians", 2);
    compare_threads(title, [&](const Executor& executor) { return play(battlefield, 4, executor).hash; });
    record_amount(title + ": the worst tick", percentile(best.ticks, 100) / median, "medians", 4);
}

}  // namespace

void siege(const Settings& settings) {
    if (settings.maps.empty()) return measure("siege", rts::generate_battlefield(), settings);
    std::set<std::filesystem::path> paths;
    for (const auto& entry : std::filesystem::directory_iterator(settings.maps)) {
        if (entry.path().extension() == ".map") paths.insert(entry.path());
    }
    for (const std::filesystem::path& path : paths) {
        measure("siege on " + path.stem().string(), rts::load_battlefield(path.string()), settings);
    }
}

}  // namespace veer::bench
