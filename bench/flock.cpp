#include <sstream>
#include <thread>

#include "benchmarks.hpp"
#include "flock_workload.hpp"
#include "plain_grid.hpp"
#include "program.hpp"
#include "veer/steering.hpp"
#include "veer/thread_pool.hpp"

namespace veer::bench {
namespace {

template <class V>
void require_same_steering(const std::vector<Boid<V>>& a, const std::vector<Boid<V>>& b) {
    constexpr float tolerance = 0.1F;  // Out of 10; rounding matters where the terms nearly cancel.
    for (std::size_t i = 0; i < a.size(); ++i) {
        const V difference = a[i].acceleration - b[i].acceleration;
        require(dot(difference, difference) < tolerance * tolerance, "the batch call and its peer disagree");
    }
}

/// Flocks are chaotic, so the two are compared on the same state and not after separate runs.
template <class V>
void check_against_plain_grid(std::vector<Boid<V>> boids, float side) {
    std::vector<Boid<V>> copy = boids;
    Flock flock;
    require(steer_batch(flock, boids), "the batch call failed");
    PlainGrid<V>(side).steer(copy);
    require_same_steering(boids, copy);
}

template <class V>
std::string scene_for(std::size_t count, float side) {
    std::ostringstream box;
    box << R"("type": "box", "min": [0, 0, 0], "max": [)" << side << ", " << side << ", " << side << "]";
    const auto rule = [](const FlockRule& each) {
        return R"({"radius": )" + std::to_string(each.radius) + R"(, "weight": )" +
               std::to_string(each.weight) + "}";
    };
    std::ostringstream scene;
    scene << R"({"version": 1, "settings": {"tickRate": 60, "space": ")"
          << (V::dimensions == 3 ? "xyz" : "xy") << R"("}, "prefabs": {"boid": {"components": {)"
          << R"("Agent": {"maxSpeed": )" << flock_species.max_speed << R"(, "maxAcceleration": )"
          << flock_species.max_acceleration << "}"
          << R"(, "Separation": )" << rule(flock_species.separation) << R"(, "Alignment": )"
          << rule(flock_species.alignment) << R"(, "Cohesion": )" << rule(flock_species.cohesion)
          << R"(, "Boundary": {"mode": "wrap", )" << box.str() << "}}}}"
          << R"(, "entities": {"Boid": {"prefab": "boid", "scatter": {"count": )" << count << R"(, "speed": )"
          << start_speed << R"(, "region": {)" << box.str() << "}}}}}";
    return scene.str();
}

template <class V>
void fly_batch(Flock& flock, std::vector<Boid<V>>& boids, float side, const BatchOptions& options) {
    for (int step = 0; step < flock_steps; ++step) {
        require(steer_batch(flock, boids, options), "the batch call failed");
        move(boids, side);
    }
}

template <class V>
void compare_with_plain_grid(const std::string& name, std::size_t count, const Settings& settings) {
    const float side = side_for<V>(count);
    const std::vector<Boid<V>> start = scatter<V>(count, side);
    check_against_plain_grid(start, side);

    PlainGrid<V> grid(side);
    Flock flock;
    std::vector<Boid<V>> boids;
    const auto run_plain_grid = [&] {
        boids = start;
        return processor_seconds([&] {
            for (int step = 0; step < flock_steps; ++step) {
                grid.steer(boids);
                move(boids, side);
            }
        });
    };
    const auto run_batch = [&] {
        boids = start;
        return processor_seconds([&] { fly_batch(flock, boids, side, {}); });
    };
    const auto run_program = [&] {
        return seconds_through_program(settings.program, scene_for<V>(count, side), flock_steps, count);
    };

    std::vector<Contender> contenders{{"plain grid", run_plain_grid}, {"batch call", run_batch}};
    if (!settings.program.empty()) contenders.push_back({"veer run (its own clock)", run_program});
    compare(name + ", " + std::to_string(count) + " agents", static_cast<double>(count) * flock_steps,
            contenders, settings.repeats);
    check_against_plain_grid(boids, side);
}

void steer_with_functions(const std::vector<Agent3>& agents, std::vector<Boid<Vec3>>& boids) {
    const Species& species = flock_species;
    for (std::size_t i = 0; i < agents.size(); ++i) {
        const Vec3 apart = separation(agents[i], agents, {.radius = species.separation.radius})->acceleration;
        const Vec3 along = alignment(agents[i], agents, {.radius = species.alignment.radius})->acceleration;
        const Vec3 together = cohesion(agents[i], agents, {.radius = species.cohesion.radius})->acceleration;
        boids[i].acceleration = *combine_weighted<Vec3>({{apart, species.separation.weight},
                                                         {along, species.alignment.weight},
                                                         {together, species.cohesion.weight}},
                                                        species.max_acceleration);
    }
}

}  // namespace

void flock3d(const Settings& settings) {
    for (const std::size_t count : settings.agent_counts) {
        compare_with_plain_grid<Vec3>("flock3d", count, settings);
    }
}

void flock2d(const Settings& settings) {
    for (const std::size_t count : settings.agent_counts) {
        compare_with_plain_grid<Vec2>("flock2d", count, settings);
    }
}

void flock_threads(const Settings& settings) {
    for (const std::size_t count : settings.agent_counts) {
        const float side = side_for<Vec3>(count);
        const std::vector<Boid<Vec3>> start = scatter<Vec3>(count, side);
        Flock flock;
        const auto run_on = [&](std::size_t threads) {
            const Result<ThreadPool> pool = ThreadPool::make(threads);
            require(pool.has_value(), "the threads could not be started");
            std::vector<Boid<Vec3>> boids = start;
            return elapsed_seconds([&] { fly_batch(flock, boids, side, {.executor = pool->executor()}); });
        };
        std::vector<Contender> contenders;
        for (std::size_t threads = 1; threads <= std::max(2U, std::thread::hardware_concurrency());
             threads *= 2) {
            contenders.push_back(
                {"threads: " + std::to_string(threads), [&, threads] { return run_on(threads); }});
        }
        compare("flock3d, " + std::to_string(count) + " agents, elapsed time",
                static_cast<double>(count) * flock_steps, contenders, settings.repeats);
    }
}

void flock_small(const Settings& settings) {
    constexpr int calls = 10000;
    std::vector<Boid<Vec3>> boids = scatter<Vec3>(10, side_for<Vec3>(10));
    std::vector<Boid<Vec3>> copy = boids;
    std::vector<Agent3> agents(boids.size());
    for (std::size_t i = 0; i < boids.size(); ++i) {
        agents[i] = {boids[i].position,           boids[i].velocity,
                     flock_species.max_speed,     flock_species.max_acceleration,
                     flock_species.response_time, i};
    }
    Flock flock;
    const auto timed = [](auto call) {
        return [call] {
            return processor_seconds([&] {
                for (int i = 0; i < calls; ++i) {
                    call();
                }
            });
        };
    };
    compare("10 agents", 10.0 * calls,
            {{"plain functions", timed([&] { steer_with_functions(agents, copy); })},
             {"batch call", timed([&] { steer_batch(flock, boids); })}},
            settings.repeats);
    require_same_steering(boids, copy);
}

}  // namespace veer::bench
