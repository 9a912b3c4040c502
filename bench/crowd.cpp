// Crowds beside RVO2 and DetourCrowd: how fast, and how well.

#include <algorithm>
#include <cmath>

#include "benchmarks.hpp"
#include "crowd_simulators.hpp"
#include "program.hpp"

namespace veer::bench {
namespace {

float distance_between(Vec2 a, Vec2 b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

/// As a share of two radii.
float worst_overlap(const CrowdTask& task, const CrowdSimulator& simulator) {
    std::vector<Vec2> points;
    points.reserve(task.starts.size());
    for (std::size_t i = 0; i < task.starts.size(); ++i) {
        points.push_back(simulator.position(i));
    }
    std::ranges::sort(points, {}, &Vec2::x);
    const float span = 2 * task.kind.radius;
    float least = span;
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (std::size_t j = i + 1; j < points.size() && points[j].x - points[i].x < span; ++j) {
            least = std::min(least, distance_between(points[i], points[j]));
        }
    }
    return 1 - least / span;
}

/// The mean distance gained toward the goals.
double headway(const CrowdTask& task, const CrowdSimulator& simulator) {
    double sum = 0;
    for (std::size_t i = 0; i < task.starts.size(); ++i) {
        sum += distance_between(task.starts[i], task.goals[i]) -
               distance_between(simulator.position(i), task.goals[i]);
    }
    return sum / static_cast<double>(task.starts.size());
}

using Table = std::vector<std::vector<std::string>>;

/// Each round starts `simulator` anew, and leaves it as it ended.
Contender simulating(const CrowdLibrary& library, const CrowdTask& task,
                     std::unique_ptr<CrowdSimulator>& simulator) {
    const auto run = [&] {
        simulator = library.start(task);
        return repeated_seconds(crowd_steps, [&] { simulator->step(); }) /
               static_cast<double>(task.starts.size());
    };
    return {library.name, run};
}

/// Adds to `outcomes` what each library made of the task.
void compare_speed(std::size_t count, const Settings& settings, Table& outcomes) {
    const CrowdTask task = lattice(count);
    const std::string workload = "crowd, " + grouped(count);
    std::vector<Contender> contenders;
    std::vector<std::unique_ptr<CrowdSimulator>> simulators(std::size(crowd_libraries));
    for (std::size_t i = 0; i < simulators.size(); ++i) {
        if (crowd_libraries[i].start(task))
            contenders.push_back(simulating(crowd_libraries[i], task, simulators[i]));
    }
    require(contenders.front().name == "RVO2", "RVO2 is not built in; ./dev bench fetches it");
    contenders.back().name = "batch call";
    contenders.back().target = count == 10000 ? 10 : 8;
    add_world_and_program(contenders, settings, crowd_scene(task), crowd_steps, 7.5);
    compare(workload, Ratio::speed, contenders, settings.long_rounds(count));

    for (std::size_t i = 0; i < simulators.size(); ++i) {
        if (!simulators[i]) continue;
        const double gained = headway(task, *simulators[i]);
        require(gained > 0, "a crowd made no headway");
        outcomes.push_back({workload + ": " + crowd_libraries[i].name, with_decimals(gained, 2),
                            with_decimals(worst_overlap(task, *simulators[i]), 2)});
    }
    require(worst_overlap(task, *simulators.back()) < 0.05F, "the batch call let agents overlap");
}

/// The time until all have arrived, and the worst overlap.
std::string describe_crossing(const CrowdTask& task, CrowdSimulator& simulator) {
    constexpr float time_limit = 600;
    const auto all_arrived = [&] {
        for (std::size_t i = 0; i < task.goals.size(); ++i) {
            if (distance_between(simulator.position(i), task.goals[i]) > task.kind.radius) return false;
        }
        return true;
    };
    float overlap = 0;
    float seconds = 0;
    for (int step = 1; seconds < time_limit && !all_arrived(); ++step) {
        simulator.step();
        overlap = std::max(overlap, worst_overlap(task, simulator));
        seconds = static_cast<float>(step) * task.time_step;
    }
    return (all_arrived() ? with_decimals(seconds, 1) : "over 600") + " s, " + with_decimals(overlap, 2);
}

}  // namespace

void crowd_speed(const Settings& settings) {
    Table outcomes{{"Outcome", "Distance gained", "Worst overlap at the end"}};
    for (const std::size_t count : settings.counts_or({10000, 100000})) {
        compare_speed(count, settings, outcomes);
    }
    record_table(outcomes);
}

void crowd_quality(const Settings& /*settings*/) {
    CrowdTask large = circle(250, 200);
    large.kind = {.radius = 1.5F, .max_speed = 2, .neighbor_distance = 15, .time_horizon = 10};
    large.time_step = 0.25F;
    Table table{{"Agents"}};
    for (const CrowdLibrary& library : crowd_libraries) {
        table.back().emplace_back(library.name);
    }
    for (const CrowdTask& task :
         {circle(2, 10), circle(4, 10), circle(8, 10), circle(16, 10), circle(100, 30), large}) {
        table.push_back({grouped(task.starts.size())});
        for (const CrowdLibrary& library : crowd_libraries) {
            const auto simulator = library.start(task);
            table.back().push_back(simulator ? describe_crossing(task, *simulator) : "not built in");
        }
    }
    record_table(table);
}

}  // namespace veer::bench
