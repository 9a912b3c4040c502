// The flock workload beside its peers: a plain grid, and for ten agents the plain functions.

#include "benchmarks.hpp"
#include "flock_steppers.hpp"
#include "plain_grid.hpp"
#include "program.hpp"
#include "veer/steering.hpp"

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
void compare_with_plain_grid(const std::string& name, const Settings& settings) {
    for (const std::size_t count : settings.counts_or({10000, 100000})) {
        const FlockLayout<V> start = uniform_flock<V>(count);
        const float side = side_for<V>(count);
        check_against_plain_grid(start.boids, side);

        PlainGrid<V> grid(side);
        std::vector<Boid<V>> boids;
        const auto step_plain_grid = [&] {
            grid.steer(boids);
            move<V>(boids, side);
        };
        const auto run_plain_grid = [&] {
            boids = start.boids;
            return repeated_seconds(flock_steps, step_plain_grid) / static_cast<double>(count);
        };
        const bool is_headline = count == 10000;
        std::vector<Contender> contenders{
            {"plain grid", run_plain_grid},
            stepping("batch call", step_flock(start), flock_steps, is_headline ? 12 : 10)};
        add_world_and_program(contenders, settings, flock_scene<V>(count), flock_steps, is_headline ? 10 : 7);
        compare(name + ", " + grouped(count), Ratio::speed, contenders, settings.long_rounds(count));
        check_against_plain_grid(boids, side);
    }
}

/// `agents` is working memory, as many as `boids`.
void steer_with_functions(std::vector<Agent3>& agents, std::vector<Boid<Vec3>>& boids) {
    const Species& species = flock_species;
    for (std::size_t i = 0; i < agents.size(); ++i) {
        agents[i] = {boids[i].position,        boids[i].velocity,     species.max_speed,
                     species.max_acceleration, species.response_time, i};
    }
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
    compare_with_plain_grid<Vec3>("flock3d", settings);
}

void flock2d(const Settings& settings) {
    compare_with_plain_grid<Vec2>("flock2d", settings);
}

void flock_small(const Settings& settings) {
    constexpr std::size_t count = 10;
    constexpr int steps = 5000;
    const FlockLayout<Vec3> start = uniform_flock<Vec3>(count);
    std::vector<Boid<Vec3>> boids;
    std::vector<Agent3> agents(count);
    const auto step_functions = [&] {
        steer_with_functions(agents, boids);
        move<Vec3>(boids, side_for<Vec3>(count));
    };
    const auto run_functions = [&] {
        boids = start.boids;
        return repeated_seconds(steps, step_functions) / count;
    };
    compare("flock3d, 10", Ratio::cost,
            {{"plain functions", run_functions},
             stepping("batch call", step_flock(start), steps),
             stepping("world", step_world(load_world(flock_scene<Vec3>(count))), steps, 3)},
            settings.rounds());

    std::vector<Boid<Vec3>> copy = boids;
    Flock flock;
    require(steer_batch(flock, copy), "the batch call failed");
    steer_with_functions(agents, boids);
    require_same_steering(boids, copy);
}

void memory(const Settings& settings) {
    for (const std::size_t count : settings.counts_or({1000000})) {
        const ProgramRun run = run_program(settings, flock_scene<Vec3>(count), 3);
        require(run.entities == count, "veer run had the wrong number of agents");
        record_amount("flock3d, " + grouped(count) + ": veer run",
                      static_cast<double>(run.peak_bytes) / static_cast<double>(count), "bytes an agent",
                      300);
    }
}

}  // namespace veer::bench
