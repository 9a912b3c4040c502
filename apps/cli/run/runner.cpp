#include "run/runner.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cmath>

#include "io/console.hpp"
#include "run/progress.hpp"
#include "wording.hpp"

namespace veer::cli {
namespace {

constexpr double default_seconds = 10;
constexpr std::uint64_t most_warnings_shown = 20;

Simd chosen_simd(const Arguments& arguments) {
    const Simd named = value_or_blame(parse_simd(arguments.text("--simd").value_or("auto")), "--simd");
    return value_or_blame(resolve_simd(named), "--simd");
}

ThreadPool chosen_pool(const Arguments& arguments) {
    constexpr std::uint64_t one_a_processor = 0;
    const std::uint64_t threads = arguments.text("--threads") == "auto"
                                      ? one_a_processor
                                      : arguments.whole("--threads", 1, ThreadPool::max_threads).value_or(1);
    return value_or_blame(ThreadPool::make(static_cast<std::size_t>(threads)), "--threads");
}

Result<bool> plain_step(World& world) {
    const Status stepped = world.step();
    return stepped ? Result<bool>(true) : stepped.error();
}

/// `earlier` warnings came before this step. Gives the new total.
std::uint64_t show_warnings(const World& world, std::uint64_t earlier) {
    for (const Error& warning : world.warnings()) {
        if (earlier++ >= most_warnings_shown) continue;
        print_error(
            fmt::format("veer: warning: tick {}: {}\n", world.tick(), printable(warning.message(), 250)));
    }
    return earlier;
}

}  // namespace

Parameters runner_parameters() {
    const Parameters length = {
        {"--ticks", "N", "Steps to take"},
        {"--seconds", "S", "Simulated time (default: the scene's, or 10)"},
    };
    return length + machine_parameters();
}

Parameters machine_parameters() {
    return {
        {"--threads", "T", "1 (the default) to 256, or auto; the result is the same"},
        {"--simd", "NAME", "auto (the default), scalar, sse4, avx2 or neon; the result is the same"},
    };
}

Runner::Runner(const Arguments& arguments)
    : ticks_(arguments.whole("--ticks", 0, most_ticks)),
      seconds_(arguments.number("--seconds", 0, static_cast<double>(most_ticks))),
      simd_(chosen_simd(arguments)),
      pool_(chosen_pool(arguments)) {
    if (ticks_ && seconds_) throw bad_input("--ticks and --seconds: give one of them, not both");
}

std::uint64_t Runner::ticks_for(const Scene& scene) const {
    if (ticks_) return *ticks_;
    const double seconds = seconds_.value_or(scene.seconds.value_or(default_seconds));
    const double ticks = std::round(seconds * scene.world.value().settings().tick_rate);
    if (ticks > static_cast<double>(most_ticks)) {
        throw bad_input(fmt::format("{}: {} s is more than {} ticks",
                                    seconds_ ? "--seconds" : "the scene's seconds", seconds,
                                    grouped(most_ticks)));
    }
    return static_cast<std::uint64_t>(ticks);
}

double Runner::run(World& world, std::uint64_t ticks, std::span<Observer* const> observers,
                   const Stepper& stepper) const {
    using Clock = std::chrono::steady_clock;
    value_or_blame(world.set_simd(simd_), "--simd");
    world.set_executor(pool_.executor());
    for (Observer* observer : observers) {
        observer->begin(world, world.tick() + ticks);
    }

    Progress progress("Running", ticks);
    Clock::duration stepping{};
    std::uint64_t warnings = 0;
    for (std::uint64_t done = 1; done <= ticks; ++done) {
        const std::uint64_t tick = world.tick() + 1;
        const Clock::time_point start = Clock::now();
        const Result<bool> stepped = stepper ? stepper(world) : plain_step(world);
        stepping += Clock::now() - start;
        if (!stepped) throw run_failed(fmt::format("tick {}: {}", tick, stepped.error().message()));

        warnings = show_warnings(world, warnings);
        for (Observer* observer : observers) {
            observer->after_step(world);
        }
        progress.reach(done);
        if (!*stepped) break;
    }
    if (warnings > most_warnings_shown) {
        print_error(fmt::format("veer: warning: and {} more\n", grouped(warnings - most_warnings_shown)));
    }
    return std::chrono::duration<double>(stepping).count();
}

}  // namespace veer::cli
