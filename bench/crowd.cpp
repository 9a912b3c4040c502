#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <optional>
#include <sstream>

#include "benchmarks.hpp"
#include "crowd_simulators.hpp"
#include "program.hpp"
#include "veer/random.hpp"

namespace veer::bench {
namespace {

constexpr int crowd_steps = 50;

float distance_between(Vec2 a, Vec2 b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

Vec2 polar(double radius, double turns) {
    const double angle = 2 * std::numbers::pi * turns;
    return {static_cast<float>(radius * std::cos(angle)), static_cast<float>(radius * std::sin(angle))};
}

/// Half an agent to the square unit, each heading for a far point of its own.
CrowdTask lattice(std::size_t count, float jitter = 0.2F) {
    const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(count))));
    const auto coordinate = [&](std::size_t cell) {
        return (static_cast<float>(cell) - static_cast<float>(side) / 2) * std::numbers::sqrt2_v<float>;
    };
    Random random(1);
    CrowdTask task;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 start = Vec2{coordinate(i % side), coordinate(i / side)} + polar(jitter, random());
        task.starts.push_back(start);
        task.goals.push_back(start + polar(1000, random()));
    }
    return task;
}

CrowdTask circle(std::size_t count, double radius) {
    CrowdTask task;
    for (std::size_t i = 0; i < count; ++i) {
        task.starts.push_back(polar(radius, static_cast<double>(i) / static_cast<double>(count)));
        task.goals.push_back(-task.starts.back());
    }
    return task;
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

double seconds_for_steps(CrowdSimulator& simulator, int steps) {
    return processor_seconds([&] {
        for (int step = 0; step < steps; ++step) {
            simulator.step();
        }
    });
}

std::string scene_for(const CrowdTask& task) {
    std::ostringstream scene;
    scene.precision(9);
    scene << R"({"version": 1, "settings": {"tickRate": 10}, "prefabs": {"unit": {"components": {)"
          << R"("Agent": {"maxSpeed": 1.5}, "CrowdAvoidance": {}}}}, "entities": {)";
    for (std::size_t i = 0; i < task.starts.size(); ++i) {
        scene << (i == 0 ? "" : ",\n") << "\"U" << i << R"(": {"prefab": "unit", "components": {)"
              << R"("Transform": {"position": [)" << task.starts[i].x << ", " << task.starts[i].y << "]}, "
              << R"("Arrive": {"target": [)" << task.goals[i].x << ", " << task.goals[i].y << "]}}}";
    }
    scene << "}}";
    return scene.str();
}

void compare_speed(std::size_t count, const Settings& settings) {
    const CrowdTask task = lattice(count);
    std::vector<Contender> contenders;
    std::vector<std::unique_ptr<CrowdSimulator>> simulators(std::size(crowd_libraries));
    for (std::size_t i = 0; i < simulators.size(); ++i) {
        if (!crowd_libraries[i].start(task)) continue;
        contenders.push_back({crowd_libraries[i].name, [&, i] {
                                  simulators[i] = crowd_libraries[i].start(task);
                                  return seconds_for_steps(*simulators[i], crowd_steps);
                              }});
    }
    if (!settings.program.empty()) {
        contenders.push_back(
            {"veer run (its own clock)",
             [&] { return seconds_through_program(settings.program, scene_for(task), crowd_steps, count); }});
    }
    compare("crowd, " + std::to_string(count) + " agents", static_cast<double>(count) * crowd_steps,
            contenders, settings.repeats);
    for (std::size_t i = 0; i < simulators.size(); ++i) {
        if (!simulators[i]) {
            std::printf("  %s is left out: it is not built in, or cannot hold so many.\n",
                        crowd_libraries[i].name);
            continue;
        }
        const double gained = headway(task, *simulators[i]);
        std::printf("  %s gained %.2f units toward the goals and ended with an overlap of %.3f.\n",
                    crowd_libraries[i].name, gained, worst_overlap(task, *simulators[i]));
        require(gained > 0, "a crowd made no headway");
    }
    require(worst_overlap(task, *simulators.back()) < 0.05F, "the batch call let agents overlap");
}

void print_crossing(const CrowdTask& task, CrowdSimulator& simulator) {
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
    if (all_arrived()) {
        std::printf(" %10.1f s %6.3f", seconds, overlap);
    } else {
        std::printf(" %12s %6.3f", "over 600 s", overlap);
    }
}

}  // namespace

void crowd_speed(const Settings& settings) {
    for (const std::size_t count : settings.agent_counts) {
        compare_speed(count, settings);
    }
}

void crowd_quality(const Settings& /*settings*/) {
    CrowdTask large = circle(250, 200);
    large.kind = {.radius = 1.5F, .max_speed = 2, .neighbor_distance = 15, .time_horizon = 10};
    large.time_step = 0.25F;
    std::printf(
        "\ncrossing a circle: time until all have arrived, and the worst overlap as a share of two radii\n");
    std::printf("  %6s", "agents");
    for (const CrowdLibrary& library : crowd_libraries) {
        std::printf(" %19s", library.name);
    }
    for (const CrowdTask& task :
         {circle(2, 10), circle(4, 10), circle(8, 10), circle(16, 10), circle(100, 30), large}) {
        std::printf("\n  %6zu", task.starts.size());
        for (const CrowdLibrary& library : crowd_libraries) {
            if (const auto simulator = library.start(task)) {
                print_crossing(task, *simulator);
            } else {
                std::printf(" %19s", "not built in");
            }
        }
    }
    std::printf("\n");
}

void crowd_layouts(const Settings& settings) {
    constexpr int steps = 10;
    for (const std::size_t count : settings.agent_counts) {
        const CrowdTask uniform = lattice(count);
        CrowdTask formation = lattice(count, 0);
        formation.goals = formation.starts;
        CrowdTask pile = uniform;
        CrowdTask line = uniform;
        CrowdTask clusters = uniform;
        CrowdTask giant = uniform;
        for (std::size_t i = 0; i < count; ++i) {
            pile.starts[i] = {};
            line.starts[i] = {0, 1.2F * static_cast<float>(i)};
            if (i >= count / 2) clusters.starts[i].x += 1e6F;
        }
        giant.giant_radius = 100 * giant.kind.radius;
        giant.starts[0] = giant.starts[0] - Vec2{giant.giant_radius, 0};
        const auto run = [](const CrowdTask& task) {
            return [&task] { return seconds_for_steps(*start_veer(task), steps); };
        };
        compare("crowd layouts, " + std::to_string(count) + " agents", static_cast<double>(count) * steps,
                {{"uniform", run(uniform)},
                 {"standing in formation", run(formation)},
                 {"on one point", run(pile)},
                 {"in one line", run(line)},
                 {"two clusters 1e6 apart", run(clusters)},
                 {"one 100 times as large", run(giant)}},
                settings.repeats);
    }
}

}  // namespace veer::bench
