#pragma once

// The one loop that steps a world. Whatever a command wants from a run is an Observer.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "command_line.hpp"
#include "veer/scene.hpp"
#include "veer/thread_pool.hpp"

namespace veer::cli {

inline constexpr std::uint64_t most_ticks = 1'000'000'000;

class Observer {
public:
    virtual ~Observer() = default;

    /// Before the first step. The run ends when the world reaches `last_tick`.
    virtual void begin(const World& /*world*/, std::uint64_t /*last_tick*/) {}

    virtual void after_step(const World& world) = 0;
};

/// Takes the place of World::step(). Gives false to end the run after that tick.
using Stepper = std::function<Result<bool>(World& world)>;

/// --threads and --simd.
Parameters machine_parameters();

/// --ticks, --seconds and machine_parameters().
Parameters runner_parameters();

class Runner {
public:
    /// Throws bad input for a value of runner_parameters() that cannot be used.
    explicit Runner(const Arguments& arguments);

    /// The steps to take: as the arguments say, or else the scene, or else ten seconds' worth.
    std::uint64_t ticks_for(const Scene& scene) const;

    /// Steps the world, and shows its warnings and the progress on standard error.
    /// Gives the seconds spent in the steps alone.
    double run(World& world, std::uint64_t ticks, std::span<Observer* const> observers,
               const Stepper& stepper = {}) const;

    Simd simd() const { return simd_; }
    std::size_t threads() const { return pool_.size(); }

private:
    std::optional<std::uint64_t> ticks_;
    std::optional<double> seconds_;
    Simd simd_;
    ThreadPool pool_;
};

}  // namespace veer::cli
