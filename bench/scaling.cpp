// The three main workloads with more agents and more threads.

#include <algorithm>
#include <thread>

#include "benchmarks.hpp"
#include "crowd_workload.hpp"
#include "flock_steppers.hpp"
#include "veer/thread_pool.hpp"
#include "veer/throwing.hpp"

namespace veer::bench {
namespace {

struct Workload {
    const char* name;
    SharedStepper (*start)(std::size_t count);
};

template <class V>
SharedStepper batch_flock(std::size_t count) {
    return step_flock(uniform_flock<V>(count));
}

template <class V>
SharedStepper world_flock(std::size_t count) {
    return step_world(load_world(flock_scene<V>(count)));
}

constexpr Workload workloads[] = {
    {"flock3d, batch", batch_flock<Vec3>},
    {"flock3d, world", world_flock<Vec3>},
    {"flock2d, batch", batch_flock<Vec2>},
    {"flock2d, world", world_flock<Vec2>},
    {"crowd, batch",
     [](std::size_t count) -> SharedStepper { return std::make_shared<BatchCrowd>(lattice(count)); }},
    {"crowd, world", [](std::size_t count) { return step_world(crowd_world(lattice(count))); }},
};

constexpr int threaded_steps = 10;

/// Runs on one thread what it claims to spread over many, and adds up what that many would take.
struct ImaginedCores {
    std::size_t count = 0;
    double phase_seconds = 0;    ///< Of all tasks, one after another, and of timing them.
    double longest_seconds = 0;  ///< Of the busiest core in each phase, when a free core takes the next task.

    Executor executor() { return {run_phase, this, count}; }

    static void run_phase(void* context, std::size_t tasks, Executor::Task task, void* data) {
        ImaginedCores& cores = *static_cast<ImaginedCores*>(context);
        cores.phase_seconds += processor_seconds([&] { cores.run_tasks(tasks, task, data); });
    }

    void run_tasks(std::size_t tasks, Executor::Task task, void* data) {
        std::vector<double> busy(count);
        for (std::size_t index = 0; index < tasks; ++index) {
            const double seconds = processor_seconds([&] { task(data, index); });
            *std::ranges::min_element(busy) += seconds;
        }
        longest_seconds += *std::ranges::max_element(busy);
    }
};

struct Division {
    double serial_share = 1;
    double speedup = 0;  ///< Over one thread, had memory no limit and waking a thread no cost.
};

/// The best of `rounds`.
Division divide(Stepper& stepper, std::size_t core_count, int rounds) {
    const double units = static_cast<double>(stepper.agents()) * threaded_steps;
    std::vector<double> alone;
    std::vector<double> together;
    std::vector<double> shares;
    ImaginedCores warm_up{core_count};
    stepper.step({warm_up.executor()});  // So that no round pays for the working memory.
    for (int round = 0; round < rounds; ++round) {
        alone.push_back(time_steps(stepper, threaded_steps) * units);
        ImaginedCores cores{core_count};
        const double seconds = time_steps(stepper, threaded_steps, {cores.executor()}) * units;
        const double serial = seconds - cores.phase_seconds;
        together.push_back(serial + cores.longest_seconds);
        shares.push_back(serial / seconds);
    }
    return {std::ranges::min(shares), std::ranges::min(alone) / std::ranges::min(together)};
}

/// A few steps of a small workload would otherwise start with the caches that a large one has left.
Contender warmed_up(Contender contender) {
    contender.run = [run = contender.run] {
        run();
        return run();
    };
    return contender;
}

Contender on_threads(const SharedStepper& stepper, std::size_t count, std::uint64_t digest) {
    const auto run = [=] {
        const ThreadPool pool = or_throw(ThreadPool::make(count));
        const double seconds = time_steps(*stepper, threaded_steps, {pool.executor()}, elapsed_seconds);
        require(stepper->digest() == digest, "the number of threads changed the result");
        return seconds;
    };
    return {count == 1 ? "1 thread" : grouped(count) + " threads", run,
            count == 2 ? std::optional(1.7) : std::nullopt};
}

}  // namespace

void scale(const Settings& settings) {
    constexpr int steps = 5;
    for (const std::size_t count : settings.counts_or({1000000})) {
        for (const Workload& workload : workloads) {
            compare(workload.name, Ratio::cost,
                    {warmed_up(stepping("10,000 agents", workload.start(10000), steps)),
                     stepping(grouped(count) + " agents", workload.start(count), steps, 1.5)},
                    settings.long_rounds(count));
        }
    }
}

void threads(const Settings& settings) {
    for (const std::size_t count : settings.counts_or({100000})) {
        for (const Workload& workload : workloads) {
            const SharedStepper stepper = workload.start(count);
            time_steps(*stepper, threaded_steps);
            std::vector<Contender> contenders;
            for (std::size_t used = 1; used <= std::max(2U, std::thread::hardware_concurrency()); used *= 2) {
                contenders.push_back(on_threads(stepper, used, stepper->digest()));
            }
            compare(workload.name + (", " + grouped(count)), Ratio::speed, contenders, settings.rounds());
        }
    }
}

void serial_share(const Settings& settings) {
    constexpr std::size_t cores = 16;
    std::vector<std::vector<std::string>> table{{"Workload", "Serial share", "Most speed-up on 16 cores"}};
    for (const std::size_t count : settings.counts_or({100000})) {
        for (const Workload& workload : workloads) {
            const Division division = divide(*workload.start(count), cores, settings.long_rounds(count));
            table.push_back({workload.name + (", " + grouped(count)),
                             with_decimals(100 * division.serial_share, 1) + "%",
                             with_decimals(division.speedup, 1)});
        }
    }
    record_table(table);
}

}  // namespace veer::bench
